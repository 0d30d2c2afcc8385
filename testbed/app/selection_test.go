package app

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

func TestTheCameraFollowsTheSelectionUntilAPan(t *testing.T) {
	u := newUser(t)
	u.selectObject("body 210")
	u.press("P")
	u.setField("velocity.x", "40")
	u.click("Follow")
	u.press("Shift+.", "Shift+.")
	id, _ := recording.Inspect(u.Session().World()).Body(u.selected())
	at := u.Session().World().Body(id).Position()
	if at.X < 5 || u.camera().Center.Sub(at).Len() > 0.01 {
		t.Fatalf("the camera is at %v, and the body at %v", u.camera().Center, at)
	}
	middle := ui.Center(u.Layout().World)
	u.frames(1, ui.Input{Pointer: middle, Right: ui.Button{Held: true, Pressed: true}})
	u.frames(1, ui.Input{Pointer: shifted(middle, 30, 0), Right: ui.Button{Held: true}})
	panned := u.camera().Center
	u.press("Shift+.")
	if u.world.Following() || u.camera().Center != panned {
		t.Errorf("after a pan the camera went from %v to %v", panned, u.camera().Center)
	}
}

func TestTheSelectionAndItsPlotEndWithTheirObject(t *testing.T) {
	for _, gap := range []int{0, 2} { // steps for which the slot is empty
		u := newUser(t)
		u.press("P")
		create := func(w *physics.World) physics.BodyID {
			id, err := w.CreateBody(physics.BodyDef{Type: physics.Kinematic, Position: geom.Pos{X: 15, Y: 10}})
			check(t, err)
			return id
		}
		var first physics.BodyID
		check(t, u.edit2D(func(w *physics.World) { first = create(w) }))
		u.press(".", ".")
		u.selectObject(recording.ObjectOf(first).String())
		u.clickAt(shifted(u.on("speed"), -12, 0))
		u.press("T", "Home")
		u.find("It does not exist at this step.")
		u.press("End")
		if !u.world.Following() {
			t.Fatal("going back to before the body was made ended the selection")
		}

		check(t, u.edit2D(func(w *physics.World) { w.Body(first).Destroy() }))
		for range gap {
			u.press(".")
		}
		check(t, u.edit2D(func(w *physics.World) {
			for id := create(w); id.Index() != first.Index(); id = create(w) {
				w.Body(id).Destroy()
			}
		}))
		u.press(".")
		u.expectMessage("body 211 is gone", false)
		if u.selected() != (inspect.Object{}) || u.world.Following() {
			t.Errorf("%v is selected, and followed: %v", u.selected(), u.world.Following())
		}
		speeds := u.work.plots.Pinned[0].Runs[0]
		before, _ := speeds.At(32)
		after, known := speeds.At(u.Session().Step())
		if before != 0 || !known || !math.IsNaN(after) {
			t.Errorf("the plot has %v for the body, and %v for the next in its slot", before, after)
		}
	}
}
