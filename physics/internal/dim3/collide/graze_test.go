package collide

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
)

// slider is a shape, and the pose in which it rests at y = 0.
type slider struct {
	name string
	specimen
	rest Transform
}

func sliders() []slider {
	return []slider{
		{"box", box(0.4, 0.3, 0.4), at(0, 0.3, 0)},
		{"yawed box", box(0.4, 0.3, 0.4), at(0, 0.3, 0).turned(up, 0.5)},
		{"wide box", box(1.5, 0.1, 1.5), at(0, 0.1, 0).turned(up, 0.2)},
		{"hull", prism(6, 0.4, 0.3), at(0, 0.3, 0)},
		{"ball", sphere(0.5), at(0, 0.5, 0)},
		{"small ball", sphere(0.05), at(0, 0.05, 0)},
		{"lying capsule", capsule(vec(0.5, 0, 0), 0.25), at(0, 0.25, 0)},
		{"yawed capsule", capsule(vec(0.5, 0, 0), 0.25), at(0, 0.25, 0).turned(up, 1.3)},
		{"upright capsule", capsule(vec(0, 0.5, 0), 0.25), at(0, 0.75, 0)},
	}
}

// tiles returns copies of a shape, 1 m wide, that make a floor.
func tiles(tile specimen, y float32) (floor []specimen) {
	for i := range 7 * 7 {
		floor = append(floor, tile.placed(vec(float32(i%7-3), y, float32(i/7-3)), geom3d.NoRot(), Vec{}))
	}
	return floor
}

func TestShapesSlideOverSeams(t *testing.T) {
	for name, floor := range map[string][]specimen{
		"boxes":         tiles(box(0.5, 0.5, 0.5), -0.5),
		"hulls":         tiles(boxHull(0.5, 0.5, 0.5), -0.5),
		"closed meshes": tiles(skinOf(box(0.5, 0.5, 0.5)), -0.5),
		"open meshes":   tiles(grid(2, 0.5, level), 0),
		"a mesh":        {grid(28, 0.25, level)},
		"a field":       {field(14, 0.5, level)},
	} {
		for _, s := range sliders() {
			for _, motion := range []Vec{vec(0.013, 0, 0), vec(0.05, -0.003, 0.031), vec(-0.11, 0, -0.11)} {
				slide(t, name, floor, s, motion)
			}
		}
	}
}

// slide moves a shape that has sunk a little over a floor. Something must always carry it, and no point may
// hold it back or lift it.
func slide(t *testing.T, name string, floor []specimen, s slider, motion Vec) {
	const sunk = 0.001
	along := vec(motion.X, 0, motion.Z)
	results := make([]Result, len(floor))
	for step := range int(1.2 / along.Len()) {
		pose := s.rest.moved(vec(0, -sunk, 0).AddScaled(along, float32(step)))
		carried := false
		for i, tile := range floor {
			r := &results[i]
			r.Collide(tile.Shape, s.Shape, pose, r.Axis, motion)
			for _, m := range r.Manifolds[:r.Count] {
				for k := range m.Count {
					separation := m.separationAt(k, s.specimen, pose)
					carried = carried || separation < 0 && m.Normal.Y > 0.9999
					if closing := -m.Normal.Dot(along); closing > max(separation, 0)+1e-3*along.Len() || separation < -sunk-1e-4 {
						t.Errorf("%s on %s, by %v, step %d: normal %v at a separation of %v", s.name, name, motion, step, m.Normal, separation)
						return
					}
				}
			}
		}
		if !carried {
			t.Errorf("nothing carries %s on %s, by %v, at step %d", s.name, name, motion, step)
			return
		}
	}
}

func TestAStepHigherThanAGrazeStopsASlider(t *testing.T) {
	motion := vec(0.05, 0, 0)
	step := box(2, 0.5, 2)
	for _, a := range []specimen{step, boxHull(2, 0.5, 2), skinOf(step)} {
		for _, s := range sliders() {
			pose := s.rest.moved(vec(-5, 0.5-3*GrazeDepth, 0.1))
			hit, _ := a.ShapeCast(s.Shape, pose, vec(5, 0, 0), 0.001)
			r := collide(a, s.specimen, pose.moved(vec(5*hit.Fraction, 0, 0)), motion)
			if r.Count == 0 || r.Manifolds[0].Normal.X > -0.3 {
				t.Errorf("%s meets a %v: %+v", s.name, a.Kind, r)
			}
		}
	}
}

func TestABallThatFallsOnAnEdgeHasItsTrueNormal(t *testing.T) {
	ledge := box(0.5, 0.5, 0.5)
	normal := vec(0.1, 1, 0).Unit()
	pose := at(0.5, 0.5, 0).moved(normal.Scale(0.5))
	for _, a := range []specimen{ledge, skinOf(ledge)} {
		if r := collide(a, sphere(0.5), pose, vec(0, -0.02, 0)); r.Count != 1 || !nearVec(r.Manifolds[0].Normal, normal, 1e-5) {
			t.Errorf("on a %v: %+v", a.Kind, r)
		}
	}
}
