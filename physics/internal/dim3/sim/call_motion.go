package sim

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/engine"
)

// The calls that set bodies moving. [stage.Forces] says which bodies they move and wake.
var (
	Wake           = declare[WakeArgs](20, "Wake")
	SetVelocity    = declare[VelocityArgs](21, "SetVelocity", engine.Setting("velocity"))
	SetSpin        = declare[SpinArgs](22, "SetSpin", engine.Setting("spin"))
	ApplyImpulse   = declare[ImpulseArgs](23, "ApplyImpulse")
	ApplyImpulseAt = declare[ImpulseAtArgs](24, "ApplyImpulseAt")
	ApplyForce     = declare[ForceArgs](25, "ApplyForce")
	ApplyForceAt   = declare[ForceAtArgs](26, "ApplyForceAt")
	ApplyTorque    = declare[TorqueArgs](27, "ApplyTorque")
	SetTargetPose  = declare[TargetPoseArgs](28, "SetTargetPose")
)

// WakeArgs are the arguments of [Wake].
type WakeArgs struct{ OnBody }

func (c *WakeArgs) apply(s *Sim) { s.islands.Wake(c.Body.Index) }

// VelocityArgs are the arguments of [SetVelocity].
type VelocityArgs struct {
	OnBody
	Velocity geom3d.Vec `range:"speed" unit:"m/s"`
}

func (c *VelocityArgs) apply(s *Sim) { s.forces.SetVelocity(c.Body.Index, c.Velocity) }

// SpinArgs are the arguments of [SetSpin].
type SpinArgs struct {
	OnBody
	Spin geom3d.Vec `range:"speed" unit:"rad/s"`
}

func (c *SpinArgs) apply(s *Sim) { s.forces.SetSpin(c.Body.Index, c.Spin) }

// ImpulseArgs are the arguments of [ApplyImpulse].
type ImpulseArgs struct {
	OnBody
	Impulse geom3d.Vec `range:"impulse" unit:"N·s"`
}

func (c *ImpulseArgs) apply(s *Sim) { s.forces.ApplyImpulse(c.Body.Index, c.Impulse, geom3d.Vec{}) }

// ImpulseAtArgs are the arguments of [ApplyImpulseAt].
type ImpulseAtArgs struct {
	ImpulseArgs
	_     uint32
	Point geom3d.Pos `range:"finite" unit:"m"`
}

func (c *ImpulseAtArgs) apply(s *Sim) {
	arm := c.Point.Sub(s.bodyCache.Center(c.Body.Index))
	s.forces.ApplyImpulse(c.Body.Index, c.Impulse, arm)
}

// ForceArgs are the arguments of [ApplyForce].
type ForceArgs struct {
	OnBody
	Force geom3d.Vec `range:"force" unit:"N"`
}

func (c *ForceArgs) apply(s *Sim) { s.forces.ApplyForce(c.Body.Index, c.Force, geom3d.Vec{}) }

// ForceAtArgs are the arguments of [ApplyForceAt].
type ForceAtArgs struct {
	ForceArgs
	_     uint32
	Point geom3d.Pos `range:"finite" unit:"m"`
}

func (c *ForceAtArgs) apply(s *Sim) {
	arm := c.Point.Sub(s.bodyCache.Center(c.Body.Index))
	s.forces.ApplyForce(c.Body.Index, c.Force, arm)
}

// TorqueArgs are the arguments of [ApplyTorque].
type TorqueArgs struct {
	OnBody
	Torque geom3d.Vec `range:"force" unit:"N·m"`
}

func (c *TorqueArgs) apply(s *Sim) { s.forces.ApplyTorque(c.Body.Index, c.Torque) }

// TargetPoseArgs are the arguments of [SetTargetPose].
type TargetPoseArgs struct {
	OnBody
	Position geom3d.Pos  `range:"finite" unit:"m"`
	Rotation geom3d.Quat `range:"finite"`
	Dt       float32     `range:"timeStep" unit:"s"`
	_        uint32
}

func (c *TargetPoseArgs) apply(s *Sim) {
	s.forces.SetTargetPose(c.Body.Index, geom3d.Pose{Position: c.Position, Rotation: UnitRotation(c.Rotation)}, c.Dt)
}
