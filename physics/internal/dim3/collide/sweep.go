package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
)

// This file finds when a shape that moves and rotates comes within a distance of a still one.
//
// The method is conservative advancement (Mirtich, "Impulse-based Dynamic Simulation of Rigid Body
// Systems", 1996). The gap between the two cores gives a plane. Time is advanced until some vertex could
// have come down to the distance from that plane, and that is repeated. The distance may be negative, since
// an overlap has such a plane too.

// Sweep is a body's steady motion over a step, in the frame of a still body.
type Sweep struct {
	Start       Transform
	Translation Vec
	Turn        Vec // about the center of mass: the axis, with the angle in radians as its length
}

// At returns the pose at a fraction of the sweep.
func (s Sweep) At(t float32) Transform {
	if t == 0 {
		return s.Start
	}
	pose := Transform{Position: s.Start.Position.AddScaled(s.Translation, t), Rotation: s.Start.Rotation}
	if s.Turn != (Vec{}) {
		pose.Rotation = geom3d.AxisAngle(s.Turn, float32(t*s.Turn.Len())).Mul(s.Start.Rotation)
	}
	return pose
}

// Motion bounds how a convex shape moves in a sweep.
type Motion struct {
	// The shape stays in a sphere that moves in a straight line.
	Start, Shift Vec
	Radius       float32
	// Travel is the most that any point of its core moves.
	Travel float32
}

// MotionIn returns how the shape moves in a sweep of its body, whose turn is through an angle.
func (s *Shape) MotionIn(sweep *Sweep, angle float32) Motion {
	m := Motion{Start: sweep.Start.Position, Shift: sweep.Translation}
	var stray float32 // of the centroid from the tangent of its arc
	if s.Centroid != (Vec{}) {
		arm := sweep.Start.Rotation.Apply(s.Centroid)
		byTurn := sweep.Turn.Cross(arm)
		m.Start = m.Start.Add(arm)
		m.Shift = m.Shift.Add(byTurn)
		stray = float32(float32(0.5*angle) * byTurn.Len())
	}
	m.Radius = s.spread + s.Radius + stray
	m.Travel = m.Shift.Len() + stray + float32(scalar.Min(angle, 2)*s.spread)
	return m
}

// HasTrianglesNear reports whether a surface may have a triangle in a box of some half sizes, at a pose in its frame.
func (s *Shape) HasTrianglesNear(pose Transform, half Vec) (found bool) {
	var box frame
	box.setRelative(s, &unmoved, pose)
	half = box.halfSizeAround(half)
	s.surface.Query(grownBox(box.origin.Sub(half), box.origin.Add(half), 0), func(mesh.Triangle) bool {
		found = true
		return false
	})
	return found
}

// sweeper is a convex shape's sweep, in the own frame of a still shape.
type sweeper struct {
	shape  *Shape
	moving solid
	// sweep is that of the center of mass. For a surface it starts at zero, and the triangles are seen
	// from the origin, so that a small shape's motion is precise far out on a large surface.
	sweep  Sweep
	origin Vec
	angle  float32
	// These are the moving shape's own frame at each end of the sweep.
	start, end frame
	// lever is the farthest that a vertex is from the axis of the turn, and bulge is the farthest that one
	// strays from the line between its ends.
	lever, bulge float32
}

// prepare completes a sweeper that has its shape and that shape's solid.
func (s *sweeper) prepare(still *Shape, sweep *Sweep) {
	s.angle = sweep.Turn.Len()
	s.sweep.Start = Transform{still.toOwn(sweep.Start.Position), sweep.Start.Rotation}
	if still.rotated {
		s.sweep.Start.Rotation = still.rotation.Inverse().Mul(sweep.Start.Rotation)
	}
	s.sweep.Translation = still.directionToOwn(sweep.Translation)
	s.sweep.Turn = still.directionToOwn(sweep.Turn)
	if still.surface != nil {
		s.origin = s.sweep.Start.Position
		s.sweep.Start.Position = Vec{}
	}
	s.start.setRelative(&unmoved, s.shape, s.sweep.Start)
	s.frameAt(1, &s.end)

	s.lever = s.shape.MaxExtent
	if offCenter := s.shape.Centroid.Len() > s.shape.Inradius; offCenter && s.angle > 0 {
		// A part of a long body that spins about its length moves far less than its extent says.
		axis := s.start.unrotate(s.sweep.Turn).Unit()
		center := s.shape.toOwn(Vec{})
		var squared float32
		for _, vertex := range s.moving.vertices {
			squared = scalar.Max(squared, squaredLength(axis.Cross(Vec(vertex).Sub(center))))
		}
		s.lever = geom.Sqrt(squared)
	}
	s.bulge = float32(s.lever * scalar.Min(float32(0.125*float32(s.angle*s.angle)), 2))
}

// fenceAlong returns a fence that the core stays in front of through the whole sweep.
func (s *sweeper) fenceAlong(normal Vec) fence {
	atStart := normal.Dot(s.start.origin) - s.moving.reach(s.start.unrotate(normal).Neg())
	atEnd := normal.Dot(s.end.origin) - s.moving.reach(s.end.unrotate(normal).Neg())
	return fence{normal, min(atStart, atEnd) - s.bulge}
}

// unmoved is a shape whose own frame is that of its center of mass.
var unmoved Shape

// frameAt makes f the moving shape's own frame at a fraction of the sweep.
func (s *sweeper) frameAt(t float32, f *frame) {
	if t == 0 || s.angle == 0 {
		*f = s.start
		f.origin = f.origin.AddScaled(s.sweep.Translation, t)
		return
	}
	f.setRelative(&unmoved, s.shape, s.sweep.At(t))
}

