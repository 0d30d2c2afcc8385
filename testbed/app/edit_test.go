package app

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
)

// wander plays some steps with the pointer moving over the world, and nothing pressed.
func (u *user) wander(steps int) {
	for i := range steps {
		u.frames(1, ui.Input{Pointer: shifted(ui.Center(u.layout.World), float32(i), -100)})
	}
}

func TestAnEditInThePastIsBlamedAndNotThePointer(t *testing.T) {
	u := newUser(t)
	u.wander(30)
	u.press("P")
	u.goTo("40")
	u.selectObject("body 210")
	u.setField("velocity.y", "7")
	u.expectMessage("Its old steps, up to 60, are kept under Earlier runs", false)
	u.press("P")
	u.wander(10)
	u.click("Compare with it")

	d := u.session.Diff()
	if d.Cause != recording.CauseCalls || d.CallA == nil || d.CallA.Name != "SetVelocity" || u.shows("lost, late") {
		t.Errorf("the report is:\n%s", d.Comparison)
	}
	for step := range uint64(50) {
		for track := range 2 {
			inputs, err := u.session.Tracks()[track].Run.Inputs(step + 1)
			check(t, err)
			if got := describeInput(inputs[0], nil); got != "all zero" {
				t.Fatalf("step %d has the input %s", step+1, got)
			}
		}
	}

	u.press("Ctrl+W")
	u.drop(u.save("branch.rtr"))
	u.find("1 BRANCH")
	u.click("Branch at 40 of 60")
	u.find("The branch leaves the old run at step 41")
	if u.shows("guess") || u.shows("ollback") {
		t.Errorf("a branch is called a guess in %q", u.textsIn(u.ui.Popup().Clip))
	}
}

func TestASceneThatFollowsThePointerStillGetsIt(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "queries")})
	u.wander(3)
	inputs, err := u.session.Run().Inputs(u.session.Step())
	check(t, err)
	if got := describeInput(inputs[0], nil); !strings.Contains(got, "Pointer") {
		t.Errorf("the input is %s", got)
	}
}

func TestAnEditIsBlamedInASceneThatFollowsThePointer(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "queries")})
	u.wander(30)
	u.press("P")
	u.goTo("40")
	u.selectObject("body 5")
	u.setField("velocity.y", "7")
	u.press("P")
	u.wander(10)
	u.click("Compare with it")
	if d := u.session.Diff(); d.Cause != recording.CauseCalls || d.CallA == nil || d.CallA.Name != "SetVelocity" {
		t.Errorf("the report is:\n%s", d.Comparison)
	}
}

