package app

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

// inspector is the panel of the selection's fields, its relatives and its contacts.
type inspector struct {
	read    memo[inspected]
	lines   []inspect.Line
	links   []inspect.Object
	touches []inspect.Touch
	scroll  ui.Scroll
	bits    bool

	editing string // the name of the field that is being typed
	typed   ui.Field
}

type inspected struct {
	position
	object inspect.Object
	before bool
}

func (a *App) drawInspector(c *ui.Canvas) {
	in := &a.inspector
	area := dock(c, a.layout.Inspector, ui.CutLeft)
	if a.selected == (inspect.Object{}) {
		a.drawAbout(c, ui.Inset(area, c.Px(ui.Margin), c.Px(3)))
		return
	}
	a.readSelection()
	a.drawInspectorHeader(c, ui.Inset(ui.CutTop(&area, c.Px(30)), c.Px(ui.Margin), 0))
	if len(in.lines) == 0 {
		c.Paragraph(new(ui.Inset(area, c.Px(ui.Margin), 0)), ui.Dim, "It does not exist at this step.")
	}
	firstLink := len(in.lines)
	firstTouch := firstLink + len(in.links)
	if a.selected.Kind == "body" && len(in.lines) > 0 {
		a.drawTouchCount(c, ui.Inset(ui.CutBottom(&area, c.Px(ui.RowHeight)), c.Px(4), 0), firstTouch)
	}
	for i, row := range c.Rows(ui.Inset(area, c.Px(4), 0), &in.scroll, firstTouch+len(in.touches), 19) {
		switch {
		case i < firstLink:
			a.drawLine(c, row, in.lines[i])
		case i < firstTouch:
			a.drawLink(c, row, in.links[i-firstLink], "")
		default:
			touch := in.touches[i-firstTouch]
			other := inspect.Name(a.session.Run(), a.session.World(), touch.Other)
			a.drawLink(c, row, touch.Contact, fmt.Sprintf("touches %s at %s", other, count(touch.Points, "point")))
		}
	}
}

// drawTouchCount says how many contacts a body has. A click scrolls to the row of the first.
func (a *App) drawTouchCount(c *ui.Canvas, row image.Rectangle, firstRow int) {
	in := &a.inspector
	text := row
	icon := ui.CutLeft(&text, c.Px(20))
	if len(in.touches) == 0 {
		c.Label(text, ui.Data.In(ui.Faint), "no contacts")
		return
	}
	if c.Row(row, false) {
		in.scroll.RevealRows(firstRow, firstRow+len(in.touches)-1)
	}
	c.Icon(ui.Center(icon), ui.IconOpen, ui.Accent)
	c.Label(text, ui.Data.In(ui.Accent), count(len(in.touches), "contact"))
}

// readSelection brings the inspector's rows up to date.
func (a *App) readSelection() {
	s, in := a.session, &a.inspector
	before := a.past.Before(s)
	if in.read.key.object != a.selected {
		in.read = memo[inspected]{}
		in.editing = ""
	}
	in.read.refresh(a, inspected{a.position(), a.selected, before != nil}, func() {
		var first []recording.FieldDiff
		if d := s.Diff(); d != nil && len(d.Objects) > 0 && d.Objects[0].Object == a.selected {
			first = d.Objects[0].Fields
		}
		b, _ := s.Shown(1)
		in.lines = inspect.Lines(s.World(), b, a.selected, before, first)
		in.links = inspect.Relatives(s.World(), a.selected)
		in.touches = inspect.TouchesOf(s.World(), a.selected)
	})
}

