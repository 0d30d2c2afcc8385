package panel

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

// drawLine draws the row of one field. Only a live scene's fields can be edited.
func (p *Inspector) drawLine(c *ui.Canvas, row image.Rectangle, view recording.View, line inspect.Line, live bool) {
	o := p.Selection.Object
	if c.In.Over(row) {
		c.CopyableAs(row, strings.TrimSpace(line.Name+" = "+p.valueText(view, line.Field)+" "+line.Unit))
	}
	if line.Differs {
		c.Rect(row, ui.Fade(ui.Differs, 22))
	}
	hovered := c.Hovered(row)
	gutter := ui.CutLeft(&row, c.Px(20))
	unit := ui.CutRight(&row, c.Px(40))
	ui.CutRight(&row, c.Px(5))
	if line.OfB {
		c.Right(&row, ui.Data.In(ui.Differs), p.valueText(view, line.Field), 8)
		drawTrackLetter(c, unit, 1)
		c.Label(row, ui.Small.In(ui.Differs), cmp.Or(slotReuse(o, line.Pair), gapText(c, line.Pair, row.Dx())))
		return
	}
	p.Pins.draw(c, gutter, inspect.Pin{Object: o, Field: line.Name, Unit: line.Unit, Identity: p.Selection.Identity()}, hovered)
	if line.Differs {
		drawTrackLetter(c, unit, 0)
	} else {
		c.Label(unit, ui.Small, line.Unit)
	}
	if c.In.Over(row) {
		c.Hint(row, lineHint(view, o.Kind, line, live))
	}
	p.drawValue(c, &row, view, line, live && inspect.Editable(view, o.Kind, line.Name))
	ui.CutRight(&row, c.Px(8))

	name := longName(view, o.Kind, line)
	if c.Width(ui.Data, name) > row.Dx() {
		name = line.Name
	}
	c.Label(row, ui.Data.In(ui.Faint), name)
}

func drawTrackLetter(c *ui.Canvas, r image.Rectangle, track int) {
	c.Label(r, ui.Pen{Size: 11, Bold: true, Color: trackColors[track]}, trackLetters[track])
}

// longName adds to a field's name its unit, if a run's letter has taken that one's place, or
// else an angle in degrees.
func longName(view recording.View, kind string, line inspect.Line) string {
	switch {
	case line.Differs && line.Unit != "":
		return line.Name + " (" + line.Unit + ")"
	case line.Name == inspect.Angle && inspect.Derived(view, kind, line.Name):
		return fmt.Sprintf("%s (%.1f°)", line.Name, degrees(line.Float()))
	}
	return line.Name
}

// degrees converts radians, to a tenth of a degree. Adding 0 takes the sign off a negative zero.
func degrees(radians float64) float64 { return math.Round(radians*1800/math.Pi)/10 + 0 }

// gapText says how far apart a field is in the two runs, in fewer words if a width is short.
func gapText(c *ui.Canvas, pair recording.FieldDiff, width int) string {
	gap := pair.GapText()
	if gap != "" && c.Width(ui.Small, gap+" apart") <= width {
		return gap + " apart"
	}
	return gap
}

func lineHint(view recording.View, kind string, line inspect.Line, live bool) string {
	hint := line.Name + " = " + line.String() + " " + line.Unit + "\nbits " + line.Hex()
	if inspect.Derived(view, kind, line.Name) {
		hint = line.Name + " = " + line.Text() + " " + line.Unit + "\nworked out from the stored fields"
	}
	if names, ok := inspect.Triple(view, kind, line.Name); ok && live {
		hint += "\nthree numbers set " + strings.Join(names[:], ", ")
	}
	if line.Before != nil {
		hint += "\nit was " + inspect.Text(view, kind, *line.Before)
	}
	return hint
}

// valueText returns a field's value as the inspector shows it.
func (p *Inspector) valueText(view recording.View, f recording.Field) string {
	kind := p.Selection.Object.Kind
	if p.showBits && !inspect.Derived(view, kind, f.Name) {
		return f.Hex()
	}
	return inspect.Text(view, kind, f)
}

// drawValue draws a line's value at the right of a row, or the field in which it is being typed.
func (p *Inspector) drawValue(c *ui.Canvas, row *image.Rectangle, view recording.View, line inspect.Line, editable bool) {
	if editable && p.editing == line.Name && c.Focused() == &p.typed {
		entered := c.Field(ui.CutRight(row, c.Px(140)), &p.typed, "")
		if entered {
			c.Later(func() { p.Edit(line.Field, p.typed.Text) })
		}
		return
	}
	pen := ui.Data
	if line.Before != nil {
		pen = pen.In(ui.Changed)
	}
	text := p.valueText(view, line.Field)
	value := ui.CutRight(row, c.Width(pen, text))
	if editable {
		p.offerEdit(c, value, view, line.Field)
	}
	c.Label(value, pen, text)
}

// offerEdit underlines a value. A click flips a bool, and starts to type anything else.
func (p *Inspector) offerEdit(c *ui.Canvas, value image.Rectangle, view recording.View, f recording.Field) {
	target := value
	target.Min.X = min(value.Min.X, value.Max.X-c.Px(40)) - c.Px(4)
	target.Max.X += c.Px(3)
	clicked := c.Row(target, false)
	ui.CutBottom(&value, c.Px(1))
	c.Rect(ui.CutBottom(&value, c.Px(1)), ui.Hover)
	if !clicked {
		return
	}
	if f.Type == reflect.Bool {
		flipped := strconv.FormatBool(f.Bits == 0)
		c.Later(func() { p.Edit(f, flipped) })
		return
	}
	p.editing = f.Name
	p.typed.Set(inspect.Text(view, p.Selection.Object.Kind, f))
	c.Focus(&p.typed)
}
