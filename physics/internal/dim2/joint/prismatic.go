package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A prismatic joint is a line constraint (line.go) and an angular row, solved as a block (block.go):
//
//	C = d·n
//	C = angle
//
// Its motor, spring and limits act on the translation d·u.

func init() {
	define(state.Prismatic, kind{
		features: Anchors | ReferenceAngle | Axis | Limits | Motor | Spring | MaxForce,
		solve:    solvePrismatic,
		motorRow: prismaticMotorRow,
	})
}

func solvePrismatic(e *lanes.Env, j *state.Joint, pass Pass) {
	var c constraint
	c.load(e, j, pass)
	along, across, translation, offLine := c.line()
	c.solveMotor(along, j.MaxForce)
	c.solveSpringAndLimits(along, translation, 0)

	angle := currentAngle(e, j)
	solved := false
	if !c.isWarmStart() {
		solved = c.solvePrismaticBlock(across, offLine, angle)
	}
	if !solved {
		soft := c.rigidSoftness()
		c.solveEquality(angularRow, &j.AngularImpulse, angle, soft)
		c.solveEquality(across, &j.Impulse.X, offLine, soft)
	}
	c.store()
}

// solvePrismaticBlock solves the two rows together. If they are ill-conditioned, it does nothing
// and reports false.
func (c *constraint) solvePrismaticBlock(across jacobian, offLine, angle float64) (solved bool) {
	kLinear := c.invEffectiveMass(across, across)
	kCross := c.invEffectiveMass(across, angularRow)
	kAngular := c.invEffectiveMass(angularRow, angularRow)
	det := float64(kLinear*kAngular) - float64(kCross*kCross)
	if max(kLinear, kAngular) > tuning.MaxBlockTerm || det <= minIndependence*kLinear*kAngular {
		return false
	}
	soft := c.blockSoftness(det / float64(kLinear*kAngular))
	kCross = float64(float64(soft.MassScale) * kCross)
	det = float64(kLinear*kAngular) - float64(kCross*kCross)

	j := c.joint
	linearAlone := impulseAlone(j.Impulse.X, velocityError(c.speed(across), offLine, soft)/kLinear, soft)
	angularAlone := impulseAlone(j.AngularImpulse, velocityError(c.speed(angularRow), angle, soft)/kAngular, soft)
	angular := kLinear * (float64(kAngular*angularAlone) - float64(kCross*linearAlone)) / det
	c.addImpulse(across, &j.Impulse.X, linearAlone-kCross*angular/kLinear)
	c.addImpulse(angularRow, &j.AngularImpulse, angular)
	return true
}

func prismaticMotorRow(c constraint) jacobian {
	along, _, _, _ := c.line()
	return along
}
