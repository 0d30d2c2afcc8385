package app

import (
	"image"
	"image/color"
	"time"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/session"
)

// toast is a message that shows over the world for a while.
type toast struct {
	session.Notice
	left time.Duration
}

func (t *toast) show(n session.Notice) {
	*t = toast{n, 4 * time.Second}
	if n.Error {
		t.left = 12 * time.Second
	}
}

func (a *App) say(text string) { a.toast.show(session.Notice{Text: text}) }

// Fail shows an error.
func (a *App) Fail(err error) { a.toast.show(session.Notice{Text: err.Error(), Error: true}) }

// Message returns the message on show, whose text is empty if there is none.
func (a *App) Message() session.Notice {
	switch {
	case a.toast.left > 0:
		return a.toast.Notice
	case a.loading != nil:
		return session.Notice{Text: "Reading " + a.loading.name + "…"}
	}
	return session.Notice{}
}

func (a *App) drawToast() {
	c, message := &a.overlay, a.Message()
	if message.Text == "" || a.showHelp {
		return
	}
	edge := colorHover
	if message.Error {
		edge, message.Text = colorError, "Error: "+message.Text
	}
	area := inset(a.layout.World, c.px(60), c.px(36))
	lines := c.wrap(body, message.Text, min(area.Dx(), c.px(640)))
	width := 0
	for _, line := range lines {
		width = max(width, c.width(body, line))
	}
	r := cutBottom(&area, len(lines)*c.px(lineHeight))
	r = inset(r, (r.Dx()-width)/2, 0)
	c.card(image.Rect(r.Min.X-c.px(14), r.Min.Y-c.px(8), r.Max.X+c.px(14), r.Max.Y+c.px(8)), edge)
	for _, line := range lines {
		c.text(cutTop(&r, c.px(lineHeight)), body, line)
	}
}

var help = [2][]struct {
	title string
	keys  []scenes.Key
}{{
	{"TIME", []scenes.Key{
		{Keys: "P", Does: "pause or play"},
		{Keys: ",  and  .", Does: "one step back, on; ten with Shift"},
		{Keys: "R", Does: "hold to rewind"},
		{Keys: "Home, End", Does: "first step, last step"},
		{Keys: "N", Does: "where two runs first differ"},
		{Keys: "F5, F9", Does: "mark a step, go back to it"},
		{Keys: "−  and  =", Does: "slower, faster"},
		{Keys: "I", Does: "next rate"},
	}},
	{"SCENES", []scenes.Key{
		{Keys: "[  and  ]", Does: "previous scene, next scene"},
		{Keys: "Backspace", Does: "restart"},
	}},
}, {
	{"VIEW", []scenes.Key{
		{Keys: "Left drag", Does: "move a body, or the playhead"},
		{Keys: "Right drag", Does: "pan"},
		{Keys: "Wheel", Does: "zoom at the pointer"},
		{Keys: "F", Does: "fit"},
		{Keys: "Tab", Does: "hide the panels"},
		{Keys: "F12", Does: "save a screenshot"},
	}},
	{"FILES", []scenes.Key{
		{Keys: "Ctrl+O", Does: "open a tape or snapshot"},
		{Keys: "Ctrl+S", Does: "save the run as a tape"},
		{Keys: "Ctrl+D", Does: "compare with another run"},
		{Keys: "Drop", Does: "one file opens; two compare"},
	}},
}}

// helpInput closes the help on a click, which then reaches nothing else.
func (a *App) helpInput() {
	if a.showHelp && (a.in.Left.Pressed || a.in.pressed("Escape")) {
		a.showHelp, a.in.Left = false, Button{}
	}
}

func (a *App) drawHelp() {
	c := &a.overlay
	if a.showHelp || a.Browser != nil {
		c.Rect(c.Clip, color.NRGBA{8, 9, 12, 190})
	}
	if !a.showHelp || a.Browser != nil {
		return
	}
	r := inset(c.Clip, max(c.Clip.Dx()-c.px(700), 0)/2, max(c.Clip.Dy()-c.px(360), 0)/2)
	c.box(r, render.Paint{Fill: colorPanel, Edge: colorHover, Width: float32(c.px(1))})
	r = inset(r, c.px(28), c.px(18))
	title := cutTop(&r, c.px(32))
	c.run(&title, pen{16, true, colorText}, "Keys", 14)
	c.text(title, dim, "F1 or Escape closes this")
	width := r.Dx() / 2
	for _, sections := range help {
		column := cutLeft(&r, width)
		for _, section := range sections {
			cutTop(&column, c.px(8))
			c.heading(&column, section.title)
			c.keys(&column, section.keys, 92)
		}
	}
}
