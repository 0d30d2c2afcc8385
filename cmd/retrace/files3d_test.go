package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEveryCommandReadsEachKindOf3DFile(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	ran := decoded[runResult](t, "run", "-json", "-scene", "terrain3d", "-steps", "150", "-workers", "2", "-png", in("run.png"))
	if ran.Bodies < 10 || !isPicture(in("run.png")) {
		t.Errorf("run gives %+v, or no picture", ran)
	}
	recording := recorded(t, "terrain3d")
	expect(t, exitFine, []string{"dump", recording, "-o", in("run.tape")})
	expect(t, exitFine, []string{"dump", recording, "-o", in("last.snapshot")})
	expect(t, exitFine, []string{"calls", recording, "-from", "17", "-to", "17"}, "Ray", "CreateShape(", "scenes/")
	expect(t, exitFine, []string{"calls", in("run.tape"), "-json", "-from", "150"}, `"name":"Step"`)

	for _, file := range []string{recording, in("run.tape"), in("last.snapshot")} {
		if info := decoded[infoResult](t, "info", "-json", file); info.Dimensions != 3 || info.Hash != ran.Hash {
			t.Errorf("%s: info gives %+v, want the hash %s", file, info, ran.Hash)
		}
		picture := file + ".png"
		dump := decoded[dumpResult](t, "dump", "-json", "-kind", "body", "-png", picture, file)
		if len(dump.Objects) != ran.Bodies || dump.Objects[0].Fields["position.z"] == nil || !isPicture(picture) {
			t.Errorf("%s: dump gives %d bodies, the first %v, or no picture", file, len(dump.Objects), dump.Objects[0])
		}
		expect(t, exitFine, []string{"dump", file}, "step 150", "shape 2:")
		expect(t, exitFine, []string{"verify", file}, "ok")
		expect(t, exitFine, []string{"wrap", file, "-o", in("wrapped.rtr")})
		expect(t, exitFine, []string{"verify", in("wrapped.rtr")}, "ok")
		expect(t, exitFine, []string{"diff", recording, in("wrapped.rtr")}, "the same")
	}
}

func TestWhatAnEnginesWorldsCannotHaveIsRefusedByName(t *testing.T) {
	file := filepath.Join(t.TempDir(), "refused.rtr")
	expect(t, exitUsage, []string{"record", "-scene", "pyramid", "-fault", "voxels@5", "-o", file}, "pyramid is a 2D scene", "has no voxels")
	if _, err := os.Stat(file); err == nil {
		t.Error("a refused run wrote its file")
	}
	solid := recorded(t, "netplay3d")
	expect(t, exitUsage, []string{"dump", solid, "-kind", "chain"}, `no kind of object "chain": in 3D they are`)
	expect(t, exitUsage, []string{"diff", solid, recorded(t, "netplay")}, "2D", "3D")
}
