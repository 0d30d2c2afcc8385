package panel

import (
	"image"
	"slices"

	"github.com/retrace/retrace/testbed/ui"
)

// Toolbar is the menus, and buttons for the commonest commands.
type Toolbar struct {
	bar ui.MenuBar
}

// Button is one of the toolbar's buttons.
type Button struct {
	Label, Hint string
	Do          func()
}

// Draw draws the menus' titles at the left, and the buttons at the right.
func (t *Toolbar) Draw(c *ui.Canvas, area image.Rectangle, menus []ui.Menu, buttons []Button) {
	row := barRow(c, area, ui.CutBottom)
	c.Left(&row, ui.Title, "Retrace", 16)
	t.bar.Titles(c, &row, menus)
	for _, b := range slices.Backward(buttons) {
		room := ui.CutRight(&row, c.ButtonWidth(b.Label))
		if c.Button(&room, b.Label, false, b.Hint) {
			c.Later(b.Do)
		}
	}
}

// DrawMenu draws the open menu, if there is one, above all else.
func (t *Toolbar) DrawMenu(x *ui.Context) { x.Later(t.bar.Drop(x)) }

// MenuOpen reports whether a menu has dropped.
func (t *Toolbar) MenuOpen() bool { return t.bar.Open() }

// CloseMenu closes any menu.
func (t *Toolbar) CloseMenu() { t.bar = ui.MenuBar{} }
