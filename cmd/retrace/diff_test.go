package main

import (
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/fault"
)

// recorded returns a new recording of a scene.
func recorded(t *testing.T, scene string, more ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), scene+".rtr")
	if code, _, stderr := retrace(append([]string{"record", "-scene", scene, "-steps", "150", "-o", path}, more...)...); code != exitFine {
		t.Fatalf("exit %d: %s", code, stderr)
	}
	return path
}

// expect runs a command, and returns its output if it exits with a code and says some things.
func expect(t *testing.T, want int, args []string, says ...string) string {
	t.Helper()
	code, stdout, stderr := retrace(args...)
	if code != want || slices.ContainsFunc(says, func(s string) bool { return !strings.Contains(stdout+stderr, s) }) {
		t.Errorf("retrace %s: exit %d, want %d and %q\n%.2000s%s", strings.Join(args, " "), code, want, says, stdout, stderr)
	}
	return stdout
}

func isPicture(path string) bool {
	data, _ := os.ReadFile(path)
	_, err := png.Decode(strings.NewReader(string(data)))
	return err == nil
}

func TestEachKindOfFaultIsTracedToItsStepObjectAndLine(t *testing.T) {
	tests := map[string]struct{ scene, part, cause, call, object, field, file string }{
		"world":     {"pyramid", "world", "calls", "SetGravity", "world", "gravity.y", "fault/nudges.go"},
		"bodies":    {"pyramid", "bodies", "calls", "SetVelocity", "body", "velocity.", "fault/nudges.go"},
		"joints":    {"joints", "joints", "calls", "SetAnchors", "joint", "anchorA.", "fault/nudges.go"},
		"particles": {"netplay", "particles", "calls", "Particle.SetVelocity", "particle", "velocity.", "fault/nudges.go"},
		"volumes":   {"harbour", "volumes", "calls", "Volume.Set", "volume", "", "fault/nudges.go"},
		"game":      {"platformer", "game", "calls", "Game.Set", "game", "Coins", "fault/nudges.go"},
		"input":     {"platformer", "bodies", "inputs", "Character.SetVelocity", "character", "velocity.x", "platformer"},
	}
	for _, kind := range fault.Kinds {
		t.Run(kind, func(t *testing.T) {
			want, picture := tests[kind], filepath.Join(t.TempDir(), "diff.png")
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
			if got.Same || got.Step != 120 || !slices.Contains(got.Parts, want.part) || got.Cause != want.cause ||
				!strings.HasPrefix(got.Call.Name, want.call) || !strings.HasPrefix(got.Call.Site, "scenes/"+want.file) ||
				got.Objects[0].Kind != want.object || !strings.HasPrefix(field.Name, want.field) || kind != "input" && field.Ulps != 1 || !isPicture(picture) {
				t.Errorf("want %+v, got\n%.3000s", want, output)
			}
			expect(t, exitFine, []string{"verify", b}, "150 steps agree")
		})
	}
}

func TestAFaultThatCannotBePlantedLeavesTheOldFile(t *testing.T) {
	path := recorded(t, "pyramid")
	record := []string{"record", "-scene", "pyramid", "-steps", "20", "-o", path, "-fault"}
	for fault, says := range map[string]string{"particles@5": "nothing of that kind", "bodies@21": "raise -steps", "bodies@0": "KIND@STEP", "cats@5": "KIND@STEP", "bodies": "KIND@STEP"} {
		expect(t, exitUsage, append(record, fault), says)
	}
	if info := decoded[infoResult](t, "info", path, "-json"); info.Steps != 150 || info.Truncated {
		t.Errorf("the file is now %+v", info)
	}
}

func TestTheSameRunsExitZeroWhateverTheirWorkersAndLength(t *testing.T) {
	a, b := recorded(t, "pyramid"), recorded(t, "pyramid", "-workers", "2", "-steps", "100")
	expect(t, exitFine, []string{"diff", a, b}, "B has 0 to 100", "the same over the steps that they share, 0 to 100")
	expect(t, exitFine, []string{"diff", a, b, "-json"}, `"same": true`, `"step": null`, `"objects": []`)
	expect(t, exitFailed, []string{"diff", a, recorded(t, "car")}, "note: the scene differs: A has pyramid, and B has car", "from the first step that they share")
}

func TestAFileWrittenOnArm64IsTheSameAsOneWrittenOnAmd64(t *testing.T) {
	arch, emulator := "arm64", "qemu-aarch64"
	if runtime.GOARCH == arch {
		arch, emulator = "amd64", "qemu-x86_64"
	}
	if _, err := exec.LookPath(emulator); err != nil {
		t.Skipf("%s is not installed (Debian: qemu-user)", emulator)
	}
	dir := t.TempDir()
	program := filepath.Join(dir, "retrace")
	build := exec.Command("go", "build", "-o", program, ".")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH="+arch, "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, scene := range []string{"platformer", "joints"} {
		ours, theirs := recorded(t, scene), filepath.Join(dir, scene+".rtr")
		for _, args := range [][]string{{"record", "-scene", scene, "-steps", "150", "-o", theirs}, {"verify", ours}} {
			if output, err := exec.Command(emulator, append([]string{program}, args...)...).CombinedOutput(); err != nil {
				t.Fatalf("%s on %s: %v\n%s", args[0], arch, err, output)
			}
		}
		expect(t, exitFine, []string{"diff", ours, theirs}, "the same over the steps that they share, 0 to 150")
		expect(t, exitFine, []string{"verify", theirs}, "recorded on linux/"+arch)
		if here, there := expect(t, exitFine, []string{"calls", ours}), expect(t, exitFine, []string{"calls", theirs}); here != there {
			t.Errorf("the calls of %s, or their lines, differ", scene)
		}
	}
}

