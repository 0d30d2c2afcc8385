package app

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

var topBox = geom.Pos{Y: 19.45}

func TestKeysMoveThroughTimeAndScenes(t *testing.T) {
	u := newUser(t)
	u.press("Space", "F5", ",", ",", ".")
	u.expectTitle("pyramid · step 29 · 60 Hz · paused")
	u.press("Shift+.")
	u.expectTitle("pyramid · step 39 · 60 Hz · paused")
	u.frames(5, ui.Input{Held: []ui.Key{"R"}})
	u.expectTitle("pyramid · step 34 · 60 Hz · rewinding")
	u.press("Shift+P")
	u.idle(3)
	u.expectTitle("pyramid · step 30 · 60 Hz · rewinding")
	u.press("P", "Home", "I", "-")
	u.expectTitle("pyramid · step 0 · 30 Hz snapped · 1/2× · paused")
	u.press("F9", "I", "=")
	u.expectTitle("pyramid · step 30 · 30 Hz blended · paused")
	u.press("End")
	u.expectTitle("pyramid · step 39 · 30 Hz blended · paused")
	u.press("]", "Space")
	u.expectTitle("platformer · step 1 · 30 Hz blended")
	u.press("Backspace")
	u.expectTitle("platformer · step 0 · 30 Hz blended")
	u.click("pyramid")
	u.expectTitle("pyramid · step 0 · 30 Hz blended")
}

func TestNoKeyDoesTwoThings(t *testing.T) {
	seen := map[string]bool{"R": true}
	for _, c := range newUser(t).commands.all() {
		if key, control, _ := c.chord(); c.keys != "" && (seen[c.keys] || !control && kit.KeyButtons(string(key)) != 0) {
			t.Errorf("%s is taken", c.keys)
		}
		seen[c.keys] = true
	}
}

func TestTheListOpensOnTheSceneAndScrollsToTheOthers(t *testing.T) {
	all := scenes.All()
	u := newUser(t)
	u.press("[", "P")
	u.click(all[len(all)-1].Name)
	u.press("P")
	u.frames(len(all), ui.Input{Pointer: ui.Pt(100, 100), Wheel: 1})
	u.click(all[0].Name)
	if u.session.Scene() != all[0] {
		t.Errorf("%s is open", u.session.Scene().Name)
	}
}

func TestAHeldStepKeyRepeatsAfterADelay(t *testing.T) {
	u := newUser(t)
	u.press(".")
	held := ui.Input{Held: []ui.Key{"Period"}}
	u.frames(15, held)
	u.expectTitle("pyramid · step 31 · 60 Hz · paused")
	u.frames(60, held)
	if u.session.Step() < 45 {
		t.Errorf("at step %d after a second more", u.session.Step())
	}
}

func TestAClickOnAPanelOrAMenuNeverReachesTheWorld(t *testing.T) {
	u := newUser(t)
	u.frames(2, ui.Input{Pointer: u.view.camera.ToScreen(geom.Pos{Y: 8}), Wheel: 10})
	edge := u.layout.Sidebar.Max
	for _, c := range []struct {
		x, joints int
		menu      bool
	}{{edge.X - 2, 0, false}, {edge.X + 2, 0, true}, {edge.X + 2, 1, false}} {
		at := ui.Pt(c.x, edge.Y-20)
		if _, hit := kit.Draggable(u.session.World(), u.view.camera.ToWorld(at)); !hit {
			t.Fatalf("no box lies under %v", at)
		}
		if c.menu {
			u.click("60 Hz")
		}
		u.frames(1, ui.Input{Pointer: at, Left: ui.Button{Held: true, Pressed: true}})
		u.frames(1, ui.Input{Pointer: at, Left: ui.Button{Held: true}})
		if got := u.session.World().Counters().Joints; got != c.joints {
			t.Errorf("%+v: a press made %d joints", c, got)
		}
		u.idle(1)
	}
}

func TestSelectingInAReplayDoesNotBranchButDraggingDoes(t *testing.T) {
	u := newUser(t)
	u.press("Home")
	at := u.view.camera.ToScreen(topBox)
	u.frames(1, ui.Input{Pointer: at, Left: ui.Button{Held: true, Pressed: true}})
	u.frames(5, ui.Input{Pointer: at, Left: ui.Button{Held: true}})
	if u.session.Run().Last() != 30 || u.selected.Kind != "body" {
		t.Fatalf("the run ends at %d, with %v selected", u.session.Run().Last(), u.selected)
	}
	at.X += 20
	u.frames(1, ui.Input{Pointer: at, Left: ui.Button{Held: true}})
	u.expectTitle("pyramid · step 8 · 60 Hz")
	u.click("Compare with it")
	u.expectTitle("pyramid vs pyramid before the branch at 7 · step 8 · 60 Hz · paused")
}

