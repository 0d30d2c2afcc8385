package main

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes"
)

func TestScenesListsEveryScene(t *testing.T) {
	list := decoded[[]struct {
		Name, About string
		Dimensions  int
	}](t, "scenes", "-json")
	for i, scene := range scenes.All() {
		if list[i].Name != scene.Name || list[i].About != scene.About || list[i].Dimensions != scene.Form.Dimensions() {
			t.Errorf("entry %d is %v, want %s", i, list[i], scene.Name)
		}
	}
	expect(t, exitFine, []string{"scenes"}, "pyramid          2D", "large_pyramid3d  3D")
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
		code, stdout, _ := retrace(c.name, "-h")
		if stdout != help || code != exitFine || !strings.Contains(stdout, c.example) || !strings.Contains(stdout, "-json") {
			t.Errorf("retrace %s -h: exit %d, %q", c.name, code, stdout)
		}
	}
}

func TestTheVersionIsACommandAndAFlag(t *testing.T) {
	for _, word := range []string{"version", "-version", "--version"} {
		expect(t, exitFine, []string{word}, "retrace "+physics.Version+"\n")
	}
	if got := decoded[map[string]string](t, "version", "-json"); got["version"] != physics.Version {
		t.Errorf("got %v", got)
	}
}
