package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// JointSet holds the graph of the joints, and sorts them by what a step does with them.
type JointSet struct {
	state    *state.State
	bodies   *BodyCache
	coloring *Coloring

	byBody    constraint.Edges
	awake     bitset.Set // both bodies are enabled, and one is awake
	breakable bitset.Set
	motorized bitset.Set // the motor is on and has a speed
	pending   bitset.Set // the joints of one body while a call works through them in slot order

	solverStale bool // the awake joints, or their forms, have changed since the last solve
}

// NewJointSet returns the set of a state that has no joints.
func NewJointSet(st *state.State, bodies *BodyCache, coloring *Coloring) *JointSet {
	joints := int(st.Capacity.Joints)
	return &JointSet{
		state:     st,
		bodies:    bodies,
		coloring:  coloring,
		byBody:    constraint.NewEdges(int(st.Capacity.Bodies), joints),
		awake:     bitset.New(joints),
		breakable: bitset.New(joints),
		motorized: bitset.New(joints),
		pending:   bitset.New(joints),
	}
}

// Add stores a joint between two bodies as they stand.
func (js *JointSet) Add(a, b int32, settings *state.JointSettings) {
	row := state.Joint{BodyA: a, BodyB: b, JointSettings: *settings}
	row.Color = js.coloring.pick(a, b)
	joint.Init(&row, js.state.Bodies.At(a).Rotation, js.state.Bodies.At(b).Rotation)
	js.attach(pool.Add(&js.state.Joints, &js.state.FreeJoints.Row, row))
}

// Remove frees a joint's slot.
func (js *JointSet) Remove(i int32) {
	js.detach(i, js.state.Joints.At(i))
	pool.Remove(&js.state.Joints, &js.state.FreeJoints.Row, i)
}

// SetSettings changes a joint's settings.
func (js *JointSet) SetSettings(i int32, settings *state.JointSettings) {
	j := js.state.Joints.Edit(i)
	springToggled := (j.Spring.Hertz == 0) != (settings.Spring.Hertz == 0)
	if j.Motor != settings.Motor || j.Limit != settings.Limit || springToggled {
		// The stored impulses are no warm start for another set of rows.
		j.SpringImpulse = 0
		j.MotorImpulse = 0
		j.LowerImpulse = 0
		j.UpperImpulse = 0
		j.AngularReaction = 0
	}
	oldForm := joint.FormOf(j)
	j.JointSettings = *settings
	js.classifyBySettings(i)
	if joint.FormOf(j) != oldForm {
		js.solverStale = true
	}
}

// attach derives a joint's scratch from its row.
func (js *JointSet) attach(i int32) {
	j := js.state.Joints.At(i)
	js.byBody.Add(i, j.BodyA, j.BodyB)
	js.coloring.take(j.BodyA, j.BodyB, j.Color)
	js.classifyBySettings(i)
	js.classifyBySleep(i)
}

// detach undoes attach, given the row that the joint had then.
func (js *JointSet) detach(i int32, j *state.Joint) {
	js.coloring.release(j.BodyA, j.BodyB, j.Color)
	js.byBody.Remove(i)
	js.awake.Remove(i)
	js.breakable.Remove(i)
	js.motorized.Remove(i)
	js.solverStale = true
}

func (js *JointSet) classifyBySettings(i int32) {
	j := js.state.Joints.At(i)
	js.breakable.Put(i, j.Breakable())
	js.motorized.Put(i, joint.HasRunningMotor(j))
}

// classifyBySleep follows a change of whether a joint's bodies are awake.
func (js *JointSet) classifyBySleep(i int32) {
	j := js.state.Joints.At(i)
	enabled := !js.state.Bodies.At(j.BodyA).Disabled && !js.state.Bodies.At(j.BodyB).Disabled
	js.awake.Put(i, enabled && (js.bodies.isAwake(j.BodyA) || js.bodies.isAwake(j.BodyB)))
	js.solverStale = true
}

// markPending collects a body's joints, whose order in the graph depends on history.
func (js *JointSet) markPending(body int32) {
	for i := range js.byBody.At(body) {
		js.pending.Add(i)
	}
}

// EachOfBody visits a body's joints in slot order. Visit may remove the one that it is given.
func (js *JointSet) EachOfBody(body int32, visit func(joint int32)) {
	js.markPending(body)
	for i := range js.pending.All() {
		visit(i)
	}
	js.pending.Clear()
}

// Suspend takes out the joints of a body whose type is about to change, or that is about to be
// enabled or disabled. [JointSet.Resume] must follow within the same call.
func (js *JointSet) Suspend(body int32) {
	js.markPending(body)
	for i := range js.pending.All() {
		js.detach(i, js.state.Joints.At(i))
	}
}

// Resume puts back the suspended joints, with new colors.
func (js *JointSet) Resume() {
	for i := range js.pending.All() {
		j := js.state.Joints.Edit(i)
		j.Color = js.coloring.pick(j.BodyA, j.BodyB)
		js.attach(i)
	}
	js.pending.Clear()
}

// EachOverloaded visits, in slot order, the joints that the step has loaded past their break limits.
// Visit may remove the one that it is given.
func (js *JointSet) EachOverloaded(visit func(joint int32, force geom.Vec, torque float32)) {
	for i := range js.breakable.All() {
		j := js.state.Joints.At(i)
		force, torque := joint.Reaction(j, js.state.World.Row.Substep)
		if js.awake.Has(i) && joint.ShouldBreak(j, force, torque) {
			visit(i, force, torque)
		}
	}
}

// ForbidsContact reports whether a joint keeps two bodies from colliding.
func (js *JointSet) ForbidsContact(a, b int32) bool {
	for i := range js.byBody.Between(a, b) {
		if !js.state.Joints.At(i).CollideConnected {
			return true
		}
	}
	return false
}
