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

// Sight is a capsule that is ready for many rays from the eye, which must be outside it.
type Sight struct {
	axis          Vec
	start, length float64 // along the axis
	// side is the endless cylinder, as the ball about the point of its axis that is nearest to the eye.
	side, startBall, endBall ball
}

type ball struct {
	center Vec
	// power is the square of the length of a tangent from the eye. It is not above 0 if the eye is inside.
	power, inversePower float64
}

func newBall(center Vec, radius float64) ball {
	power := center.Dot(center) - radius*radius
	return ball{center, power, 1 / power}
}

// nearness returns that at which a ray enters the ball, given the square of the ray's length. Solving
// for the inverse of the depth saves a division.
func (b *ball) nearness(ray Vec, length2 float64) float64 {
	half := b.center.Dot(ray)
	discriminant := half*half - length2*b.power
	if discriminant < 0 {
		return 0
	}
	return (half + math.Sqrt(discriminant)) * b.inversePower
}

// Sight prepares the capsule for rays.
func (c *Capsule) Sight() Sight {
	start := c.Start.Dot(c.Axis)
	return Sight{
		axis: c.Axis, start: start, length: c.Length,
		side:      newBall(c.Start.AddScaled(c.Axis, -start), c.Radius),
		startBall: newBall(c.Start, c.Radius),
		endBall:   newBall(c.End(), c.Radius),
	}
}

// Nearness returns 1/t for the t at which t·ray enters the capsule. It is 0 or less for a miss.
func (s *Sight) Nearness(ray Vec) float64 {
	length2 := ray.Dot(ray)
	facing := &s.startBall
	switch {
	case s.length == 0:
	case s.side.power > 0:
		// The ray enters the endless cylinder first. If that is past an end, only that end's ball can be hit.
		rate := ray.Dot(s.axis)
		nearness := s.side.nearness(ray, length2-rate*rate)
		along := rate - s.start*nearness // times the nearness
		if nearness <= 0 || along >= 0 && along <= s.length*nearness {
			return nearness
		}
		if along > 0 {
			facing = &s.endBall
		}
	case s.start < 0:
		facing = &s.endBall
	}
	return facing.nearness(ray, length2)
}

// Pass returns the t at which the line t·direction is nearest to the capsule's segment, and the way
// from the segment to the line there.
func (c *Capsule) Pass(direction Vec) (t float64, offset Vec) {
	length2 := direction.Dot(direction)
	nearest := c.Start
	if c.Length > 0 {
		rate := c.Axis.Dot(direction)
		along := (c.Start.Dot(direction)*rate - c.Start.Dot(c.Axis)*length2) / (length2 - rate*rate)
		nearest = nearest.AddScaled(c.Axis, Clamp(along, 0, c.Length))
	}
	t = nearest.Dot(direction) / length2
	return t, direction.Scale(t).Sub(nearest)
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
