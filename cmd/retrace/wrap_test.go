package main

import (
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
