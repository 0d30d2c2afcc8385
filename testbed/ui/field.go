package ui

import (
	"image"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Field is a line of text that the user can edit.
type Field struct {
	Text  string
	after int  // bytes after the caret, so that setting Text leaves it at the end
	whole bool // all is selected, and typing replaces it
}

// Set replaces the text, and selects it.
func (f *Field) Set(text string) { *f = Field{Text: text, whole: true} }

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
	f.drawn, f.fresh = false, false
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
	f.after = min(f.after, len(f.Text))
	if c.Focused() == f && !c.focus.fresh {
		c.edit(f)
		if entered = c.In.Entered(); entered || c.In.Struck("Escape") || c.In.Left.Pressed && !c.In.Over(r) {
			c.Focus(nil)
		}
	}
	// Text scrolls out at the left, so that the caret shows.
	hidden := 0
	for caret := len(f.Text) - f.after; hidden < caret && c.Width(Data, f.Text[hidden:caret]) > inner.Dx(); {
		_, size := utf8.DecodeRuneInString(f.Text[hidden:])
		hidden += size
	}
	text := f.Text[hidden:]
	if c.Clicked(r) && !c.focus.fresh {
		n, _ := c.fonts.fit(c.Font(Data), text, int(c.In.Pointer.X)-inner.Min.X+c.Px(3))
		f.after, f.whole = len(text)-n, c.press.double
		c.Focus(f)
	}

	focused, edge := c.Focused() == f, Rule
	if focused {
		c.focus.drawn, edge = true, Accent
	}
	c.Box(r, edge)
	c.Box(r.Inset(c.Px(1)), Well)
	n, width := c.fonts.fit(c.Font(Data), text, inner.Dx())
	mark := Middle(inner, inner.Dx(), c.Px(15))
	switch {
	case !focused:
	case f.whole && text != "":
		c.Rect(CutLeft(&mark, width), Chosen)
	default:
		CutLeft(&mark, min(c.Width(Data, text[:len(text)-f.after]), inner.Dx()-1))
		c.Rect(CutLeft(&mark, c.Px(1)), Ink)
	}
	if c.Label(inner, Data, text[:n]); text == "" {
		c.Label(Inset(inner, c.Px(2), 0), Data.In(Off), placeholder)
	}
	return entered
}

func (x *Context) edit(f *Field) {
	if x.In.Control && x.In.Struck("A") {
		f.Set(f.Text)
	}
	before, after := f.Text[:len(f.Text)-f.after], f.Text[len(f.Text)-f.after:]
	_, back := utf8.DecodeLastRuneInString(before)
	_, ahead := utf8.DecodeRuneInString(after)
	typed := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, x.In.Typed)
	switch {
	case f.whole && (typed != "" || x.Repeats("Backspace") || x.Repeats("Delete")):
		before, after = "", ""
	case x.Repeats("Backspace"):
		before = before[:len(before)-back]
	case x.Repeats("Delete"):
		after = after[ahead:]
	case x.In.Struck("Home"), f.whole && x.Repeats("ArrowLeft"):
		before, after = "", f.Text
	case x.In.Struck("End"):
		before, after = f.Text, ""
	case x.Repeats("ArrowLeft"):
		before, after = before[:len(before)-back], f.Text[len(before)-back:]
	case x.Repeats("ArrowRight"):
		before, after = f.Text[:len(before)+ahead], after[ahead:]
	case typed == "":
		return
	}
	*f = Field{Text: before + typed + after, after: len(after)}
}
