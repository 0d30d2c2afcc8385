package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
)

// Contains reports whether a point lies in the hull.
func (h *Convex) Contains(p geom.Vec) bool { return h.ClosestToPoint(p).Separation <= 0 }

// RayCast returns where a ray first enters the hull, as a fraction of the ray. A ray
// that starts inside does not enter, and nor does one from behind a link.
func (h *Convex) RayCast(from, by geom.Vec) (fraction float32, normal geom.Vec, hit bool) {
	if h.Inradius > 0 && h.Contains(from) {
		return 0, geom.Vec{}, false
	}
	fraction = 1
	enter := func(t float32, n geom.Vec) {
		if t >= 0 && t <= fraction {
			fraction, normal, hit = t, n, true
		}
	}
	for i, p := range h.Points[:h.Count] {
		n, start := h.Normals[i], from.Sub(p)
		if closing, gap := -n.Dot(by), n.Dot(start)-h.Radius; closing > 0 && gap >= 0 && gap <= closing && (!h.ChainSegment || i == linkFront) {
			t := gap / closing
			// The margin closes the cracks that rounding would leave at corners.
			const margin = 1e-5
			if x := n.Left().Dot(start.AddScaled(by, t)); x >= -margin && x <= n.Left().Dot(h.Points[h.next(i)].Sub(p))+margin {
				enter(t, n)
			}
		}
		if t, ok := enterCircle(start, by, h.Radius); ok {
			enter(t, start.AddScaled(by, t).Unit())
		}
	}
	return fraction, normal, hit
}

// enterCircle returns where a ray enters a circle about the origin.
func enterCircle(from, by geom.Vec, radius float32) (float32, bool) {
	x, y, dx, dy, r := float64(from.X), float64(from.Y), float64(by.X), float64(by.Y), float64(radius)
	length, miss := square(dx, dy), float64(x*dy)-float64(y*dx)
	room := float64(r*r*length) - float64(miss*miss)
	if room <= 0 {
		return 0, false
	}
	t := (-(float64(x*dx) + float64(y*dy)) - math.Sqrt(room)) / length
	if t < 0 || t > 1 {
		return 0, false
	}
	return float32(t), true
}
