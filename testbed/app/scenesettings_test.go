package app

import (
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

func TestASettingIsRecordedAndRewinds(t *testing.T) {
	u := newUser(t)
	at := u.find("Gravity").At
	u.clickAt(render.Point{X: at.X, Y: at.Y + 12})
	u.idle(1)
	now := u.Session().World().Gravity()
	u.press("P", "Home")
	if now.Y != 0 || u.Session().World().Gravity().Y != -10 {
		t.Errorf("gravity is %v after the change, and %v before", now, u.Session().World().Gravity())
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
			if got, shown := u.Session().World().Gravity().Y, u.beside("Gravity")[0].Text; got != -30 || shown != "30 m/s²" {
				t.Errorf("%v, %s: gravity is %v, and shown as %s", keys, when, got, shown)
			}
		}
		u.press(",", ".")
		expect("after a step back and on")
		u.press(".")
		expect("after a new step")
		if len(u.earlier.runs) != 0 {
			t.Errorf("%v: the run branched", keys)
		}
		check(t, u.Session().Run().Verify(t.Context()))

		for range 2 {
			u.press("Backspace")
			u.idle(20)
			expect("after a restart")
			if u.Session().Step() != 0 {
				t.Errorf("%v: a restart ended the pause", keys)
			}
		}
		u.click("pyramid")
		if got := u.Session().World().Gravity().Y; got != -10 {
			t.Errorf("the list opens the scene with gravity %v", got)
		}
	}
}

func TestADraggedSettingBranchesThePastOnce(t *testing.T) {
	u := newUser(t)
	u.press("P", "Shift+,")
	left, length := u.slider("Gravity")
	u.drag(left, shifted(left, length, 0))
	u.expectMessage("Its old steps, up to 30", false)
	if s := u.Session(); len(u.earlier.runs) != 1 || s.Run().Last() != 20 || s.World().Gravity().Y != -30 {
		t.Errorf("%d runs are put away, and this one has gravity %v at step %d", len(u.earlier.runs), s.World().Gravity(), s.Run().Last())
	}
}
