package app

import (
	"os"
	"path/filepath"

	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/ui"
)

// picking is a question for a file, in the app's own browser or in the system's dialog.
type picking struct {
	browser.Request
	then    func(path string)
	browser *browser.Browser
	answer  chan answer
}

type answer struct {
	path string
	err  error
}

// pick asks the user for a file.
func (a *App) pick(r browser.Request, then func(path string)) {
	r.Dir = a.Dir
	switch p := (&picking{Request: r, then: then}); {
	case a.Download != nil && r.Saves:
		then(r.Name)
	case a.Download != nil:
		a.say("Drop a file on the page to open it, or two to compare them.")
	case a.Picker == nil || a.Settings.InAppBrowser:
		a.picking, p.browser = p, browser.New(r)
		a.ui.Focus(&p.browser.Typed)
	default:
		a.picking, p.answer = p, make(chan answer, 1)
		go func() {
			path, err := a.Picker(r)
			p.answer <- answer{path, err}
		}()
	}
}

func (a *App) pollPicker() {
	p := a.picking
	if p == nil {
		return
	}
	select {
	case got := <-p.answer:
		path := p.Complete(got.path)
		_, missing := os.Stat(path)
		switch {
		case got.err != nil:
			p.browser, a.Picker = browser.New(p.Request), nil
			p.browser.Problem = got.err.Error()
		case got.path == "":
			a.picked("")
		case path != got.path && missing == nil: // the dialog has not warned of this file
			p.Dir, p.Name = filepath.Split(path)
			p.browser = browser.New(p.Request)
			p.browser.Confirm()
		default:
			a.picked(path)
		}
	default:
	}
}

func (a *App) picked(path string) {
	then := a.picking.then
	if a.picking = nil; path != "" {
		a.Dir = filepath.Dir(path)
		then(path)
	}
}

func (a *App) drawPicker() {
	p := a.picking
	if p.browser == nil {
		c, area := a.ui.Dialog(p.Title, 460, 96)
		c.Label(area, ui.Dim, "Answer the file dialog to go on.")
	} else if path, done := p.browser.Draw(&a.ui); done {
		a.later(func() { a.picked(path) })
	}
}
