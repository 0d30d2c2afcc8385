package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file is continuous collision: it finds when a shape that moves and rotates first reaches a
// still one.
//
// The method is conservative advancement (Mirtich, "Impulse-based Dynamic Simulation of Rigid Body
// Systems", 1996). The closest points of the two cores give a plane between them. No vertex can approach
// that plane faster than the translation does, plus the angle times the vertex's distance from the
// center of mass. Time is advanced until some vertex could have reached the plane, and that is repeated.
//
// [TimeOfImpact] adds a policy. Stopping a body costs it the rest of its step, so it is not stopped for
// an overlap that the solver will undo anyway. Such a shallow overlap is told from a deep one by
// sweeping a shrunken copy of the shape as well.

// Sweep is a body's steady motion over a step, in the frame of a still body.
type Sweep struct {
	Start       Transform
	Translation geom.Vec
	Angle       float32 // about the center of mass, in radians
}

// At returns the pose at a fraction of the sweep.
func (s Sweep) At(t float32) Transform {
	if t == 0 {
		return s.Start
	}
	return Transform{
		Position: s.Start.Position.AddScaled(s.Translation, t),
		Rotation: geom.RotOf(float32(t * s.Angle)).Add(s.Start.Rotation),
	}
}

// after returns the part of the sweep that follows a fraction.
func (s Sweep) after(t float32) Sweep {
	return Sweep{Start: s.At(t), Translation: s.Translation.Scale(1 - t), Angle: float32(s.Angle * (1 - t))}
}

const (
	// allowedDepth is how deep a shape may cut into another without being stopped.
	allowedDepth = 4 * tuning.LinearSlop
	// innerShare is the share of a shape's inradius that may not enter what the shape already touches.
	innerShare = 0.25
	// maxResumes bounds how often [Enters] takes up a search that has run out of advances.
	maxResumes = 4
)

// TimeOfTouch returns the fraction of a sweep at which the moving shape first touches the still one,
// or 1 if it never does. The answer may be early, but is never late.
func TimeOfTouch(still, moving *Convex, sweep Sweep) float32 {
	if still.BackFaces(moving, sweep.Start) {
		return 1
	}
	return advance(still, moving, sweep, contactDistance(still, moving))
}

// TimeOfImpact returns the fraction of a sweep at which the moving shape has to stop for the still one,
// or 1 if it need not.
//
// The moving shape is already overlap deep in other shapes. A cut that is no deeper is no impact: it is
// the next piece of the same ground, or the pressure of a pile.
func TimeOfImpact(still, moving *Convex, sweep Sweep, overlap float32) float32 {
	touch := TimeOfTouch(still, moving, sweep)
	if touch >= 1 {
		return 1
	}

	// Shapes that touch from the start have a contact, and are left to the solver for much longer.
	startsApart := touch > 0
	depth := float32((1 - innerShare) * moving.Inradius)
	if startsApart {
		depth = min(depth, overlap+allowedDepth)
	}
	var inner Convex
	inner.setShrunken(moving, depth)
	innerTouch := advance(still, &inner, sweep, contactDistance(still, &inner))

	switch {
	case innerTouch >= 1:
		return 1 // The cut is shallow.
	case startsApart:
		return touch
	case innerTouch > 0:
		return innerTouch
	}
	return timeOfCentroid(still, moving, sweep)
}

// Enters reports whether the moving shape starts clear of the still one, and comes to overlap it
// during a sweep.
func Enters(still, moving *Convex, sweep Sweep) bool {
	// Two cores are only ever brought to within the slop, so a sharp shape is shrunk by more than that.
	depth := geom.Clamp(2*tuning.LinearSlop-still.Radius-moving.Radius, 0, float32(0.5*moving.Inradius))
	var inner Convex
	inner.setShrunken(moving, depth)
	target := contactDistance(still, &inner)

	for range maxResumes {
		t := advance(still, &inner, sweep, target)
		if t == 0 || t >= 1 {
			return false
		}
		// The search has either arrived, or run out of advances on the way.
		sweep = sweep.after(t)
		if arrived := advance(still, &inner, sweep, target) == 0; arrived {
			return true
		}
	}
	return false
}

