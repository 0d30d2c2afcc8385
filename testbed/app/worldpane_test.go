package app

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
)

func TestTheRateChartClosesAndIsNeverExported(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "platformer"), Settings: kept(t)})
	u.press("P")
	export := func(name string) []byte {
		data, err := os.ReadFile(u.export("Export a PNG", name))
		check(t, err)
		return data
	}
	const caption = "Distance as drawn"
	u.find(caption)
	withChart := export("open.png")
	u.slowClick(ui.Center(u.world.rateChartCross()))
	if u.shows(caption) || !u.Settings.HideRateChart {
		t.Error("the cross did not close the chart")
	}
	if !slices.Equal(withChart, export("closed.png")) {
		t.Error("the chart is in the exported picture")
	}
	u.click("View", "The platformer's rate chart")
	u.find(caption)
}

func TestSidewaysScrollingPansTheWorldAndTheTimeline(t *testing.T) {
	u := newUser(t)
	u.idle(300)
	u.press("P")
	before := u.camera()
	u.frames(1, ui.Input{Pointer: ui.Center(u.Layout().World), WheelX: 1})
	if after := u.camera(); after.Center.X >= before.Center.X || after.Zoom != before.Zoom {
		t.Errorf("the camera went from %+v to %+v", before, after)
	}

	over := ui.Pt(u.panels.timeline.Axis.Pixel(200), u.Layout().Bar.Min.Y)
	u.frames(1, ui.Input{Pointer: over, Wheel: 6})
	// A Mac turns the wheel sideways while Shift is held, and other systems do not.
	for _, in := range []ui.Input{{WheelX: 1}, {WheelX: 1, Shift: true}, {Wheel: 1, Shift: true}} {
		first, last := u.panels.timeline.Axis.Visible()
		in.Pointer = over
		u.frames(1, in)
		if nowFirst, nowLast := u.panels.timeline.Axis.Visible(); nowFirst >= first || nowLast >= last {
			t.Errorf("%+v took the timeline from steps %d-%d to %d-%d", in, first, last, nowFirst, nowLast)
		}
	}
}

func TestAFileWithYDownIsShownPickedAndPannedUpright(t *testing.T) {
	w, err := physics.NewWorld(physics.WorldDef{YDown: true, Capacity: physics.Capacity{Bodies: 2}})
	check(t, err)
	high, low := geom.Pos{Y: -4}, geom.Pos{}
	for _, def := range []physics.BodyDef{{Type: physics.Dynamic, Position: high}, {Position: low}} {
		body, err := w.CreateBody(def)
		check(t, err)
		_, err = w.CreateShape(body, geom.Box(0.5, 0.5), physics.ShapeDef{})
		check(t, err)
	}
	data := make([]byte, w.SnapshotSize())
	path := filepath.Join(t.TempDir(), "down.snapshot")
	_, err = w.Snapshot(data)
	check(t, err)
	check(t, os.WriteFile(path, data, 0o666))

	u := newUser(t)
	u.drop(path)
	at := u.camera().ToScreen(high)
	if ground := u.camera().ToScreen(low); at.Y >= ground.Y {
		t.Fatalf("the box is drawn at %v, below the ground at %v", at, ground)
	}
	u.frames(1, ui.Input{Pointer: at, Right: ui.Button{Held: true, Pressed: true}})
	to := render.Point{X: at.X + 30, Y: at.Y + 80}
	u.frames(1, ui.Input{Pointer: to, Right: ui.Button{Held: true}})
	u.frames(1, ui.Input{Pointer: to})
	if aim := u.camera().ToWorld(to); aim.Sub(high).Len() > 0.01 {
		t.Errorf("after a pan the pointer is over %v, want %v", aim, high)
	}
	u.clickAt(to)
	if u.selected().String() != "body 0" {
		t.Errorf("a click on the box selects %v", u.selected())
	}
}

