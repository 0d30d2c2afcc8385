package app

import (
	"image"
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

func TestTheOverviewBarFollowsADragWithoutAJump(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "car")})
	check(t, u.GoTo(600))
	u.idle(2)
	u.press("Home")
	u.frames(1, ui.Input{Pointer: ui.Pt(u.Layout().Bar.Min.X, u.Layout().Bar.Min.Y), Wheel: 5})
	bar := u.Layout().Overview
	from := ui.Pt(bar.Min.X+bar.Dx()/6, bar.Min.Y+3)
	u.hold(from)
	if first, _ := u.panels.timeline.Axis.Visible(); first > 1 {
		t.Errorf("a press on the thumb moved the view to step %d", first)
	}
	to := shifted(from, float32(bar.Dx())/2, 40)
	u.pull(from, to)
	u.release(to)
	if first, _ := u.panels.timeline.Axis.Visible(); first < 298 || first > 302 || u.Session().Step() != 0 {
		t.Errorf("the view starts at step %d, with the playhead at %d", first, u.Session().Step())
	}
}

func TestTheTimelineScrubsAndPicksARangeWithADrag(t *testing.T) {
	u := newUser(t)
	u.idle(70)
	u.press("P")
	over := func(step uint64) render.Point {
		return ui.Pt(u.panels.timeline.Axis.Pixel(step), u.Layout().Bar.Min.Y+4)
	}
	u.hold(over(80))
	u.pull(over(80), over(20))
	u.expectTitle("pyramid · step 20 · 60 Hz · paused")
	u.release(over(20))

	u.frames(1, ui.Input{Pointer: over(30), Shift: true, Left: ui.Button{Held: true, Pressed: true}})
	u.pull(over(30), over(60))
	u.release(over(60))
	if r := u.Session().Range; r == nil || *r != (timeline.Span{First: 30, Last: 60}) || u.Session().Step() != 20 {
		t.Errorf("the range is %v, at step %d", r, u.Session().Step())
	}
}

func TestTheEndsOfAPlotsScaleReadDifferently(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.selectObject("body 210") // The top box settles by a few centimeters, from about 20 m.
	u.work.plots.Toggle(inspect.Pin{Object: u.selected(), Field: "position.y"})
	u.goTo("30")
	u.panels.timeline.Axis.Zoom(float32(u.panels.timeline.Axis.Pixel(28)), 100)
	u.idle(3)
	scale := image.Rect(u.Layout().Plots.Max.X, u.Layout().Plots.Min.Y, u.size.X, u.Layout().Timeline.Max.Y)
	if ends := u.textsIn(scale); len(ends) != 2 || ends[0] == ends[1] {
		t.Errorf("the scale reads %q", ends)
	}
}

func TestAFourthPlotSaysWhichItReplaced(t *testing.T) {
	u := newUser(t)
	u.size.Y = 900
	u.press("P")
	u.selectObject("body 210")
	for _, name := range []string{"speed", "position.x", "position.y", "spin"} {
		u.clickAt(shifted(u.on(name), -12, 0))
	}
	u.expectMessage("body 210 spin took the place of body 210 speed", false)
}

func TestTheTimelineZoomsPicksARangeAndGoesToAStep(t *testing.T) {
	u := newUser(t)
	u.idle(270)
	u.press("P")
	over := func(step uint64) render.Point {
		return ui.Pt(u.panels.timeline.Axis.Pixel(step), u.Layout().Bar.Min.Y+4)
	}
	u.frames(3, ui.Input{Pointer: over(100), Wheel: 10})
	u.clickAt(over(101))
	u.expectTitle("pyramid · step 101 · 60 Hz · paused")
	if u.panels.timeline.Axis.Shows(120) {
		t.Error("the wheel did not zoom")
	}
	u.frames(1, ui.Input{Pointer: over(103), Shift: true, Left: ui.Button{Held: true, Pressed: true}})
	u.frames(1, ui.Input{Pointer: over(99), Shift: true})
	if r := u.Session().Range; r == nil || *r != (timeline.Span{First: 99, Last: 103}) {
		t.Fatalf("the range is %v", r)
	}
	u.press("L", "P")
	u.idle(4)
	u.expectTitle("pyramid · step 101 · 60 Hz · replaying")

	for text, want := range map[string]uint64{"250": 250, "0.5s": 30} {
		u.press("G")
		u.enter(text)
		if u.Session().Step() != want || !u.panels.timeline.Axis.Shows(want) {
			t.Errorf("%s goes to step %d", text, u.Session().Step())
		}
	}
	u.press("G")
	u.enter("9999")
	u.expectMessage("from 0 to 300", true)
}
