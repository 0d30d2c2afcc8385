package app

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/ui"
)

// These tests work each kind of widget through the whole app as a hand does: a press that
// lasts for frames, moves while it lasts, and a release.

func TestASliderFollowsADragUntilItIsReleased(t *testing.T) {
	for _, state := range []string{"playing", "paused"} {
		u := newUser(t)
		u.Session().SetPaused(state == "paused")
		left, length := u.slider("Gravity")
		at := left
		u.hold(at)
		for _, want := range []float32{15, 30, 6} {
			to := shifted(left, length*want/30, -150) // a drag may leave the slider
			u.pull(at, to)
			at = to
			if got := -u.Session().World().Gravity().Y; got != want {
				t.Errorf("%s: gravity is %v, want %v", state, got, want)
			}
		}
		u.release(at)
		u.frames(3, ui.Input{Pointer: shifted(left, length, 0)})
		if got := u.Session().World().Gravity().Y; got != -6 || u.Session().Scene().Name != "pyramid" {
			t.Errorf("%s: after the release gravity is %v in %s", state, got, u.Session().Scene().Name)
		}
	}
}

func TestADragThatBeganElsewhereMovesNoSlider(t *testing.T) {
	u := newUser(t)
	left, _ := u.slider("Gravity")
	u.drag(ui.Center(u.Layout().Status), left)
	u.click("Help")
	u.drag(shifted(left, 30, 0), left) // its press closes the help
	if got := u.Session().World().Gravity().Y; got != -10 || u.panels.help.Open {
		t.Errorf("gravity is %v, and the help shows: %v", got, u.panels.help.Open)
	}
}

func TestAScrollBarFollowsADragWithoutAJump(t *testing.T) {
	u := newUser(t)
	u.press("P", "Ctrl+F")
	u.idle(1)
	u.frames(1, ui.Input{Typed: "body"})
	u.press("Escape")
	rows := func() []string { return u.textsIn(u.Layout().Sidebar) }
	atTop := rows()
	thumb := ui.Pt(u.Layout().Sidebar.Max.X-12, int(u.find("bodies").At.Y)+6) // near its lower end

	u.hold(thumb)
	if !slices.Equal(rows(), atTop) {
		t.Errorf("a press on the thumb scrolled to %q", rows())
	}
	middle, below := shifted(thumb, -90, 190), shifted(thumb, 300, 500)
	u.pull(thumb, middle)
	if !slices.Contains(rows(), "body 110") {
		t.Errorf("half way down, the list has %q", rows())
	}
	u.pull(middle, below)
	u.release(below)
	if !slices.Contains(rows(), "body 210") || u.selected() != (inspect.Object{}) {
		t.Errorf("at the end the list has %q, and %v is selected", rows(), u.selected())
	}
}

func TestASlowPressActsOnce(t *testing.T) {
	u := newUser(t)
	u.press("P")
	s := u.Session()
	stepOn := ui.Pt(u.Layout().Transport.Min.X+ui.Margin+4*35+16, u.Layout().Transport.Min.Y+18)
	onText := func(text string) func() render.Point { return func() render.Point { return u.on(text) } }
	for _, c := range []struct {
		widget string
		at     func() render.Point
		acted  func() bool
	}{
		{"icon button", func() render.Point { return stepOn }, func() bool { return s.Step() == 31 }},
		{"chip", onText("+"), func() bool { return s.Speed == 1 }},
		{"tick box", onText("Sleep"), func() bool { return s.World().NoSleep() }},
		{"menu title", onText("Overlays"), func() bool { return u.panels.toolbar.MenuOpen() }},
		{"menu switch", onText("Colliders"), func() bool { return u.Settings.Shows("colliders") && u.panels.toolbar.MenuOpen() }},
		{"open menu's title", onText("Overlays"), func() bool { return !u.panels.toolbar.MenuOpen() }},
		{"another menu", onText("60 Hz"), func() bool { return u.panels.toolbar.MenuOpen() }},
		{"menu item", onText("30 Hz blended"), func() bool { return s.Rate.String() == "30 Hz blended" && !u.panels.toolbar.MenuOpen() }},
		{"tab", onText("Objects"), func() bool { return u.panels.sidebar.Tab == panel.TabObjects }},
		{"folding row", onText("bodies"), func() bool { return u.shows("body 3") }},
		{"row", onText("body 3"), func() bool { return u.selected().String() == "body 3" }},
		{"glyph", func() render.Point { return shifted(u.on("speed"), -12, 0) }, func() bool { return len(u.work.plots.Pinned) == 1 }},
		{"value", func() render.Point { return u.beside("position.x")[0].At }, func() bool { return u.ui.Focused() != nil }},
		{"button", onText("Help"), func() bool { return u.panels.help.Open }},
		{"dialog's button", onText(desyncLabel), func() bool { return u.Session().Diff() != nil && !u.panels.help.Open }},
	} {
		u.slowClick(c.at())
		if !c.acted() {
			t.Fatalf("a slow press on a %s did not act once; the title is %q", c.widget, u.Title())
		}
	}
}

func TestADragInAFieldSelectsText(t *testing.T) {
	u := newUser(t)
	u.press("P", "Ctrl+F")
	u.frames(2, ui.Input{})
	u.frames(1, ui.Input{Typed: "body 17"})
	start := u.on("body 17") // the field's, which is drawn before the list
	u.drag(shifted(start, float32(u.ui.Width(ui.Data, "body"))-2, 0), shifted(start, -200, 30))
	u.frames(1, ui.Input{Typed: "shape"})
	if got := u.ui.Focused().Text; got != "shape 17" {
		t.Errorf("the field has %q", got)
	}
}
