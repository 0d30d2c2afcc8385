package draw3d_test

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
)

func TestASoftBodyIsDrawnBetweenStepsAndPicked(t *testing.T) {
	w, err := physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 1, Particles: 20}})
	check(t, err)
	cloth, err := geom3d.NewCloth(geom3d.Vec{X: -0.2, Y: 0.2}, geom3d.Vec{X: 0.4}, geom3d.Vec{Y: -0.4}, 3, 3)
	check(t, err)
	rope, err := geom3d.NewRope(geom3d.Vec{Y: -1}, geom3d.Vec{Y: -2}, 3)
	check(t, err)
	var ids []physics3d.SoftBodyID
	for _, mesh := range []geom3d.SoftMesh{cloth, rope} {
		id, err := w.CreateSoftBody(mesh, physics3d.SoftBodyDef{Velocity: geom3d.Vec{X: 60}})
		check(t, err)
		w.SoftBody(id).SetRadius(0.1)
		ids = append(ids, id)
	}
	var poses draw3d.Poses
	poses.Capture(w, 1.0/60)
	check(t, w.Step(1.0/60, 4))

	blend := draw3d.Blend{From: &poses, Alpha: 0.5}
	var list render3d.List
	var renderer render3d.Renderer
	camera := render3d.Camera{Distance: 8, View: image.Rect(0, 0, 200, 200)}
	draw3d.World(&list, w, draw3d.Style{Blend: blend})
	renderer.Draw(image.NewRGBA(camera.View), &list, camera)
	for index, place := range []geom3d.Pos{{X: 0.5}, {X: 0.5, Y: -1.3}} {
		at, _ := camera.ToScreen(place)
		if hit, _ := renderer.Pick(at); draw3d.PickedSoftBody(w, hit) != ids[index] || draw3d.PickedShape(w, hit) != (physics3d.ShapeID{}) {
			t.Errorf("halfway through the step, %v shows %+v", place, hit)
		}
	}
	w.SoftBody(ids[0]).MoveBy(geom3d.Vec{Y: 50})
	if at := blend.Particle(w, ids[0], 4); at != w.SoftBody(ids[0]).Particle(4).Position() {
		t.Errorf("after a jump it is drawn at %v", at)
	}
}
