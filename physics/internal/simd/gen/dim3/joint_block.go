package dim3

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

// A joint solves its rigid rows together, as one block, so that a body on a long lever is held as
// firmly as one on a short lever:
//
//	K  = J·M⁻¹·Jᵀ
//	λ' = massScale · (λ − K⁻¹·(Ċ + biasRate·C))
//
// K is factored as L·D·Lᵀ in float64, where nothing overflows. Locked axes can make K singular: a row
// may move nothing, or only what the rows before it already hold. Its pivot in D is then no more than
// rounding, and it is left out.
//
// A point constraint is three of a block's rows, along the axes of the world:
//
//	C = d
//	Ċ = (vB + wB×rB) − (vA + wA×rA)

// block is some single rows, and then the form's point constraint if hasPoint is set.
type block struct {
	rows     []row
	hasPoint bool
	hasLocks bool // the batch's Locks say which of the rows are in the block
	isSplit  bool // the first three rows are angular, and give way apart from the others: see joint_split.go
}

// pointBlock is a point constraint by itself.
var pointBlock = block{hasPoint: true}

// factors gives the entry of L at a row and an earlier column, and on the diagonal that of D⁻¹.
type factors func(row, column int) value

func factorField(path string, row, column int) string {
	return fmt.Sprintf("%s[%d]", path, row*(row+1)/2+column)
}

func (j *joint) loadFactors(path string) factors {
	return func(row, column int) value { return j.Load(factorField(path, row, column)) }
}

// storeFactorsOf factors K, stores the factors in a field, and returns them.
func (j *joint) storeFactorsOf(path string, k [][]value, scales []value) factors {
	f := j.factor(k, scales)
	for i := range k {
		for column := range k[i] {
			j.Store(factorField(path, i, column), f(i, column))
		}
	}
	return f
}

// pointJacobians returns the rows of the point constraint.
func (j *joint) pointJacobians() (jacobians []push) {
	levers := func(field string) []vec {
		r := j.LoadVec3(field)
		return []vec{{Y: r.Z, Z: r.Y.Negate()}, {X: r.Z.Negate(), Z: r.X}, {X: r.Y, Y: r.X.Negate()}}
	}
	leversA, leversB := levers("ArmA"), levers("ArmB")
	for i, axis := range j.worldAxes() {
		jacobians = append(jacobians, push{axis, axis, leversA[i], leversB[i]})
	}
	return jacobians
}

func (j *joint) worldAxes() []vec {
	one := j.Constant(1)
	return []vec{{X: one}, {Y: one}, {Z: one}}
}

// pointPush returns the push of an impulse at the anchors.
func (j *joint) pointPush(impulse vec) push {
	return push{impulse, impulse, j.LoadVec3("ArmA").Cross(impulse), j.LoadVec3("ArmB").Cross(impulse)}
}

// mobilities returns the lower triangle of K in float64.
func (j *joint) mobilities(jacobians []push) [][]value {
	wide := make([]push, len(jacobians))
	k := make([][]value, len(jacobians))
	for i, jac := range jacobians {
		wide[i] = jac.each(widened)
		k[i] = make([]value, i+1)
	}
	// One term at a time, since the registers hold no more than one tensor.
	add := func(part func(push) vec, response func(vec) vec) {
		for i := range wide {
			moved := response(part(wide[i]))
			for column := range k[i] {
				k[i][column] = sparsePlus(k[i][column], sparseDot(moved, part(wide[column])))
			}
		}
	}
	invInertia := func(side string) symmetric {
		entries := invInertiaOf(j.Program, side).entries()
		for i, entry := range entries {
			entries[i] = entry.Widen()
		}
		return symmetricOf(entries)
	}
	add(func(p push) vec { return p.angularA }, invInertia("A").sparseApply)
	add(func(p push) vec { return p.angularB }, invInertia("B").sparseApply)
	invMass := widened(j.LoadVec3("InvMassA").Plus(j.LoadVec3("InvMassB")))
	add(func(p push) vec { return p.linearB }, func(v vec) vec { return sparseScaled(v, invMass) })
	return k
}

// factor returns the factors of K, whose rows have the given mobility scales.
func (j *joint) factor(matrix [][]value, scales []value) factors {
	k := make([][]value, len(matrix))
	for i := range k {
		k[i] = slices.Clone(matrix[i])
		// Until a row is done, it holds the entries of L·D.
		for column := range i {
			for earlier := range column {
				k[i][column] = k[i][column].Minus(k[i][earlier].Times(k[column][earlier]))
			}
		}
		pivot := k[i][i]
		for column := range i {
			entry := k[i][column].Times(k[column][column])
			pivot = pivot.Minus(entry.Times(k[i][column]))
			k[i][column] = entry
		}
		least := scales[i].Widen().Times(j.Constant64(leastMobility)).AtLeast(j.Constant64(1e-30))
		k[i][i] = least.Below(pivot).Choose(j.Constant64(1), j.Constant64(0)).Over(pivot.AtLeast(least))
	}
	return func(row, column int) value { return k[row][column] }
}

