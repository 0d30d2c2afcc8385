package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Forces sets bodies moving. Each method wakes its body unless it is given zero, and does nothing to
// a body that it cannot move. An arm leads from the body's center of mass to where something acts.
type Forces struct {
	state   *state.State
	env     *lanes.Env
	shapes  *ShapeCache
	bodies  *BodyCache
	queries *Queries
	islands *Islands

	inBlast bitset.Set // the shapes near one explosion
}

// NewForces returns the forces of a world.
func NewForces(st *state.State, env *lanes.Env, shapes *ShapeCache, bodies *BodyCache, queries *Queries, islands *Islands) *Forces {
	return &Forces{
		state: st, env: env, shapes: shapes, bodies: bodies, queries: queries, islands: islands,

		inBlast: bitset.New(int(st.Capacity.Shapes)),
	}
}

func takesVelocity(row *state.Body) bool { return row.Type != state.Static && !row.Disabled }

func takesForce(row *state.Body) bool { return row.Type == state.Dynamic && !row.Disabled }

// SetVelocity sets the velocity of a body's center of mass.
func (f *Forces) SetVelocity(body int32, velocity geom3d.Vec) {
	row := f.state.Bodies.Edit(body)
	if !takesVelocity(row) {
		return
	}
	if velocity != (geom3d.Vec{}) {
		f.islands.Wake(body)
	}
	row.Velocity = velocity
	row.ConstrainMotion()
}

// SetSpin sets a body's angular velocity.
func (f *Forces) SetSpin(body int32, spin geom3d.Vec) {
	row := f.state.Bodies.Edit(body)
	if !takesVelocity(row) {
		return
	}
	if spin != (geom3d.Vec{}) {
		f.islands.Wake(body)
	}
	row.Spin = spin
	row.ConstrainMotion()
}

// SetTargetPose gives a body the velocity and the spin that bring its origin to a pose in a time.
func (f *Forces) SetTargetPose(body int32, target geom3d.Pose, dt float32) {
	row := f.state.Bodies.Edit(body)
	if !takesVelocity(row) {
		return
	}
	targetCenter := target.Position.Add(target.Rotation.Apply(row.Center))
	velocity := state.Saturate(targetCenter.Sub(f.env.SolverBodies[body].Center).Scale(1/dt), limit.Speed)
	spin := state.Saturate(target.Rotation.Mul(row.Rotation.Inverse()).RotationVector().Scale(1/dt), limit.Speed)
	if velocity != (geom3d.Vec{}) || spin != (geom3d.Vec{}) {
		f.islands.Wake(body)
	}
	row.Velocity = velocity
	row.Spin = spin
	row.ConstrainMotion()
}

// ApplyImpulse changes a body's motion at once.
func (f *Forces) ApplyImpulse(body int32, impulse, arm geom3d.Vec) {
	row := f.state.Bodies.Edit(body)
	if !takesForce(row) {
		return
	}
	if impulse != (geom3d.Vec{}) {
		f.islands.Wake(body)
	}
	row.Velocity = state.Saturate(row.Velocity.AddScaled(impulse, f.env.Inertias[body].InvMass), limit.Speed)
	row.Spin = state.Saturate(row.Spin.Add(f.bodies.spinFrom(body, arm.Cross(impulse))), limit.Speed)
	row.ConstrainMotion()
}

// ApplyForce pushes a body through the next step.
func (f *Forces) ApplyForce(body int32, force, arm geom3d.Vec) {
	row := f.state.Bodies.Edit(body)
	if !takesForce(row) {
		return
	}
	if force != (geom3d.Vec{}) {
		f.islands.Wake(body)
	}
	addForce(row, force, arm)
}

func addForce(row *state.Body, force, arm geom3d.Vec) {
	row.Force = state.Saturate(row.Force.Add(force), limit.Force)
	row.Torque = state.Saturate(row.Torque.Add(arm.Cross(force)), limit.Force)
}

// ApplyTorque turns a body through the next step.
func (f *Forces) ApplyTorque(body int32, torque geom3d.Vec) {
	row := f.state.Bodies.Edit(body)
	if !takesForce(row) {
		return
	}
	if torque != (geom3d.Vec{}) {
		f.islands.Wake(body)
	}
	row.Torque = state.Saturate(row.Torque.Add(torque), limit.Force)
}
