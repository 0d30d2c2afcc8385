package app

import (
	"errors"
	"image"
	"image/gif"
	"image/png"
	"os"
	"testing"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/ui"
)

func TestAPageSaysDownloadedAndThenHasNothingToLose(t *testing.T) {
	u, page := userOfAPage(t)
	u.press("P")
	u.SaveScreenshot(image.NewRGBA(image.Rect(0, 0, 4, 4)))
	u.expectMessage("Downloaded pyramid-step-30.png", false)
	if !u.HasUnsaved() {
		t.Error("the run is not yet saved")
	}
	u.press("Ctrl+S")
	u.expectMessage("Downloaded steps 0 to 30 as pyramid.rtr", false)
	if u.HasUnsaved() || len(page.downloads) != 2 {
		t.Errorf("after the downloads %v, a run is unsaved: %v", page.downloads, u.HasUnsaved())
	}
}

func TestEachWayToSaveWritesItsStepsAndKind(t *testing.T) {
	u := newUser(t)
	u.press("P", "Shift+,", "'", "Shift+,", ";", ".")
	for _, c := range []struct {
		item        string
		kind        recording.Kind
		first, last uint64
	}{
		{"Save the run", recording.Recording, 0, 30}, {"Save the range", recording.Recording, 10, 20}, {"Save this step", recording.Recording, 11, 11},
		{"Export a tape", recording.Tape, 10, 20}, {"Export a snapshot", recording.Snapshot, 11, 11},
	} {
		run := u.read(u.export(c.item, c.item) + extensions[c.kind])
		got, _ := run.HashParts(c.last)
		if want, _ := u.Session().Run().HashParts(c.last); run.Info().Kind != c.kind || run.First() != c.first || run.Last() != c.last || got != want {
			t.Errorf("%s writes a %s of steps %d to %d", c.item, run.Info().Kind, run.First(), run.Last())
		}
	}
	u.click("File", "Save the range.rtr")
	u.expectTitle("Save the range.rtr · step 10 · 60 Hz · paused")
}

func TestPicturesShowTheWorld(t *testing.T) {
	u := newUser(t)
	u.frames(1, ui.Input{Pointer: u.camera().ToScreen(topBox), Pressed: []ui.Key{"Digit3"}})
	u.idle(29)
	u.press("P", "Shift+,", "Shift+,", "Shift+,", ";")
	file, err := os.Open(u.export("Export a GIF", "blast.gif"))
	check(t, err)
	film, err := gif.DecodeAll(file)
	check(t, errors.Join(err, file.Close()))
	var hundredths int
	for _, delay := range film.Delay {
		hundredths += delay
	}
	// The top box is there in the first frame, and blown away in the last.
	at := u.camera().ToScreen(topBox)
	x, y := int(at.X)-u.Layout().World.Min.X, int(at.Y)-u.Layout().World.Min.Y
	blue := func(frame int) bool {
		_, _, b, _ := film.Image[frame].At(x, y).RGBA()
		return b>>8 > 60
	}
	if len(film.Image) != 16 || hundredths != 53 || !blue(0) || blue(15) {
		t.Errorf("%d frames, of %d/100 s in all; the box is there at first: %v", len(film.Image), hundredths, blue(0))
	}

	file, err = os.Open(u.export("Export a PNG", "still.png"))
	check(t, err)
	still, err := png.Decode(file)
	check(t, errors.Join(err, file.Close()))
	if _, _, b, _ := still.At(x, y).RGBA(); still.Bounds().Size() != u.Layout().World.Size() || b>>8 <= 60 {
		t.Errorf("the PNG is %v, with %v at the box", still.Bounds(), still.At(x, y))
	}
}

func TestASavedBranchKeepsTheOldFutureAsARollback(t *testing.T) {
	u := newUser(t)
	old, _ := u.Session().Run().HashParts(30)
	u.press("Shift+,", "B", ".")
	u.drop(u.save("branch.rtr"))
	u.click("Branch at 20 of 30")
	if got, _ := u.Session().Tracks()[1].Run.HashParts(30); got != old || u.Session().Run().Last() != 21 {
		t.Errorf("%s: the old step 30 differs in %v", u.Title(), got.Diff(old))
	}
}
