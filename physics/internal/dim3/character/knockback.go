package character

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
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
		if holds := mv.isJoined(c.Body); holds || c.Pushable || c.Knockback != (geom3d.Vec{}) {
			mv.prepareBody(slot, holds)
		}
	}
}

// prepareBody gives a character's body the velocity of its knockback. If it holds something by a joint, it
// also gets the character's own, so that what it holds keeps up.
func (mv *Mover) prepareBody(slot int32, holds bool) {
	c := mv.state.Characters.Edit(slot)
	var blow geom3d.Vec
	if c.Pushable {
		blow = mv.freePart(slot, mv.blowOn(c))
		c.Knock(blow)
	}
	own := netKnockback(c).Add(upward(blow.Y))
	if holds {
		own = c.Knockback.Add(c.Velocity)
	}
	mv.forces.SetVelocity(c.Body, heldToSpeed(c.GroundVelocity.Add(mv.freePart(slot, own))))
}

// netKnockback returns what is left of a character's knockback, if it walks against that.
func netKnockback(c *state.Character) geom3d.Vec {
	direction := c.Knockback.Unit()
	speed := c.Knockback.Len()
	return direction.Scale(geom.Clamp(speed+c.Velocity.Dot(direction), 0, speed))
}

// blowOn returns the change of velocity that a character gets from the bodies that are closing on it. Only the
// strongest in each direction counts, so that their order does not matter.
func (mv *Mover) blowOn(c *state.Character) geom3d.Vec {
	var least, most geom3d.Vec
	carried := c.GroundVelocity.Add(netKnockback(c))
	mv.eachContact(c.Body, func(other int32, point geom3d.Pos, normal geom3d.Vec) {
		// Running away softens a blow. Running into a body is a push, and no blow.
		closingSpeed := mv.velocityAt(other, point).Sub(carried).Dot(normal) - max(c.Velocity.Dot(normal), 0)
		if closingSpeed < minKnockback {
			return
		}
		mass := mv.state.Bodies.At(other).Mass
		change := normal.Scale(float32(closingSpeed*mass) / (mass + c.Mass))
		least = geom3d.Vec{X: min(least.X, change.X), Y: min(least.Y, change.Y), Z: min(least.Z, change.Z)}
		most = geom3d.Vec{X: max(most.X, change.X), Y: max(most.Y, change.Y), Z: max(most.Z, change.Z)}
	})
	if c.Grounded() {
		return level(least.Add(most))
	}
	return least.Add(most)
}

// freePart returns what a character's surroundings leave of a velocity. With any more, its body would drive other
// bodies on with no limit to its force, or let them into a character that cannot get away.
func (mv *Mover) freePart(slot int32, v geom3d.Vec) geom3d.Vec {
	// It may be stopped along y, and by a wall.
	const maxStops = 2
	for stops := 0; v != (geom3d.Vec{}); stops++ {
		normal := mv.firmestStop(slot, v)
		if !leadsInto(v, normal) {
			return v
		}
		if stops == maxStops {
			break
		}
		v = outOf(v, normal)
	}
	return geom3d.Vec{}
}

// firmestStop returns the normal of the surface at a character that a velocity leads into most. That is level or
// upright, whichever the surface's own is nearer to. The order of the surfaces does not matter.
func (mv *Mover) firmestStop(slot int32, v geom3d.Vec) (firmest geom3d.Vec) {
	offer := func(normal geom3d.Vec) {
		if level(normal).Len() > geom.Abs(normal.Y) {
			normal = level(normal).Unit()
		} else {
			normal = upward(normal.Y).Unit()
		}
		// Adding zero leaves each zero with one sign, so that equal normals have equal bits.
		normal = normal.Add(geom3d.Vec{})
		order := cmp.Or(cmp.Compare(normal.Dot(v), firmest.Dot(v)), cmp.Compare(normal.X, firmest.X), cmp.Compare(normal.Z, firmest.Z))
		if order < 0 {
			firmest = normal
		}
	}
	id := pool.IDAt(mv.state.Characters.Rows, slot)
	for _, t := range state.TouchesOf(mv.state.Touches.Rows, slot) {
		switch {
		case t.Character != id || t.Phase == controller.Ends:
		case t.Side == controller.Ground:
			offer(up)
		default:
			offer(t.Normal)
		}
	}
	mv.eachContact(mv.state.Characters.At(slot).Body, func(_ int32, _ geom3d.Pos, normal geom3d.Vec) { offer(normal) })
	return firmest
}
