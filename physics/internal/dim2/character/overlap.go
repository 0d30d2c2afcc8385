package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file moves a character out of the shapes that have come into it. It does so by casts, so it is never
// pushed through anything else. With no way out, it stays where it is, and is crushed.

const (
	// crushDepth is how deep something must be in a character that cannot give way, to crush it.
	crushDepth = 0.05
	// minEscape is the sine of the least angle between two surfaces that squeezes a character out along one.
	minEscape = 0.25
)

// overlap is a shape that a character is too near, and the way out of it.
type overlap struct {
	shape  int32
	gap    float32 // below 0 inside the shape
	normal geom.Vec
}

// overlapWith measures a neighbor that is within the touching distance. One that is crushing the character
// keeps its normal, since the shortest way out may by now lead through it.
func (m move) overlapWith(n *neighbor) (o overlap, touching bool) {
	gap, normal, touching := n.convex.Overlap(m.shapes.Convex(m.shape), n.pose)
	o = overlap{shape: n.shape, gap: gap, normal: n.rotation.Apply(normal)}
	if jaw, isJaw := m.jawOn(n.row.Body); isJaw && touching && gap < 0 {
		return m.overlapAlong(n, jaw.Normal), true
	}
	return o, touching
}

// jawOn returns the jaw that is part of a body, if that is a moving one and crushes the character.
func (m move) jawOn(body int32) (state.Jaw, bool) {
	for _, jaw := range m.Jaws {
		shape := pool.Find(m.state.Shapes.Rows, jaw.Shape)
		if shape != nil && shape.Body == body && m.state.Bodies.At(body).Type != state.Static {
			return jaw, true
		}
	}
	return state.Jaw{}, false
}

// overlapAlong measures a neighbor along a given normal.
func (m move) overlapAlong(n *neighbor, normal geom.Vec) overlap {
	local := n.rotation.Undo(normal)
	gap := n.pose.Position.Dot(local) - reachOf(n.convex, local) - reachOf(m.shapes.Convex(m.shape), normal.Neg())
	return overlap{shape: n.shape, gap: gap, normal: normal}
}

// reachOf returns how far a shape reaches from its origin in a direction.
func reachOf(c *collide.Convex, direction geom.Vec) float32 {
	reach := c.Points[0].Dot(direction)
	for _, p := range c.Points[1:c.Count] {
		reach = max(reach, p.Dot(direction))
	}
	return reach + c.Radius
}

// obstacleOf returns an overlap as an obstacle that is met at once.
func (m move) obstacleOf(n *neighbor, o overlap) obstacle {
	at := n.convex.ClosestTo(m.shapes.Convex(m.shape), n.pose)
	at.Normal = n.rotation.Undo(o.normal)
	hit := m.obstacleAt(n, at, 0)
	if o.gap < -skin {
		hit.surfaceNormal = hit.normal
	}
	return hit
}

// entryOf measures a kinematic shape along the normal by which it came in, if it did so in this step.
// A fast press can go so deep that the shortest way out is through it.
func (m move) entryOf(n *neighbor, o overlap) overlap {
	relative := n.rotation.Undo(m.gone().Sub(m.bodies.Translation(n.row.Body)))
	before := collide.Transform{Position: n.pose.Position.Sub(relative), Rotation: n.pose.Rotation}
	_, at, entered := n.convex.ShapeCast(m.shapes.Convex(m.shape), before, relative, skin)
	if !entered {
		return o
	}
	return m.overlapAlong(n, n.rotation.Apply(at.Normal))
}

