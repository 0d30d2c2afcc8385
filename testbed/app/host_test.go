package app

import (
	"image"
	"os"
	"path/filepath"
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

func TestAnErrorOfTheFileBrowserEndsWhenTheNameChanges(t *testing.T) {
	u := newUser(t)
	u.press("Ctrl+O")
	u.idle(1)
	u.enter("missing")
	u.find("There is no file called missing")
	u.press("Backspace")
	u.find("Enter confirms")
}
