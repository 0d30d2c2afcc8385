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
	folder := t.TempDir()
	path := filepath.Join(folder, "picture.png")
	otherName := filepath.Join(folder, "other")
	must(t, os.WriteFile(path, []byte("old"), 0o666))
	must(t, os.Link(path, otherName))
	must(t, render.SavePNG(path, image.NewRGBA(image.Rect(0, 0, 3, 2))))

	old, err := os.ReadFile(otherName)
	must(t, err)
	file, err := os.Open(path)
	must(t, err)
	saved, err := png.DecodeConfig(file)
	must(t, err)
	must(t, file.Close())
	if string(old) != "old" || saved.Width != 3 {
		t.Errorf("the old file holds %q, and the new one is %d wide", old, saved.Width)
	}
}
