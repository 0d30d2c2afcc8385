package sim

import (
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

const collideGrain = 16 // batches

// collide brings the manifolds of the watched contacts up to date, in parallel,
// and then acts on the begins and ends in slot order.
func (s *Sim) collide() {
	if s.contacts.rewatched {
		s.fillProbes()
	}
	s.workers.Run(len(s.env.ManifoldBatches), collideGrain, s.tasks.collide)
	for p := range s.env.ManifoldBatches {
		probe := &s.env.ManifoldBatches[p]
		for mask := probe.Changed; mask != 0; mask &= mask - 1 {
			s.noteChange(probe.Contact[bits.TrailingZeros8(mask)&7])
		}
	}
}

func (s *Sim) fillProbes() {
	watched := &s.contacts.watched
	probes, n := s.env.ManifoldBatches[:(watched.Len()+lanes.Width-1)/lanes.Width], uint(0)
	for contact := range watched.All() {
		probes[n/lanes.Width].Contact[n%lanes.Width] = contact
		n++
	}
	if used := int(n % lanes.Width); used != 0 {
		probes[len(probes)-1].Contact.Pad(used)
	}
	s.env.ManifoldBatches, s.contacts.rewatched = probes, false
}

func (s *Sim) collideBatches(lo, hi int) {
	// A few batches at a time, so that what the kernel read is still in the cache.
	const run = 16
	for ; lo < hi; lo += run {
		kernel.Fastest().FindStaleManifolds(&s.env, lo, min(lo+run, hi))
		for p := lo; p < min(lo+run, hi); p++ {
			probe := &s.env.ManifoldBatches[p]
			probe.Changed = 0
			for mask := probe.Stale; mask != 0; mask &= mask - 1 {
				lane := bits.TrailingZeros8(mask) & 7
				if contact := probe.Contact[lane]; contact >= 0 && s.remake(contact) {
					probe.Changed |= 1 << lane
				}
			}
		}
	}
}

func (s *Sim) noteChange(i int32) {
	switch touching, was := s.Contacts[i].Count > 0, s.contacts.touching.Has(i); {
	case touching && !was:
		s.beginTouch(i)
	case was && !touching:
		s.endTouch(i, &s.Events)
	}
	if s.contacts.choosy.Has(i) {
		s.contacts.passing.Put(i, s.Contacts[i].Color == state.Passing)
	}
	if s.parted(&s.Contacts[i]) {
		s.removeContact(i)
	}
}

// parted reports whether a contact is no longer worth keeping.
func (s *Sim) parted(c *state.Contact) bool {
	return c.Count == 0 && !s.Shapes[c.ShapeA].FatAABB.Overlaps(s.Shapes[c.ShapeB].FatAABB)
}

// relative returns the pose of body b in the frame of body a.
func (s *Sim) relative(a, b int32) collide.Transform {
	from, to := &s.env.SolverBodies[a], &s.env.SolverBodies[b]
	return collide.Transform{Position: from.Rotation.Undo(to.Center.Sub(from.Center)), Rotation: to.Rotation.Sub(from.Rotation)}
}

// inCollidingOrder returns two shapes in the order that [collide.Manifold.Collide] takes them.
func (s *Sim) inCollidingOrder(a, b int32) (first, second int32) {
	if s.hulls[b].Precedes(&s.hulls[a]) || b < a && !s.hulls[a].Precedes(&s.hulls[b]) {
		return b, a
	}
	return a, b
}

// remake makes a contact's manifold afresh, and reports whether the contact has
// begun or ceased to touch or to pass, or has parted. It writes only to that contact.
func (s *Sim) remake(i int32) (changed bool) {
	c, link := &s.Contacts[i], &s.env.ContactInfos[i]
	a, b := s.inCollidingOrder(c.ShapeA, c.ShapeB)
	bodyA, bodyB := link.BodyA, link.BodyB
	if a != c.ShapeA {
		bodyA, bodyB = bodyB, bodyA
	}
	var m collide.Manifold
	pose := s.relative(bodyA, bodyB)
	m.Collide(&s.hulls[a], &s.hulls[b], pose)
	if s.contacts.choosy.Has(i) {
		s.filterByDirection(c, &m, a, b)
		changed = (c.Color == state.Passing) != s.contacts.passing.Has(i)
	}
	switch {
	case s.contacts.sensing.Has(i):
		m = sensed(&m)
	case m.Count > 0 && c.Count == 0 && s.skims(&m, bodyA, bodyB):
		m = collide.Manifold{}
	case m.Count == 0:
		m = collide.Manifold{Slack: m.Slack}
	case m.Flipped:
		a, b, bodyA, bodyB, pose = b, a, bodyB, bodyA, pose.Inverse()
	}

	var impulses [2]state.PointImpulse
	for k := range m.Count {
		for old := range c.Count {
			if c.Features[old&1] == m.Features[k&1] {
				impulses[k&1] = c.Impulses[old&1]
			}
		}
	}
	changed = changed || (m.Count > 0) != (c.Count > 0)
	c.ShapeA, c.ShapeB, c.Count, c.Features, c.Slack = a, b, uint8(m.Count), m.Features, m.Slack
	c.RelativePosition, c.RelativeRotation = pose.Position, geom.Rot{Cos: geom.Clamp(pose.Rotation.Cos, -1, 1), Sin: geom.Clamp(pose.Rotation.Sin, -1, 1)}
	c.Normal, c.Plane, c.Points, c.Impulses = m.Normal, m.Plane, m.Points, impulses
	if m.Count == 0 {
		c.Rolling = 0
	}
	if bodyA != link.BodyA {
		link.InvMassScaleA, link.InvMassScaleB, c.Rolling = link.InvMassScaleB, link.InvMassScaleA, -c.Rolling
	}
	link.BodyA, link.BodyB = bodyA, bodyB
	s.linkManifold(link, c)
	return changed || s.parted(c)
}

// skims reports whether something round is about to pass over a sharp corner, along one
// of its sides. A contact there would be a bump at each seam of a tiled floor.
func (s *Sim) skims(m *collide.Manifold, a, b int32) bool {
	if m.GrazeNormal == (geom.Vec{}) {
		return false
	}
	if m.Flipped {
		a, b = b, a
	}
	closing := s.Bodies[a].Velocity.Sub(s.Bodies[b].Velocity).Dot(s.env.SolverBodies[a].Rotation.Apply(m.GrazeNormal))
	return closing*s.dt < collide.GrazeDepth
}

// sensed keeps of a manifold only whether its shapes overlap, and for how much
// drift that will stay so.
func sensed(m *collide.Manifold) collide.Manifold {
	switch {
	case m.Count == 0:
		return collide.Manifold{Slack: m.Slack}
	case m.Separation < 0:
		return collide.Manifold{Count: 1, Slack: min(-m.Separation, 1)}
	}
	return collide.Manifold{Slack: m.Separation}
}
