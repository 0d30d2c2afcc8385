package dim2

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// A point constraint holds anchor B on anchor A. Its two rows, along x and y, are solved together:
//
//	C  = d
//	Ċ  = (vB + wB×rB) − (vA + wA×rA)
//	K  = (1/mA + 1/mB)·1 + Σ [ r.y²  −r.x·r.y ; −r.x·r.y  r.x² ] / I
//	λ' = massScale · (λ − K⁻¹·(Ċ + biasRate·C))

// symmetric is a symmetric 2×2 matrix.
type symmetric struct{ xx, xy, yy *lang.Value }

func (m symmetric) times(v lang.Vec) lang.Vec {
	return lang.Vec{X: lang.Vec{X: m.xx, Y: m.xy}.Dot(v), Y: lang.Vec{X: m.xy, Y: m.yy}.Dot(v)}
}

func (j *joint) loadPointMass() symmetric {
	return symmetric{j.Load("MassXX"), j.Load("MassXY"), j.Load("MassYY")}
}

// updatePointRows stores a lanes.PointRows. It returns K⁻¹ and Σ r/I, in float64. If K is too large
// to invert, K⁻¹ is 0 and the constraint applies nothing.
func (at *pose) updatePointRows() (mass symmetric, armsOverInertia lang.Vec) {
	armA, armB, separation := at.anchors()
	at.StoreVec("Separation", separation)
	at.StoreVec("ArmA", armA)
	at.StoreVec("ArmB", armB)

	// K is [ xx −xy ; −xy yy ].
	a := armA.Widen()
	scaledA := a.Times(at.Load("InvInertiaA").Widen())
	xx := scaledA.Y.Times(a.Y)
	xy := scaledA.X.Times(a.Y)
	yy := scaledA.X.Times(a.X)
	b := armB.Widen()
	scaledB := b.Times(at.Load("InvInertiaB").Widen())
	armsOverInertia = scaledA.Plus(scaledB)
	m := at.invMassSum().Widen()
	xx = xx.Plus(scaledB.Y.Times(b.Y)).Plus(m)
	xy = xy.Plus(scaledB.X.Times(b.Y))
	yy = yy.Plus(scaledB.X.Times(b.X)).Plus(m)

	det := xx.Times(yy).Minus(xy.Times(xy))
	// The true determinant is never below this bound, but cancellation can put the computed one there.
	lowerBound := m.Times(xx.Plus(yy).Minus(m))
	det = det.AtLeast(lowerBound).AtLeast(at.Constant64(1e-30))

	isTooLarge := at.Constant(tuning.MaxBlockTerm).Below(xx.AtLeast(yy).Narrow())
	zero := at.Constant(0)
	for _, field := range pointFields {
		at.Store(field, isTooLarge.Choose(zero, at.Load(field)))
	}
	invDet := isTooLarge.Choose(zero, at.Constant(1)).Widen().Over(det)
	return symmetric{yy.Times(invDet), xy.Times(invDet), xx.Times(invDet)}, armsOverInertia
}

// updatePoint stores a lanes.Point.
func (at *pose) updatePoint() {
	mass, _ := at.updatePointRows()
	at.Store("MassXX", mass.xx.Narrow())
	at.Store("MassXY", mass.xy.Narrow())
	at.Store("MassYY", mass.yy.Narrow())
}

// pointVelocityError returns Ċ + biasRate·C.
func (j *joint) pointVelocityError(soft softness) lang.Vec {
	j.saturate()
	a, b := j.velocities.a, j.velocities.b
	// A quarter turn to the left makes this wB×rB − wA×rA.
	swing := j.LoadVec("ArmB").Times(b.angular).Minus(j.LoadVec("ArmA").Times(a.angular))
	relative := b.linear.Minus(a.linear)
	return lang.Vec{
		X: soft.biased(relative.X.Minus(swing.Y), j.Load("Separation.X")),
		Y: soft.biased(relative.Y.Plus(swing.X), j.Load("Separation.Y")),
	}
}

// pointImpulse returns λ'.
func (j *joint) pointImpulse(soft softness) lang.Vec {
	velocityError := j.pointVelocityError(soft)
	rigid := j.LoadVec("Impulse").Minus(j.loadPointMass().times(velocityError))
	return lang.Vec{X: soft.scaled(rigid.X), Y: soft.scaled(rigid.Y)}.Clamp(limit.Impulse)
}

// applyAtPoint changes the velocities by an impulse at the anchors.
func (j *joint) applyAtPoint(impulse lang.Vec) {
	j.velocities.applyAngular(j.LoadVec("ArmA").Cross(impulse), j.LoadVec("ArmB").Cross(impulse))
	j.velocities.applyLinear(impulse, impulse)
	j.angularIsUnclamped = true
	j.linearIsUnclamped = true
}

// setPointImpulse replaces λ, and applies the difference.
func (j *joint) setPointImpulse(impulse lang.Vec) {
	j.applyAtPoint(lang.Vec{X: j.replace("Impulse.X", impulse.X), Y: j.replace("Impulse.Y", impulse.Y)})
}

// solvePoint solves a rigid point constraint.
func (j *joint) solvePoint() { j.setPointImpulse(j.pointImpulse(j.rigid())) }

// solvePull solves a point constraint that has a lanes.Pull.
func (j *joint) solvePull() {
	impulse := j.pointImpulse(j.spring("Spring"))
	bound := j.Load("MaxImpulse")
	longer := impulse.Length().AtLeast(bound).AtLeast(j.Constant(1e-30))
	j.setPointImpulse(impulse.Times(bound.Over(longer)))
}
