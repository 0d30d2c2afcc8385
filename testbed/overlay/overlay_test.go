package overlay

import (
	"image"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

// yard is a floor, a stack of two that sleeps, and a pair on a hinge that is falling.
func yard(t *testing.T) *physics.World {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	check(err)
	box := func(kind physics.BodyType, x, y float64, half float32) physics.BodyID {
		id, err := w.CreateBody(physics.BodyDef{Type: kind, Position: geom.Pos{X: x, Y: y}})
		check(err)
		_, err = w.CreateShape(id, geom.Box(half, 0.5), physics.ShapeDef{})
		check(err)
		return id
	}
	box(physics.Static, 0, -0.5, 10)
	box(physics.Dynamic, 0, 0.5, 0.5)
	box(physics.Dynamic, 3, 0.5, 0.5)
	box(physics.Dynamic, 0, 1.5, 0.5)
	_, err = w.CreateJoint(physics.RevoluteDef{A: box(physics.Dynamic, -5, 12, 0.5), B: box(physics.Dynamic, -3, 12, 0.5), AnchorA: geom.Vec{X: 2}, Limit: true, Upper: 1})
	check(err)
	for range 60 {
		check(w.Step(1.0/60, 4))
	}
	return w
}

func TestIslandsFollowTouchesAndJointsButNotTheGround(t *testing.T) {
	if got := Islands(yard(t)); !slices.Equal(got, []int{-1, 1, 2, 1, 4, 4}) {
		t.Errorf("got %v", got)
	}
}

func TestEachOverlayDrawsWhereItsSubjectIs(t *testing.T) {
	w := yard(t)
	hash := w.Hash()
	stack, hinge := geom.Bounds{Min: geom.Pos{X: -1, Y: -0.2}, Max: geom.Pos{X: 1, Y: 2.2}}, geom.Bounds{Min: geom.Pos{X: -6, Y: 4}, Max: geom.Pos{X: -2, Y: 9}}
	want := map[string][2]bool{
		"contacts": {true, false}, "normals": {true, false}, "impulses": {true, false}, "sleep": {true, false},
		"joints": {false, true}, "velocities": {false, true}, "boxes": {true, true}, "centres": {true, true}, "islands": {true, true},
	}
	for _, o := range All {
		var x ui.Context
		x.Begin(ui.Input{}, 1)
		p := Painter{World: w, Camera: render.Fit(geom.Bounds{}.Grow(12), image.Rect(0, 0, 900, 900))}
		p.Canvas = x.Layer(p.Camera.View)
		p.Draw(func(name string) bool { return name == o.Name })
		in := func(box geom.Bounds) bool {
			return slices.ContainsFunc(p.Vertices, func(v render.Vertex) bool {
				at := p.Camera.ToWorld(v.At)
				return box.ContainsPoint(at)
			})
		}
		if got := [2]bool{in(stack), in(hinge)}; got != want[o.Name] || w.Hash() != hash {
			t.Errorf("%s is drawn on the stack and on the hinge: %v, want %v", o.Name, got, want[o.Name])
		}
	}
}
