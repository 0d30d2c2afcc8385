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

// welcomeHeight returns the points that the welcome needs at a width in points.
func welcomeHeight(width float64) int {
	if width < 640 {
		return 126
	}
	return 109
}

func (a *App) drawWelcome(c *ui.Canvas) {
	if a.layout.Welcome.Empty() {
		return
	}
	area := ui.Inset(dock(c, a.layout.Welcome, ui.CutBottom), c.Px(ui.Margin), c.Px(8))
	title := ui.CutTop(&area, c.Px(24))
	if c.Glyph(ui.CutRight(&title, c.Px(18)), ui.IconCross, ui.Faint, "Close this for good. Help has the same button.") {
		a.later(a.closeWelcome)
	}
	c.Label(title, ui.Strong, welcomeTitle)

	row := ui.CutBottom(&area, c.Px(ui.ButtonHeight))
	c.Paragraph(&area, ui.Data.In(ui.Faint), welcomeText)
	if c.Button(&row, desyncLabel, true, desyncHint) {
		a.later(a.showDesync)
	}
	if c.Button(&row, "Open a recording", false, "One of your game's. Dropping two on the window compares them.") {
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