func TestAClickOnAPanelOrAMenuNeverReachesTheWorld(t *testing.T) {
	u := newUser(t)
	u.frames(2, ui.Input{Pointer: u.camera().ToScreen(geom.Pos{Y: 8}), Wheel: 10})
	edge := u.Layout().Sidebar.Max
	for _, c := range []struct {
		x, joints int
		menu      bool
	}{{edge.X - 2, 0, false}, {edge.X + 2, 0, true}, {edge.X + 2, 1, false}} {
		at := ui.Pt(c.x, edge.Y-20)
		if _, hit := kit2d.Draggable(u.Session().World(), u.camera().ToWorld(at)); !hit {
			t.Fatalf("no box lies under %v", at)
		}
		if c.menu {
			u.click("60 Hz")
		}
		u.frames(1, ui.Input{Pointer: at, Left: ui.Button{Held: true, Pressed: true}})
		u.frames(1, ui.Input{Pointer: at, Left: ui.Button{Held: true}})
		if got := u.Session().World().Counters().Joints; got != c.joints {
			t.Errorf("%+v: a press made %d joints", c, got)
		}
		u.idle(1)
	}
}

func TestSelectingInAReplayDoesNotBranchButDraggingDoes(t *testing.T) {
	u := newUser(t)
	u.press("Home")
	at := u.camera().ToScreen(topBox)
	u.frames(1, ui.Input{Pointer: at, Left: ui.Button{Held: true, Pressed: true}})
	u.frames(5, ui.Input{Pointer: at, Left: ui.Button{Held: true}})
	if u.Session().Run().Last() != 30 || u.selected().Kind != "body" {
		t.Fatalf("the run ends at %d, with %v selected", u.Session().Run().Last(), u.selected())
	}
	at.X += 20
	u.frames(1, ui.Input{Pointer: at, Left: ui.Button{Held: true}})
	u.expectTitle("pyramid · step 8 · 60 Hz")
	u.click("Compare with it")
	u.expectTitle("pyramid vs pyramid before the branch at 7 · step 8 · 60 Hz · paused")
}

func TestTrailsAndChangesAreThereAfterASeek(t *testing.T) {
	u := newUser(t)
	u.frames(1, ui.Input{Pointer: u.camera().ToScreen(geom.Pos{Y: 15}), Pressed: []ui.Key{"Digit3"}})
	u.idle(40)
	u.press("P", "Shift+,", "Ctrl+F")
	u.enter("body 210")
	if u.beside("position.y")[0].Color != ui.Changed || u.beside("center.x")[0].Color == ui.Changed {
		t.Error("a flying box's position should be highlighted, and not its center of mass")
	}
	triangles := func() int { return len(u.Lists()[1].Indices) }
	before := triangles()
	u.click("Overlays", "Trails")
	u.idle(1)
	if triangles() < before+1000 || !u.work.viewport.Trail().Has(61-overlay.TrailSteps) {
		t.Errorf("trails take the world's indices from %d to %d", before, triangles())
	}
}

func TestToolsUsedWhilePausedActWhereTheyWereAimed(t *testing.T) {
	u := newUser(t)
	u.press("P")
	places := []geom.Pos{{X: -12, Y: 20}, {X: 12, Y: 20}}
	for _, at := range places {
		u.frames(1, ui.Input{Pointer: u.camera().ToScreen(at), Pressed: []ui.Key{"Digit1"}})
	}
	u.wander(3)
	u.expectMessage("when time moves on", false)
	marker := u.find("a shape").At
	aim := u.camera().ToScreen(places[0])
	if marker.X > aim.X || marker.Y > aim.Y || marker.Y < aim.Y-40 {
		t.Errorf("the marker is at %v for an aim at %v", marker, aim)
	}
	u.press(".", ".")
	for _, at := range places {
		if _, dropped := kit2d.Draggable(u.Session().World(), at); !dropped {
			t.Errorf("nothing was dropped at %v", at)
		}
	}

	bodies := u.Session().World().Counters().Bodies
	u.press("Digit1", "Escape")
	u.frames(1, ui.Input{Pressed: []ui.Key{"Period"}})
	if u.shows("when time moves on") || u.Session().World().Counters().Bodies != bodies {
		t.Error("Escape did not take the tool back")
	}
}
