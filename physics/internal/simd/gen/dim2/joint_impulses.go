package dim2

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// This file moves the accumulated impulses between the state and the batches.

// Each list is neighboring fields of a state.Joint.
var (
	pointFields      = []string{"Impulse.X", "Impulse.Y"}
	rowImpulseFields = []string{"AngularImpulse", "SpringImpulse", "MotorImpulse", "LowerImpulse"}
	reactionFields   = []string{"UpperImpulse", "Reaction.X", "Reaction.Y", "AngularReaction"}
)

// loadImpulses copies the impulses from the state. It rescales them, because the substep may differ
// from that of the last step. A row that can move neither body gets none, and so keeps none.
func (j *joint) loadImpulses() {
	stored := map[string]*lang.Value{}
	for _, fields := range [][]string{pointFields, rowImpulseFields, {"UpperImpulse"}} {
		for i, value := range j.Gather("Joints", j.index, fields...) {
			stored[fields[i]] = value
		}
	}
	stored["LineImpulse"] = stored["Impulse.X"]

	zero := j.Constant(0)
	canMove := zero.Below(j.invMassSum())
	canTurn := zero.Below(j.invInertiaSum())
	load := func(fields []string, hasMass *lang.Value) {
		for _, field := range fields {
			impulse := stored[field].Times(j.Param("WarmStartScale")).Clamp(limit.Impulse)
			j.Store(field, hasMass.Choose(impulse, zero))
		}
	}
	if j.form.hasPoint {
		load(pointFields, canMove)
	}
	for _, impulses := range j.form.impulses {
		if impulses.row.isAngular() {
			load(impulses.fields, canTurn)
		} else {
			load(impulses.fields, canMove)
		}
	}
}

func (j *joint) invMassSum() *lang.Value    { return j.Load("InvMassA").Plus(j.Load("InvMassB")) }
func (j *joint) invInertiaSum() *lang.Value { return j.Load("InvInertiaA").Plus(j.Load("InvInertiaB")) }

// sumOf returns all the impulse that acts in a row. Where a row has two limits, the upper one
// pushes against it.
func (j *joint) sumOf(impulses rowImpulses) *lang.Value {
	sum := j.Load(impulses.fields[0])
	for _, field := range impulses.fields[1:] {
		if field == "UpperImpulse" {
			sum = sum.Minus(j.Load(field))
		} else {
			sum = sum.Plus(j.Load(field))
		}
	}
	return sum
}

// has reports whether one of the form's rows has the impulse in a field.
func (f *form) has(field string) bool {
	return slices.ContainsFunc(f.impulses, func(r rowImpulses) bool { return slices.Contains(r.fields, field) })
}

// store writes the impulses back to the state, with what the rows apply to body B in a substep.
func (j *joint) store() {
	index := j.Load("Joint")
	zero := j.Constant(0)
	if j.form.hasPoint {
		j.Scatter("Joints", index, pointFields, j.Load("Impulse.X"), j.Load("Impulse.Y"))
	}
	if j.form.has("LineImpulse") {
		j.Scatter("Joints", index, pointFields, j.Load("LineImpulse"), zero)
	}
	if len(j.form.impulses) == 0 {
		return
	}

	impulse := func(field string) *lang.Value {
		if j.form.has(field) {
			return j.Load(field)
		}
		return zero
	}
	var impulses []*lang.Value
	for _, field := range rowImpulseFields {
		impulses = append(impulses, impulse(field))
	}
	j.Scatter("Joints", index, rowImpulseFields, impulses...)

	reaction := j.reaction()
	linear := reaction.linear.Clamp(limit.Impulse)
	j.Scatter("Joints", index, reactionFields, impulse("UpperImpulse"), linear.X, linear.Y, reaction.angular.Clamp(limit.Impulse))
}

// reaction returns the impulse of the rows on body B: at its anchor, and as a pure torque.
func (j *joint) reaction() motion {
	sum := j.stillness()
	for _, impulses := range j.form.impulses {
		jacobian := impulses.row.jacobian(j)
		impulse := j.sumOf(impulses)
		if impulses.row.isAngular() {
			sum.angular = sum.angular.Plus(levered(impulse, jacobian.leverB))
		} else {
			sum.linear = sum.linear.Plus(jacobian.directionB.Times(impulse))
		}
	}
	return sum
}
