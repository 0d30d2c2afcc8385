package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

func newWorld(t *testing.T) *physics.World {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 16}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func addBox(t *testing.T, w *physics.World, def physics.BodyDef) physics.BodyID {
	t.Helper()
	id, err := w.CreateBody(def)
	if err == nil {
		_, err = w.CreateShape(id, geom.Box(0.5, 0.5), physics.ShapeDef{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func TestBlendSmoothsMotionButNotTeleportsOrNewBodies(t *testing.T) {
	w := newWorld(t)
	mover := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Velocity: geom.Vec{X: 100}, Spin: 2})
	jumper := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 10}})
	doomed := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 20}})
	var poses render.Poses
	poses.Capture(w, 0.1)
	w.Body(jumper).SetPose(geom.Pos{Y: 13}, 0)
	w.Body(doomed).Destroy()
	born := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 20.25}})
	if err := w.Step(0.1, 4); err != nil {
		t.Fatal(err)
	}

	blend := render.Blend{From: &poses, Alpha: 0.25}
	if p := blend.Pose(w, mover); math.Abs(p.Position.X-2.5) > 1e-3 || geom.Abs(p.Rotation.Angle()-0.05) > 1e-3 {
		t.Errorf("a quarter of the way is %+v, want x 2.5 and angle 0.05", p)
	}
	for _, id := range []physics.BodyID{jumper, born} {
		if got, want := blend.Pose(w, id), w.Body(id).Pose(); got != want {
			t.Errorf("body %d is smeared to %v from %v", id.Index(), got, want)
		}
	}
}

func TestImageShowsBodiesWhereTheyAreAndDimsSleepers(t *testing.T) {
	w := newWorld(t)
	addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: -1, Y: 1}})
	addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: 1, Y: 1}, Asleep: true})
	picture := render.Picture{Width: 200, Height: 200, Bounds: geom.Bounds{}.Grow(2)}
	img := render.Image(w, picture)
	awake, asleep, empty := img.RGBAAt(55, 55), img.RGBAAt(155, 55), img.RGBAAt(55, 155)
	if empty != color.RGBA(render.Background) || awake.B < asleep.B+20 || asleep.B < empty.B+20 {
		t.Errorf("awake %v, asleep %v and empty %v should each be darker than the last", awake, asleep, empty)
	}

	picture.Style.Ghost = true
	img = render.Image(w, picture)
	if inside, edge := img.RGBAAt(55, 55), img.RGBAAt(25, 55); inside != empty || edge != color.RGBA(render.Ghost) {
		t.Errorf("a ghost is %v inside and %v at its edge, want only an outline", inside, edge)
	}
}

func TestFrameLeavesOutAStray(t *testing.T) {
	w := newWorld(t)
	for _, at := range []geom.Pos{{X: 0}, {X: 4}, {X: 8}, {Y: -5000}} {
		addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: at})
	}
	pile := geom.Bounds{Max: geom.Pos{X: 8}}.Grow(0.5)
	if frame := render.Extent(w); !frame.Contains(pile) || !pile.Grow(10).Contains(frame) {
		t.Errorf("frame %v, want a little more than %v", frame, pile)
	}
}

func TestRedrawingDoesNotAllocate(t *testing.T) {
	w := newWorld(t)
	addBox(t, w, physics.BodyDef{Type: physics.Dynamic})
	camera := render.Fit(render.Extent(w), image.Rect(0, 0, 640, 480))
	var list render.List
	var poses render.Poses
	if n := testing.AllocsPerRun(10, func() {
		poses.Capture(w, 0.1)
		list.Reset(camera.View)
		list.Backdrop(camera)
		list.World(w, camera, render.Style{Blend: render.Blend{From: &poses, Alpha: 0.5}})
	}); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
