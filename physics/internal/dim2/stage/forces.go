package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Forces sets bodies moving. Each method wakes its body unless it is given zero, and does nothing to
// a body that it cannot move. An arm leads from the body's center of mass to where something acts.
type Forces struct {
	state   *state.State
	env     *lanes.Env
	shapes  *ShapeCache
	queries *Queries
	islands *Islands

	inBlast bitset.Set // the shapes near one explosion
}

// NewForces returns the forces of a world.
func NewForces(st *state.State, env *lanes.Env, shapes *ShapeCache, queries *Queries, islands *Islands) *Forces {
	return &Forces{
		state: st, env: env, shapes: shapes, queries: queries, islands: islands,

		inBlast: bitset.New(int(st.Capacity.Shapes)),
	}
}

func takesVelocity(row *state.Body) bool { return row.Type != state.Static && !row.Disabled }

func takesForce(row *state.Body) bool { return row.Type == state.Dynamic && !row.Disabled }

// SetVelocity sets the velocity of a body's center of mass.
func (f *Forces) SetVelocity(body int32, velocity geom.Vec) {
	row := f.state.Bodies.Edit(body)
	if !takesVelocity(row) {
		return
	}
	if velocity != (geom.Vec{}) {
		f.islands.Wake(body)
	}
	row.Velocity = velocity
	row.ConstrainMotion()
}

// SetSpin sets a body's angular velocity.
func (f *Forces) SetSpin(body int32, spin float32) {
	row := f.state.Bodies.Edit(body)
	if !takesVelocity(row) {
		return
	}
	if spin != 0 {
		f.islands.Wake(body)
	}
	row.Spin = spin
	row.ConstrainMotion()
}

// SetTargetPose gives a body the velocity and the spin that bring its origin to a pose in a time.
func (f *Forces) SetTargetPose(body int32, target geom.Pose, dt float32) {
	row := f.state.Bodies.Edit(body)
	if !takesVelocity(row) {
		return
	}
	targetCenter := target.Position.Add(target.Rotation.Apply(row.Center))
	velocity := state.Saturate(targetCenter.Sub(f.env.SolverBodies[body].Center).Scale(1/dt), limit.Speed)
	spin := geom.Clamp(target.Rotation.Sub(row.Rotation).Angle()/dt, -limit.Speed, limit.Speed)
	if velocity != (geom.Vec{}) || spin != 0 {
		f.islands.Wake(body)
	}
	row.Velocity = velocity
	row.Spin = spin
	row.ConstrainMotion()
}

// ApplyImpulse changes a body's motion at once.
func (f *Forces) ApplyImpulse(body int32, impulse, arm geom.Vec) {
	row := f.state.Bodies.Edit(body)
	if !takesForce(row) {
		return
	}
	if impulse != (geom.Vec{}) {
		f.islands.Wake(body)
	}
	solverBody := &f.env.SolverBodies[body]
	row.Velocity = state.Saturate(row.Velocity.AddScaled(impulse, solverBody.InvMass), limit.Speed)
	row.Spin = geom.Clamp(row.Spin+float32(solverBody.InvInertia*arm.Cross(impulse)), -limit.Speed, limit.Speed)
	row.ConstrainMotion()
}

// ApplyForce pushes a body through the next step.
func (f *Forces) ApplyForce(body int32, force, arm geom.Vec) {
	row := f.state.Bodies.Edit(body)
	if !takesForce(row) {
		return
	}
	if force != (geom.Vec{}) {
		f.islands.Wake(body)
	}
	addForce(row, force, arm)
}

func addForce(row *state.Body, force, arm geom.Vec) {
	row.Force = state.Saturate(row.Force.Add(force), limit.Force)
	row.Torque = geom.Clamp(row.Torque+arm.Cross(force), -limit.Force, limit.Force)
}

// ApplyTorque turns a body through the next step.
func (f *Forces) ApplyTorque(body int32, torque float32) {
	row := f.state.Bodies.Edit(body)
	if !takesForce(row) {
		return
	}
	if torque != 0 {
		f.islands.Wake(body)
	}
	row.Torque = geom.Clamp(row.Torque+torque, -limit.Force, limit.Force)
}
