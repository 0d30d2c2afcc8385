package stage

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file decides the contacts that are solid from some directions only.
//
// A one-way shape holds up what meets it from above. What meets it from anywhere else is passing,
// and stays so until it is clear of the shape. So a body is never flipped out, or held halfway.
//
// A character is one-way too: it stops bodies, but not those that it stands on, as it could not be lifted.

const (
	// MinUnderfootRise is the least upward part of the normal from something that is under a
	// character's feet.
	MinUnderfootRise = 0.2

	// maxSeamStep is how far apart, in m, the tops of two one-way shapes may be that make one platform.
	maxSeamStep = 0.1
)

// dependsOnDirection reports whether a shape's contacts go through [NarrowPhase.filterByDirection].
func (cs *ContactSet) dependsOnDirection(shape *state.Shape) bool {
	return shape.OneWay || cs.state.Bodies.At(shape.Body).Character
}

// updatePassing follows a change of whether a contact has the color [state.Passing].
func (cs *ContactSet) updatePassing(contact int32) {
	cs.passing.Put(contact, cs.state.Contacts.At(contact).Color == state.Passing)
}

// RemovePassing removes the contacts in which a body is on its way through a one-way shape.
func (cs *ContactSet) RemovePassing(body int32) {
	if cs.passing.Len() == 0 {
		return
	}
	for shape := range cs.shapes.Of(body) {
		for contact := range cs.byShape.At(shape) {
			if cs.passing.Has(contact) {
				cs.pending.Add(contact)
			}
		}
	}
	cs.drainPending(cs.remove)
}

// DropThrough starts a body on its way through the one-way shapes that it touches.
func (t *Touches) DropThrough(body int32) {
	contacts := t.contacts
	for shape := range contacts.shapes.Of(body) {
		contacts.markLeaders(shape, func(other int32) bool { return t.state.Shapes.At(other).OneWay })
	}
	contacts.drainPending(func(contact int32) {
		if !contacts.touching.Has(contact) {
			return
		}
		t.islands.WakeWithNeighbors(body)
		t.endInCall(contact)
		c := t.state.Contacts.Edit(contact)
		*c = state.Contact{ShapeA: c.ShapeA, ShapeB: c.ShapeB, Color: state.Passing}
		contacts.updateInfo(contact)
		contacts.updatePassing(contact)
	})
}

// filterByDirection takes from a pair's new manifolds those in which one shape lets the other by. It marks
// the pair's leader as passing, or as no longer so, and writes to no other contact.
func (np *NarrowPhase) filterByDirection(c *state.Contact, result *collide.Result, pose collide.Transform) {
	rotation := np.env.SolverBodies[np.state.Shapes.At(c.ShapeA).Body].Rotation
	passing := result.Count == 0 && np.isBehindOneWay(c, result, pose)
	kept := 0
	for i := range result.Count {
		rise := rotation.Apply(result.Manifolds[i].Normal).Y
		switch {
		case np.letsThrough(c, result, c.ShapeA, c.ShapeB, rise) || np.letsThrough(c, result, c.ShapeB, c.ShapeA, -rise):
			passing = true
		case !np.isCharacterOnTop(c.ShapeA, c.ShapeB, rise) && !np.isCharacterOnTop(c.ShapeB, c.ShapeA, -rise):
			result.Manifolds[kept] = result.Manifolds[i]
			kept++
		}
	}
	if kept < result.Count || passing {
		result.Count = kept
		result.Slack = 0
	}
	if c.Count > 0 {
		return // a contact that touches keeps its color until its touch is ended
	}
	c.Color = 0
	if passing && kept == 0 {
		c.Color = state.Passing
	}
}

// isBehindOneWay reports whether a shape that has no manifold with a one-way surface is in it all the same,
// since it came from behind the triangles. It shortens the slack of one that may yet come.
func (np *NarrowPhase) isBehindOneWay(c *state.Contact, result *collide.Result, pose collide.Transform) bool {
	surface := np.shapes.Collider(c.ShapeA)
	row := np.state.Shapes.At(c.ShapeA)
	if !row.OneWay || !surface.IsSurface() {
		return false
	}
	hit, isNear := surface.ClosestTo(np.shapes.Collider(c.ShapeB), pose, result.Slack+tuning.LinearSlop)
	if !isNear {
		return false
	}
	result.Slack = max(min(result.Slack, hit.Separation-tuning.LinearSlop), 0)
	isAbove := np.env.SolverBodies[row.Body].Rotation.Apply(hit.Normal).Y >= tuning.MinOneWayRise
	return hit.Separation < tuning.LinearSlop && (c.Color == state.Passing || !isAbove)
}

// letsThrough reports whether a shape is one-way and lets another pass, given the upward part of
// the normal from it to the other.
func (np *NarrowPhase) letsThrough(c *state.Contact, result *collide.Result, shape, other int32, rise float32) bool {
	switch {
	case !np.state.Shapes.At(shape).OneWay:
		return false
	case rise < tuning.MinOneWayRise:
		return true
	case c.Color == state.Passing && result.Separation < tuning.LinearSlop:
		return true // the other is not clear of it yet
	}
	return c.Count == 0 && np.contacts.isPassingPlatformOf(shape, other)
}

// isCharacterOnTop reports whether a shape is a character's and stands on the other shape of a
// contact, given the upward part of the normal to that. A shot strikes its feet instead.
func (np *NarrowPhase) isCharacterOnTop(shape, other int32, rise float32) bool {
	body := np.state.Shapes.At(shape).Body
	if !np.state.Bodies.At(body).Character || rise >= -MinUnderfootRise {
		return false
	}
	below := np.state.Shapes.At(other).Body
	return !np.state.Bodies.At(below).IsBullet() || !IsShot(np.state, below, np.state.CharacterOf(body))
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
func (cs *ContactSet) isPassingPlatformOf(oneWay, shape int32) bool {
	own := cs.state.Shapes.At(oneWay)
	for sibling := range cs.shapes.Of(cs.state.Shapes.At(shape).Body) {
		for contact, other := range cs.byShape.At(sibling) {
			isSameContact := sibling == shape && other == oneWay
			if cs.passing.Has(contact) && !isSameContact && continues(own, cs.state.Shapes.At(other)) {
				return true
			}
		}
	}
	return false
}

// continues reports whether another shape makes one platform with a one-way shape, as a tile at its height does.
func continues(oneWay, other *state.Shape) bool {
	return other.OneWay && other.FatAABB.Overlaps(oneWay.FatAABB) && math.Abs(oneWay.FatAABB.Max.Y-other.FatAABB.Max.Y) < maxSeamStep
}

// holdsUp reports whether a target stops a shape that is swept into it, given the upward part of the normal there.
func (cs *ContactSet) holdsUp(target, shape int32, rise float32) bool {
	if !cs.state.Shapes.At(target).OneWay {
		return true
	}
	contact, found := cs.between(target, shape)
	isPassing := found && cs.passing.Has(contact) || cs.isPassingPlatformOf(target, shape)
	return rise >= tuning.MinOneWayRise && !isPassing
}
