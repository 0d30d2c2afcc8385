package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// MinUnderfootRise is the least upward part of the normal from something that is under a character's feet.
const MinUnderfootRise = 0.2

// OneWay decides the contacts that are solid from some directions only.
//
// A one-way shape holds up what meets it from above. What meets it from anywhere else is passing,
// and stays so until it is clear of the shape or above it. So a body is never flipped out, or held halfway.
//
// A character is one-way too: it stops bodies, but not those that it stands on, as it could not be lifted.
type OneWay struct {
	state    *state.State
	env      *lanes.Env
	shapes   *ShapeCache
	contacts *ContactSet
}

// NewOneWay returns the one-way rules of a world.
func NewOneWay(st *state.State, env *lanes.Env, shapes *ShapeCache, contacts *ContactSet) *OneWay {
	return &OneWay{state: st, env: env, shapes: shapes, contacts: contacts}
}

// filter empties the new manifold of shapes a and b, in that order, if one of them lets the other
// by. It marks their contact as passing, or as no longer so, and writes nothing else.
func (o *OneWay) filter(c *state.Contact, m *collide.Manifold, a, b int32) {
	if m.Flipped {
		a, b = b, a
	}
	passing := m.Behind && o.state.Shapes.At(a).OneWay
	underfoot := false
	if m.Count > 0 {
		normal := o.env.SolverBodies[o.state.Shapes.At(a).Body].Rotation.Apply(m.Normal)
		rise := normal.Dot(o.state.World.Row.Up())
		passing = passing || o.letsThrough(c, m, a, b, rise) || o.letsThrough(c, m, b, a, -rise)
		underfoot = o.isCharacterOnTop(a, b, rise) || o.isCharacterOnTop(b, a, -rise)
	}
	if passing || underfoot {
		*m = collide.Manifold{}
	}
	if c.Count > 0 {
		return // a contact that touches keeps its color until its touch is ended
	}
	c.Color = 0
	if passing {
		c.Color = state.Passing
	}
}

// letsThrough reports whether a shape is one-way and lets another pass, given the upward part of
// the normal from it to the other.
func (o *OneWay) letsThrough(c *state.Contact, m *collide.Manifold, shape, other int32, rise float32) bool {
	switch {
	case !o.state.Shapes.At(shape).OneWay:
		return false
	case rise < tuning.MinOneWayRise:
		return true
	case c.Color == state.Passing && m.Separation < tuning.LinearSlop:
		return true // the other is not clear of it yet
	}
	return c.Count == 0 && o.isPassingPlatformOf(shape, other)
}

// isCharacterOnTop reports whether a shape is a character's and stands on the other shape of a
// contact, given the upward part of the normal to that. A shot strikes its feet instead.
func (o *OneWay) isCharacterOnTop(shape, other int32, rise float32) bool {
	body := o.state.Shapes.At(shape).Body
	if !o.state.Bodies.At(body).Character || rise >= -MinUnderfootRise {
		return false
	}
	below := o.state.Shapes.At(other).Body
	return !o.state.Bodies.At(below).IsBullet() || !IsShot(o.state, below, o.state.CharacterOf(body))
}

// IsShot reports whether a body is a bullet that is lighter than a character, and is not what that stands on.
func IsShot(st *state.State, body, character int32) bool {
	row, c := st.Bodies.At(body), st.Characters.At(character)
	if !row.IsBullet() || row.Mass >= c.Mass {
		return false
	}
	ground := pool.Find(st.Shapes.Rows, c.Ground)
	return ground == nil || ground.Body != body
}

// isPassingPlatformOf reports whether a shape's body is passing, in another contact, through a
// one-way shape or through one that continues it.
func (o *OneWay) isPassingPlatformOf(oneWay, shape int32) bool {
	for own := range o.shapes.Of(o.state.Shapes.At(shape).Body) {
		for contact, other := range o.contacts.byShape.At(own) {
			isSameContact := own == shape && other == oneWay
			if o.contacts.passing.Has(contact) && !isSameContact && o.continues(oneWay, other) {
				return true
			}
		}
	}
	return false
}

// maxSeamStep is how far apart, in m, the tops of two one-way shapes may be that make one platform.
const maxSeamStep = 0.1

// continues reports whether another shape makes one platform with a one-way shape, as the next link
// of its chain does, or a tile at its height.
func (o *OneWay) continues(oneWay, other int32) bool {
	a, b := o.state.Shapes.At(oneWay), o.state.Shapes.At(other)
	if !b.OneWay || !b.FatAABB.Overlaps(a.FatAABB) {
		return false
	}
	sameChain := a.Chain != 0 && a.Chain == b.Chain
	return sameChain || math.Abs(o.top(a)-o.top(b)) < maxSeamStep
}

func (o *OneWay) top(shape *state.Shape) float64 {
	if o.state.World.Row.YDown {
		return shape.FatAABB.Min.Y
	}
	return shape.FatAABB.Max.Y
}

// stopsSweep reports whether a one-way shape, which has a rotation, stops another that has reached
// a pose in its frame.
func (o *OneWay) stopsSweep(oneWay, shape int32, at collide.Transform, rotation geom.Rot) bool {
	if contact, found := o.contacts.between(oneWay, shape); found && o.contacts.passing.Has(contact) {
		return false
	}
	if o.isPassingPlatformOf(oneWay, shape) {
		return false
	}
	closest := o.shapes.Convex(oneWay).ClosestTo(o.shapes.Convex(shape), at)
	return rotation.Apply(closest.Normal).Dot(o.state.World.Row.Up()) >= tuning.MinOneWayRise
}

// dependsOnDirection reports whether a shape's contacts go through [OneWay].
func (cs *ContactSet) dependsOnDirection(shape *state.Shape) bool {
	return shape.OneWay || cs.state.Bodies.At(shape.Body).Character
}

// updatePassing follows a change of whether a one-way contact has the color [state.Passing].
func (cs *ContactSet) updatePassing(contact int32) {
	cs.passing.Put(contact, cs.state.Contacts.At(contact).Color == state.Passing)
}

// RemovePassing removes the contacts in which a body is on its way through a one-way shape.
func (cs *ContactSet) RemovePassing(body int32) {
	isPassing := func(contact, _ int32) bool { return cs.passing.Has(contact) }
	cs.eachOfBody(body, isPassing, cs.remove)
}

// DropThrough starts a body on its way through the one-way shapes that it touches.
func (t *Touches) DropThrough(body int32) {
	touchesOneWay := func(contact, other int32) bool {
		return t.state.Shapes.At(other).OneWay && t.contacts.touching.Has(contact)
	}
	t.contacts.eachOfBody(body, touchesOneWay, func(contact int32) {
		t.islands.WakeWithNeighbors(body)
		t.endInCall(contact)
		c := t.state.Contacts.Edit(contact)
		*c = state.Contact{ShapeA: c.ShapeA, ShapeB: c.ShapeB, Color: state.Passing}
		t.contacts.updateInfo(contact)
		t.contacts.updatePassing(contact)
	})
}
