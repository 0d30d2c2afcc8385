package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A weld is a point constraint (point.go) and an angular row:
//
//	C = d
//	C = angle
//
// Either may be a spring. If neither is, all three rows are solved as a block (block.go).

func init() {
	define(state.Weld, kind{
		features: Anchors | ReferenceAngle | Spring | AngularSpring,
		solve:    solveWeld,
	})
}

func solveWeld(e *lanes.Env, j *state.Joint, pass Pass) {
	const unbounded = 2 * limit.Impulse // longer than any impulse whose components are in range
	var c constraint
	c.load(e, j, pass)
	armA, armB, separation := c.anchors()
	point := c.pointConstraint(armA, armB)
	angle := currentAngle(e, j)

	isRigid := j.Spring.Hertz == 0 && j.AngularSpring.Hertz == 0
	solved := false
	if isRigid && !c.isWarmStart() && point.det > 0 {
		solved = c.solveWeldBlock(&point, separation, angle)
	}
	if !solved {
		c.solveEquality(angularRow, &j.AngularImpulse, angle, c.springSoftness(j.AngularSpring))
		c.solvePoint(&point, separation, c.springSoftness(j.Spring), unbounded)
	}
	c.store()
}

// solveWeldBlock solves the three rows together. If they are ill-conditioned, it does nothing and
// reports false.
func (c *constraint) solveWeldBlock(point *pointConstraint, separation geom.Vec, angle float64) (solved bool) {
	// In the symbols of block.go, cross is c, response is P⁻¹·c, and shared is c·P⁻¹·c.
	crossX := c.invEffectiveMass(point.x, angularRow)
	crossY := c.invEffectiveMass(point.y, angularRow)
	k := c.invEffectiveMass(angularRow, angularRow)
	responseX, responseY := point.impulseFor(crossX, crossY)
	shared := float64(crossX*responseX) + float64(crossY*responseY)
	isWellConditioned := k-shared > minIndependence*k
	if !isWellConditioned {
		return false
	}
	soft := c.blockSoftness(1 - shared/k)
	scale := float64(soft.MassScale)
	crossX, crossY = float64(scale*crossX), float64(scale*crossY)
	responseX, responseY = float64(scale*responseX), float64(scale*responseY)
	schur := k - float64(scale*scale*shared)

	j := c.joint
	correctionX, correctionY := point.impulseFor(c.pointVelocityError(point, separation, soft))
	aloneX := impulseAlone(j.Impulse.X, correctionX, soft)
	aloneY := impulseAlone(j.Impulse.Y, correctionY, soft)
	angularAlone := impulseAlone(j.AngularImpulse, velocityError(c.speed(angularRow), angle, soft)/k, soft)
	angular := (float64(k*angularAlone) - float64(crossX*aloneX) - float64(crossY*aloneY)) / schur
	c.addImpulse(point.x, &j.Impulse.X, aloneX-float64(responseX*angular))
	c.addImpulse(point.y, &j.Impulse.Y, aloneY-float64(responseY*angular))
	c.addImpulse(angularRow, &j.AngularImpulse, angular)
	return true
}
