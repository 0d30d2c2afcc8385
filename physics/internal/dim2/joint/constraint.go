package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// constraint is a joint and its two bodies during one pass.
type constraint struct {
	env   *lanes.Env
	joint *state.Joint
	pass  Pass
	a, b  body

	// These sum what the pass has applied to body B: at its anchor, and as a pure torque.
	linearReaction  geom.Vec
	angularReaction float32
}

// body is one of a joint's bodies, with a working copy of its velocity.
type body struct {
	index int32
	*lanes.SolverBody
	lanes.Velocity
}

// load begins a pass over a joint. It fills c in place, which is faster than returning a value.
func (c *constraint) load(e *lanes.Env, j *state.Joint, pass Pass) {
	c.env = e
	c.joint = j
	c.pass = pass
	c.a.load(e, j.BodyA)
	c.b.load(e, j.BodyB)
}

func (b *body) load(e *lanes.Env, index int32) {
	b.index = index
	b.SolverBody = &e.SolverBodies[index]
	b.Velocity = e.Velocities[index]
}

// store ends a pass, and writes its result back.
func (c *constraint) store() {
	if c.pass == measureReaction {
		c.joint.Reaction.X = clampImpulse(float64(c.linearReaction.X))
		c.joint.Reaction.Y = clampImpulse(float64(c.linearReaction.Y))
		c.joint.AngularReaction = clampImpulse(float64(c.angularReaction))
		return
	}
	c.a.store(c.env)
	c.b.store(c.env)
}

// store writes the velocity of a dynamic body back. Other workers may be reading any other body.
func (b *body) store(e *lanes.Env) {
	if b.InvMass > 0 {
		e.Velocities[b.index] = b.Velocity
	}
}

// isWarmStart reports whether the pass only applies the accumulated impulses.
func (c *constraint) isWarmStart() bool { return c.pass == WarmStart || c.pass == measureReaction }

// toWorld rotates a vector from the body's frame into the world, as the body stands in this substep.
func (b *body) toWorld(e *lanes.Env, v geom.Vec) geom.Vec {
	return e.DeltaRotations[b.index].Rotation.Apply(b.Rotation.Apply(v))
}

// arm returns the vector from the center of mass to an anchor.
func (b *body) arm(e *lanes.Env, anchor geom.Vec) geom.Vec {
	return b.toWorld(e, anchor.Sub(e.Bodies[b.index].Center))
}

// offsetFrom returns the vector from a place in the world to the end of an arm.
func (b *body) offsetFrom(e *lanes.Env, place geom.Pos, arm geom.Vec) geom.Vec {
	return b.Center.Sub(place).Add(e.DeltaPositions[b.index].Linear).Add(arm)
}

// applyImpulse applies a linear impulse at the center of mass, and an angular one. The velocities
// saturate at [limit.Speed].
func (b *body) applyImpulse(linear geom.Vec, angular float32) {
	v := b.Linear.AddScaled(linear, b.InvMass)
	b.Linear = geom.Vec{X: geom.Clamp(v.X, -limit.Speed, limit.Speed), Y: geom.Clamp(v.Y, -limit.Speed, limit.Speed)}
	b.Angular = geom.Clamp(b.Angular+float32(b.InvInertia*angular), -limit.Speed, limit.Speed)
}

// anchors returns the two arms, and the vector from anchor A to anchor B.
func (c *constraint) anchors() (armA, armB, separation geom.Vec) {
	armA = c.a.arm(c.env, c.joint.AnchorA)
	armB = c.b.arm(c.env, c.joint.AnchorB)
	fromStartOfA := c.b.offsetFrom(c.env, c.a.Center, armB)
	return armA, armB, fromStartOfA.Sub(c.env.DeltaPositions[c.a.index].Linear).Sub(armA)
}

// rigidSoftness returns the softness of a row that should not give way. Only the Solve pass
// removes its position error, as a stiff spring would.
func (c *constraint) rigidSoftness() lanes.Softness {
	if c.pass == Solve {
		return c.env.JointSoftness
	}
	return lanes.Softness{MassScale: 1}
}

// springSoftness returns the softness of a spring, or that of a rigid row if there is no spring.
func (c *constraint) springSoftness(spring state.Spring) lanes.Softness {
	if spring.Hertz == 0 {
		return c.rigidSoftness()
	}
	return lanes.SpringSoftness(spring.Hertz, spring.DampingRatio, c.env.H)
}

// maxImpulse returns the impulse that a force or torque gives in a substep.
func (c *constraint) maxImpulse(force float32) float32 {
	return min(float32(force*c.env.H), limit.Impulse)
}

// clamp holds x to ±bound.
func clamp(x, bound float64) float64 { return max(-bound, min(x, bound)) }

// clampImpulse holds an impulse to the range that may be stored.
func clampImpulse(impulse float64) float32 { return float32(clamp(impulse, limit.Impulse)) }