func TestTheTimelineZoomsPicksARangeAndGoesToAStep(t *testing.T) {
	u := newUser(t)
	u.idle(270)
	u.press("P")
	over := func(step uint64) render.Point { return ui.Pt(u.timeline.axis.Pixel(step), u.layout.Bar.Min.Y+4) }
	u.frames(3, ui.Input{Pointer: over(100), Wheel: 10})
	u.clickAt(over(101))
	u.expectTitle("pyramid · step 101 · 60 Hz · paused")
	if u.timeline.axis.Shows(120) {
		t.Error("the wheel did not zoom")
	}
	u.frames(1, ui.Input{Pointer: over(103), Shift: true, Left: ui.Button{Held: true, Pressed: true}})
	u.frames(1, ui.Input{Pointer: over(99), Shift: true})
	if r := u.session.Range; r == nil || *r != (timeline.Span{First: 99, Last: 103}) {
		t.Fatalf("the range is %v", r)
	}
	u.press("L", "P")
	u.idle(4)
	u.expectTitle("pyramid · step 101 · 60 Hz · replaying")

	for text, want := range map[string]uint64{"250": 250, "0.5s": 30} {
		u.press("G")
		u.enter(text)
		if u.session.Step() != want || !u.timeline.axis.Shows(want) {
			t.Errorf("%s goes to step %d", text, u.session.Step())
		}
	}
	u.press("G")
	u.enter("9999")
	u.expectMessage("from 0 to 300", true)
}

func TestASettingIsRecordedAndRewinds(t *testing.T) {
	u := newUser(t)
	at := u.find("Gravity").At
	u.clickAt(render.Point{X: at.X, Y: at.Y + 12})
	u.idle(1)
	now := u.session.World().Gravity()
	u.press("P", "Home")
	if now.Y != 0 || u.session.World().Gravity().Y != -10 {
		t.Errorf("gravity is %v after the change, and %v before", now, u.session.World().Gravity())
	}
}

func TestTheInspectorReadsEditsAndPlotsAField(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.clickWorld(topBox)
	u.find("body 210")
	value := u.beside("velocity.y")
	u.clickAt(value[0].At)
	u.enter("4.5")
	if row := u.beside("velocity.y"); row[0].Text != "4.5" || row[0].Color != ui.Changed || row[1].Text != "m/s" || u.beside("center.x")[0].Color == ui.Changed {
		t.Fatalf("after the edit the row is %+v", row)
	}
	u.find("SetVelocity(body 210")
	u.click("Bits")
	u.find("0x40900000")

	u.press("Shift+.", "Shift+.", "Shift+.")
	u.clickAt(render.Point{X: float32(u.layout.Inspector.Min.X + 14), Y: value[0].At.Y - 3})
	u.idle(1)
	// It left at 4.5 m/s under 10 m/s², and the plot has steps from before it was pinned.
	if got, _ := u.plots.Pinned[0].Runs[0].At(42); math.Abs(got-2.5) > 0.01 {
		t.Errorf("the plot of %v has %v m/s at 0.2 s", u.plots.Pinned[0].Pin, got)
	}
	u.find("body 210 velocity.y")
	check(t, u.read(u.save("edited.rtr")).Verify(t.Context()))
}

func TestStatsNameTheLastCallThatAGameHadRefused(t *testing.T) {
	u := newUser(t)
	u.drop(busyGame(t, func(_ *physics.World, ball physics.Body) { ball.SetSpin(1e9) }))
	u.press("End")
	u.click("Stats")
	u.find("Step 3, SetSpin")
}

func TestTrailsAndChangesAreThereAfterASeek(t *testing.T) {
	u := newUser(t)
	u.frames(1, ui.Input{Pointer: u.view.camera.ToScreen(geom.Pos{Y: 15}), Pressed: []ui.Key{"Digit3"}})
	u.idle(40)
	u.press("P", "Shift+,", "Ctrl+F")
	u.enter("body 210")
	if u.beside("position.y")[0].Color != ui.Changed || u.beside("center.x")[0].Color == ui.Changed {
		t.Error("a flying box's position should be highlighted, and not its centre of mass")
	}
	triangles := func() int { return len(u.Lists()[1].Indices) }
	before := triangles()
	u.click("Overlays", "Trails")
	u.idle(1)
	if triangles() < before+1000 || !u.past.Footprints.Has(61-overlay.TrailSteps) {
		t.Errorf("trails take the world's indices from %d to %d", before, triangles())
	}
}

func TestCallsLeadToTheirObjectsAndBack(t *testing.T) {
	u := newUser(t)
	u.frames(1, ui.Input{Pointer: u.view.camera.ToScreen(geom.Pos{Y: 8}), Pressed: []ui.Key{"B"}})
	u.idle(60)
	u.press("G")
	u.enter("31")
	u.click("CreateBody(")
	if u.selected.String() != "body 211" {
		t.Fatalf("the call selects %v", u.selected)
	}
	u.press("End", "Ctrl+F")
	u.enter("body 211")
	for range 100 {
		u.press("J")
		if u.session.Applied() == 1 {
			break
		}
	}
	u.expectTitle("pyramid · step 30 · 60 Hz · paused")
	u.idle(1)
	u.find("+ 1 call")
	u.press("J")
	u.expectMessage("No earlier call or event touches body 211", false)
}
