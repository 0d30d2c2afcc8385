package render_test

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/retrace/retrace/render"
)

// A second name for the old file shows whether its bytes were written over, which a full
// disk would leave half done.
func TestSavePNGNeverWritesIntoTheOldFile(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	path, otherName := filepath.Join(folder, "picture.png"), filepath.Join(folder, "other")
	check(os.WriteFile(path, []byte("old"), 0o666))
	check(os.Link(path, otherName))
	check(render.SavePNG(path, image.NewRGBA(image.Rect(0, 0, 3, 2))))

	old, err := os.ReadFile(otherName)
	check(err)
	file, err := os.Open(path)
	check(err)
	saved, err := png.DecodeConfig(file)
	check(err)
	check(file.Close())
	if string(old) != "old" || saved.Width != 3 {
		t.Errorf("the old file holds %q, and the new one is %d wide", old, saved.Width)
	}
}
