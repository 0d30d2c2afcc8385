package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A distance joint is one row along u = d / |d|:
//
//	C = |d| − length
//	Ċ = u·(vB + wB×rB − vA − wA×rA)
//
// It is a rigid rod, unless it has a spring, limits or a motor.

func init() {
	define(state.Distance, kind{
		features: Anchors | Limits | Motor | Spring | MaxForce | Length,
		check:    checkDistance,
		solve:    solveDistance,
		motorRow: distanceMotorRow,
	})
}

func checkDistance(s *state.JointSettings) error {
	if s.Lower < 0 {
		return fault.New(fault.ErrInvalid, "lower %v is not a length", s.Lower)
	}
	return nil
}

func solveDistance(e *lanes.Env, j *state.Joint, pass Pass) {
	var c constraint
	c.load(e, j, pass)
	armA, armB, separation := c.anchors()
	row := linearRow(direction(separation), armA, armB)
	length := float64(separation.Len())
	isRod := j.Spring.Hertz == 0 && !j.Limit && !j.Motor
	if isRod {
		c.solveEquality(row, &j.SpringImpulse, length-float64(j.Length), c.rigidSoftness())
	} else {
		c.solveMotor(row, j.MaxForce)
		c.solveSpringAndLimits(row, length, float64(j.Length))
	}
	c.store()
}

func distanceMotorRow(c constraint) jacobian {
	armA, armB, separation := c.anchors()
	return linearRow(direction(separation), armA, armB)
}

// direction returns v at unit length, or +y if v has no length.
func direction(v geom.Vec) geom.Vec {
	v = v.Unit()
	if v == (geom.Vec{}) {
		v.Y = 1
	}
	return v
}
