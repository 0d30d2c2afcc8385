package ui

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Field is a line of text that the user can edit.
type Field struct {
	Text string
	// The selection runs from the anchor to the caret. Both count the bytes after them, so
	// that setting Text leaves them at its end.
	caret, anchor int
	hidden        int // bytes that have scrolled out at the left
}

// Set replaces the text, and selects it.
func (f *Field) Set(text string) { *f = Field{Text: text, anchor: len(text)} }

// selection returns the offsets of the selected text, which are equal if there is none.
func (f *Field) selection() (from, to int) {
	return len(f.Text) - max(f.caret, f.anchor), len(f.Text) - min(f.caret, f.anchor)
}

// moveTo puts the caret at an offset, and either extends the selection to it or ends that.
func (f *Field) moveTo(offset int, extend bool) {
	f.caret = len(f.Text) - offset
	if !extend {
		f.anchor = f.caret
	}
}

// replace puts a text between two offsets, with the caret after it.
func (f *Field) replace(from, to int, text string) {
	f.Text = f.Text[:from] + text + f.Text[to:]
	f.moveTo(from+len(text), false)
}

// focus is the field that has the keyboard. One that is no longer drawn loses it.
type focus struct {
	field *Field
	drawn bool
	fresh bool // it was given in this frame, whose keys were meant for something else
}

func (f *focus) begin() {
	if !f.drawn && !f.fresh {
		f.field = nil
	}
	f.drawn = false
	f.fresh = false
}

// Focus gives the keyboard to a field, or with nil takes it back.
func (x *Context) Focus(f *Field) {
	if x.focus.field != f {
		x.focus = focus{field: f, fresh: true}
	}
}

// Focused returns the field that has the keyboard, or nil.
func (x *Context) Focused() *Field { return x.focus.field }

// Field draws a text field, and reports whether Enter was pressed in it. Enter,
// Escape and a click elsewhere take the keyboard from it.
func (c *Canvas) Field(r image.Rectangle, f *Field, placeholder string) (entered bool) {
	inner := Inset(r, c.Px(7), 0)
	f.caret = min(f.caret, len(f.Text))
	f.anchor = min(f.anchor, len(f.Text))
	if c.Focused() == f && !c.focus.fresh {
		c.edit(f)
		entered = c.In.Entered()
		pressedElsewhere := c.In.Left.Pressed && !c.In.Over(r)
		if entered || c.In.Struck("Escape") || pressedElsewhere {
			c.Focus(nil)
		}
	}
	c.scrollField(f, inner.Dx())
	if !c.focus.fresh && c.Dragged(r) {
		c.pointInField(f, inner)
	}

	focused := c.Focused() == f
	edge := Rule
	if focused {
		c.focus.drawn = true
		edge = Accent
	}
	c.Box(r, edge)
	c.Box(r.Inset(c.Px(1)), Well)
	if focused {
		c.drawSelection(f, Middle(inner, inner.Dx(), c.Px(15)))
	}
	text := f.Text[f.hidden:]
	n, _ := c.fonts.fit(c.Font(Data), text, inner.Dx())
	c.Label(inner, Data, text[:n])
	if f.Text == "" {
		c.Label(Inset(inner, c.Px(2), 0), Data.In(Off), placeholder)
	}
	return entered
}

// scrollField hides as little of the text's start as lets the caret show.
func (x *Context) scrollField(f *Field, width int) {
	caret := len(f.Text) - f.caret
	f.hidden = caret
	for f.hidden > 0 {
		_, size := utf8.DecodeLastRuneInString(f.Text[:f.hidden])
		if x.Width(Data, f.Text[f.hidden-size:caret]) > width {
			return
		}
		f.hidden -= size
	}
}