func (a *App) drawInspectorHeader(c *ui.Canvas, header image.Rectangle) {
	s, in := a.session, &a.inspector
	if c.Glyph(ui.CutRight(&header, c.Px(18)), ui.IconCross, ui.Faint, "Select nothing (Escape)") {
		a.later(a.deselect)
	}
	ui.CutRight(&header, c.Px(4))
	if c.Chip(&header, "Bits", in.bits, "Show each field's raw bits") {
		in.bits = !in.bits
	}
	if c.Chip(&header, "Follow", a.following(), "Keep the camera on it (T)") {
		a.later(a.toggleFollowing)
	}
	c.Copyable(header)
	b, _ := s.Shown(1)
	inA := recording.Inspect(s.World()).Has(a.selected)
	inB := b != nil && recording.Inspect(b).Has(a.selected)
	switch {
	case inB && !inA:
		c.Right(&header, ui.Data.In(ui.Differs), "only in B", 8)
	case inA && !inB && b != nil:
		c.Right(&header, ui.Data.In(ui.Differs), "only in A", 8)
	}
	c.Label(header, ui.Strong, inspect.Name(s.Run(), s.World(), a.selected))
}

// valueText returns a field's value as the inspector shows it.
func (a *App) valueText(f recording.Field) string {
	if a.inspector.bits && !inspect.Derived(a.selected.Kind, f.Name) {
		return f.Hex()
	}
	return inspect.Text(a.selected.Kind, f)
}

func (a *App) drawLine(c *ui.Canvas, row image.Rectangle, line inspect.Line) {
	if c.In.Over(row) {
		c.CopyableAs(row, strings.TrimSpace(line.Name+" = "+a.valueText(line.Field)+" "+line.Unit))
	}
	if line.Differs {
		c.Rect(row, ui.Fade(ui.Differs, 22))
	}
	hovered := c.Hovered(row)
	pinAt := ui.CutLeft(&row, c.Px(20))
	unit := ui.CutRight(&row, c.Px(40))
	ui.CutRight(&row, c.Px(5))
	if line.OfB {
		c.Right(&row, ui.Data.In(ui.Differs), a.valueText(line.Field), 8)
		c.Label(unit, ui.Pen{Size: 11, Bold: true, Color: ui.Differs}, "B")
		c.Label(row, ui.Small.In(ui.Differs), cmp.Or(slotReuse(a.selected, line.Pair), gapText(c, line.Pair, row.Dx())))
		return
	}
	a.drawPin(c, pinAt, inspect.Pin{Object: a.selected, Field: line.Name, Unit: line.Unit, Identity: a.tenancy.identity}, hovered)
	if line.Differs {
		c.Label(unit, ui.Pen{Size: 11, Bold: true, Color: ui.Accent}, "A")
	} else {
		c.Label(unit, ui.Small, line.Unit)
	}
	if c.In.Over(row) {
		c.Hint(row, lineHint(a.selected.Kind, line))
	}
	a.drawValue(c, &row, line)
	ui.CutRight(&row, c.Px(8))

	name := line.Name
	switch {
	case line.Differs && line.Unit != "":
		name += " (" + line.Unit + ")"
	case line.Name == inspect.Angle && inspect.Derived(a.selected.Kind, line.Name):
		name += fmt.Sprintf(" (%.1f°)", degrees(line.Float()))
	}
	if c.Width(ui.Data, name) > row.Dx() {
		name = line.Name
	}
	c.Label(row, ui.Data.In(ui.Faint), name)
}

// slotReuse says which run has a later object in a slot, if a field that differs shows that.
// For any other field it returns "".
func slotReuse(o inspect.Object, pair recording.FieldDiff) string {
	switch {
	case pair.A.Name != "generation" || o.Kind == "game": // A game names its fields as it likes.
		return ""
	case pair.B.Bits > pair.A.Bits:
		return "slot reused in B"
	}
	return "slot reused in A"
}

// gapText says how far apart a field is in the two runs, in fewer words if a width is short.
func gapText(c *ui.Canvas, pair recording.FieldDiff, width int) string {
	gap := pair.Gap()
	if gap != "" && c.Width(ui.Small, gap+" apart") <= width {
		return gap + " apart"
	}
	return gap
}

// degrees converts radians, to a tenth of a degree and without a sign on zero.
func degrees(radians float64) float64 { return math.Round(radians*1800/math.Pi)/10 + 0 }

