package app

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
)

var pointerKeys = []kit.Key{
	{Keys: "Click", Does: "select; again for what is behind"},
	{Keys: "Drag", Does: "move a body, or the playhead"},
	{Keys: "Right drag", Does: "pan the world or the timeline"},
	{Keys: "Right click", Does: "copy a row of any list"},
	{Keys: "Wheel", Does: "zoom either at the pointer"},
	{Keys: "Shift+drag", Does: "pick a range on the timeline"},
	{Keys: "Drop", Does: "open a file, or compare two"},
}

var punctuationNames = map[string]string{",": "Comma", ".": "Full stop", ";": "Semicolon", "'": "Apostrophe", "-": "Minus", "=": "Equals"}

// keyName is like [App.spell], and gives a word for a punctuation mark, which is hard to see alone.
func (a *App) keyName(chord string) string {
	spelled := a.spell(chord)
	return cmp.Or(punctuationNames[spelled], spelled)
}

func (a *App) keysOf(groups ...[]command) (keys []kit.Key) {
	for _, c := range slices.Concat(groups...) {
		if c.keys != "" {
			does := strings.ToLower(c.label[:1]) + strings.TrimSuffix(c.label[1:], "…")
			keys = append(keys, kit.Key{Keys: a.keyName(c.keys), Does: does})
		}
	}
	return keys
}

func (a *App) drawHelp() {
	c, area := a.ui.Dialog("Keys", 980, 560)
	if c.In.Left.Pressed || c.In.Struck("Escape") || c.In.Struck("F1") {
		a.showHelp = false
	}
	foot := ui.CutBottom(&area, c.Px(ui.ButtonHeight))
	if c.Button(&foot, desyncLabel, true, desyncHint) {
		a.later(a.showDesync)
	}
	ui.CutLeft(&foot, c.Px(8))
	c.Label(foot, ui.Dim, "Rest the pointer on anything for a hint.")
	width := area.Dx() / 3
	section := func(column *image.Rectangle, title string, keys []kit.Key) {
		c.Heading(column, title)
		drawKeys(c, column, keys, c.Px(88))
		ui.CutTop(column, c.Px(6))
	}
	column := ui.CutLeft(&area, width)
	section(&column, "Time", append(a.keysOf(a.commands.play), kit.Key{Keys: "Hold R", Does: "rewind"}))
	column = ui.CutLeft(&area, width)
	section(&column, "Files and comparing", a.keysOf(a.commands.open, a.commands.save, a.commands.compare))
	section(&column, "View", a.keysOf(a.commands.view))
	section(&area, "Pointer", pointerKeys)
	section(&area, "In a live scene", kit.ToolKeys)
	if scene := a.session.Scene(); scene != nil && len(scene.Keys) > 0 {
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
		if area.Dy() < len(c.Wrap(ui.Data, k.Does, does.Dx()))*c.Px(17) {
			return
		}
		c.Label(ui.CutTop(&name, c.Px(17)), pen, k.Keys)
		c.Paragraph(&does, ui.Data, k.Does)
		area.Min.Y = does.Min.Y
		ui.CutTop(area, c.Px(1))
	}
}
