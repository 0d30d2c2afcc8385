package panel

import (
	"image"
	"slices"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Help is the dialog that lists the keys.
type Help struct {
	Open       bool
	ShowDesync func()
}

// Shortcuts is the keys of the commands, by the sections of the help.
type Shortcuts struct {
	Time, Find, Files, View []kit.Key
}

// pointerKeys returns what the pointer does, with a camera that orbits or one that does not.
func pointerKeys(orbits bool) []kit.Key {
	drag, shiftDrag := "move a body, or the playhead", "pick a range on the timeline"
	if orbits {
		drag = "orbit, or move a body or the playhead"
		shiftDrag = "orbit even from a body; on the timeline, pick a range"
	}
	return []kit.Key{
		{Keys: "Click", Does: "select; again for what is behind"},
		{Keys: "Drag", Does: drag},
		{Keys: "Right drag", Does: "pan the world or the timeline"},
		{Keys: "Right click", Does: "copy a row of any list"},
		{Keys: "Wheel", Does: "zoom either at the pointer"},
		{Keys: "Shift+drag", Does: shiftDrag},
		{Keys: "Drop", Does: "open a file, or compare two"},
	}
}

// Draw draws the dialog, with the keys of a session's scene if it has one. Any click closes it.
func (h *Help) Draw(x *ui.Context, shortcuts Shortcuts, s *session.Session) {
	c, area := x.Dialog("Keys", 980, 610)
	if c.In.Left.Pressed || c.In.Struck("Escape") || c.In.Struck("F1") {
		h.Open = false
	}
	foot := ui.CutBottom(&area, c.Px(ui.ButtonHeight))
	if c.Button(&foot, desyncLabel, true, desyncHint) {
		c.Later(h.ShowDesync)
	}
	ui.CutLeft(&foot, c.Px(8))
	c.Label(foot, ui.Dim, "Rest the pointer on anything for a hint.")

	section := func(column *image.Rectangle, title string, keys []kit.Key) {
		c.Heading(column, title)
		drawKeys(c, column, keys, c.Px(88))
		ui.CutTop(column, c.Px(6))
	}
	width := area.Dx() / 3
	left := ui.CutLeft(&area, width)
	middle := ui.CutLeft(&area, width)
	section(&left, "Time", slices.Concat(shortcuts.Time, []kit.Key{{Keys: "Hold R", Does: "rewind"}}))
	section(&left, "Find", shortcuts.Find)
	section(&middle, "Files and comparing", shortcuts.Files)
	section(&middle, "View", shortcuts.View)
	section(&area, "Pointer", pointerKeys(s.Is3D()))
	section(&area, "In a live scene", kit.ToolKeys)
	if scene := s.Scene(); scene != nil && len(scene.Keys) > 0 {
		section(&area, "In "+scene.Name, scene.Keys)
	}
}

// drawKeys lists keys in a column of a least width, and what they do beside it.
func drawKeys(c *ui.Canvas, area *image.Rectangle, keys []kit.Key, width int) {
	pen := ui.Pen{Size: 12, Bold: true, Color: ui.Accent}
	for _, k := range keys {
		width = max(width, c.Width(pen, k.Keys)+c.Px(10))
	}
	for _, k := range keys {
		does := *area
		name := ui.CutLeft(&does, width)
		if area.Dy() < c.ParagraphHeight(ui.Data, k.Does, does.Dx()) {
			return
		}
		c.Label(ui.CutTop(&name, c.Px(17)), pen, k.Keys)
		c.Paragraph(&does, ui.Data, k.Does)
		area.Min.Y = does.Min.Y
		ui.CutTop(area, c.Px(1))
	}
}