func lineHint(kind string, line inspect.Line) string {
	hint := line.Name + " = " + line.String() + " " + line.Unit
	if inspect.Derived(kind, line.Name) {
		hint += "\nworked out from the stored fields"
	} else {
		hint += "\nbits " + line.Hex()
	}
	if line.Before != nil {
		hint += "\nit was " + inspect.Text(kind, *line.Before)
	}
	return hint
}

// drawValue draws a line's value at the right of a row, or the field in which it is being typed.
func (a *App) drawValue(c *ui.Canvas, row *image.Rectangle, line inspect.Line) {
	in := &a.inspector
	editable := a.session.Scene() != nil && inspect.Editable(a.selected, line.Name)
	if editable && in.editing == line.Name && c.Focused() == &in.typed {
		if c.Field(ui.CutRight(row, c.Px(140)), &in.typed, "") {
			a.later(func() { a.edit(line.Field, in.typed.Text) })
		}
		return
	}
	pen := ui.Data
	if line.Before != nil {
		pen = pen.In(ui.Changed)
	}
	text := a.valueText(line.Field)
	value := ui.CutRight(row, c.Width(pen, text))
	if editable {
		a.offerEdit(c, value, line.Field)
	}
	c.Label(value, pen, text)
}

func (a *App) drawPin(c *ui.Canvas, r image.Rectangle, pin inspect.Pin, hovered bool) {
	ink := ui.Hover
	if a.plots.Has(pin) {
		ink = ui.Accent
	} else if hovered {
		ink = ui.Faint
	}
	if c.Glyph(r, ui.IconPlot, ink, "Plot it along the timeline") {
		a.later(func() { a.togglePlot(pin) })
	}
}

func (a *App) togglePlot(pin inspect.Pin) {
	if replaced := a.plots.Toggle(pin); replaced != nil {
		a.say(fmt.Sprintf("There is room for %d plots, so %s took the place of %s.", inspect.MostPins, pin.Name(), replaced.Name()))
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
	if text == inspect.Text(a.selected.Kind, f) {
		a.report(nil)
		return
	}
	change, err := inspect.Edit(a.selected, f, text)
	if err == nil {
		err = a.session.Edit(change)
	}
	a.report(err)
	a.shelveBranches()
}

// drawLink draws a row that leads to another object, with a remark after its name.
func (a *App) drawLink(c *ui.Canvas, row image.Rectangle, o inspect.Object, remark string) {
	if c.Row(row, false) {
		a.later(func() {
			a.choose(o)
			a.inspector.scroll = ui.Scroll{}
		})
	}
	c.Icon(ui.Center(ui.CutLeft(&row, c.Px(20))), ui.IconClosed, ui.Accent)
	c.Left(&row, ui.Data.In(ui.Accent), inspect.Name(a.session.Run(), a.session.World(), o), 8)
	c.Label(row, ui.Data.In(ui.Faint), remark)
}

// drawAbout fills the inspector while nothing is selected.
func (a *App) drawAbout(c *ui.Canvas, area image.Rectangle) {
	const selecting = "Click an object, or find it under Objects, to see its fields here."
	t, scene := a.session.Tracks()[0], a.session.Scene()
	c.Label(ui.CutTop(&area, c.Px(24)), ui.Strong, t.Name)
	if scene == nil {
		c.Paragraph(&area, ui.Dim, selecting)
		ui.CutTop(&area, c.Px(8))
		keys := []kit.Key{{Keys: a.spell("Ctrl+D"), Does: "compare with another run"}, {Keys: "F1", Does: "all keys"}}
		if !a.isStill() {
			keys = append([]kit.Key{{Keys: "P", Does: "play or pause"}, {Keys: "C", Does: "go on by one call"}}, keys...)
		}
		drawKeys(c, &area, keys, 0)
		return
	}
	c.Paragraph(&area, ui.Data, cmp.Or(scene.About, selecting))
	ui.CutTop(&area, c.Px(8))
	drawKeys(c, &area, slices.Concat(scene.Keys, []kit.Key{
		{Keys: "Click", Does: "inspect a body; drag to move it"}, {Keys: "R", Does: "hold to rewind"},
	}, kit.ToolKeys), 0)
}
