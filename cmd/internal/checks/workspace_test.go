package checks

import (
	"encoding/json"
	"regexp"
	"slices"
	"testing"
)

// The workspace builds without these requirements, so nothing else would notice that
// "go mod tidy -e" has dropped them.
func TestTheModuleCanBeInstalledWithoutItsWorkspace(t *testing.T) {
	type requirement struct{ Path string }
	var file struct {
		Require          []requirement
		Replace, Exclude []struct{}
	}
	if err := json.Unmarshal([]byte(run(t, ".", nil, "go", "mod", "edit", "-json")), &file); err != nil {
		t.Fatal(err)
	}
	if len(file.Replace)+len(file.Exclude) > 0 {
		t.Error("go install at a version refuses a go.mod that has a replace or an exclude")
	}
	for _, path := range []string{
		"github.com/ebitengine/debugui", "github.com/hajimehoshi/bitmapfont/v4", "github.com/pierrec/lz4/v4",
	} {
		if !slices.Contains(file.Require, requirement{path}) {
			t.Errorf("go.mod no longer requires %s: see docs/debugging/debug-panel.md", path)
		}
	}
}

// A require of the library would name a version that does not exist until it is released.
func TestTheWebRTCModuleAndTheLibraryDoNotRequireEachOther(t *testing.T) {
	if found := regexp.MustCompile(`.*(pion|websocket|/webrtc).*`).FindString(readFile(t, "go.mod")); found != "" {
		t.Errorf("the library's go.mod has %q", found)
	}
	if found := regexp.MustCompile(`(?m)^(replace|exclude).*|.*/retrace v.*`).FindString(readFile(t, "webrtc/go.mod")); found != "" {
		t.Errorf("webrtc/go.mod has %q, which would end go install at a version", found)
	}
	// This fails if its go.mod or go.sum lacks what the workspace has been supplying.
	run(t, "webrtc", []string{"GOWORK=off"}, "go", "list", "-deps", "-test", "./...")
}