// deepestOverlap returns the deepest of the overlaps that move the character. A tie goes to the lowest slot.
func (m move) deepestOverlap() (deepest overlap, found bool) {
	deepest = overlap{shape: none, gap: skin / 2}
	m.eachInReach(geom.Vec{}, func(n neighbor) {
		o, touching := m.overlapWith(&n)
		if !touching || o.gap > skin/2 {
			return
		}
		_, isJaw := m.jawOn(n.row.Body)
		if o.gap < -crushDepth && !isJaw && !n.row.OneWay && m.bodyOf(n.shape).Type == state.Kinematic {
			o = m.entryOf(&n, o)
		}
		isDeeper := o.gap < deepest.gap || o.gap == deepest.gap && o.shape < deepest.shape
		if isDeeper && m.yieldsTo(o) {
			deepest = o
		}
	})
	return deepest, deepest.shape != none
}

// yieldsTo reports whether a shape that the character overlaps moves it. Otherwise the solver moves the shape.
func (m move) yieldsTo(o overlap) bool {
	shape, body := m.state.Shapes.At(o.shape), m.bodyOf(o.shape)
	if shape.OneWay {
		isNotLeaving := m.Velocity.Dot(m.up) <= max(body.Velocity.Dot(m.up), 0)
		return o.gap < 0 && isNotLeaving && m.wasAbove(shape, o.gap, o.normal)
	}
	if body.Type != state.Dynamic || m.isUnderfoot(o.normal) {
		return !m.fallsPast(o.shape, o.normal)
	}
	return o.gap < 0 && (m.givesWay && m.isOverpoweredBy(body) || m.isJammed(shape.Body, o.normal.Neg(), maxJamLength))
}

func (m move) isUnderfoot(normal geom.Vec) bool { return normal.Dot(m.up) > stage.MinUnderfootRise }

// holdsAgainstPush reports whether an obstacle stops a character that is being pushed out of another shape.
func (m move) holdsAgainstPush(n *neighbor, hit obstacle) bool {
	body := m.bodyOf(n.shape)
	switch {
	case n.shape == m.rule.leaving:
		return false
	case m.bodyOf(m.rule.leaving).Type == state.Static:
		// It was put there. Its way out may lead through the other tiles that it is in, but into no new one.
		o, touching := m.overlapWith(n)
		return body.Type == state.Static && (!touching || o.gap > -slack)
	case body.Type == state.Dynamic:
		return m.isUnderfoot(hit.normal) || m.isJammed(n.row.Body, hit.normal.Neg(), maxJamLength)
	}
	return true
}

// depenetrate moves the character out of what it overlaps, the deepest first, and finds whether it is crushed.
func (m move) depenetrate() {
	var jaws [2]state.Jaw
	for range maxSlides {
		o, found := m.deepestOverlap()
		if !found {
			break
		}
		against, depth := m.leave(o)
		if depth > crushDepth && !m.state.Shapes.At(o.shape).OneWay {
			jaws = [2]state.Jaw{m.jaw(o.shape, o.normal), m.jaw(against.shape, against.normal)}
			break
		}
	}
	m.Jaws = jaws
}

func (m move) jaw(shape int32, normal geom.Vec) state.Jaw {
	return state.Jaw{Shape: pool.IDAt(m.state.Shapes.Rows, shape), Normal: state.Saturate(normal, 1)}
}

// leave moves the character out of one overlap, along whatever is in the way. If it cannot, it returns
// what stopped it and how deep it still is.
func (m move) leave(o overlap) (against obstacle, depth float32) {
	m.rule.leaving = o.shape
	defer func() { m.rule = ordinaryRule }()

	needed := skin - o.gap // along the normal
	by := o.normal.Scale(needed)
	for range maxSlides {
		hit, found := m.advance(by)
		if !found {
			return obstacle{}, 0
		}
		against = hit
		needed = float32(needed * (1 - hit.fraction))
		along := o.normal.AddScaled(hit.normal, -o.normal.Dot(hit.normal))
		if along.Len() < minEscape {
			break
		}
		by = along.Scale(needed / along.Dot(along))
	}
	isRammed := m.carried && m.sideFacing(o.normal) == controller.Wall && !m.isUnderfoot(o.normal)
	if isRammed && !m.Crushed() && m.stepUp(float32(needed*o.normal.X)) {
		return obstacle{}, 0
	}
	return against, needed - skin
}
