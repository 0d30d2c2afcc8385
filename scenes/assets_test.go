package scenes

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/retrace/retrace/assets"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/listing"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

// sceneSources returns the text of all the Go files of the scenes, less their tests.
func sceneSources(t *testing.T) string {
	var sources strings.Builder
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		sources.Write(source)
		return err
	})
	scenetest.Check(t, err)
	return sources.String()
}

func TestEverySpriteThatTheArtNamesExists(t *testing.T) {
	sprites, err := art.Sprites()
	scenetest.Check(t, err)
	// Besides calls, two tables name sprites: the pantry's props and the things in the soil.
	naming := regexp.MustCompile(`\.Sprite\("\w+"|(?s:var pantryProps = .*?\n}\n)|var buriedThings = .*`)
	quoted := regexp.MustCompile(`"(\w+)"`)
	named := map[string]bool{}
	for _, code := range naming.FindAllString(sceneSources(t), -1) {
		for _, match := range quoted.FindAllStringSubmatch(code, -1) {
			named[match[1]] = true
		}
	}
	for _, entry := range listing.Parse(assets.PlatformerLevel) {
		if entry.Name == "decor" {
			named[entry.Words] = true
		}
	}
	for name := range sprites {
		if !named[name] {
			t.Errorf("nothing draws the sprite %q", name)
		}
	}
	for name := range named {
		if sprites[name] == nil {
			t.Errorf("there is no sprite %q", name)
		}
	}
}
