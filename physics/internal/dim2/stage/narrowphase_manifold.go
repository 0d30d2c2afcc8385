package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The methods here write only to one contact, so many may run at once.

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
