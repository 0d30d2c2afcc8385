package collide

import (
	"github.com/retrace/retrace/physics/geom"
)

// This file casts a shape or a point along a straight line, by conservative advancement.
//
// The closest points give a plane that separates the two. The moving one cannot touch the other before
// it reaches that plane, so it is advanced that far, and the closest points are found again. Without
// rotation the separation is a convex function of time, so this is Newton's method, and never overshoots.

// maxAdvances bounds the iterations of conservative advancement.
const maxAdvances = 24

// ShapeCast moves a shape from a pose in c's frame along a translation. It returns the fraction at
// which their separation has come down to a target, and c's closest point then. The target must be at
// least [tuning.LinearSlop].
//
// A shape that starts that near hits at 0 if it is closing, and otherwise never. One whose core starts
// in c's does not hit, and nor does one that starts behind a chain segment.
func (c *Convex) ShapeCast(moving *Convex, start Transform, translation geom.Vec, target float32) (fraction float32, at ClosestPoint, hit bool) {
	if c.BackFaces(moving, start) {
		return 0, ClosestPoint{}, false
	}
	for range maxAdvances {
		pose := Transform{Position: start.Position.AddScaled(translation, fraction), Rotation: start.Rotation}
		at = c.ClosestTo(moving, pose)
		// Between convex shapes, a separation that is not closing now never will.
		closing := -at.Normal.Dot(translation)
		if closing <= 1e-4*translation.Len() {
			break
		}
		if at.Separation < target+tolerance {
			return fraction, at, true
		}
		remaining := at.Separation - target
		if remaining > closing*(1-fraction) {
			break
		}
		fraction += remaining / closing
	}
	return 0, ClosestPoint{}, false
}

// PointCast moves a point along a translation. It returns the fraction at which the point is about a
// skin's thickness from the shape, and the shape's normal there. A point that starts inside, or behind
// a chain segment, does not hit. If the iterations run out, it hits early.
func (c *Convex) PointCast(origin, translation geom.Vec, skin float32) (fraction float32, normal geom.Vec, hit bool) {
	if !c.FrontFaces(origin) {
		return 0, normal, false
	}
	for range maxAdvances {
		var distance float32
		distance, normal = c.SignedDistance(origin.AddScaled(translation, fraction))
		closing := -normal.Dot(translation)
		remaining := distance - skin
		startsInside := distance < 0 && fraction == 0
		if startsInside || closing <= 0 || remaining >= closing*(1-fraction) {
			return 0, normal, false
		}
		if distance < 1.5*skin {
			break
		}
		fraction += remaining / closing
	}
	return fraction, normal, true
}
