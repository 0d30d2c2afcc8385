package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/duel3d"
	"github.com/retrace/retrace/scenes/fault"
)

func TestEachKindOfFaultIsTracedToItsStepObjectAndLine(t *testing.T) {
	traceFaults(t, fault.KindsOf(&duel.Scene), map[string]tracedFault{
		"world":     {"pyramid", "world", "calls", "SetGravity", "world", "gravity.y", "fault/nudges2d.go"},
		"bodies":    {"pyramid", "bodies", "calls", "SetVelocity", "body", "velocity.", "fault/nudges2d.go"},
		"joints":    {"joints", "joints", "calls", "SetAnchors", "joint", "anchorA.", "fault/nudges2d.go"},
		"particles": {"netplay", "particles", "calls", "Particle.SetVelocity", "particle", "velocity.", "fault/nudges2d.go"},
		"volumes":   {"harbour", "volumes", "calls", "Volume.Set", "volume", "", "fault/nudges2d.go"},
		"game":      {"platformer", "game", "calls", "Game.Set", "game", "Coins", "fault/nudges.go"},
		"input":     {"platformer", "bodies", "inputs", "Character.SetVelocity", "character", "velocity.x", "platformer"},
	})
}

func TestEachKindOfFaultIn3DIsTracedToItsStepObjectAndLine(t *testing.T) {
	traceFaults(t, fault.KindsOf(&duel3d.Scene), map[string]tracedFault{
		"world":     {"ragdolls3d", "world", "calls", "SetGravity", "world", "gravity.y", "fault/nudges3d.go"},
		"bodies":    {"terrain3d", "bodies", "calls", "SetVelocity", "body", "velocity.", "fault/nudges3d.go"},
		"joints":    {"joints3d", "joints", "calls", "SetAnchors", "joint", "anchorA.", "fault/nudges3d.go"},
		"volumes":   {"harbour3d", "volumes", "calls", "Volume.Set", "volume", "", "fault/nudges3d.go"},
		"voxels":    {"fort3d", "bodies", "calls", "Voxels.Set", "strip", "payloads[", "fault/nudges3d_voxels.go"},
		"game":      {"netplay3d", "game", "calls", "Game.Set", "game", "Score", "fault/nudges.go"},
		"input":     {"netplay3d", "bodies", "inputs", "ApplyForce", "body", "force.", "duel3d"},
		"particles": {"cloth3d", "particles", "calls", "Particle.SetVelocity", "particle", "velocity.", "fault/nudges3d_soft.go"},
		"vehicles":  {"rally3d", "joints", "calls", "Vehicle.SetSettings", "vehicle", "maxTorque", "fault/nudges3d_vehicles.go"},
	})
}

// tracedFault is a scene to plant a fault in, and what diff must then report.
type tracedFault struct{ scene, part, cause, call, object, field, file string }

func traceFaults(t *testing.T, kinds []string, tests map[string]tracedFault) {
	t.Helper()
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			want := tests[kind]
			picture := filepath.Join(t.TempDir(), "diff.png")
			a, b := recorded(t, want.scene), recorded(t, want.scene, "-fault", kind+"@120")
			var got struct {
				Same    bool
				Step    int
				Parts   []string
				Cause   string
				Call    struct{ Name, Site string }
				Objects []struct {
					Kind   string
					Fields []fieldDiff
				}
			}
			output := expect(t, exitFailed, []string{"diff", a, "-json", b, "-png", picture})
			if err := json.Unmarshal([]byte(output), &got); err != nil || len(got.Objects) == 0 {
				t.Fatal(err, output)
			}
			field := got.Objects[0].Fields[0]
			for what, right := range map[string]bool{
				"step":                   !got.Same && got.Step == 120,
				"part":                   slices.Contains(got.Parts, want.part),
				"cause":                  got.Cause == want.cause,
				"call":                   strings.HasPrefix(got.Call.Name, want.call),
				"site":                   strings.HasPrefix(got.Call.Site, "scenes/"+want.file),
				"object":                 got.Objects[0].Kind == want.object,
				"field":                  strings.HasPrefix(field.Name, want.field),
				"size of the difference": kind == "input" || field.Ulps == 1,
				"picture":                isPicture(picture),
			} {
				if !right {
					t.Errorf("the %s is wrong: want %+v, got\n%.3000s", what, want, output)
				}
			}
			expect(t, exitFine, []string{"verify", b}, "150 steps agree")
		})
	}
}

func TestTheSameRunsExitZeroWhateverTheirWorkersAndLength(t *testing.T) {
	a, b := recorded(t, "pyramid"), recorded(t, "pyramid", "-workers", "2", "-steps", "100")
	expect(t, exitFine, []string{"diff", a, b}, "B has 0 to 100", "the same over the steps that they share, 0 to 100")
	expect(t, exitFine, []string{"diff", a, b, "-json"}, `"same": true`, `"step": null`, `"objects": []`)
	expect(t, exitFailed, []string{"diff", a, recorded(t, "car")},
		"note: the scene differs: A has pyramid, and B has car", "from the first step that they share")
}

func TestAFileWrittenOnArm64IsTheSameAsOneWrittenOnAmd64(t *testing.T) {
	arch := otherArch()
	emulated := buildFor(t, arch)
	dir := t.TempDir()
	for _, scene := range []string{"platformer", "joints", "joints3d", "ragdolls3d", "terrain3d", "netplay3d"} {
		ours, theirs := recorded(t, scene), filepath.Join(dir, scene+".rtr")
		for _, args := range [][]string{{"record", "-scene", scene, "-steps", "150", "-o", theirs}, {"verify", ours}} {
			if output, err := exec.Command(emulated[0], slices.Concat(emulated[1:], args)...).CombinedOutput(); err != nil {
				t.Fatalf("%s on %s: %v\n%s", args[0], arch, err, output)
			}
		}
		expect(t, exitFine, []string{"diff", ours, theirs}, "the same over the steps that they share, 0 to 150")
		expect(t, exitFine, []string{"verify", theirs}, "recorded on linux/"+arch)
		here := expect(t, exitFine, []string{"calls", ours})
		there := expect(t, exitFine, []string{"calls", theirs})
		if here != there {
			t.Errorf("the calls of %s, or their lines, differ", scene)
		}
	}
}
