package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// collideGrain is the fewest batches of contacts that are worth handing to a worker.
const collideGrain = 16

// NarrowPhase keeps the manifolds of the awake contacts up to date.
type NarrowPhase struct {
	state    *state.State
	env      *lanes.Env // this stage keeps its ManifoldBatches
	workers  *workers.Pool
	shapes   *ShapeCache
	bodies   *BodyCache
	contacts *ContactSet
	touches  *Touches
	oneWay   *OneWay

	dt    float32 // of the running step
	tasks struct{ collideBatches workers.Task }
}

// NewNarrowPhase returns the narrow phase of a world.
func NewNarrowPhase(st *state.State, env *lanes.Env, team *workers.Pool, shapes *ShapeCache, bodies *BodyCache, contacts *ContactSet, touches *Touches, oneWay *OneWay) *NarrowPhase {
	np := &NarrowPhase{state: st, env: env, workers: team, shapes: shapes, bodies: bodies, contacts: contacts, touches: touches, oneWay: oneWay}
	np.tasks.collideBatches = np.collideBatches
	return np
}

// Collide updates the stale manifolds in parallel, and then acts on what has changed in slot order.
func (np *NarrowPhase) Collide(dt float32) {
	np.dt = dt
	if np.contacts.narrowPhaseStale {
		np.fillBatches()
		np.contacts.narrowPhaseStale = false
	}
	np.workers.Run(len(np.env.ManifoldBatches), collideGrain, np.tasks.collideBatches)
	for i := range np.env.ManifoldBatches {
		batch := &np.env.ManifoldBatches[i]
		for mask := batch.Changed; mask != 0; mask &= mask - 1 {
			np.applyChange(batch.Contact[simd.LowestLane(mask)])
		}
	}
}

// fillBatches lists the awake contacts in slot order.
func (np *NarrowPhase) fillBatches() {
	awake := &np.contacts.awake
	batches := np.env.ManifoldBatches[:(awake.Len()+lanes.Width-1)/lanes.Width]
	count := uint(0)
	for contact := range awake.All() {
		batches[count/lanes.Width].Contact[count%lanes.Width] = contact
		count++
	}
	if used := int(count % lanes.Width); used != 0 {
		batches[len(batches)-1].Contact.Pad(used)
	}
	np.env.ManifoldBatches = batches
}

func (np *NarrowPhase) collideBatches(lo, hi int) {
	// The batches go a few at a time, so that what the kernel has read is still in the cache.
	const atATime = 16
	for start := lo; start < hi; start += atATime {
		end := min(start+atATime, hi)
		kernel.Fastest().FindStaleManifolds(np.env, start, end)
		for i := start; i < end; i++ {
			batch := &np.env.ManifoldBatches[i]
			batch.Changed = 0
			for mask := batch.Stale; mask != 0; mask &= mask - 1 {
				lane := simd.LowestLane(mask)
				contact := batch.Contact[lane]
				if contact < 0 {
					continue
				}
				changed := np.updateManifold(contact)
				if changed {
					batch.Changed |= 1 << lane
				}
			}
		}
	}
}

// applyChange does for a changed contact what could not be done in parallel.
func (np *NarrowPhase) applyChange(contact int32) {
	c := np.state.Contacts.At(contact)
	hasPoints := c.Count > 0
	begun := np.contacts.begun.Has(contact)
	switch {
	case hasPoints && !begun:
		np.touches.begin(contact)
	case begun && !hasPoints:
		np.touches.endInStep(contact)
	}
	if np.contacts.oneWay.Has(contact) {
		np.contacts.updatePassing(contact)
	}
	if np.hasParted(c) {
		np.contacts.remove(contact)
	}
}

// hasParted reports whether a contact is no longer worth keeping.
func (np *NarrowPhase) hasParted(c *state.Contact) bool {
	return c.Count == 0 && !np.state.Shapes.At(c.ShapeA).FatAABB.Overlaps(np.state.Shapes.At(c.ShapeB).FatAABB)
}

