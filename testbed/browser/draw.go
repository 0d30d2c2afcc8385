package browser

import (
	"cmp"
	"image"
	"slices"

	"github.com/retrace/retrace/testbed/ui"
)

// Draw shows the dialog for a frame. Once it is done, the path is the user's
// choice, or "" if they canceled.
func (b *Browser) Draw(x *ui.Context) (path string, done bool) {
	c, area := x.Dialog(b.Title, 620, 480)
	c.Label(ui.CutTop(&area, c.Px(24)), ui.Dim, c.Tail(ui.Dim, b.Dir, area.Dx()))

	buttons := ui.CutBottom(&area, c.Px(ui.ButtonHeight))
	note := ui.CutBottom(&area, c.Px(32))
	pen := ui.Data.In(ui.Faint)
	field := ui.CutBottom(&area, c.Px(ui.ButtonHeight))
	ui.CutBottom(&area, c.Px(8))

	nameBefore := b.Typed.Text
	confirm := b.listing(c, area)
	c.Left(&field, ui.Dim, "Name", 10)
	confirm = c.Field(field, &b.Typed, "a name or a path") || confirm
	c.Focus(&b.Typed)
	if b.Typed.Text != nameBefore {
		b.Problem = ""
		b.replace = "" // The warning is gone, so it has to be given again.
	}
	if b.Problem != "" {
		pen = ui.Data.In(ui.Alarm)
	}
	c.Label(note, pen, cmp.Or(b.Problem, "Enter confirms, and Escape cancels."))

	buttons = ui.CutRight(&buttons, c.ButtonWidth("Cancel")+c.ButtonWidth(b.Verb))
	cancel := c.Button(&buttons, "Cancel", false, "") || c.In.Struck("Escape")
	confirm = c.Button(&buttons, b.Verb, true, "") || confirm
	if confirm && !cancel {
		return b.Confirm()
	}
	return "", cancel
}

func (b *Browser) listing(c *ui.Canvas, area image.Rectangle) (confirm bool) {
	entries := b.Entries // A click on a folder replaces b.Entries.
	at := slices.IndexFunc(entries, func(e Entry) bool { return e.Name == b.Typed.Text })
	if by := c.Arrows(); by != 0 && len(entries) > 0 {
		at = min(max(at+by, 0), len(entries)-1)
		b.Typed.Set(entries[at].Name)
		b.scroll.Reveal(at)
	}
	c.Box(area, ui.Well)
	for i, row := range c.Rows(area.Inset(c.Px(4)), &b.scroll, len(entries), 22) {
		e := entries[i]
		clicked := c.Row(row, i == at)
		switch {
		case !clicked:
		case !e.Folder:
			confirm = i == at && c.DoubleClicked(row)
			b.Typed.Set(e.Name)
		case !c.DoubleClicked(row): // A double click's first half has already entered a folder.
			b.Enter(e.Name)
		}
		icon := ui.CutLeft(&row, c.Px(22))
		if e.Folder {
			c.Icon(ui.Center(icon), ui.IconClosed, ui.Accent)
			e.Name += "/"
		}
		c.Label(row, ui.Body, e.Name)
	}
	return confirm
}
