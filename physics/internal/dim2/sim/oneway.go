package sim

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A one-way shape holds up what meets it from above. What meets it from anywhere
// else is passing, and stays so until it is clear of the shape or above it. So a
// body is never flipped out, or held halfway.
//
// A character is one-way too: it stops bodies, but not those that it stands on, as
// it could not be lifted.

// DropThrough lets a body fall through the one-way shapes that it touches.
var DropThrough = declare[DropArgs](15, "DropThrough")

// DropArgs are the arguments of [DropThrough].
type DropArgs struct{ OnBody }

func (c *DropArgs) apply(s *Sim) {
	s.doomContacts(c.Body.Index, func(i, other int32) bool { return s.Shapes[other].OneWay && s.contacts.bonded.Has(i) })
	s.drainDoomed(func(i int32) {
		s.wakeAround(c.Body.Index)
		s.endTouch(i, &s.Queued)
		s.Contacts[i] = state.Contact{ShapeA: s.Contacts[i].ShapeA, ShapeB: s.Contacts[i].ShapeB, Color: state.Passing}
		s.link(i)
		s.contacts.passing.Add(i)
	})
}

const (
	// fromAbove is the least upward part of a normal that a one-way shape holds with.
	fromAbove = 0.5
	// underfoot is the least downward part of the normal to what a character stands on.
	underfoot = 0.2
)

// choosy reports whether a shape's contacts depend on their direction.
func (s *Sim) choosy(shape *state.Shape) bool { return shape.OneWay || s.Bodies[shape.Body].Character }

// filterByDirection empties the manifold of shapes a and b, in that order, if one of
// them lets the other by. It marks the contact as passing, or no longer.
func (s *Sim) filterByDirection(c *state.Contact, m *collide.Manifold, a, b int32) {
	if m.Flipped {
		a, b = b, a
	}
	rise := s.env.SolverBodies[s.Shapes[a].Body].Rotation.Apply(m.Normal).Dot(s.World.Row.Up())
	passing, dropped := m.Behind && s.Shapes[a].OneWay, false
	for _, i := range [...]int32{a, b} {
		shape := &s.Shapes[i]
		if m.Count > 0 && shape.OneWay {
			passing = passing || rise < fromAbove || c.Color == state.Passing && m.Separation < tuning.LinearSlop ||
				c.Count == 0 && s.passesLevel(i, a^b^i)
		}
		dropped = dropped || m.Count > 0 && s.Bodies[shape.Body].Character && rise < -underfoot
		rise = -rise
	}
	if passing || dropped {
		*m = collide.Manifold{}
	}
	if c.Count == 0 { // a contact that touches keeps its color until its end is noted
		c.Color = 0
		if passing {
			c.Color = state.Passing
		}
	}
}

// passesLevel reports whether a shape's body is passing, in another contact, through a
// one-way shape or one that continues it: the next link, or a tile at its height.
func (s *Sim) passesLevel(oneWay, shape int32) bool {
	ledge := &s.Shapes[oneWay]
	top := func(shape *state.Shape) float64 {
		if s.World.Row.YDown {
			return shape.FatAABB.Min.Y
		}
		return shape.FatAABB.Max.Y
	}
	for own := range s.shapesOf.Of(s.Shapes[shape].Body) {
		for c, i := range s.contactsOf.At(own) {
			other := &s.Shapes[i]
			if s.contacts.passing.Has(c) && other.OneWay && (own != shape || i != oneWay) && other.FatAABB.Overlaps(ledge.FatAABB) &&
				(ledge.Chain != 0 && ledge.Chain == other.Chain || math.Abs(top(ledge)-top(other)) < tuning.AABBMargin) {
				return true
			}
		}
	}
	return false
}

// stopsSweep reports whether a one-way shape stops another that has reached a pose
// in its frame.
func (s *Sim) stopsSweep(oneWay, shape int32, at collide.Transform, rotation geom.Rot) bool {
	for c := range s.contactsOf.Between(oneWay, shape) {
		if s.contacts.passing.Has(c) {
			return false
		}
	}
	if s.passesLevel(oneWay, shape) {
		return false
	}
	return rotation.Apply(s.hulls[oneWay].ClosestTo(&s.hulls[shape], at).Normal).Dot(s.World.Row.Up()) >= fromAbove
}
