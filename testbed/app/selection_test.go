package app

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

func TestTheInspectorLeadsWithTypeAngleAndSpeed(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.selectObject("body 210")
	u.setField("velocity.x", "3")
	u.setField("velocity.y", "-4")
	u.setField("angle", "0.5")
	rows := u.textsIn(u.layout.Inspector)
	order := []int{slices.Index(rows, "type"), slices.Index(rows, "angle (28.6°)"), slices.Index(rows, "speed"), slices.Index(rows, "position.x")}
	if order[0] < 0 || !slices.IsSorted(order) || u.beside("speed")[0].Text != "5" {
		t.Errorf("the rows are %q", rows)
	}

	u.press(".")
	u.clickAt(shifted(u.on("speed"), -12, 0))
	id, _ := recording.Inspect(u.session.World()).Body(u.selected)
	want := u.session.World().Body(id).Velocity().Len()
	if got, _ := u.plots.Pinned[0].Runs[0].At(31); !(math.Abs(got-float64(want)) < 1e-5) {
		t.Errorf("the plot has a speed of %v, want %v", got, want)
	}
}

func TestTheInspectorListsABodysContacts(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.selectObject("body 210")
	u.click("2 contacts")
	touches := slices.DeleteFunc(u.textsIn(u.layout.Inspector), func(text string) bool { return !strings.HasPrefix(text, "touches") })
	slices.Sort(touches)
	if want := []string{"touches body 208 at 2 points", "touches body 209 at 2 points"}; !slices.Equal(touches, want) {
		t.Fatalf("the top box has %q, want %q", touches, want)
	}
	u.click("touches body 209")
	if got := inspect.Bodies(u.session.World(), u.selected); u.selected.Kind != "contact" || !strings.Contains(got, "209") || !strings.Contains(got, "210") {
		t.Errorf("the row selects %v, between %s", u.selected, got)
	}
}

func TestTheCameraFollowsTheSelectionUntilAPan(t *testing.T) {
	u := newUser(t)
	u.selectObject("body 210")
	u.press("P")
	u.setField("velocity.x", "40")
	u.click("Follow")
	u.press("Shift+.", "Shift+.")
	id, _ := recording.Inspect(u.session.World()).Body(u.selected)
	at := u.session.World().Body(id).Position()
	if at.X < 5 || u.view.camera.Center.Sub(at).Len() > 0.01 {
		t.Fatalf("the camera is at %v, and the body at %v", u.view.camera.Center, at)
	}
	middle := ui.Center(u.layout.World)
	u.frames(1, ui.Input{Pointer: middle, Right: ui.Button{Held: true, Pressed: true}})
	u.frames(1, ui.Input{Pointer: shifted(middle, 30, 0), Right: ui.Button{Held: true}})
	panned := u.view.camera.Center
	u.press("Shift+.")
	if u.following() || u.view.camera.Center != panned {
		t.Errorf("after a pan the camera went from %v to %v", panned, u.view.camera.Center)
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
		check(t, u.session.Edit(func(w *physics.World) { first = create(w) }))
		u.press(".", ".")
		u.selectObject(recording.ObjectOf(first).String())
		u.clickAt(shifted(u.on("speed"), -12, 0))
		u.press("T", "Home")
		u.find("It does not exist at this step.")
		u.press("End")
		if !u.following() {
			t.Fatal("going back to before the body was made ended the selection")
		}

		check(t, u.session.Edit(func(w *physics.World) { w.Body(first).Destroy() }))
		for range gap {
			u.press(".")
		}
		check(t, u.session.Edit(func(w *physics.World) {
			for id := create(w); id.Index() != first.Index(); id = create(w) {
				w.Body(id).Destroy()
			}
		}))
		u.press(".")
		u.expectMessage("body 211 is gone", false)
		if u.selected != (inspect.Object{}) || u.following() {
			t.Errorf("%v is selected, and followed: %v", u.selected, u.following())
		}
		speeds := u.plots.Pinned[0].Runs[0]
		before, _ := speeds.At(32)
		after, known := speeds.At(u.session.Step())
		if before != 0 || !known || !math.IsNaN(after) {
			t.Errorf("the plot has %v for the body, and %v for the next in its slot", before, after)
		}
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
