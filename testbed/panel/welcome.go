package panel

import (
	"image"

	"github.com/retrace/retrace/testbed/ui"
)

const (
	welcomeTitle = "Physics that repeats, and a debugger for when a game does not"
	welcomeText  = "Retrace is an engine for rollback netcode, replays and rewind. Give it two runs that " +
		"should have matched, and it shows the step, the object, the field and the line of code where they parted."
	desyncLabel = "Show a desync being found"
	desyncHint  = "Runs the pyramid twice, changes the last bit of one velocity in the second run, and compares the two."
)

// Sizes of the welcome, in points.
const (
	welcomePadding = 9
	welcomeGap     = 5
	welcomeCross   = 18
)

// Welcome says what Retrace is for, above the world.
type Welcome struct {
	Open bool

	ShowDesync func()
	OpenFile   func()
	// Dismissed is told when the user closes it for good.
	Dismissed func()
}

// Height returns the room that the words need at a width.
func (*Welcome) Height(x *ui.Context, width int) int {
	width -= 2 * x.Px(ui.Margin)
	title := x.ParagraphHeight(ui.Strong, welcomeTitle, width-x.Px(welcomeCross))
	text := x.ParagraphHeight(ui.Data, welcomeText, width)
	rule := x.Px(1)
	return title + text + x.Px(ui.ButtonHeight) + 2*x.Px(welcomeGap) + 2*x.Px(welcomePadding) + rule
}

// Draw draws the welcome.
func (w *Welcome) Draw(c *ui.Canvas, area image.Rectangle) {
	area = ui.Inset(ground(c, area, ui.CutBottom), c.Px(ui.Margin), c.Px(welcomePadding))
	buttons := ui.CutBottom(&area, c.Px(ui.ButtonHeight))

	title := area
	corner := ui.CutRight(&title, c.Px(welcomeCross))
	cross := ui.CutTop(&corner, c.Px(welcomeCross))
	if c.Glyph(cross, ui.IconCross, ui.Faint, "Close this for good. Help has the same button.") {
		c.Later(w.dismiss)
	}
	c.Paragraph(&title, ui.Strong, welcomeTitle)
	area.Min.Y = title.Min.Y
	ui.CutTop(&area, c.Px(welcomeGap))
	c.Paragraph(&area, ui.Data.In(ui.Faint), welcomeText)

	if c.Button(&buttons, desyncLabel, true, desyncHint) {
		c.Later(w.ShowDesync)
	}
	const open = "Open a recording" // The toolbar has it too, so it may be left out.
	if buttons.Dx() >= c.ButtonWidth(open) && c.Button(&buttons, open, false, "One of your game's. Dropping two on the window compares them.") {
		c.Later(w.OpenFile)
	}
}

func (w *Welcome) dismiss() {
	w.Open = false
	w.Dismissed()
}
