package app

import (
	"errors"
	"strings"
	"testing"

	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/ui"
)

func (u *user) expectCopied(want string) {
	u.t.Helper()
	if got := u.systemClipboard().text; got != want {
		u.t.Errorf("the clipboard has %q, want %q", got, want)
	}
}

func TestAFieldCopiesCutsAndPastes(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.selectObject("body 210")
	u.systemClipboard().text = " 12.5\r\n"
	u.clickAt(u.beside("velocity.x")[0].At)
	u.press("Ctrl+V", "Shift+ArrowLeft", "Shift+ArrowLeft", "Ctrl+X")
	u.expectCopied(".5")
	u.press("ArrowLeft", "Ctrl+V", "Ctrl+C")
	u.expectCopied("1.52")
	u.press("Enter")
	u.idle(1)
	if got := u.beside("velocity.x")[0].Text; got != "1.52" {
		t.Errorf("the velocity is %s", got)
	}
}

func TestAnyRowCanBeCopied(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 50, 7), game(t, 50, 6))
	call := u.Session().Diff().CallA
	for _, c := range []struct{ tab, row, want string }{
		{panel.TabDiff, "velocity.x", "velocity.x = 7 m/s"},
		{panel.TabDiff, "SetVelocity", call.String() + "   " + call.Site()},
		{panel.TabDiff, "kick-off", "note kick-off"},
		{panel.TabDiff, "health", "health 75"},
		{panel.TabRun, "arena", "map arena"},
		{panel.TabRun, "Rollback from", "Rollback from 21 to 19"},
		{panel.TabObjects, "body 1", "body 1 asleep"},
		{panel.TabStats, "3 of 8", "bodies 3 of 8"},
	} {
		u.click(c.tab)
		u.frames(1, ui.Input{Pointer: u.on(c.row), Right: ui.Button{Pressed: true}})
		u.expectCopied(c.want)

		u.systemClipboard().text = ""
		u.frames(1, ui.Input{Pointer: u.on(c.row), Control: true, Pressed: []ui.Key{"C"}})
		u.expectCopied(c.want)
	}
	u.click("Copy the report")
	if got := u.systemClipboard().text; !strings.HasSuffix(got, u.Session().Diff().String()) || !strings.Contains(got, call.Site()) {
		t.Errorf("the report is %q", got)
	}
}

func TestAClipboardThatFailsSaysWhy(t *testing.T) {
	u := newUser(t)
	u.systemClipboard().err = errors.New("install xclip")
	u.frames(1, ui.Input{Pointer: u.on("platformer"), Right: ui.Button{Pressed: true}})
	u.expectMessage("cannot copy: install xclip", true)
	u.press("G", "Ctrl+V")
	u.expectMessage("cannot paste: install xclip", true)

	*u.systemClipboard() = fakeClipboard{text: strings.Repeat("9", 1<<20)}
	u.press("Ctrl+V")
	u.expectMessage("holds 1048576 bytes", true)
	if got := u.ui.Focused().Text; got != "31" {
		t.Errorf("the field now has %q", got)
	}
}

func TestAFieldTakesEveryKeyOfASlowFrame(t *testing.T) {
	u := newUser(t)
	u.press("P", "G")
	u.frames(1, ui.Input{Typed: "123"})
	u.frames(1, ui.Input{Pressed: []ui.Key{"ArrowLeft", "Backspace"}})
	u.frames(1, ui.Input{Pressed: []ui.Key{"A", "C"}, Control: true})
	u.expectCopied("13")
}
