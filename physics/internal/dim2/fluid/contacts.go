package fluid

import (
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file collides particles with shapes. A particle meets a shape as a disc that does not bounce. The
// contacts are speculative: in each substep a particle may close on a shape by no more than the gap between
// them. An overlap is pushed out gently.

const (
	// pushOutShare is the share of an overlap that one substep takes away.
	pushOutShare = 0.1
	// waterFriction is the share of its sliding that water loses in a substep of touching.
	waterFriction = 0.004
)

// contact is a particle and a shape that it is near, for one interval.
type contact struct {
	place, shape, body int32

	// These are set in each substep.
	normal   geom.Vec // out of the shape
	arm      geom.Vec // from the body's center of mass to the nearest point of the shape
	distance float32  // from that point to the particle's center
	minSpeed float32  // the speed at which the two must part; below 0, they may close
	// massShare is the share of the particle's mass that this contact answers for, or 0 if it is disabled.
	massShare float32
	friction  float32 // the share of the sliding that it stops
	pushing   bool

	touched bool // in any substep of the interval
}

// contactKey is a body in the high half, and the index of a contact with it in the low half.
type contactKey uint64

func (k contactKey) body() int32   { return int32(k >> 32) }
func (k contactKey) index() uint32 { return uint32(k) }

// listContacts makes a contact of each shape that the search has found near a particle.
func (f *Solver) listContacts() {
	f.contacts = f.contacts[:0]
	for place, count := range f.contactCounts[:len(f.slots)] {
		for _, near := range f.nearShapes[place][:count] {
			body := f.state.Shapes.At(near.shape).Body
			f.contacts = append(f.contacts, contact{place: int32(place), shape: near.shape, body: body})
		}
	}
}

// forContactsOfEachParticle calls visit once for each particle that has contacts, with all of them.
func (f *Solver) forContactsOfEachParticle(visit func([]contact)) {
	for rest := f.contacts; len(rest) > 0; {
		count := f.contactCounts[rest[0].place]
		visit(rest[:count])
		rest = rest[count:]
	}
}

// wakeBodiesAhead wakes the dynamic bodies that particles are about to touch.
func (f *Solver) wakeBodiesAhead(wake func(body int32)) {
	for i := range f.contacts {
		c := &f.contacts[i]
		body := f.state.Bodies.At(c.body)
		if body.Asleep && body.Type == state.Dynamic && f.willTouch(c) {
			wake(c.body)
		}
	}
}

func (f *Solver) willTouch(c *contact) bool {
	pose := f.pose(c.body)
	distance, normal := f.Convexes[c.shape].SignedDistance(pose.ToLocal(f.positions[c.place]))
	normal = pose.Rotation.Apply(normal)
	approach := -float32(normal.Dot(f.velocity(int(c.place))) * f.lookAhead)
	return !f.passesOneWay(f.state.Shapes.At(c.shape), distance, normal) && distance-f.coefficients.radius < approach
}

// passesOneWay reports whether a shape is one-way, and lets a particle through at a distance and a normal.
// It holds only those that are outside it, where it faces within 60° of up.
func (f *Solver) passesOneWay(shape *state.Shape, distance float32, normal geom.Vec) bool {
	return shape.OneWay && (distance < 0 || normal.Dot(f.state.World.Row.Up()) < 0.5)
}

// prepareBodies notes where the awake bodies begin the interval, and groups the contacts of the movable ones.
func (f *Solver) prepareBodies() {
	for body := range f.Awake.All() {
		f.startPoses[body] = f.pose(body)
	}
	f.dynamicContacts = f.dynamicContacts[:0]
	for i := range f.contacts {
		if body := f.contacts[i].body; f.isMovable(body) {
			f.dynamicContacts = append(f.dynamicContacts, contactKey(body)<<32|contactKey(i))
		}
	}
	slices.Sort(f.dynamicContacts)
}

// updateContacts works out the geometry of one particle's contacts for the running substep.
func (f *Solver) updateContacts(contacts []contact) {
	position := f.positions[contacts[0].place]
	for i := range contacts {
		c := &contacts[i]
		convex := &f.Convexes[c.shape]
		pose := f.pose(c.body)
		fromCenter := position.Sub(pose.Position)
		local := pose.Rotation.Undo(fromCenter)
		distance, localNormal := convex.SignedDistance(local)

		c.distance = distance
		c.normal = pose.Rotation.Apply(localNormal)
		c.arm = fromCenter.AddScaled(c.normal, -distance)
		c.minSpeed = (f.coefficients.radius - distance) / f.h
		if overlapping := c.minSpeed > 0; overlapping {
			c.minSpeed = min(float32(c.minSpeed*pushOutShare*f.coefficients.timeScale), tuning.MaxPushSpeed)
		}
		c.massShare = 1
		if !convex.FrontFaces(local) || f.passesOneWay(f.state.Shapes.At(c.shape), distance, c.normal) {
			c.massShare = 0
		}
	}
	if len(contacts) > 1 {
		f.disableHidden(contacts)
	}
}

// disableHidden disables each contact whose point lies on or behind the plane of a nearer one, if their
// shapes move as one. The corner of the next tile of a floor is such a point, and must not be a bump.
func (f *Solver) disableHidden(contacts []contact) {
	tolerance := float32(0.02 * f.coefficients.radius)
	for i := range contacts {
		c := &contacts[i]
		for j := range contacts {
			front := &contacts[j]
			if j == i || front.massShare == 0 {
				continue
			}
			moveAsOne := front.body == c.body || !f.Awake.Has(front.body) && !f.Awake.Has(c.body)
			nearer := front.distance > 0 && front.distance <= c.distance
			if moveAsOne && nearer && float32(c.distance*c.normal.Dot(front.normal)) >= front.distance-tolerance {
				c.massShare = 0
			}
		}
	}
}

// solveContacts changes the particles' next velocities, and those of the bodies, so that none closes too
// fast. Movable bodies go first, so that the rest have the last word.
func (f *Solver) solveContacts() {
	f.forContactsOfEachParticle(f.splitMass)
	for rest := f.dynamicContacts; len(rest) > 0; {
		body := rest[0].body()
		count := 1
		for count < len(rest) && rest[count].body() == body {
			count++
		}
		f.solveBody(body, rest[:count])
		rest = rest[count:]
	}
	f.forContactsOfEachParticle(f.solveImmovable)
}

// splitMass caps a particle's speed, and splits its mass among its contacts with one movable body that push
// along the same line. Those are solved together, and would otherwise each stop all of it.
func (f *Solver) splitMass(contacts []contact) {
	place := contacts[0].place
	f.nextVelocities[place] = clampSpeed(f.nextVelocities[place])
	if len(contacts) == 1 {
		return
	}
	for i := range contacts {
		c := &contacts[i]
		if c.massShare == 0 || !f.isMovable(c.body) {
			continue
		}
		sharers := float32(1)
		for j := range contacts {
			other := &contacts[j]
			if j == i || other.massShare == 0 || other.body != c.body {
				continue
			}
			if pushes := f.relativeVelocity(other).Dot(other.normal) < other.minSpeed; pushes {
				sharers += geom.Abs(c.normal.Dot(other.normal))
			}
		}
		c.massShare = 1 / sharers
	}
}

// relativeVelocity returns a particle's next velocity, as the surface of a contact's shape sees it.
func (f *Solver) relativeVelocity(c *contact) geom.Vec {
	conveyorSpeed := float32(f.state.Shapes.At(c.shape).ConveyorSpeed * f.Env.UpY)
	v := f.nextVelocities[c.place].AddScaled(c.normal.Left(), conveyorSpeed)
	if f.Awake.Has(c.body) {
		body := &f.Env.Velocities[c.body]
		return v.Sub(body.Linear.AddScaled(c.arm.Left(), body.Angular))
	}
	return v
}

// frictionShare returns the share of a particle's sliding speed that a contact stops, as it adds a speed
// along its normal. What is viscous clings, and grains and soft bodies have the shape's Coulomb friction.
func (f *Solver) frictionShare(c *contact, push, slide float32) float32 {
	kind := f.kinds[c.place]
	stopped := float32(waterFriction * f.coefficients.timeScale)
	if kind&state.Viscous != 0 {
		stopped = max(stopped, min(float32(8*f.coefficients.viscosity), 1))
	}
	if kind&(state.Powder|state.SoftBody) != 0 {
		maxStopped := float32(f.state.Shapes.At(c.shape).Friction * push)
		if geom.Abs(slide) <= maxStopped {
			return 1
		}
		stopped = max(stopped, maxStopped/geom.Abs(slide))
	}
	return stopped
}

// solveImmovable stops a particle at the shapes that it cannot push. In a corner, it goes over them twice.
func (f *Solver) solveImmovable(contacts []contact) {
	for range min(len(contacts), 2) {
		for i := range contacts {
			c := &contacts[i]
			if c.massShare == 0 || f.isMovable(c.body) {
				continue
			}
			relative := f.relativeVelocity(c)
			if push := c.minSpeed - relative.Dot(c.normal); push > 0 {
				slide := c.normal.Cross(relative)
				braking := float32(slide * f.frictionShare(c, push, slide))
				v := f.nextVelocities[c.place].AddScaled(c.normal, push).AddScaled(c.normal.Left(), -braking)
				f.nextVelocities[c.place] = clampSpeed(v)
				c.touched = true
			}
		}
	}
}
