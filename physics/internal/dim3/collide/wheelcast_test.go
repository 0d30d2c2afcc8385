package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// dropByRays lowers a wheel by casting a ray down to each of many points of its tread. Those are in a grid, so it
// can only find the wheel a little too low.
func dropByRays(s *Shape, w *Wheel) float64 {
	const around, across, above = 120, 12, 5
	drop := math.Inf(1)
	axle := w.Ahead.Cross(w.Up)
	for i := range around + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / around)
		for k := range across + 1 {
			tread := w.Hub.AddScaled(w.Ahead, w.Radius*float32(cos)).AddScaled(axle, w.HalfWidth*(2*float32(k)/across-1))
			if hit, found := s.RayCast(tread.AddScaled(w.Up, above), w.Up.Scale(-2*above)); found {
				drop = min(drop, float64(hit.Fraction)*2*above-above-float64(w.Radius)*sin)
			}
		}
	}
	return drop
}

func TestAWheelStopsWhereRaysFromItsTreadDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	within := func(size float32) float32 { return size * (2*random.Float32() - 1) }
	heights := make([]float32, 12*12)
	for i := range heights {
		heights[i] = within(0.08)
	}
	field, err := mesh.NewHeightField(mesh.HeightFieldDef{Heights: heights, Columns: 12, CellSize: 0.25})
	if err != nil {
		t.Fatal(err)
	}
	tilt := geom3d.AxisAngle(Vec{X: 1, Y: 2, Z: 3}, 0.7)
	var shapes [5]Shape
	shapes[0].Set(&state.Geometry{Kind: state.HeightField, Offset: Vec{X: -1.4, Z: -1.4}}, field, Vec{})
	shapes[1].Set(&state.Geometry{Kind: state.Box, Extent: Vec{X: 0.3, Y: 0.1, Z: 0.4}, Rotation: tilt}, nil, Vec{})
	shapes[2].Set(&state.Geometry{Kind: state.Sphere, Radius: 0.4}, nil, Vec{})
	shapes[3].Set(&state.Geometry{Kind: state.Plane, Extent: tilt.Apply(Vec{Y: 1})}, nil, Vec{})
	shapes[4].Set(&state.Geometry{Kind: state.Capsule, Offset: Vec{X: -0.6, Z: -1}, Extent: Vec{X: 0.6, Z: 1}, Radius: 0.2}, nil, Vec{})
	for i := range shapes {
		s := &shapes[i]
		compared := 0
		for range 40 {
			turn := geom3d.AxisAngle(Vec{X: within(1), Z: within(1)}, within(0.3)).Mul(geom3d.AxisAngle(Vec{Y: 1}, within(3)))
			w := Wheel{Ahead: turn.Apply(Vec{X: 1}), Up: turn.Apply(Vec{Y: 1}), Radius: 0.3, HalfWidth: 0.1, Reach: 2}
			w.Hub = w.Up.Add(Vec{X: within(0.3), Z: within(0.3)})
			hit, found := s.CastWheel(&w)
			if found && hit.Normal.Y > 0.6 { // Where it is steeper, the grid is too coarse.
				compared++
				if want := dropByRays(s, &w); hit.Drop > want+2e-3 || hit.Drop < want-0.01 {
					t.Errorf("%v: the drop is %v, and by rays %v", state.ShapeKinds.Names[s.Kind], hit.Drop, want)
				}
			}
		}
		if compared < 25 {
			t.Errorf("%v: only %d wheels came to rest", state.ShapeKinds.Names[s.Kind], compared)
		}
	}
}
