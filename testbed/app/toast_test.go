package app

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/testbed/ui"
)

func TestAMessageLeavesThePlatformersHintInView(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "platformer")})
	hint := u.textsIn(ui.CutBottom(new(u.Layout().World), 50))[0]
	for _, message := range []string{"One line.", strings.Repeat("Several lines. ", 12)} {
		u.toast.Say(message)
		u.idle(2)
		if at := u.find(hint).At; int(at.Y) >= u.toast.Area().Min.Y {
			t.Errorf("%q is at %v, and the message at %v", hint, at, u.toast.Area())
		}
	}
}

func TestAMessageEndsWithItsCause(t *testing.T) {
	u := newUser(t)
	u.press("P")
	for _, c := range []struct {
		name           string
		cause, correct func()
	}{
		{"no selection", func() { u.press("K") }, func() { u.selectObject("body 210") }},
		{"a bad value", func() { u.setField("spin", "x") }, func() { u.setField("spin", "1") }},
		{"a bad step", func() { u.goTo("999") }, func() { u.goTo("9") }},
		{"no range", func() { u.press("Shift+L") }, func() { u.press(";") }},
		{"a drag while paused", func() { u.drag(u.camera().ToScreen(topBox), ui.Center(u.Layout().World)) }, func() { u.press("P") }},
	} {
		c.cause()
		before := u.Message().Text
		c.correct()
		if before == "" || u.Message().Text != "" {
			t.Errorf("%s: the message is %q, and %q once it is corrected", c.name, before, u.Message().Text)
		}
	}
}
