package app

import (
	"os"
	"path/filepath"

	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// picking is a question for a file, in the app's own browser, in the system's dialog, or in
// the chooser of a web page.
type picking struct {
	browser.Request
	then    func([]session.Source) // gets one path if the request saves
	browser *browser.Browser       // nil unless the app's own browser asks
	answer  chan answer            // nil unless the system's dialog was opened
}

func (p *picking) inSystemDialog() bool { return p.answer != nil && p.browser == nil }

type answer struct {
	path string
	err  error
}

// pick asks the user for a file.
func (a *App) pick(r browser.Request, then func([]session.Source)) {
	r.Dir = a.Dir
	p := &picking{Request: r, then: then}
	switch {
	case a.Download != nil && r.Saves:
		then([]session.Source{{Path: r.Name}})
	case a.Upload != nil:
		a.picking = p
		a.Upload()
	case a.Picker == nil || a.Settings.InAppBrowser:
		a.picking = p
		p.browser = browser.New(r)
		a.ui.Focus(&p.browser.Typed)
	default:
		a.picking = p
		p.answer = make(chan answer, 1)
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
			a.Picker = nil
			p.browser = browser.New(p.Request)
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
	a.picking = nil
	if path != "" {
		a.Dir = filepath.Dir(path)
		then([]session.Source{{Path: path}})
	}
}

func (a *App) drawPicker() {
	switch p := a.picking; {
	case p.browser != nil:
		if path, done := p.browser.Draw(&a.ui); done {
			a.later(func() { a.picked(path) })
		}
	case p.inSystemDialog():
		c, area := a.ui.Dialog(p.Title, 460, 96)
		c.Label(area, ui.Dim, "Answer the file dialog to go on.")
	default:
		a.drawUpload()
	}
}

// drawUpload stays when the page's chooser is dismissed, so that the file can be dropped instead.
func (a *App) drawUpload() {
	const choose, cancel = "Choose a file…", "Cancel"
	c, area := a.ui.Dialog(a.picking.Title, 460, 136)
	row := ui.CutBottom(&area, c.Px(ui.ButtonHeight))
	c.Label(area, ui.Dim, "Choose a file, or drop one on the page.")
	buttons := ui.CutRight(&row, c.ButtonWidth(choose)+c.ButtonWidth(cancel))
	if c.Button(&buttons, choose, true, "") || c.In.Entered() {
		a.Upload()
	}
	if c.Button(&buttons, cancel, false, "") || c.In.Struck("Escape") {
		a.later(func() { a.picked("") })
	}
}
