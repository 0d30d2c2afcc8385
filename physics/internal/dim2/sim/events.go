package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// forgetEvents starts a step's events with the ends that calls have queued.
func (s *Sim) forgetEvents() {
	s.Events = append(s.Events[:0], s.Queued...)
	s.Queued, s.Hits, s.Breaks = s.Queued[:0], s.Hits[:0], s.Breaks[:0]
	for body := range s.stopped.All() {
		if int(body) < len(s.Bodies) {
			s.Bodies[body].Moved = false
		}
	}
	s.stopped.Clear()
}

// pairOf describes a contact's shapes, unless one has its events off. A sensor is
// named first, and otherwise the lower shape.
func (s *Sim) pairOf(c *state.Contact) (state.Pair, bool) {
	a, b := min(c.ShapeA, c.ShapeB), max(c.ShapeA, c.ShapeB)
	if s.Shapes[b].Sensor {
		a, b = b, a
	}
	p, q := &s.Shapes[a], &s.Shapes[b]
	return state.Pair{
		ShapeA: pool.IDAt(s.Shapes, a), BodyA: pool.IDAt(s.Bodies, p.Body), UserDataA: p.UserData, BodyDataA: s.Bodies[p.Body].UserData,
		ShapeB: pool.IDAt(s.Shapes, b), BodyB: pool.IDAt(s.Bodies, q.Body), UserDataB: q.UserData, BodyDataB: s.Bodies[q.Body].UserData,
	}, !p.NoEvents && !q.NoEvents
}

// report adds a begin or an end.
func (s *Sim) report(events *schema.Table[state.Event], contact int32, kind state.EventKind) {
	if s.contacts.sensing.Has(contact) {
		kind += state.SensorBegin
	}
	if pair, wanted := s.pairOf(&s.Contacts[contact]); wanted {
		events.Add(state.Event{Pair: pair, Kind: kind})
	}
}

// reportHits runs before the bodies move, while the manifolds are those that were solved.
func (s *Sim) reportHits() {
	for _, impact := range s.solver.Impacts() {
		c := &s.Contacts[impact.Contact]
		if pair, wanted := s.pairOf(c); wanted {
			point, normal, _ := s.ContactPoint(c, int(impact.Point))
			if c.ShapeA != pair.ShapeA.Index {
				normal = normal.Neg()
			}
			s.Hits.Add(state.Hit{Pair: pair, Point: point, Normal: saturate(normal, 1), Speed: min(impact.Speed, limit.Speed)})
		}
	}
}

// ContactPoint returns the middle of the gap at a point of a contact, the normal from
// shape A to shape B, and the gap.
func (s *Sim) ContactPoint(c *state.Contact, i int) (at geom.Pos, normal geom.Vec, gap float32) {
	shapeB := &s.Shapes[c.ShapeB]
	a, b := &s.env.SolverBodies[s.Shapes[c.ShapeA].Body], &s.env.SolverBodies[shapeB.Body]
	normal = a.Rotation.Apply(c.Normal)
	surface := b.Center.Add(b.Rotation.Apply(c.Points[i]).AddScaled(normal, -shapeB.Radius))
	gap = surface.Sub(a.Center).Dot(normal) - c.Plane
	return surface.Add(normal.Scale(-0.5 * gap)), normal, gap
}

// breakJoints removes the joints that the step has overloaded.
func (s *Sim) breakJoints() {
	for i := range s.brittle.All() {
		j := &s.Joints[i]
		if force, torque := joint.Reaction(j, s.World.Row.Substep); s.awakeJoints.Has(i) && joint.ShouldBreak(j, force, torque) {
			s.Breaks.Add(state.Break{
				Joint: pool.IDAt(s.Joints, i), BodyA: pool.IDAt(s.Bodies, j.BodyA), BodyB: pool.IDAt(s.Bodies, j.BodyB),
				UserData: j.UserData, Force: force, Torque: torque,
			})
			s.removeJoint(i)
		}
	}
}
