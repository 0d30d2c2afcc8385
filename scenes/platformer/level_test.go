package platformer

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/scenes/kit2d"
)

func TestBadLevelsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"start 0 0\n\ntree 1 2":           `line 3: there is no object called "tree"`,
		"coin 1":                          "line 1: coin takes 2 numbers, not 1",
		"coin 1 up":                       `"up"`,
		"ground 0 0 1":                    "pairs of numbers",
		"decor 0 0 1 dragon":              `no sprite called "dragon"`,
		"lift 0 0 1 1 0":                  "there and back in 0 s",
		strings.Repeat("crate 0 0\n", 20): "line 9: a level may have at most 8 crates",
	} {
		scene := Scene
		form := *kit2d.FormOf(&Scene)
		form.Build = func(b *kit2d.Builder) { buildLevel(b, text) }
		scene.Form = &form
		if _, err := scene.New(1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
