package app

import (
	"image"
	"slices"
	"testing"

	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/ui"
)

func TestDividersFollowADragAndAreRemembered(t *testing.T) {
	dir := t.TempDir()
	open := func() *user {
		kept, err := settings.Load(dir)
		check(t, err)
		u := userOf(t, Config{Settings: kept})
		u.size = image.Pt(1280, 800)
		u.press("P")
		u.selectObject("body 3")
		u.work.plots.Toggle(inspect.Pin{Object: u.selected(), Field: "spin"})
		u.idle(1)
		return u
	}
	u := open()
	usual := u.Layout()
	for i, by := range []image.Point{{X: 60}, {X: -70}, {Y: -80}, {Y: -50}} {
		before := u.dock.edges()[i].strip
		rows := u.textsIn(u.Layout().Sidebar)
		from := ui.Center(before)
		u.drag(from, shifted(from, float32(by.X), float32(by.Y)))
		moved := u.dock.edges()[i].strip.Min.Sub(before.Min)
		if by.X != 0 && moved.X != by.X || by.Y != 0 && moved.Y != by.Y {
			t.Errorf("divider %d moved by %v, want %v", i, moved, by)
		}
		if i == 0 && !slices.Equal(rows, u.textsIn(u.Layout().Sidebar)) {
			t.Error("the drag also worked the sidebar")
		}
		expectTiled(t, u.Layout(), u.size)
	}
	if again := open(); again.Layout() != u.Layout() {
		t.Errorf("the next start has %+v, want %+v", again.Layout(), u.Layout())
	}

	for i := range u.dock.edges() {
		at := ui.Center(u.dock.edges()[i].strip)
		u.clickAt(at)
		u.clickAt(at)
	}
	if u.Layout() != usual || open().Layout() != usual {
		t.Errorf("after double clicks the layout is %+v, want %+v", u.Layout(), usual)
	}
}

func TestADividerDraggedPastItsLimitStaysWhereItStopped(t *testing.T) {
	for i, by := range []image.Point{{X: 700}, {X: -650}, {Y: 400}, {Y: -450}} {
		u := newUser(t)
		u.press("P")
		u.work.plots.Toggle(inspect.Pin{Object: inspect.Object{Kind: "body", Index: 3}, Field: "spin"})
		u.idle(1)
		from := ui.Center(u.dock.edges()[i].strip)
		u.drag(from, shifted(from, float32(by.X), float32(by.Y)))
		before := u.Layout()

		u.size = image.Pt(1500, 900)
		u.idle(1)
		after := u.Layout()
		if after.World.Dx() <= before.World.Dx() || after.World.Dy() <= before.World.Dy()+200 || after.CallList.Dy() <= before.CallList.Dy() {
			t.Errorf("divider %d: in a larger window the world went from %v to %v, and the calls from %v to %v",
				i, before.World.Size(), after.World.Size(), before.CallList.Size(), after.CallList.Size())
		}
		if i == 0 && after.Sidebar.Dx() != before.Sidebar.Dx() || i == 1 && after.CallList.Dx() != before.CallList.Dx() {
			t.Errorf("divider %d moved with the window's size", i)
		}
	}
}

func TestTheCursorShowsWhichWayADividerMoves(t *testing.T) {
	u := newUser(t)
	expect := func(when string, want ui.Cursor) {
		t.Helper()
		if got := u.Cursor(); got != want {
			t.Errorf("%s, the cursor is %v, want %v", when, got, want)
		}
	}
	u.frames(1, ui.Input{Pointer: ui.Center(u.dock.edges()[2].strip)})
	expect("between the fields and the calls", ui.CursorUpDown)

	edge := ui.Center(u.dock.edges()[0].strip)
	beyond := shifted(edge, -200, 0)
	u.hold(edge)
	u.pull(edge, beyond)
	expect("in a drag past the sidebar's least width", ui.CursorLeftRight)
	u.frames(1, ui.Input{Pointer: beyond})
	expect("after the drag", ui.CursorArrow)
}
