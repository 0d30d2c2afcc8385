package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A mouse joint is a point constraint on a spring, whose other end is a place in the world:
//
//	C = anchor B − target, with a force of at most the joint's maximum
//	Ċ = vB + wB×rB
//
// It also damps the body's spin a little, or a body held by a corner would swing forever.

func init() {
	define(state.Mouse, kind{
		features: Anchors | Spring | MaxForce | Target,
		solve:    solveMouse,
	})
}

// mouseAngularDamping is the share of its spin that a held body loses each second.
const mouseAngularDamping = 2

// immovable stands for the world, in the place of body A.
var immovable lanes.SolverBody

func solveMouse(e *lanes.Env, j *state.Joint, pass Pass) {
	var c constraint
	c.load(e, j, pass)
	c.a = body{SolverBody: &immovable}
	if pass == WarmStart {
		c.b.Angular /= 1 + float32(mouseAngularDamping*e.H)
	}
	arm := c.b.arm(e, j.AnchorB)
	point := c.pointConstraint(geom.Vec{}, arm)
	separation := c.b.offsetFrom(e, j.Target, arm)
	c.solvePoint(&point, separation, c.springSoftness(j.Spring), c.maxImpulse(j.MaxForce))
	c.store()
}
