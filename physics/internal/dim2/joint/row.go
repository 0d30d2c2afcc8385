package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// A row is one scalar constraint. It has a Jacobian J, and an impulse λ that is accumulated over
// the passes. With M the bodies' masses and inertias, a pass does:
//
//	Ċ  = J·v
//	K  = J·M⁻¹·Jᵀ                                (the inverse of the effective mass)
//	λ' = massScale · (λ − (Ċ + biasRate·C) / K)  (then clamped to the row's bounds)
//	v' = v + M⁻¹·Jᵀ·(λ' − λ)

// jacobian turns the bodies' velocities into the speed of a row. A's parts are stored without
// their minus sign:
//
//	Ċ = linearB·vB + angularB·wB − linearA·vA − angularA·wA
type jacobian struct {
	linearA, linearB   geom.Vec
	angularA, angularB float32
}

// angularRow is the row of wB − wA.
var angularRow = jacobian{angularA: 1, angularB: 1}

// linearRow returns the row of the speed at which the ends of two arms part along a direction.
func linearRow(direction, armA, armB geom.Vec) jacobian {
	return jacobian{direction, direction, armA.Cross(direction), armB.Cross(direction)}
}

func (row jacobian) negated() jacobian {
	return jacobian{row.linearA.Neg(), row.linearB.Neg(), -row.angularA, -row.angularB}
}

// speed returns Ċ.
func (c *constraint) speed(row jacobian) float32 {
	return row.linearB.Dot(c.b.Linear) - row.linearA.Dot(c.a.Linear) +
		float32(row.angularB*c.b.Angular) - float32(row.angularA*c.a.Angular)
}

// invEffectiveMass returns the entry of K for two rows: the speed that a unit impulse in one gives
// to the other. It works in float64, because the products can leave the range of float32.
func (c *constraint) invEffectiveMass(p, q jacobian) float64 {
	term := func(inverse, x, y float32) float64 { return float64(float64(inverse) * float64(x) * float64(y)) }
	return term(c.a.InvMass, p.linearA.Dot(q.linearA), 1) + term(c.a.InvInertia, p.angularA, q.angularA) +
		term(c.b.InvMass, p.linearB.Dot(q.linearB), 1) + term(c.b.InvInertia, p.angularB, q.angularB)
}

// applyImpulse changes the bodies' velocities by an impulse in a row.
func (c *constraint) applyImpulse(row jacobian, impulse float32) {
	c.a.applyImpulse(row.linearA.Scale(-impulse), float32(row.angularA*-impulse))
	c.b.applyImpulse(row.linearB.Scale(impulse), float32(row.angularB*impulse))
	c.linearReaction = c.linearReaction.AddScaled(row.linearB, impulse)
	if row.linearB == (geom.Vec{}) {
		c.angularReaction += float32(row.angularB * impulse)
	}
}

// setImpulse replaces a row's accumulated impulse, and applies the difference.
func (c *constraint) setImpulse(row jacobian, accumulated *float32, impulse float32) {
	c.applyImpulse(row, impulse-*accumulated)
	*accumulated = impulse
}

// velocityError returns Ċ + biasRate·C, which is the speed that a row has to lose.
func velocityError(speed float32, positionError float64, soft lanes.Softness) float64 {
	const maxError = 4 * limit.Reach
	return float64(speed) + float64(float64(soft.BiasRate)*clamp(positionError, maxError))
}

// rowGoal is what a row is solved for.
type rowGoal struct {
	targetSpeed            float32
	positionError          float64
	soft                   lanes.Softness
	minImpulse, maxImpulse float32 // the bounds of the accumulated impulse
}

// solveRow does this pass over a row.
func (c *constraint) solveRow(row jacobian, accumulated *float32, goal rowGoal) {
	if c.isWarmStart() {
		c.applyImpulse(row, *accumulated)
		return
	}
	impulse := 0.0
	if k := c.invEffectiveMass(row, row); k > 0 {
		excess := velocityError(c.speed(row)-goal.targetSpeed, goal.positionError, goal.soft)
		impulse = float64(goal.soft.MassScale) * (float64(*accumulated) - excess/k)
	}
	c.setImpulse(row, accumulated, geom.Clamp(clampImpulse(impulse), goal.minImpulse, goal.maxImpulse))
}

// solveEquality solves a row for C = 0. The row may push or pull.
func (c *constraint) solveEquality(row jacobian, accumulated *float32, positionError float64, soft lanes.Softness) {
	c.solveRow(row, accumulated, rowGoal{positionError: positionError, soft: soft, minImpulse: -limit.Impulse, maxImpulse: limit.Impulse})
}

// solveLimit solves a row for gap ≥ 0. The row only pushes. While the gap is open the limit is
// speculative: it allows the speed that just closes the gap within the substep.
func (c *constraint) solveLimit(row jacobian, accumulated *float32, gap float64) {
	soft := c.rigidSoftness()
	if gap > 0 {
		soft = lanes.Softness{BiasRate: c.env.InvH, MassScale: 1}
	}
	c.solveRow(row, accumulated, rowGoal{positionError: gap, soft: soft, maxImpulse: limit.Impulse})
}
