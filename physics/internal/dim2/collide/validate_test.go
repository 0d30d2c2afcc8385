package collide_test

import (
	"errors"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func TestCheckGeometryAcceptsShapesAndRefusesTheRest(t *testing.T) {
	geometry := func(count int32, radius float32, points ...vec) state.Geometry {
		g := state.Geometry{Count: count, Radius: radius}
		for i, p := range points {
			g.Points[i] = fromVec(p)
		}
		return g
	}
	for name, c := range map[string]struct {
		geometry     state.Geometry
		chainSegment bool
		want         error
	}{
		"a triangle":                {geometry: geometry(3, 0, 0, 1, 1i)},
		"the shortest segment":      {geometry: geometry(2, 0, 0, geom.MinEdge)},
		"ghost vertices":            {geometry: geometry(2, 0, 0, 1, -1, 2), chainSegment: true},
		"no points":                 {geometry: geometry(0, 1), want: fault.ErrInvalid},
		"a circle of no radius":     {geometry: geometry(1, 0), want: fault.ErrLimit},
		"a point past the count":    {geometry: geometry(2, 0, 0, 1, -1), want: fault.ErrInvalid},
		"a clockwise triangle":      {geometry: geometry(3, 0, 0, 1i, 1), want: fault.ErrInvalid},
		"three points on a line":    {geometry: geometry(3, 0, 0, 1, 2), want: fault.ErrInvalid},
		"a pentagram":               {geometry: geometry(5, 0, 3i, -2-3i, 3+1i, -3+1i, 2-3i), want: fault.ErrInvalid},
		"an edge of no length":      {geometry: geometry(2, 1, 1, 1), want: fault.ErrInvalid},
		"an edge that is too short": {geometry: geometry(2, 0, 0, geom.MinEdge/2), want: fault.ErrLimit},
		"a round chain segment":     {geometry: geometry(2, 1, 0, 1), chainSegment: true, want: fault.ErrInvalid},
	} {
		if err := collide.CheckGeometry(&c.geometry, c.chainSegment); !errors.Is(err, c.want) {
			t.Errorf("%s gives %v, not %v", name, err, c.want)
		}
	}
}
