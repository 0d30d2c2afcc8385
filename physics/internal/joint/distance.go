package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/state"
)

// A distance joint is one row along the unit vector u from anchor A to anchor B:
//
//	error = |anchorB − anchorA| − length
//	speed = (vB + wB×rB − vA − wA×rA)·u
//	mass  = 1 / (1/mA + 1/mB + (rA×u)²/IA + (rB×u)²/IB)

func solveRod(b *bodies, j *state.Joint, pass Pass) {
	armA, armB := b.a.arm(b.Env, j.AnchorA), b.b.arm(b.Env, j.AnchorB)
	span := b.b.Center.Sub(b.a.Center).Add(b.Shifts[j.BodyB].By.Sub(b.Shifts[j.BodyA].By)).Add(armB.Sub(armA))
	axis := span.Unit()
	if axis == (geom.Vec{}) {
		axis = geom.Vec{Y: 1}
	}
	impulse := j.AxialImpulse
	if pass != Warm {
		leverA, leverB := armA.Cross(axis), armB.Cross(axis)
		mass := invert(b.a.InvMass + b.b.InvMass + float32(b.a.InvInertia*leverA*leverA) + float32(b.b.InvInertia*leverB*leverB))
		speed := b.b.speedAt(armB).Sub(b.a.speedAt(armA)).Dot(axis)
		impulse = settle(&j.AxialImpulse, saturate(stopping(impulse, mass, speed, span.Len()-j.Length, b.softness(pass))))
	}
	b.a.push(axis.Scale(-impulse), armA)
	b.b.push(axis.Scale(impulse), armB)
}
