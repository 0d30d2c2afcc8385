package collide

// StaysWithin reports whether each point of a convex shape's core is less than a distance from where it was, when
// its body goes from one pose to another.
func (s *Shape) StaysWithin(distance float32, from, to Transform) bool {
	var before, after frame
	before.setRelative(&unmoved, s, Transform{Rotation: from.Rotation})
	after.setRelative(&unmoved, s, Transform{Position: to.Position.Sub(from.Position), Rotation: to.Rotation})
	change := frame{after.x.Sub(before.x), after.y.Sub(before.y), after.z.Sub(before.z), after.origin.Sub(before.origin)}
	squared := float32(distance * distance)
	var buffer coreBuffer
	for _, vertex := range s.core(&buffer).vertices {
		if squaredLength(change.apply(Vec(vertex))) >= squared {
			return false
		}
	}
	return true
}
