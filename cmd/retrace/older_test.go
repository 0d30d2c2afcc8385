package main

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"
)

func TestWrapSaysWhichStepsOfAnOlderRecordingItKept(t *testing.T) {
	const older = "../../physics/recording/testdata/format1.rtr" // with keyframes at steps 0 and 480
	path := filepath.Join(t.TempDir(), "part.rtr")
	args := []string{"wrap", older, "-from", "490", "-to", "495", "-o", path}
	expect(t, exitFine, args, "steps 480 to 495", "keyframe")
	said := decoded[struct{ Steps uint64 }](t, append(args, "-json")...)
	if holds := decoded[infoResult](t, "info", path, "-json"); said.Steps != holds.Steps {
		t.Errorf("it says %d steps, and the file holds %d", said.Steps, holds.Steps)
	}
}

func TestASnapshotOrTapeOfAnOlderReleaseSaysHowToKeepIt(t *testing.T) {
	run := recorded(t, "pyramid", "-steps", "5")
	for _, name := range []string{"a.snap", "a.tape"} {
		path := filepath.Join(t.TempDir(), name)
		expect(t, exitFine, []string{"dump", run, "-o", path})
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		const minorVersionAt = 10
		binary.LittleEndian.PutUint16(data[minorVersionAt:], 1)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		expect(t, exitUsage, []string{"info", path}, "is of version 0.1", "retrace wrap of the release that wrote it")
	}
}
