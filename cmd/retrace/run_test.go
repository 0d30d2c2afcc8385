package main

import (
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/scenes"
)

func TestRunPrintsTheHashOfItsStepAndDrawsIt(t *testing.T) {
	play, err := scenes.All()[0].New(1)
	if err != nil || play.Run(3, 100) != nil {
		t.Fatal("the scene does not run")
	}
	path := filepath.Join(t.TempDir(), "end.png")
	got := decoded[map[string]json.RawMessage](t, "run", "-json", "-scene", "pyramid", "-steps", "100", "-seed",
		"3", "-workers", "2", "-png", path)
	for key, want := range map[string]string{
		"steps":     "100",
		"hash":      fmt.Sprintf(`"%016x"`, play.World.Hash()),
		"bodies":    "212",
		"particles": "0",
	} {
		if string(got[key]) != want {
			t.Errorf("%s is %s, want %s", key, got[key], want)
		}
	}
	data, _ := os.ReadFile(path)
	if _, err := png.Decode(strings.NewReader(string(data))); err != nil {
		t.Error(err)
	}
}

func TestAFaultThatCannotBePlantedLeavesTheOldFile(t *testing.T) {
	path := recorded(t, "pyramid")
	record := []string{"record", "-scene", "pyramid", "-steps", "20", "-o", path, "-fault"}
	for text, says := range map[string]string{
		"particles@5": "nothing of that kind",
		"bodies@21":   "raise -steps",
		"bodies@0":    "KIND@STEP",
		"cats@5":      "KIND@STEP",
		"bodies":      "KIND@STEP",
	} {
		expect(t, exitUsage, append(record, text), says)
	}
	if info := decoded[infoResult](t, "info", path, "-json"); info.Steps != 150 || info.Truncated {
		t.Errorf("the file is now %+v", info)
	}
}
