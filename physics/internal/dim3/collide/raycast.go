package collide

import (
	"math"

	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
)

// This file casts a ray at a shape, in closed form. It works in float64, since a small shape can be far
// along a ray.

// ray is the points from origin to origin + translation.
type ray struct{ origin, translation vec64 }

func (r *ray) at(fraction float64) vec64 { return r.origin.AddScaled(r.translation, fraction) }

// RayCast returns where a ray first enters the shape. A ray that starts inside does not hit, and nor
// does one that meets a triangle from behind.
func (s *Shape) RayCast(origin, translation Vec) (Hit, bool) {
	origin, translation = s.toOwn(origin), s.directionToOwn(translation)
	if s.surface != nil {
		return s.rayCastSurface(origin, translation)
	}
	if s.voxels != nil {
		return s.rayCastCells(origin, translation)
	}
	if s.containsOwn(origin) {
		return Hit{}, false
	}

	r := ray{widen(origin), widen(translation)}
	var fraction float64
	var normal Vec
	var enters bool
	if s.isRound() {
		fraction, normal, enters = r.entersCapsule(widen(s.extent), float64(s.Radius))
	} else {
		var buffer coreBuffer
		fraction, normal, enters = r.entersFaces(s.solid(&buffer).faces)
	}
	if !enters {
		return Hit{}, false
	}
	return Hit{Point: s.toBody(narrow(r.at(fraction))), Normal: s.directionToBody(normal), Fraction: float32(fraction), Triangle: -1}, true
}

// entersFaces clips the ray to the back of each face in turn.
func (r *ray) entersFaces(faces []hull.Face) (fraction float64, normal Vec, enters bool) {
	leave := 1.0
	for i := range faces {
		outward := widen(Vec(faces[i].Normal))
		height := outward.Dot(r.origin) - float64(faces[i].Distance)
		closing := -outward.Dot(r.translation)
		switch {
		case height > 0 && closing < height:
			return 0, Vec{}, false
		case height > float64(closing*fraction) && closing > 0:
			fraction = height / closing
			normal = Vec(faces[i].Normal)
			enters = true
		case height > float64(closing*leave) && closing < 0:
			leave = height / closing
		}
	}
	return fraction, normal, enters && fraction <= leave
}

// entersCapsule tries the cylinder and the ball at each end of a capsule about the origin. Half is from
// there to the end of its core, and may be zero.
func (r *ray) entersCapsule(half vec64, radius float64) (fraction float64, normal Vec, enters bool) {
	squaredHalf := half.Dot(half)
	if squaredHalf == 0 {
		return r.entersBall(radius)
	}

	// Seen along the core, the cylinder is a ball.
	across := ray{
		r.origin.AddScaled(half, -r.origin.Dot(half)/squaredHalf),
		r.translation.AddScaled(half, -r.translation.Dot(half)/squaredHalf),
	}
	if t, n, found := across.entersBall(radius); found && math.Abs(r.at(t).Dot(half)) <= squaredHalf {
		return t, n, true
	}
	for _, end := range [...]vec64{half, half.Scale(-1)} {
		fromEnd := ray{r.origin.Sub(end), r.translation}
		if t, n, found := fromEnd.entersBall(radius); found && (!enters || t < fraction) {
			fraction, normal, enters = t, n, true
		}
	}
	return fraction, normal, enters
}

// entersBall solves |origin + t·translation|² = radius². The discriminant is written with a cross
// product, which does not cancel when a small ball is far along the ray.
func (r *ray) entersBall(radius float64) (fraction float64, normal Vec, enters bool) {
	squaredLength := r.translation.Dot(r.translation)
	moment := r.origin.Cross(r.translation)
	discriminant := float64(radius*radius*squaredLength) - moment.Dot(moment)
	if discriminant <= 0 {
		return 0, Vec{}, false
	}
	along := -r.origin.Dot(r.translation) - math.Sqrt(discriminant)
	if along < 0 || along > squaredLength {
		return 0, Vec{}, false
	}
	fraction = along / squaredLength
	return fraction, unitOrUp(narrow(r.at(fraction))), true
}

func (s *Shape) rayCastSurface(origin, translation Vec) (Hit, bool) {
	fraction, triangle, found := s.surface.RayCast(mesh.Vec(origin), mesh.Vec(translation))
	if !found {
		return Hit{}, false
	}
	return Hit{
		Point:    s.toBody(origin.AddScaled(translation, fraction)),
		Normal:   s.directionToBody(Vec(triangle.Normal)),
		Fraction: fraction,
		Triangle: triangle.Index,
		Material: triangle.Material,
	}, true
}
