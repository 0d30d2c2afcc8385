package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls that set bodies moving. Each wakes its body unless it is for zero, and
// does nothing to a body that it cannot move.
var (
	Wake           = declare[WakeArgs](20, "Wake")
	SetVelocity    = declare[VelocityArgs](21, "SetVelocity").Setting("velocity")
	SetSpin        = declare[SpinArgs](22, "SetSpin").Setting("spin")
	ApplyImpulse   = declare[ImpulseArgs](23, "ApplyImpulse")
	ApplyImpulseAt = declare[ImpulseAtArgs](24, "ApplyImpulseAt")
	ApplyForce     = declare[ForceArgs](25, "ApplyForce")
	ApplyForceAt   = declare[ForceAtArgs](26, "ApplyForceAt")
	ApplyTorque    = declare[TorqueArgs](27, "ApplyTorque")
	SetTargetPose  = declare[TargetPoseArgs](28, "SetTargetPose")
)

// stir returns a body if it is enabled and at least of the given type, awake unless
// nothing is asked of it. Otherwise it returns nil.
func (s *Sim) stir(body int32, least state.BodyType, nothing bool) *state.Body {
	b := &s.Bodies[body]
	if b.Type < least || b.Disabled {
		return nil
	}
	if !nothing {
		s.wake(body)
	}
	return b
}

// strike applies an impulse at the end of an arm from a body's center of mass.
func (s *Sim) strike(body int32, impulse, arm geom.Vec) {
	if b, frame := s.stir(body, state.Dynamic, impulse == geom.Vec{}), &s.env.SolverBodies[body]; b != nil {
		b.Velocity = saturate(b.Velocity.AddScaled(impulse, frame.InvMass), limit.Speed)
		b.Spin = geom.Clamp(b.Spin+float32(frame.InvInertia*arm.Cross(impulse)), -limit.Speed, limit.Speed)
		constrain(b)
	}
}

// load applies a force at the end of an arm, through the next step.
func (s *Sim) load(body int32, force, arm geom.Vec) {
	if b := s.stir(body, state.Dynamic, force == geom.Vec{}); b != nil {
		b.Force = saturate(b.Force.Add(force), limit.Force)
		b.Torque = geom.Clamp(b.Torque+arm.Cross(force), -limit.Force, limit.Force)
	}
}

func (c *OnBody) armTo(s *Sim, point geom.Pos) geom.Vec {
	return point.Sub(s.env.SolverBodies[c.Body.Index].Center)
}

// WakeArgs are the arguments of [Wake].
type WakeArgs struct{ OnBody }

func (c *WakeArgs) apply(s *Sim) { s.wake(c.Body.Index) }

// VelocityArgs are the arguments of [SetVelocity].
type VelocityArgs struct {
	OnBody
	Velocity geom.Vec `range:"speed" unit:"m/s"`
}

func (c *VelocityArgs) apply(s *Sim) {
	if b := s.stir(c.Body.Index, state.Kinematic, c.Velocity == geom.Vec{}); b != nil {
		b.Velocity = c.Velocity
		constrain(b)
	}
}

// SpinArgs are the arguments of [SetSpin].
type SpinArgs struct {
	OnBody
	Spin float32 `range:"speed" unit:"rad/s"`
}

func (c *SpinArgs) apply(s *Sim) {
	if b := s.stir(c.Body.Index, state.Kinematic, c.Spin == 0); b != nil {
		b.Spin = c.Spin
		constrain(b)
	}
}

// ImpulseArgs are the arguments of [ApplyImpulse].
type ImpulseArgs struct {
	OnBody
	Impulse geom.Vec `range:"impulse" unit:"N·s"`
}

func (c *ImpulseArgs) apply(s *Sim) { s.strike(c.Body.Index, c.Impulse, geom.Vec{}) }

// ImpulseAtArgs are the arguments of [ApplyImpulseAt].
type ImpulseAtArgs struct {
	ImpulseArgs
	Point geom.Pos `range:"finite" unit:"m"`
}

func (c *ImpulseAtArgs) apply(s *Sim) { s.strike(c.Body.Index, c.Impulse, c.armTo(s, c.Point)) }

// ForceArgs are the arguments of [ApplyForce].
type ForceArgs struct {
	OnBody
	Force geom.Vec `range:"force" unit:"N"`
}

func (c *ForceArgs) apply(s *Sim) { s.load(c.Body.Index, c.Force, geom.Vec{}) }

// ForceAtArgs are the arguments of [ApplyForceAt].
type ForceAtArgs struct {
	ForceArgs
	Point geom.Pos `range:"finite" unit:"m"`
}

func (c *ForceAtArgs) apply(s *Sim) { s.load(c.Body.Index, c.Force, c.armTo(s, c.Point)) }

// TorqueArgs are the arguments of [ApplyTorque].
type TorqueArgs struct {
	OnBody
	Torque float32 `range:"force" unit:"N·m"`
}

func (c *TorqueArgs) apply(s *Sim) {
	if b := s.stir(c.Body.Index, state.Dynamic, c.Torque == 0); b != nil {
		b.Torque = geom.Clamp(b.Torque+c.Torque, -limit.Force, limit.Force)
	}
}

// TargetPoseArgs are the arguments of [SetTargetPose].
type TargetPoseArgs struct {
	OnBody
	Position geom.Pos `range:"finite" unit:"m"`
	Angle    float32  `range:"finite" unit:"rad"`
	Dt       float32  `range:"timeStep" unit:"s"`
}

func (c *TargetPoseArgs) apply(s *Sim) {
	b, rotation := &s.Bodies[c.Body.Index], geom.RotOf(c.Angle)
	velocity := saturate(c.armTo(s, c.Position.Add(rotation.Apply(b.Center))).Scale(1/c.Dt), limit.Speed)
	spin := geom.Clamp(rotation.Sub(b.Rotation).Angle()/c.Dt, -limit.Speed, limit.Speed)
	if s.stir(c.Body.Index, state.Kinematic, velocity == geom.Vec{} && spin == 0) != nil {
		b.Velocity, b.Spin = velocity, spin
		constrain(b)
	}
}