func TestASnapshotAndATapeAreExtractedAndWrapped(t *testing.T) {
	path, dir := recorded(t, "pyramid"), t.TempDir()
	hash := decoded[runResult](t, "run", "-scene", "pyramid", "-steps", "90", "-json").Hash
	for kind, name := range map[recording.Kind]string{recording.Snapshot: "90.snap", recording.Tape: "90.tape"} {
		raw, wrapped, picture := filepath.Join(dir, name), filepath.Join(dir, name+".rtr"), filepath.Join(dir, name+".png")
		expect(t, exitFine, []string{"dump", path, "-step", "90", "-o", raw, "-png", picture}, "step 90 (1.50 s)", hash)
		expect(t, exitFine, []string{"wrap", raw, "-o", wrapped}, "to 90")
		for file, kind := range map[string]recording.Kind{raw: kind, wrapped: recording.Recording} {
			if info := decoded[infoResult](t, "info", "-json", file); info.Kind != kind || info.Last != 90 || info.Hash != hash || !isPicture(picture) {
				t.Errorf("%s is %+v", file, info)
			}
			expect(t, exitFine, []string{"verify", file, "-json"}, `"ok": true`)
			expect(t, exitFine, []string{"diff", file, path}, "the same")
		}
	}
	expect(t, exitFine, []string{"dump", path, "-kind", "world,game"}, "world: step=150 ", "Shots=1")
	if state := decoded[dumpResult](t, "dump", path, "-step", "0", "-kind", "body", "-json"); len(state.Objects) != 211 || string(state.Objects[1].Fields["position.y"]) != "0.5" {
		t.Errorf("the start has %d bodies", len(state.Objects))
	}
}

func TestCallsAreListedWithTheirLines(t *testing.T) {
	path := recorded(t, "pyramid")
	expect(t, exitFine, []string{"calls", path, "-from", "80", "-to", "80"}, "80  input of player 0 {", "CreateBody(body 211, position: {-24, 6}", "Game.Set(Balls[0].Index: 211", "scenes/scenes2d/pyramid.go:")
	calls := decoded[[]callResult](t, "calls", path, "-json", "-from", "10", "-to", "12")
	if got := fmt.Sprint(len(calls), calls[2].Step, calls[2].Name, string(calls[2].Args["substeps"])); got != "3 12Step4" {
		t.Errorf("the calls are %+v", calls)
	}
	if none := decoded[[]callResult](t, "calls", path, "-json", "-to", "0"); len(none) != 0 {
		t.Errorf("step 0 has the calls %v", none)
	}
}

func TestACutOrDamagedFileSaysSo(t *testing.T) {
	path := recorded(t, "platformer", "-steps", "400")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	at := 2 * len(data) / 3
	if err := os.WriteFile(path, data[:at], 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, exitFine, []string{"info", path, "-json"}, `"truncated": true`)
	for _, command := range []string{"info", "verify", "dump", "calls"} {
		expect(t, exitFine, []string{command, path}, "is cut after step")
	}
	data[at]++
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, exitFine, []string{"info", path}, "damaged after step")
	expect(t, exitFailed, []string{"verify", path, "-json"}, `"ok": false`, "damaged after step")
}

func TestBadUseOfAFileExitsTwoAndSaysWhy(t *testing.T) {
	path := recorded(t, "pyramid")
	for args, reason := range map[string]string{
		"record -scene pyramid":         "with -o",
		"info":                          "it takes one file, and got 0",
		"diff F":                        "it takes two files, and got 1",
		"info main.go":                  "main.go: it is not a Retrace recording",
		"verify .":                      "it is a folder",
		"info F -max-memory 1MB":        "raise it with -max-memory",
		"info F -max-memory much":       "a size is",
		"dump F -step 151":              "has steps 0 to 150",
		"dump F -step -1":               "0 or more",
		"dump F -kind cat":              "no kind of object",
		"dump F -o F":                   "write to another file",
		"wrap F":                        "with -o",
		"wrap F -o no/folder/b.rtr":     "saving no/folder/b.rtr",
		"wrap F -o F.2 -from 9 -to 3":   "comes after",
		"calls F -from 9 -to 3":         "comes after",
		"calls F -from 500":             "only steps 0 to 150",
		"diff F F -png no/folder/a.png": "no/folder",
	} {
		expect(t, exitUsage, strings.Fields(strings.ReplaceAll(args, " F", " "+path)), reason)
	}
}

func TestLongWorkReportsItsProgressApartFromItsResult(t *testing.T) {
	path, usual := recorded(t, "pyramid"), patience
	patience = 0
	defer func() { patience = usual }()
	_, stdout, stderr := retrace("verify", path, "-json")
	if !json.Valid([]byte(stdout)) || !strings.Contains(stderr, "reading "+path+": 100%") || !strings.Contains(stderr, "verify: 50%") {
		t.Errorf("it prints\n%s\nand\n%s", stdout, stderr)
	}
}