// boxAround returns a box that holds the shape in each rotation of the sweep, but is not translated. It
// is in the still shape's own frame.
func (s *sweeper) boxAround() (lower, upper Vec) {
	lower, upper = s.shape.boxAround(&s.start)
	if s.angle > 0 {
		end := s.end
		end.origin = end.origin.Sub(s.sweep.Translation)
		endLower, endUpper := s.shape.boxAround(&end)
		bulge := s.bulge
		lower = Vec{X: scalar.Min(lower.X, endLower.X) - bulge, Y: scalar.Min(lower.Y, endLower.Y) - bulge, Z: scalar.Min(lower.Z, endLower.Z) - bulge}
		upper = Vec{X: scalar.Max(upper.X, endUpper.X) + bulge, Y: scalar.Max(upper.Y, endUpper.Y) + bulge, Z: scalar.Max(upper.Z, endUpper.Z) + bulge}
	}
	return lower.Add(s.origin), upper.Add(s.origin)
}

// goal is the distance between two cores that a search is for.
type goal struct {
	distance float32
	band     float32 // by how much the search may fall short of it
}

// advance returns the first fraction, from a start on, at which a solid that moves with the shape reaches
// a goal, and leaves the gap there. It returns 1 if that is after a limit. If it runs out of advances it
// returns how far it has got, which is safe: the body stops short. The gap must be that at the start.
func (s *sweeper) advance(still, moving *solid, to goal, start, limit float32, gap *coreGap) (t float32, arrived bool) {
	t = start
	if gap.distance-to.distance < to.band {
		return t, true
	}
	var pose frame
	s.frameAt(t, &pose)
	for range maxAdvances {
		step, reaches := s.safeStep(moving, &pose, gap.normal, gap.distance-to.distance, 1-t)
		t += step
		if !reaches || t > limit || t >= 1 {
			return 1, false
		}
		s.frameAt(t, &pose)
		gap.measure(still, moving, &pose, gap.normal)
		if gap.distance-to.distance < to.band {
			return t, true
		}
	}
	return t, false
}

// safeStep returns for how long, up to a limit, no vertex of a solid at a pose can sink along a normal to
// some room below where the lowest is now. It reports whether that is less than the limit.
func (s *sweeper) safeStep(moving *solid, pose *frame, normal Vec, room, limit float32) (step float32, reaches bool) {
	closing := -normal.Dot(s.sweep.Translation)
	// A vertex at an arm from the center of mass rises at the rate arm·tipping.
	tipping := normal.Cross(s.sweep.Turn)
	tippingRate := tipping.Len()
	if room >= float32((closing+float32(tippingRate*s.lever))*limit) {
		return limit, false
	}
	if tippingRate < 1e-12 || s.angle < 1e-12 {
		return float32(limit * share(room, float32(closing*limit))), closing > 0
	}

	normal, tipping = pose.unrotate(normal), pose.unrotate(tipping)
	axis := pose.unrotate(s.sweep.Turn).Scale(1 / s.angle)
	center := s.shape.toOwn(Vec{})
	lowest := moving.vertex(moving.support(normal.Neg()))
	step = limit
	for _, vertex := range moving.vertices {
		arm := Vec(vertex).Sub(center)
		v := swingingVertex{
			room:    float64(room + scalar.Max(0, normal.Dot(Vec(vertex).Sub(lowest)))),
			closing: float64(closing),
			swing:   float64(float32(tippingRate * axis.Cross(arm).Len())),
		}
		if v.room >= float64((v.closing+v.swing)*float64(step)) {
			continue
		}
		if time := v.safeTime(float64(arm.Dot(tipping)), float64(s.angle)); time < float64(step) {
			step = float32(time)
			reaches = true
		}
	}
	return step, reaches
}

// swingingVertex is a vertex whose height over a plane falls steadily, plus a sine wave.
type swingingVertex struct {
	room    float64 // how far it may fall
	closing float64 // the rate of the steady fall
	swing   float64 // the greatest rate of the wave; with the closing, it is above 0
}

// safeTime returns the longest of three times in which the vertex cannot fall through its room: by its
// greatest speed, by the height of the wave, and by its present speed and greatest acceleration. The wave
// now rises at a rate, and goes through an angle in a unit of time.
func (v swingingVertex) safeTime(rising, angle float64) float64 {
	time := v.room / (v.closing + v.swing)
	if spare := v.room - 2*v.swing/angle; spare > 0 {
		if v.closing <= 0 {
			return far
		}
		time = max(time, spare/v.closing)
	}

	speed := v.closing - rising
	acceleration := float64(v.swing * angle)
	root := math.Sqrt(float64(speed*speed) + float64(2*acceleration*v.room))
	switch {
	case speed > 0:
		return max(time, 2*v.room/(speed+root))
	case acceleration > 0:
		return max(time, (root-speed)/acceleration)
	}
	return far
}

// inverted returns the part of a sweep between two fractions, as the moving body sees the still one move.
// That motion is steady only if there is no turn, so the part should be short.
func (s Sweep) inverted(from, to float32) Sweep {
	start, end := s.At(from).Inverse(), s.At(to).Inverse()
	return Sweep{Start: start, Translation: end.Position.Sub(start.Position), Turn: s.Start.Rotation.Undo(s.Turn).Scale(from - to)}
}

// partsToInvert returns into how many parts a sweep should be cut for [Sweep.inverted].
func (s Sweep) partsToInvert() int {
	const partsPerRadian, maxParts = 20, 64
	return 1 + int(geom.Clamp(float32(partsPerRadian*s.Turn.Len()), 0, maxParts-1))
}
