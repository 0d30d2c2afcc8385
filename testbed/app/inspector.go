package app

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

type inspector struct {
	read   memo[inspected]
	lines  []inspect.Line
	links  []inspect.Object
	scroll ui.Scroll
	bits   bool
	split  float64
	sizing bool // the rule under it is being dragged

	editing string // the name of the field that is being typed
	typed   ui.Field
}

type inspected struct {
	position
	object inspect.Object
	before bool
}

func (a *App) drawInspector(c *ui.Canvas) {
	s, in := a.session, &a.inspector
	area := dock(c, a.layout.Inspector, ui.CutLeft)
	a.dragSplit(c, ui.CutBottom(&area, c.Px(4)))
	if a.selected == (inspect.Object{}) {
		a.drawAbout(c, ui.Inset(area, c.Px(ui.Margin), c.Px(3)))
		return
	}
	b, _ := s.Shown(1)
	before := a.past.Before(s)
	if in.read.key.object != a.selected {
		in.read, in.editing = memo[inspected]{}, ""
	}
	in.read.refresh(a, inspected{a.position(), a.selected, before != nil}, func() {
		var first []recording.FieldDiff
		if d := s.Diff(); d != nil && len(d.Objects) > 0 && d.Objects[0].Object == a.selected {
			first = d.Objects[0].Fields
		}
		in.lines, in.links = inspect.Lines(s.World(), b, a.selected, before, first), inspect.Relatives(s.World(), a.selected)
	})

	header := ui.Inset(ui.CutTop(&area, c.Px(30)), c.Px(ui.Margin), 0)
	if c.Glyph(ui.CutRight(&header, c.Px(18)), ui.IconCross, ui.Faint, "Select nothing (Escape)") {
		a.later(a.deselect)
	}
	ui.CutRight(&header, c.Px(4))
	if c.Chip(&header, "Bits", in.bits, "Show each field's raw bits") {
		in.bits = !in.bits
	}
	c.Left(&header, ui.Strong, inspect.Name(s.Run(), s.World(), a.selected), 8)
	switch inA := recording.Inspect(s.World()).Has(a.selected); {
	case len(in.lines) == 0:
		c.Paragraph(new(ui.Inset(area, c.Px(ui.Margin), 0)), ui.Dim, "It does not exist at this step.")
	case !inA:
		c.Label(header, ui.Data.In(ui.Differs), "only in B")
	case b != nil && !recording.Inspect(b).Has(a.selected):
		c.Label(header, ui.Data.In(ui.Differs), "only in A")
	}
	area = ui.Inset(area, c.Px(4), 0)
	for i, row := range c.Rows(area, &in.scroll, len(in.lines)+len(in.links), 19) {
		if i < len(in.lines) {
			a.drawLine(c, row, in.lines[i])
		} else {
			a.drawLink(c, row, in.links[i-len(in.lines)])
		}
	}
}

func (a *App) dragSplit(c *ui.Canvas, grip image.Rectangle) {
	in, column := &a.inspector, a.layout.Inspector.Union(a.layout.Tape)
	if in.sizing = c.Clicked(grip) || in.sizing && c.In.Left.Held; in.sizing {
		in.split = min(max((float64(c.In.Pointer.Y)-float64(column.Min.Y))/float64(column.Dy()), 0.15), 0.85)
	}
	if c.Hint(grip, "Drag to share the room between the fields and the calls"); in.sizing || c.Hovered(grip) {
		c.Rect(grip, ui.Chosen)
	}
}