// updateManifold makes a contact's manifold afresh, and reports whether the contact has
// begun or ceased to touch or to pass, or has parted. It writes only to that contact.
func (np *NarrowPhase) updateManifold(contact int32) (changed bool) {
	c := np.state.Contacts.Edit(contact)
	info := &np.env.ContactInfos[contact]
	a, b := np.shapes.inCollidingOrder(c.ShapeA, c.ShapeB)
	bodyA, bodyB := info.BodyA, info.BodyB
	if a != c.ShapeA {
		bodyA, bodyB = bodyB, bodyA
	}

	var m collide.Manifold
	pose := np.bodies.relativePose(bodyA, bodyB)
	m.Collide(np.shapes.Convex(a), np.shapes.Convex(b), pose)
	if m.Count > 0 && !np.contacts.sensor.Has(contact) {
		np.mendSeam(&m, a, b, pose)
	}
	if np.contacts.oneWay.Has(contact) {
		np.oneWay.filter(c, &m, a, b)
		changed = (c.Color == state.Passing) != np.contacts.passing.Has(contact)
	}
	switch {
	case np.contacts.sensor.Has(contact):
		m = sensorManifold(&m)
	case m.Count > 0 && c.Count == 0 && np.grazes(&m, bodyA, bodyB):
		m = collide.Manifold{}
	case m.Count == 0:
		m = collide.Manifold{Slack: m.Slack}
	case m.Flipped:
		// A contact's shape A is the one that has the plane.
		a, b = b, a
		bodyA, bodyB = bodyB, bodyA
		pose = pose.Inverse()
	}
	changed = changed || (m.Count > 0) != (c.Count > 0)

	c.Impulses = matchImpulses(c, &m)
	c.ShapeA, c.ShapeB = a, b
	c.Count = uint8(m.Count)
	c.Features = m.Features
	c.Slack = m.Slack
	c.RelativePosition = pose.Position
	c.RelativeRotation = geom.Rot{Cos: geom.Clamp(pose.Rotation.Cos, -1, 1), Sin: geom.Clamp(pose.Rotation.Sin, -1, 1)}
	c.Normal = m.Normal
	c.Plane = m.Plane
	c.Points = m.Points
	if m.Count == 0 {
		c.Rolling = 0
	}
	if bodyA != info.BodyA { // the shapes have changed places
		info.BodyA, info.BodyB = bodyA, bodyB
		info.InvMassScaleA, info.InvMassScaleB = info.InvMassScaleB, info.InvMassScaleA
		c.Rolling = -c.Rolling
	}
	copyManifoldInfo(info, c, np.shapes.Convex(b))
	return changed || np.hasParted(c)
}

// matchImpulses returns the warm start for a contact's new manifold: each point takes the impulses
// of the old point that had the same features. An index is masked to spare its bounds check.
func matchImpulses(c *state.Contact, m *collide.Manifold) (impulses [2]state.PointImpulse) {
	for point := range m.Count {
		for old := range c.Count {
			if c.Features[old&1] == m.Features[point&1] {
				impulses[point&1] = c.Impulses[old&1]
			}
		}
	}
	return impulses
}

// grazes reports whether something round is about to pass over a sharp corner, along one
// of its sides. A contact there would be a bump at each seam of a tiled floor.
func (np *NarrowPhase) grazes(m *collide.Manifold, bodyA, bodyB int32) bool {
	if m.GrazeNormal == (geom.Vec{}) {
		return false
	}
	if m.Flipped {
		bodyA, bodyB = bodyB, bodyA
	}
	normal := np.env.SolverBodies[bodyA].Rotation.Apply(m.GrazeNormal)
	closingSpeed := np.state.Bodies.At(bodyA).Velocity.Sub(np.state.Bodies.At(bodyB).Velocity).Dot(normal)
	return closingSpeed*np.dt < collide.GrazeDepth
}

// sensorManifold keeps of a manifold only whether its shapes overlap, and for how much
// drift that will stay so.
func sensorManifold(m *collide.Manifold) collide.Manifold {
	switch {
	case m.Count == 0:
		return collide.Manifold{Slack: m.Slack}
	case m.Separation < 0:
		return collide.Manifold{Count: 1, Slack: min(-m.Separation, 1)}
	}
	return collide.Manifold{Slack: m.Separation}
}
