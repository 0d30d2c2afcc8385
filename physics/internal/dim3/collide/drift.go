package collide

import "github.com/retrace/retrace/physics/internal/dim3/hull"

// StaysWithin reports whether each point of a convex shape's core is less than a distance from where it was, when
// its body goes from one pose to another.
func (s *Shape) StaysWithin(distance float32, from, to Transform) bool {
	// This takes a point of the shape's own frame to how far it has moved, along the body's axes as they were.
	var change frame
	change.setRelative(&unmoved, s, Transform{from.Rotation.Undo(to.Position.Sub(from.Position)), from.Rotation.Inverse().Mul(to.Rotation)})
	change.x = change.x.Sub(s.directionToBody(unitAxes[0]))
	change.y = change.y.Sub(s.directionToBody(unitAxes[1]))
	change.z = change.z.Sub(s.directionToBody(unitAxes[2]))
	change.origin = change.origin.Sub(s.origin)
	if s.hull != nil {
		return change.keepsWithin(s.hull.Vertices, distance)
	}
	var buffer coreBuffer
	return change.keepsWithin(s.core(&buffer).vertices, distance)
}

// keepsWithin reports whether the frame takes each of some points to less than a distance from zero.
func (f *frame) keepsWithin(points []hull.Vec, distance float32) bool {
	squared := float32(distance * distance)
	for _, p := range points {
		if squaredLength(f.x.Scale(p.X).AddScaled(f.y, p.Y).AddScaled(f.z, p.Z).Add(f.origin)) >= squared {
			return false
		}
	}
	return true
}
