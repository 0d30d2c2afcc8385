package app

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/ui"
)

// filePicker asks the user for a file: in the app's own browser, in the system's dialog, or
// in the chooser of a web page.
type filePicker struct {
	ui        *ui.Context
	settings  *settings.Settings
	system    browser.Picker // nil if the system has no dialog, or it has failed
	upload    func()         // nil unless the host has a chooser
	downloads bool           // the host names saved files itself

	dir      string        // of the last file, where the next question starts
	question *fileQuestion // nil while there is none
}

type fileQuestion struct {
	browser.Request
	then    func([]session.Source) // gets one path if the request saves
	browser *browser.Browser       // nil unless the app's own browser asks
	dialog  chan dialogAnswer      // nil unless the system's dialog was opened
}

type dialogAnswer struct {
	path string // "" if the user canceled
	err  error
}

func (p *filePicker) asking() bool { return p.question != nil }

func (p *filePicker) inSystemDialog() bool {
	return p.asking() && p.question.dialog != nil && p.question.browser == nil
}

// ask calls a function with the user's answer, unless they cancel.
func (p *filePicker) ask(r browser.Request, then func([]session.Source)) {
	if p.downloads && r.Saves {
		then([]session.Source{{Path: r.Name}})
		return
	}
	r.Dir = cmp.Or(r.Dir, p.dir)
	q := &fileQuestion{Request: r, then: then}
	p.question = q
	switch {
	case p.upload != nil:
		p.upload()
	case p.system == nil || p.settings.InAppBrowser:
		q.browser = browser.New(r)
		p.ui.Focus(&q.browser.Typed)
	default:
		q.dialog = make(chan dialogAnswer, 1)
		go func() {
			path, err := p.system(r)
			q.dialog <- dialogAnswer{path, err}
		}()
	}
}

// poll takes the answer of the system's dialog, if it has come.
func (p *filePicker) poll() {
	if !p.asking() {
		return
	}
	select {
	case got := <-p.question.dialog:
		p.takeDialogAnswer(got)
	default:
	}
}

func (p *filePicker) takeDialogAnswer(got dialogAnswer) {
	q := p.question
	path := q.Complete(got.path)
	_, statErr := os.Stat(path)
	// The dialog cannot have warned of a file whose extension has only now been added.
	replacesUnasked := path != got.path && statErr == nil
	switch {
	case got.err != nil:
		p.system = nil
		q.browser = browser.New(q.Request)
		q.browser.Problem = got.err.Error()
	case got.path == "":
		p.cancel()
	case replacesUnasked:
		q.Dir, q.Name = filepath.Split(path)
		q.browser = browser.New(q.Request)
		q.browser.Confirm()
	default:
		p.answerWithPath(path)
	}
}

func (p *filePicker) cancel() { p.question = nil }

func (p *filePicker) answer(sources []session.Source) {
	then := p.question.then
	p.question = nil
	then(sources)
}

func (p *filePicker) answerWithPath(path string) {
	if !p.question.Folder {
		p.dir = filepath.Dir(path)
	}
	p.answer([]session.Source{{Path: path}})
}

func (p *filePicker) draw() {
	switch {
	case p.question.browser != nil:
		path, done := p.question.browser.Draw(p.ui)
		if path != "" {
			p.ui.Later(func() { p.answerWithPath(path) })
		} else if done {
			p.ui.Later(p.cancel)
		}
	case p.inSystemDialog():
		c, area := p.ui.Dialog(p.question.Title, 460, 96)
		c.Label(area, ui.Dim, "Answer the file dialog to go on.")
	default:
		p.drawUpload()
	}
}

// drawUpload stays when the page's chooser is dismissed, so that the file can be dropped instead.
func (p *filePicker) drawUpload() {
	const choose, cancel = "Choose a file…", "Cancel"
	c, area := p.ui.Dialog(p.question.Title, 460, 136)
	row := ui.CutBottom(&area, c.Px(ui.ButtonHeight))
	c.Label(area, ui.Dim, "Choose a file, or drop one on the page.")
	buttons := ui.CutRight(&row, c.ButtonWidth(choose)+c.ButtonWidth(cancel))
	if c.Button(&buttons, choose, true, "") || c.In.Entered() {
		p.upload()
	}
	if c.Button(&buttons, cancel, false, "") || c.In.Struck("Escape") {
		c.Later(p.cancel)
	}
}