func TestARefusedOrEmptyEditChangesNothing(t *testing.T) {
	for _, step := range []string{"20", "30"} { // in the past, and at the end
		u := newUser(t)
		u.press("P")
		u.goTo(step)
		u.selectObject("body 210")
		hash := u.session.World().Hash()
		for _, c := range []struct{ field, text, message string }{
			{"velocity.y", "1e30", "above the limit"}, {"velocity.y", "fast", "give a number"}, {"spin", "-1e30", "limit"},
			{"type", "Dynamic", ""},
		} {
			u.setField(c.field, c.text)
			u.expectMessage(c.message, c.message != "")
			s := u.session
			if s.Run().Last() != 30 || s.Applied() != 0 || s.World().Hash() != hash || len(u.shelf) != 0 || s.Tracks()[0].Played {
				t.Fatalf("%s = %s at step %s: the run ends at %d + %d calls, and %d are put away", c.field, c.text, step, s.Run().Last(), s.Applied(), len(u.shelf))
			}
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
		{"a drag while paused", func() { u.drag(u.view.camera.ToScreen(topBox), ui.Center(u.layout.World)) }, func() { u.press("P") }},
	} {
		c.cause()
		before := u.Message().Text
		c.correct()
		if before == "" || u.Message().Text != "" {
			t.Errorf("%s: the message is %q, and %q once it is corrected", c.name, before, u.Message().Text)
		}
	}
}

func TestToolsUsedWhilePausedActWhereTheyWereAimed(t *testing.T) {
	u := newUser(t)
	u.press("P")
	places := []geom.Pos{{X: -12, Y: 20}, {X: 12, Y: 20}}
	for _, at := range places {
		u.frames(1, ui.Input{Pointer: u.view.camera.ToScreen(at), Pressed: []ui.Key{"Digit1"}})
	}
	u.wander(3)
	u.expectMessage("when time moves on", false)
	marker, aim := u.find("a shape").At, u.view.camera.ToScreen(places[0])
	if marker.X > aim.X || marker.Y > aim.Y || marker.Y < aim.Y-40 {
		t.Errorf("the marker is at %v for an aim at %v", marker, aim)
	}
	u.press(".", ".")
	for _, at := range places {
		if _, dropped := kit.Draggable(u.session.World(), at); !dropped {
			t.Errorf("nothing was dropped at %v", at)
		}
	}

	bodies := u.session.World().Counters().Bodies
	u.press("Digit1", "Escape")
	u.frames(1, ui.Input{Pressed: []ui.Key{"Period"}})
	if u.shows("when time moves on") || u.session.World().Counters().Bodies != bodies {
		t.Error("Escape did not take the tool back")
	}
}

func TestASettingOutlastsStepsAndARestart(t *testing.T) {
	for _, keys := range [][]string{{"P"}, {"-", "-", "-", "-"}} { // paused, or with no step due yet
		u := newUser(t)
		u.press(keys...)
		left, length := u.slider("Gravity")
		u.frames(1, ui.Input{Pointer: shifted(left, length, 0), Left: ui.Button{Pressed: true}})
		expect := func(when string) {
			t.Helper()
			if got, shown := u.session.World().Gravity().Y, u.beside("Gravity")[0].Text; got != -30 || shown != "30 m/s²" {
				t.Errorf("%v, %s: gravity is %v, and shown as %s", keys, when, got, shown)
			}
		}
		u.press(",", ".")
		expect("after a step back and on")
		u.press(".")
		expect("after a new step")
		if len(u.shelf) != 0 {
			t.Errorf("%v: the run branched", keys)
		}
		check(t, u.session.Run().Verify(t.Context()))

		for range 2 {
			u.press("Backspace")
			u.idle(20)
			expect("after a restart")
			if u.session.Step() != 0 {
				t.Errorf("%v: a restart ended the pause", keys)
			}
		}
		u.click("pyramid")
		if got := u.session.World().Gravity().Y; got != -10 {
			t.Errorf("the list opens the scene with gravity %v", got)
		}
	}
}

func TestAnEditThatNoStepHasFollowedIsComparedAndSaved(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.goTo("20")
	u.selectObject("body 210")
	u.setField("velocity.y", "7")
	calls, err := u.read(u.save("edit.rtr")).Calls(21)
	check(t, err)
	if len(calls) != 1 {
		t.Errorf("after its last step the file has the calls %v", calls)
	}
	u.click("Compare", "pyramid before the branch")
	if d := u.session.Diff(); d.CallA == nil || d.CallA.Name != "SetVelocity" {
		t.Errorf("the report is:\n%s", d.Comparison)
	}
	u.press("Ctrl+W")
	u.expectMessage("“pyramid before the branch at 20” is kept", false)
}

func TestADraggedSettingBranchesThePastOnce(t *testing.T) {
	u := newUser(t)
	u.press("P", "Shift+,")
	left, length := u.slider("Gravity")
	u.drag(left, shifted(left, length, 0))
	u.expectMessage("Its old steps, up to 30", false)
	if s := u.session; len(u.shelf) != 1 || s.Run().Last() != 20 || s.World().Gravity().Y != -30 {
		t.Errorf("%d runs are put away, and this one has gravity %v at step %d", len(u.shelf), s.World().Gravity(), s.Run().Last())
	}
}
