package app

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// webPage is a host that has no folders, as a web page has none.
type webPage struct {
	choosers  int
	downloads []string
}

func userOfAPage(t *testing.T) (*user, *webPage) {
	p := &webPage{}
	return userOf(t, Config{
		Upload:   func() { p.choosers++ },
		Download: func(name string, _ []byte) { p.downloads = append(p.downloads, name) },
	}), p
}

// upload hands over files as a page does: by their names and bytes.
func (u *user) upload(name string, paths ...string) {
	in := Input{Input: ui.Input{Size: u.size}.Idle()}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		check(u.t, err)
		in.Dropped = append(in.Dropped, session.Source{Path: name, Data: data})
	}
	u.Update(in)
	u.idle(2)
}

func (u *user) expectTracks(want ...string) {
	u.t.Helper()
	tracks := u.session.Tracks()
	for i, name := range want {
		if len(tracks) != len(want) || tracks[i].Name != name {
			u.t.Fatalf("the title is %q, want the runs %q; message %q", u.Title(), want, u.Message().Text)
		}
	}
}

func TestFilesOfOneNameAreToldApart(t *testing.T) {
	u := newUser(t)
	var paths []string
	for i, folder := range []string{"host/logs", "guest/logs"} {
		path := filepath.Join(u.Dir, folder, "run.rtr")
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.Rename(game(t, 50+i, 1), path))
		paths = append(paths, path)
	}
	u.drop(paths...)
	u.expectTracks(filepath.FromSlash("host/logs/run.rtr"), filepath.FromSlash("guest/logs/run.rtr"))
	u.upload("run.rtr", paths...)
	u.expectTracks("run.rtr", "run (2).rtr")
}

func TestADropAnswersTheQuestionForRunB(t *testing.T) {
	path := game(t, 50, 1)
	u := newUser(t)
	u.press("P", "Ctrl+D")
	u.drop(path)
	u.expectTracks("pyramid", filepath.Base(path))

	u, page := userOfAPage(t)
	u.press("P", "Ctrl+D")
	u.idle(1)
	u.click("Choose a file…")
	u.upload("b.rtr", path)
	u.expectTracks("pyramid", "b.rtr")
	if page.choosers != 2 {
		t.Errorf("the key and the button opened %d choosers", page.choosers)
	}

	u.press("Ctrl+D", "Escape")
	u.upload("c.rtr", path)
	u.expectTracks("c.rtr")
}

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

func TestSidewaysScrollingPansTheWorldAndTheTimeline(t *testing.T) {
	u := newUser(t)
	u.idle(300)
	u.press("P")
	before := u.view.camera
	u.frames(1, ui.Input{Pointer: ui.Center(u.layout.World), WheelX: 1})
	if after := u.view.camera; after.Center.X >= before.Center.X || after.Zoom != before.Zoom {
		t.Errorf("the camera went from %+v to %+v", before, after)
	}

	over := ui.Pt(u.timeline.axis.Pixel(200), u.layout.Bar.Min.Y)
	u.frames(1, ui.Input{Pointer: over, Wheel: 6})
	// A Mac turns the wheel sideways while Shift is held, and other systems do not.
	for _, in := range []ui.Input{{WheelX: 1}, {WheelX: 1, Shift: true}, {Wheel: 1, Shift: true}} {
		first, last := u.timeline.axis.Visible()
		in.Pointer = over
		u.frames(1, in)
		if nowFirst, nowLast := u.timeline.axis.Visible(); nowFirst >= first || nowLast >= last {
			t.Errorf("%+v took the timeline from steps %d-%d to %d-%d", in, first, last, nowFirst, nowLast)
		}
	}
}

func TestAMenuScrollsByTheAmount(t *testing.T) {
	labelsAfter := func(frames int, notches float64) (texts []string) {
		u := newUser(t)
		u.size.Y = 400
		u.press("P")
		u.click("Time")
		u.frames(frames, ui.Input{Pointer: ui.Pt(600, 200), Wheel: notches})
		for _, label := range u.Lists()[len(u.Lists())-1].Labels {
			texts = append(texts, label.Text)
		}
		return texts
	}
	still, wheel, trackpad := labelsAfter(1, 0), labelsAfter(1, -1), labelsAfter(16, -1.0/16)
	if slices.Equal(wheel, still) || !slices.Equal(trackpad, wheel) {
		t.Errorf("a notch of the wheel shows %q, and as much on a trackpad %q", wheel, trackpad)
	}
}

func TestMenusShowTheKeysOfTheLayout(t *testing.T) {
	qwertz := map[ui.Key]string{"BracketLeft": "ü"}
	u := newUser(t)
	u.click("View")
	u.frames(1, ui.Input{Keyboard: ui.NewKeyboard(func(place ui.Key) string { return qwertz[place] })}.Idle())
	if shown := u.beside("Previous scene"); len(shown) == 0 || shown[0].Text != "Ü" {
		t.Errorf("the menu shows %v", shown)
	}
}

func TestAnErrorOfTheFileBrowserEndsWhenTheNameChanges(t *testing.T) {
	u := newUser(t)
	u.press("Ctrl+O")
	u.idle(1)
	u.enter("missing")
	u.find("There is no file called missing")
	u.press("Backspace")
	u.find("Enter confirms")
}
