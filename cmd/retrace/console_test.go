package main

import (
	"encoding/json"
	"strings"
	"syscall"
	"testing"
)

func TestLongWorkReportsItsProgressApartFromItsResult(t *testing.T) {
	path := recorded(t, "pyramid")
	usual := progressInterval
	progressInterval = 0
	defer func() { progressInterval = usual }()
	_, stdout, stderr := retrace("verify", path, "-json")
	if !json.Valid([]byte(stdout)) || !strings.Contains(stderr, "reading "+path+": 100%") || !strings.Contains(stderr, "verify: 50%") {
		t.Errorf("it prints\n%s\nand\n%s", stdout, stderr)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAResultThatCannotBePrintedExitsTwo(t *testing.T) {
	a, b := recorded(t, "pyramid", "-steps", "5"), recorded(t, "car", "-steps", "5")
	for _, args := range [][]string{
		{"scenes"}, {"version"}, {"help"}, {"run", "-h"}, {"run", "-scene", "pyramid", "-steps", "1"},
		{"info", a}, {"info", a, "-json"},
		{"verify", a}, {"dump", a}, {"calls", a}, {"wrap", a, "-o", a + "2"}, {"diff", a, b}, {"lockstep", "-frames", "5"},
	} {
		var stderr strings.Builder
		code := execute(args, fullDisk{}, &stderr)
		if code != exitUsage || strings.Count(stderr.String(), syscall.ENOSPC.Error()) != 1 {
			t.Errorf("retrace %s: exit %d, %q", args, code, stderr.String())
		}
	}
}
