package ui

import (
	"image"
	"strings"
	"testing"
	"time"
)

var area = image.Rect(0, 0, 200, 100)

func frame(x *Context, in Input) *Canvas {
	in.Size = image.Pt(800, 600)
	x.Begin(in, 1)
	return x.Layer(area)
}

func TestAFieldEditsWholeCharacters(t *testing.T) {
	var x Context
	var f Field
	f.Set("suggested")
	x.Focus(&f)
	key := func(k Key) Input { return Input{Pressed: []Key{k}} }
	for _, step := range []struct {
		in   Input
		want string
	}{
		{Input{Typed: "né\x1bé"}, "néé"}, {key("Backspace"), "né"}, {key("ArrowLeft"), "né"}, {Input{Typed: "x"}, "nxé"},
		{key("Delete"), "nx"}, {key("Home"), "nx"}, {key("Backspace"), "nx"}, {Input{Typed: "a"}, "anx"},
		{Input{Control: true, Pressed: []Key{"A"}}, "anx"}, {Input{Typed: "z"}, "z"},
	} {
		frame(&x, step.in).Field(area, &f, "")
		if f.Text != step.want {
			t.Fatalf("after %+v the text is %q, want %q", step.in, f.Text, step.want)
		}
	}
	if !frame(&x, key("Enter")).Field(area, &f, "") || x.Focused() != nil {
		t.Error("Enter should be reported, and give the keyboard back")
	}
}

func TestASlowFramesKeysComeBeforeOrAfterItsText(t *testing.T) {
	for _, c := range []struct {
		in           Input
		text, copied string
	}{
		{Input{Typed: "12", Pressed: []Key{"Backspace"}, Last: "Backspace"}, "ab1", ""},
		{Input{Typed: "12", Pressed: []Key{"Backspace", "Digit2"}, Last: LastOf([]Key{"Backspace", "Digit2"})}, "a12", ""},
		{Input{Typed: "12", Pressed: []Key{"A"}, Control: true, Last: LastOf([]Key{"ControlLeft", "A"})}, "ab12", ""},
		{Input{Typed: "12", Pressed: []Key{"A"}, Control: true}, "12", ""},
		{Input{Typed: "12", Pressed: []Key{"C"}, Control: true}, "ab12", "ab12"},
	} {
		var x Context
		f := Field{Text: "ab"}
		x.Focus(&f)
		frame(&x, c.in).Field(area, &f, "")
		if f.Text != c.text || x.Copied() != c.copied {
			t.Errorf("%+v leaves %q and copies %q", c.in, f.Text, x.Copied())
		}
	}
}

func TestALetterTypedJustAfterAShortcutIsNoShortcut(t *testing.T) {
	for _, c := range []struct {
		name string
		in   Input
		want string
	}{
		{"Ctrl is let go, and ha is typed", Input{Typed: "ha", Pressed: []Key{"H", "A"}, Last: "A"}, "harmed"},
		{"Ctrl is let go, and ah is typed", Input{Typed: "ah", Pressed: []Key{"A", "H"}, Last: "H"}, "ahrmed"},
		{"ha is typed, and then Ctrl+A", Input{Typed: "ha", Pressed: []Key{"H", "A", "ControlLeft"}, Last: "A"}, "rmed"},
	} {
		var x Context
		var f Field
		x.Focus(&f)
		c.in.Control = true
		frame(&x, c.in).Field(area, &f, "")
		frame(&x, Input{Typed: "rmed"}).Field(area, &f, "")
		if f.Text != c.want {
			t.Errorf("%s: the text is %q, want %q", c.name, f.Text, c.want)
		}
	}
}

func TestAListVisitsOnlyTheRowsInView(t *testing.T) {
	var x Context
	var s Scroll
	shown := func(in Input) (first, n int) {
		for i := range frame(&x, in).Rows(area, &s, 20_000, 20) {
			n++
			if n == 1 {
				first = i
			}
		}
		return first, n
	}
	if first, n := shown(Input{Pointer: Pt(5, 5), Wheel: -2}); first != 6 || n != 5 {
		t.Errorf("the wheel shows %d rows from %d", n, first)
	}
	s.Reveal(12_345)
	if first, _ := shown(Input{}); first != 12_343 {
		t.Errorf("revealing starts at row %d", first)
	}
	shown(Input{Pointer: Pt(195, 50), Left: Button{Held: true, Pressed: true}})
	if first, n := shown(Input{Pointer: Pt(50, 500), Left: Button{Held: true}}); first+n != 20_000 {
		t.Errorf("dragging the bar to the end stops at row %d", first+n)
	}
}

func TestAPressUnderADialogDragsNothingAfterIt(t *testing.T) {
	var x Context
	value := 0.0
	c := frame(&x, Input{Pointer: Pt(100, 28), Left: Button{Held: true, Pressed: true}})
	x.Mute(true)
	c.Slider(new(area), "", "", &value, 0, 10)
	frame(&x, Input{Pointer: Pt(100, 28), Left: Button{Held: true}}).Slider(new(area), "", "", &value, 0, 10)
	if value != 0 {
		t.Fatalf("it moved to %v", value)
	}
	frame(&x, Input{Pointer: Pt(100, 28), Left: Button{Pressed: true}}).Slider(new(area), "", "", &value, 0, 10)
	if value != 5 {
		t.Errorf("a click in the middle gives %v", value)
	}
}

func TestTextThatIsCutShortIsItsOwnHint(t *testing.T) {
	var x Context
	long := strings.TrimSpace(strings.Repeat("word ", 10))
	for range 2 {
		frame(&x, Input{Pointer: Pt(50, 50), Elapsed: time.Second}).Label(area, Body, long)
		x.End()
	}
	lists := x.Lists()
	if short := lists[0].Labels[0].Text; !strings.HasSuffix(short, "…") || x.Width(Body, short) > area.Dx() {
		t.Errorf("the label is %q", short)
	}
	if hint := lists[len(lists)-1].Labels[0]; hint.Text != long || hint.At.X < 50 || hint.At.Y < 50 {
		t.Errorf("the hint is %+v", hint)
	}
}
