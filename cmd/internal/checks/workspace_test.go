package checks

import (
	"encoding/json"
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
			t.Errorf("go.mod no longer requires %s: see docs/debug-panel.md", path)
		}
	}
}
