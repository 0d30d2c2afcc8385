package panel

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

// Toast is a message that shows over the world for a while, or until it is clicked.
// A new one replaces the last.
type Toast struct {
	notice session.Notice
	offer  string // the label of a button, or ""
	accept func()
	until  func() bool // if set, it reports that the message no longer applies

	left time.Duration
	area image.Rectangle
}

// Show shows a notice.
func (t *Toast) Show(n session.Notice) {
	*t = Toast{notice: n, left: shortMessage}
	if n.Error {
		t.left = longMessage
	}
}

// Say shows a text.
func (t *Toast) Say(text string) { t.Show(session.Notice{Text: text}) }

// SayUntil shows a text, which ends early once it no longer applies.
func (t *Toast) SayUntil(text string, over func() bool) {
	t.Say(text)
	t.until = over
}

// Offer shows a text with a button, and for long enough to reach that.
func (t *Toast) Offer(text, button string, accept func()) {
	*t = Toast{notice: session.Notice{Text: text}, offer: button, accept: accept, left: longMessage}
}

// Fail shows an error.
func (t *Toast) Fail(err error) { t.Show(session.Notice{Text: err.Error(), Error: true}) }

// Report shows how an attempt went. One that succeeds clears the error of the one before.
func (t *Toast) Report(err error) {
	if err != nil {
		t.Fail(err)
	} else if t.notice.Error {
		t.Clear()
	}
}

// Clear removes the message.
func (t *Toast) Clear() { *t = Toast{} }

// Notice returns the message on show, whose text is empty if there is none.
func (t *Toast) Notice() session.Notice { return t.notice }

// Area returns where the message was last drawn, or nothing.
func (t *Toast) Area() image.Rectangle { return t.area }

// Expires reports whether there is a message that will go by itself. One that explains a
// pause stays for as long as the pause.
func (t *Toast) Expires(paused bool) bool {
	stays := t.notice.Stays && paused
	return t.left > 0 && !stays
}

// Age counts a frame against the message's time, unless the pointer rests on it.
func (t *Toast) Age(in ui.Input) {
	const longestFrame = 100 * time.Millisecond // A stall must not use up the time to read it.
	if !in.Over(t.area) {
		t.left -= min(in.Elapsed, longestFrame)
	}
}

// Draw draws the message at the bottom of an area, on a layer of its own.
func (t *Toast) Draw(x *ui.Context, area image.Rectangle) {
	if t.left <= 0 || t.until != nil && t.until() {
		t.Clear()
		return
	}
	c := x.Layer(area)
	edge := ui.Off
	text := t.notice.Text
	if t.notice.Error {
		edge = ui.Alarm
		text = "Error: " + text
	}
	buttonRoom := 0
	if t.offer != "" {
		buttonRoom = c.ButtonWidth(t.offer) + c.Px(8)
	}
	area = area.Inset(c.Px(12))
	padding := image.Pt(c.Px(12), c.Px(8))
	lines := c.Wrap(ui.Body, text, min(area.Dx()-2*padding.X-buttonRoom, c.Px(620)))
	textHeight := len(lines) * c.Px(ui.LineHeight)
	height := max(textHeight, min(buttonRoom, c.Px(ui.ButtonHeight))) + 2*padding.Y
	width := c.Widest(ui.Body, lines) + buttonRoom + 2*padding.X
	strip := ui.CutBottom(&area, height)
	t.area = ui.Middle(strip, width, strip.Dy())
	c.Card(t.area, edge)

	inner := ui.Inset(t.area, padding.X, padding.Y)
	if t.offer != "" {
		button := ui.Middle(ui.CutRight(&inner, c.ButtonWidth(t.offer)), buttonRoom, c.Px(ui.ButtonHeight))
		if c.Button(&button, t.offer, true, "") {
			c.Later(t.accept)
		}
	}
	inner = ui.Middle(inner, inner.Dx(), textHeight)
	for _, line := range lines {
		c.Label(ui.CutTop(&inner, c.Px(ui.LineHeight)), ui.Body, line)
	}
	if c.Clicked(t.area) {
		t.left = 0
	}
}
