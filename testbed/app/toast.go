package app

import (
	"image"
	"time"

	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// How long a message shows.
const (
	shortMessage = 5 * time.Second
	longMessage  = 15 * time.Second
)

// toast is a message that shows over the world for a while, or until it is clicked.
type toast struct {
	session.Notice
	offer  string // the label of a button, or ""
	accept func()
	until  func() bool // if set, it reports that the message no longer applies

	left time.Duration
	at   image.Rectangle
}

func (t *toast) show(n session.Notice) {
	*t = toast{Notice: n, left: shortMessage}
	if n.Error {
		t.left = longMessage
	}
}

// offerTo adds a button to the message, and time to reach it.
func (t *toast) offerTo(label string, accept func()) {
	t.offer = label
	t.accept = accept
	t.left = longMessage
}

func (a *App) say(text string) { a.toast.show(session.Notice{Text: text}) }

// Fail shows an error.
func (a *App) Fail(err error) { a.toast.show(session.Notice{Text: err.Error(), Error: true}) }

// report shows how an attempt went. One that succeeds clears the error of the one before.
func (a *App) report(err error) {
	if err != nil {
		a.Fail(err)
	} else if a.toast.Error {
		a.toast = toast{}
	}
}

// Message returns the message on show, whose text is empty if there is none.
func (a *App) Message() session.Notice { return a.toast.Notice }

// toastWaits reports whether the message stays for as long as the pause that it explains.
func (a *App) toastWaits() bool { return a.toast.Stays && a.session.Paused() }

func (a *App) drawToast() {
	t := &a.toast
	if !a.toastWaits() && !a.ui.In.Over(t.at) && a.job == nil && a.picking == nil {
		t.left -= min(a.ui.In.Elapsed, 100*time.Millisecond)
	}
	if t.left <= 0 || t.until != nil && t.until() {
		*t = toast{}
		return
	}
	c := a.ui.Layer(a.layout.World)
	edge, text, button := ui.Off, t.Text, 0
	if t.Error {
		edge, text = ui.Alarm, "Error: "+text
	}
	if t.offer != "" {
		button = c.ButtonWidth(t.offer) + c.Px(8)
	}
	area, padding := a.layout.World.Inset(c.Px(12)), image.Pt(c.Px(12), c.Px(8))
	lines := c.Wrap(ui.Body, text, min(area.Dx()-2*padding.X-button, c.Px(620)))
	height := max(len(lines)*c.Px(ui.LineHeight), min(button, c.Px(ui.ButtonHeight)))
	t.at = ui.Middle(ui.CutBottom(&area, height+2*padding.Y), c.Widest(ui.Body, lines)+button+2*padding.X, area.Max.Y)
	c.Card(t.at, edge)
	inner := ui.Inset(t.at, padding.X, padding.Y)
	if r := ui.Middle(ui.CutRight(&inner, button-c.Px(8)), button, c.Px(ui.ButtonHeight)); t.offer != "" && c.Button(&r, t.offer, true, "") {
		a.later(t.accept)
	}
	inner = ui.Middle(inner, inner.Dx(), len(lines)*c.Px(ui.LineHeight))
	for _, line := range lines {
		c.Label(ui.CutTop(&inner, c.Px(ui.LineHeight)), ui.Body, line)
	}
	if c.Clicked(t.at) {
		t.left = 0
	}
}
