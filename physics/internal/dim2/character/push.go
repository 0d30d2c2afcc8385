package character

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file has what characters do to dynamic bodies: they shove them, lift them and weigh on them.

const (
	// maxPushes is how many bodies a character pushes in a step: one beside it, and one above.
	maxPushes = 2
	// maxLoadRatio is how many times its own weight a body bears of a character's. The load
	// is a bare force, so more would fling the body.
	maxLoadRatio = 10
	// maxJamLength is how many bodies in a row are followed in search of a wall.
	maxJamLength = 6
	// minJamAlignment is the cosine of the widest angle at which a contact still holds against a push.
	minJamAlignment = 0.7
)

// push is an impulse that a character wants to give a dynamic body.
type push struct {
	body      int32
	character int32 // its slot
	side      fenceSide
	direction geom.Vec
	needed    float32 // N·s that would bring the body to the character's speed
	most      float32 // N·s that the character can give
	arm       geom.Vec
}

// pushToward returns the push that would bring a body to the character's speed toward a side, within its force.
func (m move) pushToward(side fenceSide, body int32) push {
	row := m.state.Bodies.At(body)
	direction := m.direction(side)
	closingSpeed := m.worldVelocity().Sub(row.Velocity).Dot(direction)
	return push{
		body: body, character: m.slot, side: side, direction: direction,
		needed: float32(closingSpeed * row.Mass),
		most:   min(float32(m.PushForce*m.dt), limit.Impulse),
	}
}

// shoveBody pushes a dynamic body that the character has walked into.
func (m move) shoveBody(wall obstacle) {
	p := m.pushToward(sideToward(wall.normal.Neg()), m.state.Shapes.At(wall.shape).Body)
	if p.needed > 0 {
		// The push is never above the center of mass, where it would topple the body.
		p.arm = m.up.Scale(min(wall.point.Sub(m.bodies.Center(p.body)).Dot(m.up), 0))
		m.shove = p
	}
}

// liftBody pushes up what the character has jumped into, if that is a dynamic body which weighs less than
// its force. What that force cannot do within the step, the two share as in a collision.
func (m move) liftBody(hit obstacle) (lifted bool) {
	row := m.bodyOf(hit.shape)
	weight := float32(row.Mass * row.GravityScale * -m.state.World.Row.Gravity.Dot(m.up))
	if row.Type != state.Dynamic || !m.isUnderfoot(hit.normal.Neg()) || weight >= m.PushForce {
		return false
	}
	// A body that the last step's push did not move is held by something.
	if m.Lifting && row.Velocity.Dot(m.up) < m.worldVelocity().Dot(m.up)/2 {
		return false
	}
	p := m.pushToward(top, m.state.Shapes.At(hit.shape).Body)
	if p.needed <= 0 {
		return true
	}
	lostSpeed := max(p.needed-p.most, 0) / (row.Mass + m.Mass)
	m.Velocity = heldToSpeed(m.Velocity.AddScaled(m.up, -lostSpeed))
	p.most = min(p.most+float32(lostSpeed*m.Mass), limit.Impulse)
	m.lift = p
	return true
}

// isJammed reports whether a dynamic body cannot go in a direction, because it leans on something that
// is not dynamic, or on a row of up to so many bodies that does.
func (mv *Mover) isJammed(body int32, direction geom.Vec, length int) (jammed bool) {
	mv.eachContact(body, func(other int32, _ geom.Pos, normal geom.Vec) {
		row := mv.state.Bodies.At(other)
		if !jammed && !row.Character && normal.Dot(direction) < -minJamAlignment {
			jammed = row.Type != state.Dynamic || length > 1 && mv.isJammed(other, direction, length-1)
		}
	})
	return jammed
}

// eachContact visits, in no fixed order, the bodies that the solver keeps out of one, with the normal toward that one.
func (mv *Mover) eachContact(body int32, visit func(other int32, point geom.Pos, normal geom.Vec)) {
	mv.queries.EachTouch(body, func(c *state.Contact) {
		point, normal, _ := mv.queries.ContactPoint(c, 0)
		if a := mv.state.Shapes.At(c.ShapeA).Body; a != body {
			visit(a, point, normal)
		} else {
			visit(mv.state.Shapes.At(c.ShapeB).Body, point, normal.Neg())
		}
	})
}

// pushBodies applies the moves' pushes and weights. Characters that push one body the same way share the work.
func (mv *Mover) pushBodies() {
	mv.pushes = mv.pushes[:0]
	for i := range mv.moves {
		m := mv.move(i)
		m.loadGround()
		for _, p := range [maxPushes]push{m.shove, m.lift} {
			if p != (push{}) {
				mv.pushes = append(mv.pushes, p)
			}
		}
	}
	byTarget := func(a, b push) int { return cmp.Or(cmp.Compare(a.body, b.body), cmp.Compare(a.side, b.side)) }
	slices.SortFunc(mv.pushes, func(a, b push) int { return cmp.Or(byTarget(a, b), cmp.Compare(a.character, b.character)) })
	for rest := mv.pushes; len(rest) > 0; {
		team := 1
		for team < len(rest) && byTarget(rest[0], rest[team]) == 0 {
			team++
		}
		for _, p := range rest[:team] {
			mv.forces.ApplyImpulse(p.body, p.direction.Scale(min(p.needed/float32(team), p.most)), p.arm)
		}
		rest = rest[team:]
	}
}

// loadGround puts the character's weight on dynamic ground, through the next step.
func (m move) loadGround() {
	ground := pool.Find(m.state.Shapes.Rows, m.Ground)
	if ground == nil {
		return
	}
	mass := min(m.Mass, float32(maxLoadRatio*m.state.Bodies.At(ground.Body).Mass))
	weight := state.Saturate(m.gravity().Scale(mass), limit.Force)
	m.forces.ApplyForce(ground.Body, weight, m.groundPoint.Sub(m.bodies.Center(ground.Body)))
}
