package view3d

import (
	"image"
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/testbed/view"
)

func TestTheViewTravelsAndTurnsWithTheCameraBodyAlsoOnceTheUserHasMovedIt(t *testing.T) {
	const heading, sceneYaw = 2.5, 0.25
	goal := geom3d.Pos{X: 40, Y: 3, Z: -9}
	pane := image.Rect(0, 0, 800, 600)
	var body physics3d.BodyID
	scene := &kit.Scene{Form: &kit3d.Form{
		View:  kit3d.View{Bounds: kit3d.Bounds(-5, 0, -5, 5, 3, 5), Yaw: sceneYaw, Pitch: 0.4},
		Def:   physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 1}},
		Build: func(b *kit3d.Builder) { body = b.Camera(geom3d.Pos{}, 0) },
	}}
	for _, userYaw := range []float64{0, -1} {
		p, w := scenetest.Start3D(t, scene)
		subject := view.Subject{World: w, Art: scene}
		var v Viewport
		v.Aim(subject, pane, false)
		if userYaw != 0 {
			v.projection.Orbit(v.projection.Target, userYaw, 0)
			v.Moved = true
		}
		for range 120 {
			kit3d.Chase{Level: 8, Upright: 6, Turn: 6}.Steer(w.Body(body), goal, heading, kit.Dt)
			scenetest.Check(t, p.Step(kit.Input{}, kit.Dt))
			v.Aim(subject, pane, false)
		}
		got := v.Projection()
		if want := sceneYaw + heading + userYaw; got.Target.Sub(goal).Len() > 0.01 || math.Abs(got.Yaw-want) > 0.01 {
			t.Errorf("it looks at %v with a yaw of %v, want %v and %v", got.Target, got.Yaw, goal, want)
		}
	}
}
