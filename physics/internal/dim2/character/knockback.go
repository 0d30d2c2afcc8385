package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file runs before the solver, to which a character is a kinematic body that nothing can move.
//
// A pushable character takes its share of a collision here, and its body is given the velocity that results.
// The solver then slows the other body to that velocity, which is the other share.

// overpoweringRatio is how many times a pushable character's mass a body has that it cannot walk against.
const overpoweringRatio = 3

func (m move) isOverpoweredBy(body *state.Body) bool {
	return m.Pushable && body.Mass > overpoweringRatio*m.Mass
}

// PrepareBodies knocks back the characters that dynamic bodies have struck, and tells the solver how the
// characters will move. It runs once the contacts are up to date.
func (mv *Mover) PrepareBodies() {
	for slot := range int32(mv.state.Characters.Len()) {
		c := mv.state.Characters.At(slot)
		if !mv.isEnabled(c) {
			continue
		}
		if holds := mv.isJoined(c.Body); holds || c.Pushable || c.Knockback != 0 {
			mv.prepareBody(slot, holds)
		}
	}
}

// prepareBody gives a character's body the velocity of its knockback. If it holds something by a joint, it
// also gets the character's own, so that what it holds keeps up.
func (mv *Mover) prepareBody(slot int32, holds bool) {
	c := mv.state.Characters.Edit(slot)
	open := mv.openingsOf(slot)
	var blow geom.Vec
	if c.Pushable {
		blow = open.allow(mv.blowOn(c))
		c.Knock(blow)
	}
	own := geom.Vec{X: netKnockback(c), Y: blow.Y}
	if holds {
		own = geom.Vec{X: c.Knockback}.Add(c.Velocity)
	}
	mv.forces.SetVelocity(c.Body, heldToSpeed(c.GroundVelocity.Add(open.allow(own))))
}

// netKnockback returns what is left of a character's knockback, if it walks against that.
func netKnockback(c *state.Character) float32 {
	return geom.Clamp(c.Knockback+c.Velocity.X, min(c.Knockback, 0), max(c.Knockback, 0))
}

// blowOn returns the change of velocity that a character gets from the bodies that are closing on it. Only the
// strongest in each direction counts, so that their order does not matter.
func (mv *Mover) blowOn(c *state.Character) geom.Vec {
	var least, most geom.Vec
	carried := c.GroundVelocity.Add(geom.Vec{X: netKnockback(c)})
	mv.eachContact(c.Body, func(other int32, point geom.Pos, normal geom.Vec) {
		// Running away softens a blow. Running into a body is a push, and no blow.
		closingSpeed := mv.velocityAt(other, point).Sub(carried).Dot(normal) - max(c.Velocity.Dot(normal), 0)
		if closingSpeed < minKnockback {
			return
		}
		mass := mv.state.Bodies.At(other).Mass
		change := normal.Scale(float32(closingSpeed*mass) / (mass + c.Mass))
		least = geom.Vec{X: min(least.X, change.X), Y: min(least.Y, change.Y)}
		most = geom.Vec{X: max(most.X, change.X), Y: max(most.Y, change.Y)}
	})
	blow := least.Add(most)
	if c.Grounded() {
		blow.Y = 0
	}
	return blow
}

// openings is the range of velocities that what is around a character leaves it, on each axis.
type openings struct{ least, most geom.Vec }

func (o *openings) allow(v geom.Vec) geom.Vec {
	return geom.Vec{X: geom.Clamp(v.X, o.least.X, o.most.X), Y: geom.Clamp(v.Y, o.least.Y, o.most.Y)}
}

// close shuts the way into a surface, on the axis that it faces most.
func (o *openings) close(normal geom.Vec) {
	switch level := geom.Abs(normal.X) > geom.Abs(normal.Y); {
	case level && normal.X > 0:
		o.least.X = 0
	case level:
		o.most.X = 0
	case normal.Y > 0:
		o.least.Y = 0
	default:
		o.most.Y = 0
	}
}

// openingsOf returns where a character is free to go. With any other velocity, its body would drive other
// bodies on with no limit to its force, or let them into a character that cannot get away.
func (mv *Mover) openingsOf(slot int32) openings {
	fastest := geom.Vec{X: tuning.MaxSpeed, Y: tuning.MaxSpeed}
	open := openings{least: fastest.Neg(), most: fastest}
	id := pool.IDAt(mv.state.Characters.Rows, slot)
	for _, t := range state.TouchesOf(mv.state.Touches.Rows, slot) {
		switch {
		case t.Character != id || t.Phase == controller.Ends:
		case t.Side == controller.Ground:
			open.close(mv.state.World.Row.Up())
		default:
			open.close(t.Normal)
		}
	}
	mv.eachContact(mv.state.Characters.At(slot).Body, func(_ int32, _ geom.Pos, normal geom.Vec) { open.close(normal) })
	return open
}
