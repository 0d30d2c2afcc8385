package hullkernel

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/simd"
)

func randomDirection(r *rand.Rand) geom3d.Vec {
	return geom3d.Vec{X: float32(r.NormFloat64()), Y: float32(r.NormFloat64()), Z: float32(r.NormFloat64())}.Unit()
}

func TestTheSpanOfAHullIsThatOfItsTurnedVertices(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for count := 4; count <= hull.MaxVertices; count++ {
		points := make([]hull.Vec, count)
		for i := range points {
			points[i] = hull.Vec(randomDirection(r))
		}
		h, err := hull.New(points)
		if err != nil {
			t.Fatal(err)
		}
		// With no rotation, the first vertex is the farthest against x, and zeros meet.
		for _, q := range []geom3d.Quat{geom3d.NoRot(), geom3d.AxisAngle(randomDirection(r), 6*r.Float32())} {
			x, y, z := q.Apply(geom3d.Vec{X: 1}), q.Apply(geom3d.Vec{Y: 1}), q.Apply(geom3d.Vec{Z: 1})
			var upper, lower geom3d.Vec
			for _, vertex := range h.Vertices {
				spoke := geom3d.Vec(vertex).Sub(geom3d.Vec(h.Vertices[0]))
				turned := x.Scale(spoke.X).AddScaled(y, spoke.Y).AddScaled(z, spoke.Z)
				upper = geom3d.Vec{X: max(upper.X, turned.X), Y: max(upper.Y, turned.Y), Z: max(upper.Z, turned.Z)}
				lower = geom3d.Vec{X: min(lower.X, turned.X), Y: min(lower.Y, turned.Y), Z: min(lower.Z, turned.Z)}
			}
			axes := &hull.Axes{X: hull.Vec(x), Y: hull.Vec(y), Z: hull.Vec(z)}
			if along, against := Span(h, axes); along != hull.Vec(upper) || against != hull.Vec(lower.Neg()) {
				t.Fatalf("%d vertices span %v and %v, and not %v and %v", count, along, against, upper, lower.Neg())
			}
			checkVersionsAgree(t, h, axes)
		}
	}
}

func checkVersionsAgree(t *testing.T, h *hull.Hull, axes *hull.Axes) {
	t.Helper()
	if !simd.Vector {
		return
	}
	for i := range h.Spokes {
		var vector, plain hull.Reach
		spanVector(&h.Spokes[i], axes, &vector)
		span(&h.Spokes[i], axes, &plain)
		if vector != plain {
			t.Fatalf("%s gives %x, and Go %x", simd.Name(), vector, plain)
		}
	}
}
