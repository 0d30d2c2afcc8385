package fluid

import "github.com/retrace/retrace/physics/geom"

// This file couples particles and dynamic bodies both ways.
//
// A body meets all its particles at once, as one collision without bounce. With M the body's mass matrix,
// J the Jacobian that takes its velocity to the speed of a contact, m the particle's mass, and deficit the
// speed that the particle is short of:
//
//	(M + Σ m·JᵀJ) · Δbody = −Σ m·Jᵀ·deficit
//	Δparticle             = deficit + J·Δbody
//
// So momentum is kept, and the lightest body cannot be thrown faster than the water.
//
// A contact can only push, and which ones do depends on the answer. So this is an active set method: it
// solves with those that push at the last answer, until that set stays the same.

// maxActiveSetRounds bounds how often the set of contacts that push is chosen.
const maxActiveSetRounds = 3

// solveBody solves a movable body against all its contacts.
func (f *Solver) solveBody(body int32, keys []contactKey) {
	linear, angular := f.findVelocityChange(body, keys)
	addVelocity(&f.Env.Velocities[body], linear, angular)

	// A particle's contacts are next to each other, and must all see its velocity from before.
	var change geom.Vec
	for i, key := range keys {
		c := &f.contacts[key.index()]
		if c.pushing {
			relative := f.relativeVelocity(c)
			push := c.minSpeed - relative.Dot(c.normal)
			braking := float32(c.friction * c.normal.Cross(relative))
			change = change.AddScaled(c.normal.Scale(push).AddScaled(c.normal.Left(), -braking), c.massShare)
			c.touched = true
		}
		if lastOfParticle := i+1 == len(keys) || f.contacts[keys[i+1].index()].place != c.place; lastOfParticle {
			f.nextVelocities[c.place] = clampSpeed(f.nextVelocities[c.place].Add(change))
			change = geom.Vec{}
		}
	}
}

// findVelocityChange returns Δbody, and marks the contacts that push.
func (f *Solver) findVelocityChange(body int32, keys []contactKey) (linear geom.Vec, angular float32) {
	unloaded := newBodySystem(&f.Env.SolverBodies[body], f.state.Bodies.At(body))
	for round := range maxActiveSetRounds {
		system := unloaded
		setChanged := round == 0
		for _, key := range keys {
			c := &f.contacts[key.index()]
			before := f.relativeVelocity(c)
			after := before.Sub(linear.AddScaled(c.arm.Left(), angular))
			push := c.minSpeed - after.Dot(c.normal)

			wasPushing := round > 0 && c.pushing
			c.pushing = c.massShare > 0 && push > 0
			setChanged = setChanged || c.pushing != wasPushing
			if !c.pushing {
				continue
			}
			if !wasPushing {
				c.friction = f.frictionShare(c, push, c.normal.Cross(after))
			}
			// Friction is a second row, in which only the stopped share of the particle's mass takes part.
			mass := float32(c.massShare * f.coefficients.mass)
			system.addRow(c.normal, c.arm, mass, c.minSpeed-before.Dot(c.normal))
			system.addRow(c.normal.Left(), c.arm, float32(mass*c.friction), -c.normal.Cross(before))
		}
		if !setChanged {
			break
		}
		linear, angular = system.solve()
	}
	return linear, angular
}