func (a *App) drawLine(c *ui.Canvas, row image.Rectangle, line inspect.Line) {
	in, pen, text := &a.inspector, ui.Data, inspect.Text(a.selected.Kind, line.Field)
	if in.bits {
		text = line.Hex()
	}
	if line.Differs {
		c.Rect(row, ui.Fade(ui.Differs, 22))
	}
	hovered := c.Hovered(row)
	pinAt, unit := ui.CutLeft(&row, c.Px(20)), ui.CutRight(&row, c.Px(40))
	ui.CutRight(&row, c.Px(5))
	if line.OfB {
		c.Right(&row, ui.Data.In(ui.Differs), text, 8)
		c.Label(unit, ui.Pen{Size: 11, Bold: true, Color: ui.Differs}, "B")
		ui.CutLeft(&row, c.Px(8))
		c.Left(&row, ui.Data.In(ui.Differs), ulps(line.Field, line.Ulps), 8)
		if delta := fmt.Sprintf("%+.2g", line.Delta); line.Ulps >= 1000 && c.Width(ui.Small, delta) <= row.Dx() {
			c.Label(row, ui.Small, delta)
		}
		return
	}
	a.drawPin(c, pinAt, inspect.Pin{Object: a.selected, Field: line.Name, Unit: line.Unit}, hovered)
	if line.Differs {
		c.Label(unit, ui.Pen{Size: 11, Bold: true, Color: ui.Accent}, "A")
	} else {
		c.Label(unit, ui.Small, line.Unit)
	}
	hint := line.Name + " = " + line.String() + " " + line.Unit + "\nbits " + line.Hex()
	if line.Before != nil {
		pen, hint = pen.In(ui.Changed), hint+"\nit was "+inspect.Text(a.selected.Kind, *line.Before)
	}
	c.Hint(row, hint)

	value := ui.CutRight(&row, c.Width(pen, text))
	editable := a.session.Scene() != nil && inspect.Editable(a.selected, line.Name)
	if editable && in.editing == line.Name && c.Focused() == &in.typed {
		row = row.Union(value)
		if c.Field(ui.CutRight(&row, c.Px(140)), &in.typed, "") {
			a.later(func() { a.edit(line.Field, in.typed.Text) })
		}
	} else {
		if editable {
			a.offerEdit(c, value, line.Field)
		}
		c.Label(value, pen, text)
	}
	name := line.Name
	if line.Differs && line.Unit != "" && c.Width(ui.Data, name+" ("+line.Unit+")") < row.Dx()-c.Px(8) {
		name += " (" + line.Unit + ")"
	}
	ui.CutRight(&row, c.Px(8))
	c.Label(row, ui.Data.In(ui.Faint), name)
}

func (a *App) drawPin(c *ui.Canvas, r image.Rectangle, pin inspect.Pin, hovered bool) {
	ink := ui.Hover
	if a.plots.Has(pin) {
		ink = ui.Accent
	} else if hovered {
		ink = ui.Faint
	}
	if c.Glyph(r, ui.IconPlot, ink, "Plot it along the timeline") {
		a.later(func() { a.plots.Toggle(pin) })
	}
}

// offerEdit underlines a value. A click flips a bool, and starts to type anything else.
func (a *App) offerEdit(c *ui.Canvas, value image.Rectangle, f recording.Field) {
	in, target := &a.inspector, value
	target.Min.X = min(value.Min.X, value.Max.X-c.Px(40)) - c.Px(4)
	target.Max.X += c.Px(3)
	clicked := c.Row(target, false)
	ui.CutBottom(&value, c.Px(1))
	c.Rect(ui.CutBottom(&value, c.Px(1)), ui.Hover)
	switch {
	case !clicked:
	case f.Type == reflect.Bool:
		a.later(func() { a.edit(f, []string{"true", "false"}[f.Bits&1]) })
	default:
		in.editing = f.Name
		in.typed.Set(inspect.Text(a.selected.Kind, f))
		c.Focus(&in.typed)
	}
}

func (a *App) edit(f recording.Field, text string) {
	change, err := inspect.Edit(a.selected, f, text)
	if err == nil {
		err = a.session.Edit(change)
	}
	if a.shelveBranches(); err != nil {
		a.Fail(err)
	}
}

func (a *App) drawLink(c *ui.Canvas, row image.Rectangle, o inspect.Object) {
	if c.Row(row, false) {
		a.later(func() {
			a.choose(o)
			a.inspector.scroll = ui.Scroll{}
		})
	}
	c.Icon(ui.Center(ui.CutLeft(&row, c.Px(20))), ui.IconClosed, ui.Accent)
	c.Label(row, ui.Data.In(ui.Accent), inspect.Name(a.session.Run(), a.session.World(), o))
}

// drawAbout fills the inspector while nothing is selected.
func (a *App) drawAbout(c *ui.Canvas, area image.Rectangle) {
	const selecting = "Click an object, or find it under Objects, to see its fields here."
	t, scene := a.session.Tracks()[0], a.session.Scene()
	c.Label(ui.CutTop(&area, c.Px(24)), ui.Strong, t.Name)
	if scene == nil {
		c.Paragraph(&area, ui.Dim, selecting)
		ui.CutTop(&area, c.Px(8))
		drawKeys(c, &area, []scenes.Key{
			{Keys: "P", Does: "play or pause"}, {Keys: "C", Does: "go on by one call"},
			{Keys: keyNames("Ctrl+D"), Does: "compare with another run"}, {Keys: "F1", Does: "all keys"},
		}, 0)
		return
	}
	c.Paragraph(&area, ui.Data, cmp.Or(scene.About, selecting))
	ui.CutTop(&area, c.Px(8))
	drawKeys(c, &area, slices.Concat(scene.Keys, []scenes.Key{
		{Keys: "Click", Does: "inspect a body; drag to move it"}, {Keys: "R", Does: "hold to rewind"},
	}, scenes.ToolKeys), 0)
}
