package main

import (
	"path/filepath"
	"testing"

	"github.com/retrace/retrace/physics/recording"
)

func TestASnapshotAndATapeAreExtractedAndWrapped(t *testing.T) {
	path := recorded(t, "pyramid")
	dir := t.TempDir()
	hash := decoded[runResult](t, "run", "-scene", "pyramid", "-steps", "90", "-json").Hash
	for kind, name := range map[recording.Kind]string{recording.Snapshot: "90.snap", recording.Tape: "90.tape"} {
		raw := filepath.Join(dir, name)
		wrapped := filepath.Join(dir, name+".rtr")
		picture := filepath.Join(dir, name+".png")
		expect(t, exitFine, []string{"dump", path, "-step", "90", "-o", raw, "-png", picture}, "step 90 (1.50 s)", hash)
		expect(t, exitFine, []string{"wrap", raw, "-o", wrapped}, "to 90")
		for file, kind := range map[string]recording.Kind{raw: kind, wrapped: recording.Recording} {
			info := decoded[infoResult](t, "info", "-json", file)
			if info.Kind != kind || info.Last != 90 || info.Hash != hash || !isPicture(picture) {
				t.Errorf("%s is %+v", file, info)
			}
			expect(t, exitFine, []string{"verify", file, "-json"}, `"ok": true`)
			expect(t, exitFine, []string{"diff", file, path}, "the same")
		}
	}
	expect(t, exitFine, []string{"dump", path, "-kind", "world,game"}, "world: step=150 ", "Shots=1")
	state := decoded[dumpResult](t, "dump", path, "-step", "0", "-kind", "body", "-json")
	if len(state.Objects) != 211 || string(state.Objects[1].Fields["position.y"]) != "0.5" {
		t.Errorf("the start has %d bodies", len(state.Objects))
	}
}
