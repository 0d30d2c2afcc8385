package dim3

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// This file moves the accumulated impulses between the state and the batches.

// rowImpulses is a row, and the fields of the impulses that act in it.
type rowImpulses struct {
	row    row
	fields []string
}

// ownImpulses lists rows that have no impulse but their own.
func ownImpulses(rows ...row) (list []rowImpulses) {
	for _, r := range rows {
		list = append(list, rowImpulses{r, []string{r.path("Impulse")}})
	}
	return list
}

// travelImpulses returns a row with the impulses of a lanes.Travel.
func travelImpulses(r row, path string) rowImpulses {
	return rowImpulses{r, []string{path + ".MotorImpulse", path + ".SpringImpulse", path + ".LimitImpulse"}}
}

// sumOf returns all the impulse that acts in a row.
func (j *joint) sumOf(impulses rowImpulses) (total value) {
	for _, field := range impulses.fields {
		total = sparsePlus(total, j.Load(field))
	}
	return total
}

// impulseFields returns the fields that a state.Joint has in its RowImpulses, in their order.
func (f *form) impulseFields() (fields []string) {
	for _, impulses := range f.impulses {
		fields = append(fields, impulses.fields...)
	}
	for _, torque := range f.torques {
		fields = append(fields, componentFields(torque)...)
	}
	return fields
}

// storedImpulses returns the paths of the first so many RowImpulses.
func storedImpulses(count int) (paths []string) {
	for i := range count {
		paths = append(paths, fmt.Sprintf("RowImpulses[%d]", i))
	}
	return paths
}

// loadImpulses copies the impulses from the state. It rescales them, because the substep may differ
// from that of the last step. Bodies that cannot move get none, nor do angular rows if they cannot turn.
func (j *joint) loadImpulses() {
	zero := j.Constant(0)
	canMove := zero.Below(j.Load("InvMassSum"))
	canTurn := zero.Below(j.Load("TraceA").Plus(j.Load("TraceB")))
	load := func(fields []string, stored []value, hasMass value) (rest []value) {
		for i, field := range fields {
			impulse := stored[i].Times(j.Param("WarmStartScale")).Clamp(limit.Impulse)
			j.Store(field, hasMass.Choose(impulse, zero))
		}
		return stored[len(fields):]
	}
	if j.form.hasPoint {
		load(componentFields("Impulse"), componentsOf(j.GatherVec3("Joints", j.index, "Impulse")), canMove)
	}
	stored := j.Gather("Joints", j.index, storedImpulses(len(j.form.impulseFields()))...)
	for _, impulses := range j.form.impulses {
		if impulses.row.isAngular() {
			stored = load(impulses.fields, stored, canTurn)
		} else {
			stored = load(impulses.fields, stored, canMove)
		}
	}
	for _, torque := range j.form.torques {
		stored = load(componentFields(torque), stored, canTurn)
	}
}

// store writes the impulses back to the state, with what the rows apply to body B in a substep.
func (j *joint) store() {
	index := j.Load("Joint")
	if j.form.hasPoint {
		j.scatterToState(index, "Impulse", j.LoadVec3("Impulse"))
	}
	fields := j.form.impulseFields()
	if len(fields) == 0 {
		return
	}

	// Each scatter writes four impulses.
	zero := j.Constant(0)
	paths := storedImpulses(state.MaxJointImpulses)
	for four := range slices.Chunk(fields, 4) {
		impulses := []value{zero, zero, zero, zero}
		for i, field := range four {
			impulses[i] = j.Load(field)
		}
		j.Scatter("Joints", index, paths[:4], impulses...)
		paths = paths[4:]
	}

	turned := zero
	if j.form.turned != "" {
		turned = j.Load(j.form.turned)
	}
	reaction := j.reaction()
	linear := reaction.linear.Clamp(limit.Impulse)
	j.Scatter("Joints", index, append(componentFields("Reaction"), "Turned"), linear.X, linear.Y, linear.Z, turned)
	j.scatterToState(index, "AngularReaction", reaction.angular.Clamp(limit.Impulse))
}

// scatterToState writes a vector as two pairs that overlap. A scatter of three would spoil the
// padding after it, which in the state must stay 0.
func (j *joint) scatterToState(index value, path string, v vec) {
	fields := componentFields(path)
	j.Scatter("Joints", index, fields[:2], v.X, v.Y)
	j.Scatter("Joints", index, fields[1:], v.Y, v.Z)
}

// reaction returns the impulse of the rows on body B: at its anchor, and as a pure torque.
func (j *joint) reaction() motion {
	total := motion{zeroVec(j.Program), zeroVec(j.Program)}
	for _, impulses := range j.form.impulses {
		applied := impulses.row.jacobian(j).times(j.sumOf(impulses))
		if impulses.row.isAngular() {
			total.angular = total.angular.Plus(applied.angularB)
		} else {
			total.linear = total.linear.Plus(applied.linearB)
		}
	}
	for _, torque := range j.form.torques {
		total.angular = total.angular.Plus(j.LoadVec3(torque))
	}
	return total
}
