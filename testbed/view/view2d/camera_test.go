package view2d

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

var pane = image.Rect(100, 50, 900, 650)

// aimedAtOrigin returns a viewport on a scene about the origin, and a ball 500 m out of its view.
func aimedAtOrigin(t *testing.T) (*Viewport, view.Subject, recording.Object) {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1}})
	check(t, err)
	ball, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: 500}})
	check(t, err)
	_, err = w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	check(t, err)
	subject := view.Subject{World: w, Art: &kit.Scene{Form: &kit2d.Form{View: geom.Bounds{}.Grow(10)}}}
	v := new(Viewport)
	v.Aim(subject, pane, false)
	return v, subject, recording.ObjectOf(ball)
}

func inPane(v view.Viewport, s view.Subject, o recording.Object) bool {
	v.Aim(s, pane, false)
	at, _ := v.Locate(s, o)
	return ui.Input{Pointer: at}.Over(pane)
}

func TestEveryFramingShowsAnObjectUntilTheCameraIsFitted(t *testing.T) {
	for _, how := range []view.Framing{view.InView, view.CloseUp, view.Surroundings} {
		v, subject, ball := aimedAtOrigin(t)
		placed := v.Reveal(&ui.Context{Scale: 1}, subject, ball, how)
		if !placed || !inPane(v, subject, ball) {
			t.Errorf("framing %d leaves the ball out of view", how)
		}
		v.Fit()
		if inPane(v, subject, ball) {
			t.Errorf("after framing %d, a fit does not go back to the scene", how)
		}
	}
}

func TestACopyKeepsTheCameraAndThenMovesAlone(t *testing.T) {
	v, subject, ball := aimedAtOrigin(t)
	v.Follow(subject, ball)
	copied := v.Copy()
	v.Fit()
	if !inPane(copied, subject, ball) || inPane(v, subject, ball) {
		t.Error("only the copy should still follow the ball")
	}
}
