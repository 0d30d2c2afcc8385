package space

import "math"

// Capsule is all that lies within a radius of a segment. With no length, it is a sphere.
type Capsule struct {
	Start  Vec
	Axis   Vec // of unit length, even for a sphere
	Length float64
	Radius float64
}

// End returns the other end of the segment.
func (c *Capsule) End() Vec { return c.Start.AddScaled(c.Axis, c.Length) }

// Spine returns the point of the segment that is nearest to p.
func (c *Capsule) Spine(p Vec) Vec {
	return c.Start.AddScaled(c.Axis, Clamp(p.Sub(c.Start).Dot(c.Axis), 0, c.Length))
}

// Enter returns the t at which the line origin + t·direction enters the capsule. It may be negative.
func (c *Capsule) Enter(origin, direction Vec) (t float64, ok bool) {
	center := c.Start.Sub(origin)
	speed2 := direction.Dot(direction)
	if c.Length > 0 {
		// The line enters the endless cylinder first. If that is past an end, only that end's ball can be hit.
		rate := direction.Dot(c.Axis)
		start := center.Dot(c.Axis)
		along := -rate * math.MaxFloat32
		if across2 := speed2 - rate*rate; across2 > 1e-12*speed2 {
			half := center.Dot(direction) - start*rate
			discriminant := half*half - across2*(center.Dot(center)-start*start-c.Radius*c.Radius)
			if discriminant < 0 {
				return 0, false
			}
			t = (half - math.Sqrt(discriminant)) / across2
			along = t*rate - start
		}
		if along > c.Length {
			center = center.AddScaled(c.Axis, c.Length)
		} else if along >= 0 {
			return t, true
		}
	}
	half := center.Dot(direction)
	discriminant := half*half - speed2*(center.Dot(center)-c.Radius*c.Radius)
	if discriminant < 0 {
		return 0, false
	}
	return (half - math.Sqrt(discriminant)) / speed2, true
}

// Pass returns by how many metres the line t·direction misses the capsule, which is negative if it
// hits, and the t at which it is nearest to the segment.
func (c *Capsule) Pass(direction Vec) (gap, t float64) {
	inverse := 1 / direction.Dot(direction)
	nearest := c.Start
	if c.Length > 0 {
		axisAcross := c.Axis.AddScaled(direction, -c.Axis.Dot(direction)*inverse)
		along := -c.Start.Dot(axisAcross) / (axisAcross.Dot(axisAcross) + 1e-30)
		nearest = nearest.AddScaled(c.Axis, Clamp(along, 0, c.Length))
	}
	t = nearest.Dot(direction) * inverse
	return nearest.AddScaled(direction, -t).Len() - c.Radius, t
}

// Sweep bounds the x for which the line along first + x·step passes within a radius of the capsule's
// center, or for one with a length, of its endless axis. If there is none, low is above high.
func (c *Capsule) Sweep(first, step Vec, radius float64) (low, high float64) {
	// Either condition is a quadratic form of the line's direction d: (pole·d)²·weight + |d|²·spread ≥ 0.
	pole := c.Start
	weight := 1.0
	spread := radius*radius - c.Start.Dot(c.Start)
	if c.Length > 0 {
		first = first.Cross(c.Axis)
		step = step.Cross(c.Axis)
		weight = -1
		spread = radius * radius
	}
	poleFirst, poleStep := pole.Dot(first), pole.Dot(step)
	square := weight*poleStep*poleStep + spread*step.Dot(step)
	half := weight*poleStep*poleFirst + spread*step.Dot(first)
	constant := weight*poleFirst*poleFirst + spread*first.Dot(first)
	if square >= 0 {
		return -math.MaxFloat32, math.MaxFloat32
	}
	discriminant := half*half - square*constant
	if discriminant < 0 {
		return 1, 0
	}
	root := math.Sqrt(discriminant)
	return (root - half) / square, (-root - half) / square
}
