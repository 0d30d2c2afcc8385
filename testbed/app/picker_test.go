package app

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/retrace/retrace/testbed/browser"
)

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

func TestAnErrorOfTheFileBrowserEndsWhenTheNameChanges(t *testing.T) {
	u := newUser(t)
	u.press("Ctrl+O")
	u.idle(1)
	u.enter("missing")
	u.find("There is no file called missing")
	u.press("Backspace")
	u.find("Enter confirms")
}

func TestTheSystemsDialogNeverReplacesAFileUnasked(t *testing.T) {
	answers := make(chan dialogAnswer, 1)
	u := userOf(t, Config{Picker: func(browser.Request) (string, error) {
		a := <-answers
		return a.path, a.err
	}})
	ask := func(a dialogAnswer) {
		answers <- a
		u.press("Ctrl+S")
		for u.picker.inSystemDialog() {
			u.idle(1)
		}
		u.idle(1)
	}
	ask(dialogAnswer{path: filepath.Join(u.picker.dir, "run")})
	u.expectMessage("as run.rtr", false)
	ask(dialogAnswer{path: filepath.Join(u.picker.dir, "run")})
	u.find("run.rtr exists")
	u.press("Escape")
	ask(dialogAnswer{err: errors.New("no dialog today")})
	u.find("no dialog today")
}
