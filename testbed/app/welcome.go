package app

import (
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/ui"
)

const (
	welcomeTitle = "Physics that repeats, and a debugger for when a game does not"
	welcomeText  = "Retrace is an engine for rollback netcode, replays and rewind. Give it two runs that " +
		"should have matched, and it shows the step, the object, the field and the line of code where they parted."
	desyncLabel = "Show a desync being found"
	desyncHint  = "Runs the pyramid twice, changes the last bit of one velocity in the second run, and compares the two."
)

// Welcome says what Retrace is for above the world, unless the user has closed that before.
// It stays until something else is opened.
func (a *App) Welcome() { a.showWelcome = !a.Settings.HideWelcome }

// Sizes of the welcome, in points.
const (
	welcomePadding = 9
	welcomeGap     = 5
	welcomeCross   = 18
)

// dockWelcome takes from the top of the world as much room as the welcome's words need.
func (a *App) dockWelcome(c *ui.Canvas) {
	if !a.showWelcome || a.hidePanels || a.session.Diff() != nil {
		return
	}
	l := &a.layout
	width := l.World.Dx() - 2*c.Px(ui.Margin)
	height := c.ParagraphHeight(ui.Strong, welcomeTitle, width-c.Px(welcomeCross)) + c.ParagraphHeight(ui.Data, welcomeText, width)
	height += 2*c.Px(welcomePadding) + 2*c.Px(welcomeGap) + c.Px(ui.ButtonHeight) + c.Px(1)
	l.Welcome = ui.CutTop(&l.World, min(height, l.World.Dy()*2/3))
}

func (a *App) drawWelcome(c *ui.Canvas) {
	if a.layout.Welcome.Empty() {
		return
	}
	area := ui.Inset(dock(c, a.layout.Welcome, ui.CutBottom), c.Px(ui.Margin), c.Px(welcomePadding))
	row := ui.CutBottom(&area, c.Px(ui.ButtonHeight))

	title := area
	corner := ui.CutRight(&title, c.Px(welcomeCross))
	if c.Glyph(ui.CutTop(&corner, c.Px(welcomeCross)), ui.IconCross, ui.Faint, "Close this for good. Help has the same button.") {
		a.later(a.closeWelcome)
	}
	c.Paragraph(&title, ui.Strong, welcomeTitle)
	area.Min.Y = title.Min.Y
	ui.CutTop(&area, c.Px(welcomeGap))
	c.Paragraph(&area, ui.Data.In(ui.Faint), welcomeText)

	if c.Button(&row, desyncLabel, true, desyncHint) {
		a.later(a.showDesync)
	}
	const open = "Open a recording" // The toolbar has it too, so it may be left out.
	if row.Dx() >= c.ButtonWidth(open) && c.Button(&row, open, false, "One of your game's. Dropping two on the window compares them.") {
		a.later(a.askOpen)
	}
}

func (a *App) closeWelcome() {
	a.showWelcome = false
	a.Settings.HideWelcome = true
	a.keepSettings()
}

func (a *App) showDesync() {
	a.showHelp = false
	a.hidePanels = false
	a.Plant(scenes.All()[0], "bodies")
}
