package collide

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
)

// This file casts a shape along a straight line, by conservative advancement.
//
// The closest points give a plane that separates the two. The moving one cannot touch the other before
// it reaches that plane, so it is advanced that far, and the closest points are found again. Without
// rotation the separation is a convex function of time, so this is Newton's method, and never overshoots.

const (
	// maxAdvances bounds the iterations of conservative advancement.
	maxAdvances = 32
	// maxRefinements bounds those of a cast that is already within the tolerance.
	maxRefinements = 2
)

// cast is a convex shape's straight motion, in the own frame of a still shape.
type cast struct {
	moving      solid
	start       frame
	translation Vec
	// target is the distance between the cores at which the shape hits.
	target float32
	// minClosing is the approach, over the whole translation, that rounding could explain.
	minClosing float32
}

// ShapeCast moves a convex shape from a pose in the frame of s along a translation. It returns the
// closest point of s at the fraction at which their separation has come down to a target, which must not
// be negative.
//
// A shape that starts that near hits at 0 if it is closing, and otherwise never. One whose core starts
// in that of s does not hit. On a surface this goes for each triangle, and one that the shape's centroid
// starts behind is not hit.
func (s *Shape) ShapeCast(moving *Shape, start Transform, translation Vec, target float32) (Hit, bool) {
	if !moving.Kind.IsConvex() {
		return Hit{}, false
	}
	var movingBuffer, stillBuffer coreBuffer
	c := cast{moving: moving.solid(&movingBuffer), translation: s.directionToOwn(translation)}
	c.start.setRelative(s, moving, start)
	c.target = target + s.Radius + moving.Radius
	c.minClosing = float32(1e-4 * translation.Len())
	if s.surface != nil {
		return c.againstSurface(s, moving)
	}
	if s.voxels != nil {
		return c.againstCells(s, moving)
	}

	still := s.solid(&stillBuffer)
	var gap coreGap
	fraction, found := c.against(&still, 1, &gap)
	if !found {
		return Hit{}, false
	}
	hit := s.hitAt(&gap, moving)
	hit.Fraction = fraction
	return hit, true
}

// against returns the fraction, up to a limit, at which the shape hits a solid. It leaves the gap there.
func (c *cast) against(still *solid, limit float32, gap *coreGap) (fraction float32, found bool) {
	pose := c.start
	// A float32 fraction of a long cast would move the shape in steps larger than the tolerance.
	var precise float64
	refinements := 0
	for advance := range maxAdvances {
		gap.measure(still, &c.moving, &pose, gap.normal)
		// Between convex shapes, a separation that is not closing now never will.
		closing := -gap.normal.Dot(c.translation)
		if advance == 0 && gap.distance < -touchingDistance {
			return 0, false
		}
		remaining := gap.distance - c.target
		if advance == 0 && remaining < tolerance {
			return 0, closing > c.minClosing
		}
		// The search goes on a little past the tolerance. Otherwise the edge of a triangle could be hit
		// before the face next to it.
		if remaining < tolerance {
			refinements++
		}
		if remaining < touchingDistance || refinements > maxRefinements {
			break
		}
		if closing <= 0 {
			return 0, false
		}
		// The advance falls short by what rounding may have added to a long distance.
		precise += float64(float64(remaining)*(1-1e-6)) / float64(closing)
		if precise > 1 || float32(precise) > limit {
			return 0, false
		}
		pose.origin = narrow(widen(c.start.origin).AddScaled(widen(c.translation), precise))
	}
	return float32(precise), true
}

func (c *cast) againstSurface(s, moving *Shape) (best Hit, found bool) {
	centroid := c.start.apply(c.moving.centroid)
	limit := float32(1)
	try := func(source *mesh.Triangle) {
		var t triangle
		t.setMoved(source, Vec{})
		if heightOver(&t.front[0], centroid) < 0 {
			return
		}
		var gap coreGap
		gap.measureAlong(t.normal(), t.front[0].Distance, &c.moving, &c.start)
		closing := -t.normal().Dot(c.translation)
		if gap.distance-c.target > float32(scalar.Max(closing, 0)*limit)+2*tolerance {
			return
		}
		// A shape that skims a floor, nearer than the target, must not hit the edge of each next triangle.
		skims := closing <= c.minClosing
		if skims && gap.distance-moving.Radius-scalar.Max(closing, 0) > -tolerance {
			return
		}

		still := t.solid()
		fraction, hits := c.against(&still, limit, &gap)
		if !hits || found && fraction == limit && !winsTie(gap.distance-moving.Radius, source, &best) {
			return
		}
		inner := source.ActiveEdges&t.sidesToward(gap.normal) == 0
		if inner && skims {
			return
		}
		if inner && gap.normal.Dot(t.normal()) > ghostAlignment {
			gap.normal = t.normal()
		}
		best = s.hitAt(&gap, moving)
		best.Fraction = fraction
		best.Triangle = source.Index
		best.Material = source.Material
		limit = fraction
		found = true
	}
	lower, upper := moving.boxAround(&c.start)
	s.surface.Sweep(grownBox(lower, upper, c.target-moving.Radius+2*tolerance), mesh.Vec(c.translation), func(t mesh.Triangle) float32 {
		try(&t)
		return limit
	})
	return best, found
}

// winsTie decides between triangles that are hit at once, as they are at the start. The nearer wins,
// since the other may be met only at its edge, and then the one with the lower number.
func winsTie(separation float32, source *mesh.Triangle, best *Hit) bool {
	return separation < best.Separation || separation == best.Separation && source.Index < best.Triangle
}
