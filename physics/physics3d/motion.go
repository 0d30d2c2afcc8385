package physics3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
)

// Velocity returns the velocity of the body's center of mass, in m/s.
func (b Body) Velocity() geom3d.Vec { return b.row().Velocity }

// SetVelocity sets the velocity of the center of mass of a body that is not
// static, in m/s. A step slows any body to 400 m/s.
func (b Body) SetVelocity(velocity geom3d.Vec) {
	_ = sim.SetVelocity.Do(b.w.sim, sim.VelocityArgs{OnBody: b.on(), Velocity: velocity})
}

// Spin returns the body's angular velocity, in rad/s about the world's axes.
func (b Body) Spin() geom3d.Vec { return b.row().Spin }

// SetSpin sets the angular velocity of a body that can turn, in rad/s. A step slows
// it to an eighth of a turn in each substep.
func (b Body) SetSpin(spin geom3d.Vec) {
	_ = sim.SetSpin.Do(b.w.sim, sim.SpinArgs{OnBody: b.on(), Spin: spin})
}

// ApplyImpulse strikes a dynamic body at its center of mass, in N·s.
func (b Body) ApplyImpulse(impulse geom3d.Vec) {
	_ = sim.ApplyImpulse.Do(b.w.sim, sim.ImpulseArgs{OnBody: b.on(), Impulse: impulse})
}

// ApplyImpulseAt strikes a dynamic body at a place in the world, in N·s.
func (b Body) ApplyImpulseAt(impulse geom3d.Vec, point geom3d.Pos) {
	_ = sim.ApplyImpulseAt.Do(b.w.sim, sim.ImpulseAtArgs{ImpulseArgs: sim.ImpulseArgs{OnBody: b.on(), Impulse: impulse}, Point: point})
}

// ApplyForce pushes a dynamic body at its center of mass through the next step, in N.
func (b Body) ApplyForce(force geom3d.Vec) {
	_ = sim.ApplyForce.Do(b.w.sim, sim.ForceArgs{OnBody: b.on(), Force: force})
}

// ApplyForceAt pushes a dynamic body at a place in the world through the next
// step, in N.
func (b Body) ApplyForceAt(force geom3d.Vec, point geom3d.Pos) {
	_ = sim.ApplyForceAt.Do(b.w.sim, sim.ForceAtArgs{ForceArgs: sim.ForceArgs{OnBody: b.on(), Force: force}, Point: point})
}

// ApplyTorque turns a dynamic body through the next step, in N·m.
func (b Body) ApplyTorque(torque geom3d.Vec) {
	_ = sim.ApplyTorque.Do(b.w.sim, sim.TorqueArgs{OnBody: b.on(), Torque: torque})
}

// SetTargetPose gives a kinematic body the velocity and spin that bring it to a position
// and a rotation in dt seconds, turning the short way. It keeps them afterwards.
func (b Body) SetTargetPose(position geom3d.Pos, rotation geom3d.Quat, dt float32) {
	_ = sim.SetTargetPose.Do(b.w.sim, sim.TargetPoseArgs{OnBody: b.on(), Position: position, Rotation: rotation, Dt: dt})
}
