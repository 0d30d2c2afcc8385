package app

import (
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

func TestAStepBackCountsAfterGoingToAnEdit(t *testing.T) {
	u := newUser(t)
	u.press("P")
	check(t, u.edit2D(func(w *physics.World) { w.SetGravity(geom.Vec{Y: -1}) }))
	u.Session().SeekCall(31, 0)
	u.press(".", ",")
	u.expectTitle("pyramid · step 30 · 60 Hz · paused")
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

	d := u.Session().Diff()
	if d.Cause != recording.CauseCalls || d.CallA == nil || d.CallA.Name != "SetVelocity" || u.shows("lost, late") {
		t.Errorf("the report is:\n%s", d.Comparison)
	}
	for step := range uint64(50) {
		for track := range 2 {
			inputs, err := u.Session().Tracks()[track].Run.Inputs(step + 1)
			check(t, err)
			if slices.Max(inputs[0].Data) != 0 {
				t.Fatalf("step %d has the input %s", step+1, inputs[0])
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
	if got := u.beside("input 0")[0].Text; !strings.Contains(got, "Pointer") {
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
	if d := u.Session().Diff(); d.Cause != recording.CauseCalls || d.CallA == nil || d.CallA.Name != "SetVelocity" {
		t.Errorf("the report is:\n%s", d.Comparison)
	}
}

func TestARefusedOrEmptyEditChangesNothing(t *testing.T) {
	for _, step := range []string{"20", "30"} { // in the past, and at the end
		u := newUser(t)
		u.press("P")
		u.goTo(step)
		u.selectObject("body 210")
		hash := u.Session().World().Hash()
		for _, c := range []struct{ field, text, message string }{
			{"velocity.y", "1e30", "above the limit"}, {"velocity.y", "fast", "give a number"}, {"spin", "-1e30", "limit"},
			{"type", "Dynamic", ""},
		} {
			u.setField(c.field, c.text)
			u.expectMessage(c.message, c.message != "")
			s := u.Session()
			if s.Run().Last() != 30 || s.Applied() != 0 || s.World().Hash() != hash || len(u.earlier.runs) != 0 || s.Tracks()[0].Played {
				t.Fatalf("%s = %s at step %s: the run ends at %d + %d calls, and %d are put away", c.field, c.text, step, s.Run().Last(), s.Applied(), len(u.earlier.runs))
			}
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
	if d := u.Session().Diff(); d.CallA == nil || d.CallA.Name != "SetVelocity" {
		t.Errorf("the report is:\n%s", d.Comparison)
	}
	u.press("Ctrl+W")
	u.expectMessage("“pyramid before the branch at 20” is kept", false)
}