// timeOfCentroid is the last resort, for a shape that starts deep in another. Its centroid is stopped
// short of the still core, by the slop or by half of the way there, so it can never pass through.
func timeOfCentroid(still, moving *Convex, sweep Sweep) float32 {
	centroid := Convex{Count: 1}
	centroid.Points[0] = moving.Centroid
	start := sweep.Start.Apply(moving.Centroid)
	_, outward, distance := coreDistance(still, &centroid, []geom.Vec{start}, sweep.Start)
	if distance >= tolerance {
		return advance(still, &centroid, sweep, min(tuning.LinearSlop, float32(0.5*distance)))
	}
	if distance > 0 {
		// The centroid is all but on the core, and may only move away.
		motion := sweep.At(1).Apply(moving.Centroid).Sub(start)
		if outward.Dot(motion) < 0 {
			return 0
		}
	}
	return 1
}

// contactDistance is how near two cores are brought, so that the next step is sure to make a contact.
// It is never 0, because cores that touch have no separating plane.
func contactDistance(a, b *Convex) float32 {
	return max(tuning.LinearSlop, a.Radius+b.Radius-tuning.LinearSlop)
}

// advance returns the fraction of a sweep at which two cores first come within a target distance, or 1.
// If it runs out of advances it returns how far it has got, which is safe: the body stops short.
func advance(still, moving *Convex, sweep Sweep, target float32) float32 {
	nearEnough := target + float32(0.25*min(target, tuning.LinearSlop))
	t := float32(0)
	for range maxAdvances {
		pose := sweep.At(t)
		var buf [geom.MaxVertices]geom.Vec
		points := moving.transformed(&buf, pose)
		onStill, normal, distance := coreDistance(still, moving, points, pose)
		if distance < nearEnough {
			return t
		}

		// The step ends when the first vertex could be within the target distance of the plane.
		closing := -normal.Dot(sweep.Translation)
		step := 1 - t
		canReach := false
		for i, p := range points {
			remaining := max(normal.Dot(p.Sub(onStill)), distance) - target
			maxSpeed := closing + float32(geom.Abs(sweep.Angle)*moving.Points[i].Len())
			if remaining < maxSpeed*step {
				step = remaining / maxSpeed
				canReach = true
			}
		}
		if !canReach {
			return 1
		}
		t += step
	}
	return t
}

// setShrunken makes c a copy of a shape whose surface is moved in by a depth, which must be less than
// the inradius. The radius gives way first, and then the core.
func (c *Convex) setShrunken(original *Convex, depth float32) {
	*c = *original
	c.Radius = max(original.Radius-depth, 0)
	coreDepth := depth - original.Radius
	if coreDepth <= 0 || c.Count < 3 {
		return
	}

	// Each vertex moves in along the bisector of its two edges' normals.
	for i, normal := range c.Normals[:c.Count] {
		j := c.next(i)
		bisector := normal.Add(c.Normals[j])
		c.Points[j] = original.Points[j].AddScaled(bisector, -coreDepth/max(1+normal.Dot(c.Normals[j]), 1e-6))
	}
	if c.hasReversedEdge() {
		// A short edge has vanished on the way, so the core is scaled about its centroid instead.
		share := coreDepth / (original.Inradius - original.Radius)
		for i, p := range original.Points[:c.Count] {
			c.Points[i] = p.Lerp(c.Centroid, share)
		}
	}
}

// hasReversedEdge reports whether some edge runs the wrong way for its normal.
func (c *Convex) hasReversedEdge() bool {
	for i, normal := range c.Normals[:c.Count] {
		edge := c.Points[c.next(i)].Sub(c.Points[i])
		if normal.Left().Dot(edge) <= 0 {
			return true
		}
	}
	return false
}
