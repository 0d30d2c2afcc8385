package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/state"
)

// The calls that set bodies moving. Each wakes its body unless it is for zero, and
// does nothing to a body that it cannot move.
var (
	Wake           = declare[WakeArgs](20, "Wake")
	SetVelocity    = declare[VelocityArgs](21, "SetVelocity")
	SetSpin        = declare[SpinArgs](22, "SetSpin")
	ApplyImpulse   = declare[ImpulseArgs](23, "ApplyImpulse")
	ApplyImpulseAt = declare[ImpulseAtArgs](24, "ApplyImpulseAt")
	ApplyForce     = declare[ForceArgs](25, "ApplyForce")
	ApplyForceAt   = declare[ForceAtArgs](26, "ApplyForceAt")
	ApplyTorque    = declare[TorqueArgs](27, "ApplyTorque")
)

// stir returns the body if it is at least of the given type, awake unless nothing
// is asked of it. Otherwise it returns nil.
func (c *OnBody) stir(s *Sim, least state.BodyType, nothing bool) *state.Body {
	b := &s.Bodies[c.Body.Index]
	if b.Type < least {
		return nil
	}
	if !nothing {
		s.wake(c.Body.Index)
	}
	return b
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
	if b := c.stir(s, state.Kinematic, c.Velocity == geom.Vec{}); b != nil {
		b.Velocity = c.Velocity
	}
}

// SpinArgs are the arguments of [SetSpin].
type SpinArgs struct {
	OnBody
	Spin float32 `range:"speed" unit:"rad/s"`
}

func (c *SpinArgs) apply(s *Sim) {
	if b := c.stir(s, state.Kinematic, c.Spin == 0); b != nil && !b.FixedRotation {
		b.Spin = c.Spin
	}
}

// ImpulseArgs are the arguments of [ApplyImpulse].
type ImpulseArgs struct {
	OnBody
	Impulse geom.Vec `range:"impulse" unit:"N·s"`
}

func (c *ImpulseArgs) apply(s *Sim) {
	if b := c.stir(s, state.Dynamic, c.Impulse == geom.Vec{}); b != nil {
		b.Velocity = saturate(b.Velocity.AddScaled(c.Impulse, s.env.Frames[c.Body.Index].InvMass), limit.Speed)
	}
}

// ImpulseAtArgs are the arguments of [ApplyImpulseAt].
type ImpulseAtArgs struct {
	ImpulseArgs
	Point geom.Pos `range:"finite" unit:"m"`
}

func (c *ImpulseAtArgs) apply(s *Sim) {
	c.ImpulseArgs.apply(s)
	b, frame := &s.Bodies[c.Body.Index], &s.env.Frames[c.Body.Index]
	if b.Inertia > 0 {
		b.Spin = geom.Clamp(b.Spin+float32(frame.InvInertia*c.Point.Sub(frame.Center).Cross(c.Impulse)), -limit.Speed, limit.Speed)
	}
}

// ForceArgs are the arguments of [ApplyForce].
type ForceArgs struct {
	OnBody
	Force geom.Vec `range:"force" unit:"N"`
}

func (c *ForceArgs) apply(s *Sim) {
	if b := c.stir(s, state.Dynamic, c.Force == geom.Vec{}); b != nil {
		b.Force = saturate(b.Force.Add(c.Force), limit.Force)
	}
}

// ForceAtArgs are the arguments of [ApplyForceAt].
type ForceAtArgs struct {
	ForceArgs
	Point geom.Pos `range:"finite" unit:"m"`
}

func (c *ForceAtArgs) apply(s *Sim) {
	c.ForceArgs.apply(s)
	torque := TorqueArgs{c.OnBody, c.Point.Sub(s.env.Frames[c.Body.Index].Center).Cross(c.Force)}
	torque.apply(s)
}

// TorqueArgs are the arguments of [ApplyTorque].
type TorqueArgs struct {
	OnBody
	Torque float32 `range:"force" unit:"N·m"`
}

func (c *TorqueArgs) apply(s *Sim) {
	if b := c.stir(s, state.Dynamic, c.Torque == 0); b != nil {
		b.Torque = geom.Clamp(b.Torque+c.Torque, -limit.Force, limit.Force)
	}
}
