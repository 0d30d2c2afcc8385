package stage

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// NewEnv returns the arrays that the stages share with the kernels, bound to a state.
func NewEnv(st *state.State) *lanes.Env {
	bodies, contacts := st.Capacity.Bodies, st.Capacity.Contacts
	env := &lanes.Env{
		SolverBodies:    make([]lanes.SolverBody, bodies),
		Velocities:      make([]lanes.Velocity, bodies),
		DeltaPositions:  make([]lanes.DeltaPosition, bodies),
		DeltaRotations:  make([]lanes.DeltaRotation, bodies),
		AxisMasks:       make([]lanes.AxisMask, bodies),
		ContactInfos:    make([]lanes.ContactInfo, contacts),
		ManifoldBatches: make([]lanes.ManifoldBatch, 0, contacts/lanes.Width+1),
	}
	BindEnv(env, st)
	return env
}

// BindEnv points the kernels at a state's tables. It must follow each swap of the state.
func BindEnv(env *lanes.Env, st *state.State) {
	env.Bodies = st.Bodies.Rows[:cap(st.Bodies.Rows)]
	env.Contacts = st.Contacts.Rows[:cap(st.Contacts.Rows)]
	env.Joints = st.Joints.Rows[:cap(st.Joints.Rows)]
}
