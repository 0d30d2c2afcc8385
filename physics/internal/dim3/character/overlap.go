package character

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/stage"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file moves a character out of the shapes that have come into it. It does so by casts, so it is never
// pushed through anything else. With no way out, it stays where it is, and is crushed.

const (
	// crushDepth is how deep something must be in a character that cannot give way, to crush it.
	crushDepth = 0.05
	// minEscape is the sine of the least angle between two surfaces that squeezes a character out along one.
	minEscape = 0.25
)

// overlap is a piece that a character is too near, and the way out of it.
type overlap struct {
	shape  int32
	gap    float32 // below 0 inside the piece
	normal geom3d.Vec
}

// closestOn measures a neighbor that is within the touching distance. One that is crushing the character
// keeps its normal, since the shortest way out may by now lead through it.
func (m move) closestOn(n *neighbor) (at collide.Hit, touching bool) {
	at, touching = n.piece.ClosestTo(m.collider(), n.pose, tuning.SpeculativeDistance)
	if jaw, isJaw := m.jawOn(n.row.Body); isJaw && touching && at.Separation < 0 {
		m.measureAlong(n, n.rotation.Undo(jaw.Normal), &at)
	}
	return at, touching
}

// measureAlong gives a hit on a neighbor another normal, and the separation along that.
func (m move) measureAlong(n *neighbor, normal geom3d.Vec, at *collide.Hit) {
	at.Normal = normal
	at.Separation = n.piece.SeparationAlong(m.collider(), n.pose, normal)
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

// measureEntry measures a kinematic shape along the normal by which it came in, if it did so in this step.
// A fast press can go so deep that the shortest way out is through it.
func (m move) measureEntry(n *neighbor, at *collide.Hit) {
	relative := n.rotation.Undo(m.gone().Sub(m.bodies.Translation(n.row.Body)))
	before := collide.Transform{Position: n.pose.Position.Sub(relative), Rotation: n.pose.Rotation}
	entry, entered := n.piece.Cast(m.collider(), before, relative, skin)
	if entered && entry.Separation > -crushDepth {
		m.measureAlong(n, entry.Normal, at)
	}
}

// deepestOverlap returns the deepest of the overlaps that move the character. A tie goes to the lowest slot.
func (m move) deepestOverlap() (deepest overlap, found bool) {
	deepest = overlap{shape: none, gap: skin / 2}
	m.eachInReach(geom3d.Vec{}, func(n neighbor) {
		at, touching := m.closestOn(&n)
		if !touching || at.Separation > skin/2 {
			return
		}
		_, isJaw := m.jawOn(n.row.Body)
		if at.Separation < -crushDepth && !isJaw && !n.row.OneWay && m.bodyOf(n.shape).Type == state.Kinematic {
			m.measureEntry(&n, &at)
		}
		o := overlap{shape: n.shape, gap: at.Separation, normal: n.rotation.Apply(at.Normal)}
		if cmp.Or(cmp.Compare(o.gap, deepest.gap), cmp.Compare(o.shape, deepest.shape)) < 0 && m.yieldsTo(&o) {
			deepest = o
		}
	})
	return deepest, deepest.shape != none
}

// yieldsTo reports whether a shape that the character overlaps moves it. Otherwise the solver moves the shape.
func (m move) yieldsTo(o *overlap) bool {
	shape, body := m.state.Shapes.At(o.shape), m.bodyOf(o.shape)
	if shape.OneWay {
		isNotLeaving := m.Velocity.Y <= max(body.Velocity.Y, 0)
		return o.gap < 0 && isNotLeaving && m.wasAbove(shape, o.gap, o.normal)
	}
	if body.Type != state.Dynamic || isUnderfoot(o.normal) {
		return !m.fallsPast(o.shape, o.normal)
	}
	return o.gap < 0 && (m.givesWay && m.isOverpoweredBy(body) || m.isJammed(shape.Body, o.normal.Neg(), maxJamLength))
}

func isUnderfoot(normal geom3d.Vec) bool { return normal.Y > stage.MinUnderfootRise }

// holdsAgainstPush reports whether an obstacle stops a character that is being pushed out of a shape.
func (m move) holdsAgainstPush(n *neighbor, hit *obstacle) bool {
	body := m.bodyOf(n.shape)
	switch {
	case n.shape == m.rule.leaving:
		return !n.piece.IsWhole() && !m.isIn(n)
	case m.bodyOf(m.rule.leaving).Type == state.Static:
		// It was put there. Its way out may lead through the other tiles that it is in, but into no new one.
		return body.Type == state.Static && !m.isIn(n)
	case body.Type == state.Dynamic:
		return isUnderfoot(hit.normal) || m.isJammed(n.row.Body, hit.normal.Neg(), maxJamLength)
	}
	return true
}

// isIn reports whether the character overlaps a neighbor.
func (m move) isIn(n *neighbor) bool {
	at, touching := m.closestOn(n)
	return touching && at.Separation <= -slack
}

// depenetrate moves the character out of what it overlaps, the deepest first, and finds whether it is crushed.
func (m move) depenetrate() {
	var jaws [2]state.Jaw
	for range maxSlides {
		o, found := m.deepestOverlap()
		if !found {
			break
		}
		before := m.position
		against, depth := m.leave(&o)
		if depth > crushDepth && !m.state.Shapes.At(o.shape).OneWay {
			jaws = [2]state.Jaw{m.jaw(o.shape, o.normal), m.jaw(against.shape, against.normal)}
			break
		}
		if m.position == before {
			break
		}
	}
	m.Jaws = jaws
}

func (m move) jaw(shape int32, normal geom3d.Vec) state.Jaw {
	return state.Jaw{Shape: pool.IDAt(m.state.Shapes.Rows, shape), Normal: state.Saturate(normal, 1)}
}

// leave moves the character out of one overlap, along whatever is in the way. If it cannot, it returns
// what stopped it and how deep it still is.
func (m move) leave(o *overlap) (against obstacle, depth float32) {
	m.rule.leaving = o.shape
	m.rule.passFences = true
	defer func() { m.rule = ordinaryRule }()

	needed := skin - o.gap // along the normal
	by := o.normal.Scale(needed)
	for range maxSlides {
		hit, found := m.advance(by)
		if !found {
			return obstacle{}, 0
		}
		escape := alongBoth(o.normal, hit.normal, against.normal)
		against = hit
		needed = float32(needed * (1 - hit.fraction))
		if escape.Len() < minEscape {
			break
		}
		by = escape.Scale(needed / escape.Dot(escape))
	}
	isRammed := m.carried && sideFacing(o.normal) == controller.Wall && !isUnderfoot(o.normal)
	if isRammed && !m.Crushed() && m.stepUp(level(o.normal).Scale(needed), &against) {
		return obstacle{}, 0
	}
	return against, needed - skin
}
