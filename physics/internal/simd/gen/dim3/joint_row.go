package dim3

import "github.com/retrace/retrace/physics/internal/core/limit"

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

func (r row) isAngular() bool         { return r.layout == angularRow || r.layout == gearedRow }
func (r row) path(name string) string { return r.field + "." + name }
func (r row) position(j *joint) value { return j.Load(r.path("Position")) }

// push is an impulse on both bodies, with A's parts stored without their minus sign. A part that is
// missing is 0. A row's Jacobian is the push of an impulse of 1:
//
//	Ċ = linearB·vB + angularB·wB − linearA·vA − angularA·wA
type push struct{ linearA, linearB, angularA, angularB vec }

func angularPush(impulse vec) push { return push{angularA: impulse, angularB: impulse} }

// combine applies a function to the matching parts of two pushes. Where the bodies share a part, it is worked out once.
func (p push) combine(q push, f func(a, b vec) vec) push {
	both := func(pA, pB, qA, qB vec) (a, b vec) {
		a = f(pA, qA)
		if pA == pB && qA == qB {
			return a, a
		}
		return a, f(pB, qB)
	}
	var result push
	result.linearA, result.linearB = both(p.linearA, p.linearB, q.linearA, q.linearB)
	result.angularA, result.angularB = both(p.angularA, p.angularB, q.angularA, q.angularB)
	return result
}

func (p push) plus(q push) push { return p.combine(q, sparseAdd) }

// each applies a function to each part.
func (p push) each(f func(vec) vec) push {
	return p.combine(push{}, func(part, _ vec) vec { return f(part) })
}

func (p push) times(s value) push {
	return p.each(func(part vec) vec { return sparseScaled(part, vec{X: s, Y: s, Z: s}) })
}

func (p push) dot(q push) value {
	linear := sparsePlus(sparseDot(p.linearA, q.linearA), sparseDot(p.linearB, q.linearB))
	return sparsePlus(linear, sparsePlus(sparseDot(p.angularA, q.angularA), sparseDot(p.angularB, q.angularB)))
}

func (r row) jacobian(j *joint) (jac push) {
	if r.layout == angularRow {
		return angularPush(j.LoadVec3(r.path("Axis")))
	}
	jac.angularA = j.LoadVec3(r.path("LeverA"))
	jac.angularB = j.LoadVec3(r.path("LeverB"))
	if r.layout == linearRow {
		jac.linearA = j.LoadVec3(r.path("Direction"))
		jac.linearB = jac.linearA
	}
	if r.layout == pulleyRow {
		jac.linearA = j.LoadVec3(r.path("DirectionA"))
		jac.linearB = j.LoadVec3(r.path("DirectionB"))
	}
	return jac
}

// speed returns Ċ.
func (j *joint) speed(r row) value {
	j.saturate()
	jac := r.jacobian(j)
	parting := func(onA, onB, a, b vec) value {
		switch onA {
		case vec{}:
			return nil
		case onB:
			return onB.Dot(b.Minus(a))
		default:
			return onB.Dot(b).Minus(onA.Dot(a))
		}
	}
	a, b := j.velocities.a, j.velocities.b
	return sparsePlus(parting(jac.linearA, jac.linearB, a.linear, b.linear), parting(jac.angularA, jac.angularB, a.angular, b.angular))
}

// apply changes the velocities by a push.
func (j *joint) apply(p push) {
	j.velocities.applyAngular(p.angularA, p.angularB)
	j.angularIsUnclamped = true
	if p.linearA != (vec{}) {
		j.velocities.applyLinear(p.linearA, p.linearB)
		j.linearIsUnclamped = true
	}
}

const (
	// leastMobility is the share of its scale below which J·M⁻¹·Jᵀ is taken for rounding. A row
	// along a locked axis has about 1e-14, and would stop the body along a free one if it were solved.
	leastMobility = 1e-11
	// mobilityMargin is a share of that scale which covers the rounding of J·M⁻¹·Jᵀ in float32, so that no mass is too large.
	mobilityMargin = 2e-7
	// maxLinearMass keeps the longest gap, closed in the shortest substep, from overflowing.
	maxLinearMass = 1e19
)

// mobilityScale returns about what J·M⁻¹·Jᵀ would be if the row lay along the axes that move most easily.
func (j *joint) mobilityScale(jac push) value {
	onA := sparseDot(jac.angularA, jac.angularA)
	scale := onA.Times(j.Load("TraceA").Plus(j.Load("TraceB")))
	if jac.angularA != jac.angularB {
		scale = onA.Times(j.Load("TraceA")).Plus(sparseDot(jac.angularB, jac.angularB).Times(j.Load("TraceB")))
	}
	if jac.linearA != (vec{}) {
		scale = scale.Plus(j.Load("InvMassSum"))
	}
	return scale
}

// storeMass stores a row's effective mass, which is 0 if the row can move neither body.
func (j *joint) storeMass(r row) {
	jac := r.jacobian(j)
	mobility := jac.dot(push{
		linearA:  sparseScaled(jac.linearA, j.LoadVec3("InvMassA")),
		linearB:  sparseScaled(jac.linearB, j.LoadVec3("InvMassB")),
		angularA: invInertiaOf(j.Program, "A").apply(jac.angularA),
		angularB: invInertiaOf(j.Program, "B").apply(jac.angularB),
	})
	maxMass := maxLinearMass
	if r.isAngular() {
		maxMass = limit.Inertia
	}
	scale := j.mobilityScale(jac)
	canMove := scale.Times(j.Constant(leastMobility)).Below(mobility)
	safe := mobility.Plus(scale.Times(j.Constant(mobilityMargin))).AtLeast(j.Constant(1 / maxMass))
	j.Store(r.path("Mass"), canMove.Choose(j.Constant(1).Over(safe), j.Constant(0)))
}

func (j *joint) storeAngularRow(r row, axis vec, position value) {
	j.StoreVec3(r.path("Axis"), axis)
	j.Store(r.path("Position"), position)
}

// storeLinearRow stores the row of the speed at which the ends of two arms part along a direction.
func (j *joint) storeLinearRow(r row, direction, armA, armB vec, position value) {
	j.StoreVec3(r.path("Direction"), direction)
	j.Store(r.path("Position"), position)
	j.StoreVec3(r.path("LeverA"), armA.Cross(direction))
	j.StoreVec3(r.path("LeverB"), armB.Cross(direction))
}

// direction returns v at unit length, or +y if v has no length to speak of.
func (j *joint) direction(v vec) (unit vec, length value) {
	shortest, zero, one := j.Constant(1e-15), j.Constant(0), j.Constant(1)
	length = v.Length()
	unit = v.Times(one.Over(length.AtLeast(shortest)))
	return chooseVec(length.Below(shortest), vec{X: zero, Y: one, Z: zero}, unit), length
}
