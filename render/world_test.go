package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

func TestImageShowsBodiesWhereTheyAreAndDimsSleepers(t *testing.T) {
	w := newWorld(t)
	addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: -1, Y: 1}})
	addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: 1, Y: 1}, Asleep: true})
	picture := render.Picture{Width: 200, Height: 200, Bounds: geom.Bounds{}.Grow(2)}
	img := render.Image(w, picture)
	awake := img.RGBAAt(55, 55)
	asleep := img.RGBAAt(155, 55)
	empty := img.RGBAAt(55, 155)
	if empty != color.RGBA(render.Background) || awake.B < asleep.B+20 || asleep.B < empty.B+20 {
		t.Errorf("awake %v, asleep %v and empty %v should each be darker than the last", awake, asleep, empty)
	}

	picture.Style.Ghost = true
	img = render.Image(w, picture)
	if inside, edge := img.RGBAAt(55, 55), img.RGBAAt(25, 55); inside != empty || edge != color.RGBA(render.Ghost) {
		t.Errorf("a ghost is %v inside and %v at its edge, want only an outline", inside, edge)
	}
}

func TestExtentLeavesOutAStray(t *testing.T) {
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
	n := testing.AllocsPerRun(10, func() {
		poses.Capture(w, 0.1)
		list.Reset(camera.View)
		list.Backdrop(camera)
		list.World(w, camera, render.Style{Blend: render.Blend{From: &poses, Alpha: 0.5}})
	})
	if n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
