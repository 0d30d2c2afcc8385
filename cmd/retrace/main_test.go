package main

import (
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/cmd/internal/bench"
	"github.com/retrace/retrace/scenes"
)

// peerVariable makes this test program act as the peer of a benchmark.
const peerVariable = "RETRACE_TEST_PEER"

// programVariable makes it act as retrace itself.
const programVariable = "RETRACE_TEST_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(programVariable) != "" {
		main()
	}
	if says := os.Getenv(peerVariable); says != "" {
		if strings.Join(os.Args[1:], " ") == "-t=2 -w=2 -r=1 --benchmark=large_pyramid" {
			fmt.Println(says)
		}
		return
	}
	m.Run()
}

func retrace(args ...string) (code int, stdout, stderr string) {
	var out, problems strings.Builder
	code = execute(args, &out, &problems)
	return code, out.String(), problems.String()
}

func decoded[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	code, stdout, stderr := retrace(args...)
	if err := json.Unmarshal([]byte(stdout), &result); code != exitFine || err != nil {
		t.Fatalf("exit %d, %v\n%s%s", code, err, stdout, stderr)
	}
	return result
}

func TestScenesListsEveryScene(t *testing.T) {
	list := decoded[[]map[string]string](t, "scenes", "-json")
	for i, scene := range scenes.All() {
		if list[i]["name"] != scene.Name {
			t.Errorf("entry %d is %v, want %s", i, list[i], scene.Name)
		}
	}
}

func TestRunPrintsTheHashOfItsStepAndDrawsIt(t *testing.T) {
	play, err := scenes.All()[0].New(1)
	if err != nil || play.Run(3, 100) != nil {
		t.Fatal("the scene does not run")
	}
	path := filepath.Join(t.TempDir(), "end.png")
	got := decoded[map[string]json.RawMessage](t, "run", "-json", "-scene", "pyramid", "-steps", "100", "-seed", "3", "-workers", "2", "-png", path)
	for key, want := range map[string]string{"steps": "100", "hash": fmt.Sprintf(`"%016x"`, play.World.Hash()), "bodies": "212", "particles": "0"} {
		if string(got[key]) != want {
			t.Errorf("%s is %s, want %s", key, got[key], want)
		}
	}
	data, _ := os.ReadFile(path)
	if _, err := png.Decode(strings.NewReader(string(data))); err != nil {
		t.Error(err)
	}
}

func TestBenchGivesTheRatioToItsPeer(t *testing.T) {
	args := []string{"bench", "-json", "-scene", "large_pyramid", "-runs", "1", "-workers", "2", "-box2d", os.Args[0]}
	t.Setenv(peerVariable, "run 0 : 2000 (ms)")
	results := decoded[[]bench.Result](t, args...)
	if r := results[0]; len(results) != 1 || r.Steps != 500 || r.Ms <= 0 || *r.Ratio != r.Ms/2000 || len(r.Hash) != 16 {
		t.Errorf("the results are %+v", results)
	}
	t.Setenv(peerVariable, "hello")
	if code, _, stderr := retrace(args...); code != exitUsage || !strings.Contains(stderr, "is it Box2D's benchmark program?") {
		t.Errorf("with another program: exit %d, %s", code, stderr)
	}
}

func TestBadUsageExitsTwoAndSaysWhy(t *testing.T) {
	for args, reason := range map[string]string{
		"":                               "Usage:",
		"walk":                           `no command "walk"`,
		"run":                            "say which scene",
		"run pyramid":                    `"pyramid" is not a flag`,
		"run -scene pyramids":            "the scenes are pyramid,",
		"run -scene pyramid -steps -1":   "0 or more",
		"run -scene pyramid -png no/a/b": "no/a",
		"bench -runs 0":                  "1 or more",
		"bench -scene pyramid":           "they are large_pyramid,",
		"bench -box2d ./none":            "cannot be run",
	} {
		if code, _, stderr := retrace(strings.Fields(args)...); code != exitUsage || !strings.Contains(stderr, reason) {
			t.Errorf("retrace %s: exit %d, %q; want %q", args, code, stderr, reason)
		}
	}
}

func TestEachCommandHasHelpWithAnExample(t *testing.T) {
	for _, c := range commands {
		_, help, _ := retrace("help", c.name)
		if code, stdout, _ := retrace(c.name, "-h"); stdout != help || code != exitFine || !strings.Contains(stdout, c.example) || !strings.Contains(stdout, "-json") {
			t.Errorf("retrace %s -h: exit %d, %q", c.name, code, stdout)
		}
	}
}