// pointInField places the caret with a press, selects with a drag, and selects all with a
// double click.
func (c *Canvas) pointInField(f *Field, inner image.Rectangle) {
	pressed := c.In.Left.Pressed
	switch {
	case c.press.double:
		f.moveTo(0, false)
		f.moveTo(len(f.Text), true)
	case pressed || c.In.Pointer != c.press.at:
		offset := f.hidden + c.nearestOffset(f.Text[f.hidden:], int(c.In.Pointer.X)-inner.Min.X)
		extend := !pressed || c.In.Shift
		f.moveTo(offset, extend)
	}
	if pressed {
		c.Focus(f)
	}
}

// nearestOffset returns the place between two characters that is nearest to some pixels
// from a text's start.
func (x *Context) nearestOffset(text string, pixels int) int {
	n, before := x.fonts.fit(x.Font(Data), text, pixels)
	_, size := utf8.DecodeRuneInString(text[n:])
	if x.Width(Data, text[:n+size])-pixels < pixels-before {
		return n + size
	}
	return n
}

func (c *Canvas) drawSelection(f *Field, line image.Rectangle) {
	pixel := func(offset int) int {
		return min(line.Min.X+c.Width(Data, f.Text[f.hidden:max(offset, f.hidden)]), line.Max.X-1)
	}
	from, to := f.selection()
	mark := image.Rect(pixel(from), line.Min.Y, pixel(to), line.Max.Y)
	if from < to {
		c.Rect(mark, Chosen)
		return
	}
	mark.Max.X += c.Px(1)
	c.Rect(mark, Ink)
}

// edit applies a frame's keys to a field. Pasted text arrives as typed text.
//
// A slow frame has several keys, and the window is not told their order. They count as before the text, but for the one
// that is known to be last, and for a copy or a cut, which is hardly meant for text that is about to change.
func (x *Context) edit(f *Field) {
	followsText := func(key Key) bool { return key == x.In.Last || x.In.Control && (key == "C" || key == "X") }
	for _, key := range x.In.Pressed {
		if !followsText(key) {
			x.editWithKey(f, key)
		}
	}
	if held := x.repeat.key; x.Repeats(held) && !x.In.Struck(held) && slices.Contains(repeatingInFields, held) {
		x.editWithKey(f, held)
	}
	if typed := printable(x.In.Typed); typed != "" {
		from, to := f.selection()
		f.replace(from, to, typed)
	}
	for _, key := range x.In.Pressed {
		if followsText(key) && !x.In.TypedLast(key) {
			x.editWithKey(f, key)
		}
	}
}

var repeatingInFields = []Key{"Backspace", "Delete", "ArrowLeft", "ArrowRight"}

func (x *Context) editWithKey(f *Field, key Key) {
	from, to := f.selection()
	selected := from < to
	caret := len(f.Text) - f.caret
	_, back := utf8.DecodeLastRuneInString(f.Text[:caret])
	_, ahead := utf8.DecodeRuneInString(f.Text[caret:])
	extend := x.In.Shift

	switch {
	case x.In.Control && key == "A":
		f.Set(f.Text)
	case x.In.Control && key == "C" && !selected:
		x.copying.copied = f.Text
	case x.In.Control && key == "C":
		x.copying.copied = f.Text[from:to]
	case x.In.Control && key == "X":
		x.copying.copied = f.Text[from:to]
		f.replace(from, to, "")
	case selected && (key == "Backspace" || key == "Delete"):
		f.replace(from, to, "")
	case key == "Backspace":
		f.replace(caret-back, caret, "")
	case key == "Delete":
		f.replace(caret, caret+ahead, "")
	case key == "Home":
		f.moveTo(0, extend)
	case key == "End":
		f.moveTo(len(f.Text), extend)
	case key == "ArrowLeft" && selected && !extend:
		f.moveTo(from, false)
	case key == "ArrowRight" && selected && !extend:
		f.moveTo(to, false)
	case key == "ArrowLeft":
		f.moveTo(caret-back, extend)
	case key == "ArrowRight":
		f.moveTo(caret+ahead, extend)
	}
}

// printable returns a text without its control characters.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, text)
}