// solve returns K⁻¹·b. It overwrites b.
func (f factors) solve(b []value) []value {
	for i := range b {
		for column := range i {
			b[i] = b[i].Minus(f(i, column).Times(b[column]))
		}
	}
	for i := len(b) - 1; i >= 0; i-- {
		b[i] = b[i].Times(f(i, i))
		for later := i + 1; later < len(b); later++ {
			b[i] = b[i].Minus(f(later, i).Times(b[later]))
		}
	}
	return b
}

// storeFactors factors a block whose rows have been stored.
func (j *joint) storeFactors(b block) {
	var jacobians []push
	var scales []value
	for i, r := range b.rows {
		jac := r.jacobian(j)
		if b.hasLocks {
			jac = jac.times(j.Load(fmt.Sprintf("Locks[%d]", i)))
		}
		jacobians = append(jacobians, jac)
		scales = append(scales, j.mobilityScale(jac))
	}
	if b.hasPoint {
		arms := push{linearA: j.worldAxes()[0], angularA: j.LoadVec3("ArmA"), angularB: j.LoadVec3("ArmB")}
		scale := j.mobilityScale(arms)
		jacobians = append(jacobians, j.pointJacobians()...)
		scales = append(scales, scale, scale, scale)
	}
	k := j.mobilities(jacobians)
	f := j.storeFactorsOf("Factors", k, scales)
	if b.isSplit {
		j.storeSplit(k, f, scales)
	}
}

// solveBlock solves a block. Bound is the greatest length of its impulses, or nil.
func (j *joint) solveBlock(b block, soft softness, bound value) {
	var fields []string
	var velocityErrors []value
	for _, r := range b.rows {
		fields = append(fields, r.path("Impulse"))
		velocityErrors = append(velocityErrors, soft.biased(j.speed(r), r.position(j)).Widen())
	}
	if b.hasPoint {
		fields = append(fields, componentFields("Impulse")...)
		separation := componentsOf(j.LoadVec3("Separation"))
		for i, speed := range componentsOf(j.pointVelocity()) {
			velocityErrors = append(velocityErrors, soft.biased(speed, separation[i]).Widen())
		}
	}

	stored := j.loadFactors("Factors")
	if b.isSplit && j.pass == solvePass {
		stored = j.loadFactors("Split.Factors")
		soft.massScale = j.Load("Split.MassScale")
		j.uncouple(velocityErrors, fields)
	}
	impulses := stored.solve(velocityErrors)
	for i, correction := range impulses {
		// A larger correction would saturate the impulse anyway, and may not fit a float32.
		narrow := correction.Clamp(1e30).Narrow()
		impulses[i] = soft.scaled(j.Load(fields[i]).Minus(narrow)).Clamp(limit.Impulse)
	}
	if bound != nil {
		impulses = shortened(impulses, bound)
	}

	var total push
	changes := j.replaceAll(fields, impulses)
	for i, r := range b.rows {
		total = total.plus(r.jacobian(j).times(changes[i]))
	}
	if b.hasPoint {
		total = total.plus(j.pointPush(vecFrom(changes[len(b.rows):])))
	}
	j.apply(total)
}

func (j *joint) solveRigid(b block) { j.solveBlock(b, j.rigid(), nil) }

// solveDriven solves a block that has a lanes.Drive.
func (j *joint) solveDriven(b block, drive string) {
	j.solveBlock(b, j.spring(drive+".Spring"), j.Load(drive+".MaxImpulse"))
}

// pointVelocity returns Ċ of the point constraint.
func (j *joint) pointVelocity() vec {
	j.saturate()
	a, b := j.velocities.a, j.velocities.b
	return b.linear.Minus(a.linear).Plus(b.angular.Cross(j.LoadVec3("ArmB"))).Minus(a.angular.Cross(j.LoadVec3("ArmA")))
}

// shortened returns a vector of impulses with its length held to a bound.
func shortened(impulses []value, bound value) (held []value) {
	var squared value
	for _, impulse := range impulses {
		squared = sparsePlus(squared, impulse.Times(impulse))
	}
	share := shareWithin(squared.Sqrt(), bound)
	for _, impulse := range impulses {
		held = append(held, impulse.Times(share))
	}
	return held
}

func (j *joint) replaceAll(fields []string, impulses []value) (changes []value) {
	for i, field := range fields {
		changes = append(changes, j.replace(field, impulses[i]))
	}
	return changes
}
