package dim2

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// A row is one scalar constraint, with a Jacobian J. With M the bodies' masses and inertias, a
// pass does:
//
//	Ċ    = J·v
//	mass = 1 / (J·M⁻¹·Jᵀ)
//	λ'   = massScale · (λ − mass·(Ċ + biasRate·C)),  held to the row's bounds
//	v'   = v + M⁻¹·Jᵀ·(λ' − λ)

// row is a field of a batch that holds a row.
type row struct {
	field  string
	layout rowLayout
}

// rowLayout is which of package lanes' types a row has.
type rowLayout int

const (
	angularRow rowLayout = iota
	gearedRow
	linearRow
	pulleyRow
)

func (r row) isAngular() bool { return r.layout == angularRow || r.layout == gearedRow }

func (r row) load(j *joint, name string) *lang.Value { return j.Load(r.field + "." + name) }

func (r row) store(j *joint, name string, v *lang.Value) { j.Store(r.field+"."+name, v) }

func (r row) position(j *joint) *lang.Value { return r.load(j, "Position") }

// pastRest returns C of an angular row.
func (r row) pastRest(j *joint) *lang.Value { return r.position(j).Minus(r.load(j, "Rest")) }

// jacobian is J. An angular row has no directions, and a nil lever is 1. A's parts are stored
// without their minus sign:
//
//	Ċ = directionB·vB + leverB·wB − directionA·vA − leverA·wA
type jacobian struct {
	directionA, directionB lang.Vec
	leverA, leverB         *lang.Value
}

func (r row) jacobian(j *joint) (jac jacobian) {
	if r.layout != angularRow {
		jac.leverA = r.load(j, "LeverA")
		jac.leverB = r.load(j, "LeverB")
	}
	if r.layout == linearRow {
		jac.directionA = j.LoadVec(r.field + ".Direction")
		jac.directionB = jac.directionA
	}
	if r.layout == pulleyRow {
		jac.directionA = j.LoadVec(r.field + ".DirectionA")
		jac.directionB = j.LoadVec(r.field + ".DirectionB")
	}
	return jac
}

func levered(x, lever *lang.Value) *lang.Value {
	if lever == nil {
		return x
	}
	return x.Times(lever)
}

// speed returns Ċ.
func (j *joint) speed(r row) *lang.Value {
	j.saturate()
	jac := r.jacobian(j)
	a, b := j.velocities.a, j.velocities.b
	angular := levered(b.angular, jac.leverB).Minus(levered(a.angular, jac.leverA))
	switch r.layout {
	case linearRow:
		return jac.directionB.Dot(b.linear.Minus(a.linear)).Plus(angular)
	case pulleyRow:
		return jac.directionB.Dot(b.linear).Minus(jac.directionA.Dot(a.linear)).Plus(angular)
	default:
		return angular
	}
}

// apply changes the velocities by an impulse in a row.
func (j *joint) apply(r row, impulse *lang.Value) {
	jac := r.jacobian(j)
	j.velocities.applyAngular(levered(impulse, jac.leverA), levered(impulse, jac.leverB))
	j.angularIsUnclamped = true
	if r.isAngular() {
		return
	}
	onA := jac.directionA.Times(impulse)
	onB := onA
	if r.layout == pulleyRow {
		onB = jac.directionB.Times(impulse)
	}
	j.velocities.applyLinear(onA, onB)
	j.linearIsUnclamped = true
}

// storeMass stores a row's effective mass. LinearPart is what the bodies' masses add to J·M⁻¹·Jᵀ,
// or nil. The mass is 0 if the row can move neither body, and at most the greatest inertia.
func (j *joint) storeMass(r row, linearPart *lang.Value) {
	jac := r.jacobian(j)
	angularPart := func(side string, lever *lang.Value) *lang.Value {
		return levered(levered(j.Load("InvInertia"+side), lever), lever)
	}
	inverse := angularPart("A", jac.leverA).Plus(angularPart("B", jac.leverB))
	if linearPart != nil {
		inverse = inverse.Plus(linearPart)
	}
	zero := j.Constant(0)
	mass := j.Constant(1).Over(inverse.AtLeast(j.Constant(1 / limit.Inertia)))
	r.store(j, "Mass", zero.Below(inverse).Choose(mass, zero))
}

// updateAngle stores the position of an angular row.
func (at *pose) updateAngle(r row) {
	jac := r.jacobian(at.joint)
	r.store(at.joint, "Position", levered(at.delta("B").angular, jac.leverB).Minus(levered(at.delta("A").angular, jac.leverA)))
}

// storeLinearRow stores the row of the speed at which the ends of two arms part along a direction.
func (j *joint) storeLinearRow(r row, direction, armA, armB lang.Vec, position *lang.Value) {
	j.StoreVec(r.field+".Direction", direction)
	r.store(j, "Position", position)
	r.store(j, "LeverA", armA.Cross(direction))
	r.store(j, "LeverB", armB.Cross(direction))
	j.storeMass(r, j.invMassSum())
}

// direction returns v at unit length, or +y if v has no length to speak of.
func (j *joint) direction(v lang.Vec) (unit lang.Vec, length *lang.Value) {
	shortest := j.Constant(1e-15)
	length = v.Length()
	isShort := length.Below(shortest)
	unit = v.Times(j.Constant(1).Over(length.AtLeast(shortest)))
	return lang.Vec{X: isShort.Choose(j.Constant(0), unit.X), Y: isShort.Choose(j.Constant(1), unit.Y)}, length
}
