package character

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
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
	// minAlignment is the cosine of the widest angle at which a contact still holds against a push, and at
	// which two pushes go the same way.
	minAlignment = 0.7
)

// push is an impulse that a character wants to give a dynamic body.
type push struct {
	body      int32
	character int32 // its slot
	direction geom3d.Vec
	needed    float32 // N·s that would bring the body to the character's speed
	most      float32 // N·s that the character can give
	arm       geom3d.Vec
}

// pushAt returns the push that would bring a point of a body to the character's speed in a direction, within its force.
func (m move) pushAt(body int32, arm, direction geom3d.Vec) push {
	closingSpeed := m.worldVelocity().Sub(m.velocityAt(body, m.bodies.Center(body).Add(arm))).Dot(direction)
	return push{
		body: body, character: m.slot, direction: direction, arm: arm,
		needed: closingSpeed / m.bodies.MobilityAt(body, arm, direction),
		most:   min(float32(m.PushForce*m.dt), limit.Impulse),
	}
}

// shoveBody pushes the first dynamic body that the character has walked into. A push off its center turns it.
func (m move) shoveBody(w *wall) {
	body := m.state.Shapes.At(w.shape).Body
	center := m.bodies.Center(body)
	point := w.point
	if m.Box {
		// A flat side touches at many points, and the one that turns the body least bears the load.
		toCenter := along(center.Sub(m.position), w.facing)
		across := geom3d.Vec{X: geom.Clamp(toCenter.X, -m.Radius, m.Radius), Z: geom.Clamp(toCenter.Z, -m.Radius, m.Radius)}
		point = m.position.Add(across)
	}
	arm := state.Saturate(along(level(point.Sub(center)), w.facing), limit.LocalLength)
	p := m.pushAt(body, arm, w.facing.Neg())
	if p.needed > 0 && m.shove == (push{}) {
		// The push is as high as the character reaches, but never above the center of mass, where it would topple the body.
		p.arm.Y = geom.Clamp(m.position.Sub(center).Y+m.Height, -limit.LocalLength, 0)
		m.shove = p
	}
}

// liftBody pushes up what the character has jumped into, if that is a dynamic body which weighs less than
// its force. What that force cannot do within the step, the two share as in a collision.
func (m move) liftBody(hit *obstacle) (lifted bool) {
	row := m.bodyOf(hit.shape)
	weight := float32(row.Mass * row.GravityScale * -m.state.World.Row.Gravity.Y)
	if row.Type != state.Dynamic || !isUnderfoot(hit.normal.Neg()) || weight >= m.PushForce {
		return false
	}
	// A body that the last step's push did not move is held by something.
	if m.Lifting && row.Velocity.Y < m.worldVelocity().Y/2 {
		return false
	}
	p := m.pushAt(m.state.Shapes.At(hit.shape).Body, geom3d.Vec{}, up)
	if p.needed <= 0 {
		return true
	}
	lostSpeed := max(p.needed-p.most, 0) / (row.Mass + m.Mass)
	m.Velocity = heldToSpeed(m.Velocity.AddScaled(up, -lostSpeed))
	p.most = min(p.most+float32(lostSpeed*m.Mass), limit.Impulse)
	m.lift = p
	return true
}

// isJammed reports whether a dynamic body cannot go in a direction, because it leans on something that
// is not dynamic, or on a row of up to so many bodies that does.
func (mv *Mover) isJammed(body int32, direction geom3d.Vec, length int) (jammed bool) {
	mv.eachContact(body, func(other int32, _ geom3d.Pos, normal geom3d.Vec) {
		row := mv.state.Bodies.At(other)
		if !jammed && !row.Character && normal.Dot(direction) < -minAlignment {
			jammed = row.Type != state.Dynamic || length > 1 && mv.isJammed(other, direction, length-1)
		}
	})
	return jammed
}

// eachContact visits, in no fixed order, the bodies that the solver keeps out of one, with the normal toward that one.
func (mv *Mover) eachContact(body int32, visit func(other int32, point geom3d.Pos, normal geom3d.Vec)) {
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
	slices.SortFunc(mv.pushes, func(a, b push) int {
		return cmp.Or(cmp.Compare(a.body, b.body), cmp.Compare(a.character, b.character), cmp.Compare(a.direction.Y, b.direction.Y))
	})
	for rest := mv.pushes; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].body == rest[0].body {
			count++
		}
		mv.pushTogether(rest[:count])
		rest = rest[count:]
	}
}

// pushTogether applies the pushes on one body.
func (mv *Mover) pushTogether(pushes []push) {
	for i, p := range pushes {
		team := float32(1)
		for k := range pushes {
			if k != i && pushes[k].direction.Dot(p.direction) > minAlignment {
				team++
			}
		}
		mv.forces.ApplyImpulse(p.body, p.direction.Scale(min(p.needed/team, p.most)), p.arm)
	}
}

// loadGround puts the character's weight on dynamic ground, through the next step.
func (m move) loadGround() {
	ground := pool.Find(m.state.Shapes.Rows, m.Ground)
	if ground == nil || m.state.Bodies.At(ground.Body).Type != state.Dynamic {
		return
	}
	mass := min(m.Mass, float32(maxLoadRatio*m.state.Bodies.At(ground.Body).Mass))
	weight := state.Saturate(m.gravity().Scale(mass), limit.Force)
	m.forces.ApplyForce(ground.Body, weight, m.footing.point.Sub(m.bodies.Center(ground.Body)))
}
