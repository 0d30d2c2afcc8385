package sim

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The calls that make, move and end soft bodies.
var (
	SetSoftSubsteps = declare[SoftSubstepsArgs](210, "SetSoftSubsteps", engine.Setting("softSubsteps"))

	CreateSoftBody   = declare[CreateSoftBodyArgs](211, "CreateSoftBody", engine.WithAsset())
	DestroySoftBody  = declare[DestroySoftBodyArgs](212, "DestroySoftBody")
	WakeSoftBody     = declare[WakeSoftBodyArgs](213, "SoftBody.Wake")
	SetSoftPose      = declare[SoftPoseArgs](214, "SoftBody.SetPose")
	MoveSoftBody     = declare[SoftMoveArgs](215, "SoftBody.MoveBy")
	SetSoftVelocity  = declare[SoftVelocityArgs](216, "SoftBody.SetVelocity")
	ApplySoftImpulse = declare[SoftImpulseArgs](217, "SoftBody.ApplyImpulse")
)

// The calls on a soft body's settings. Each carries them all, and names those that it sets.
var (
	SetSoftMass         = declare[SoftBodyArgs](218, "SoftBody.SetMass", engine.Setting("mass"))
	SetSoftRadius       = declare[SoftBodyArgs](219, "SoftBody.SetRadius", engine.Setting("radius"))
	SetSoftFriction     = declare[SoftBodyArgs](220, "SoftBody.SetFriction", engine.Setting("friction"))
	SetStiffness        = declare[SoftBodyArgs](221, "SoftBody.SetStiffness", engine.Setting("stiffness", "shear", "bending"))
	SetPressure         = declare[SoftBodyArgs](222, "SoftBody.SetPressure", engine.Setting("pressure"))
	SetSoftDamping      = declare[SoftBodyArgs](223, "SoftBody.SetDamping", engine.Setting("linearDamping", "damping"))
	SetSoftGravityScale = declare[SoftBodyArgs](224, "SoftBody.SetGravityScale", engine.Setting("gravityScale"))
	SetDragScale        = declare[SoftBodyArgs](225, "SoftBody.SetDragScale", engine.Setting("dragScale"))
	SetSoftSleepSpeed   = declare[SoftBodyArgs](226, "SoftBody.SetSleepSpeed", engine.Setting("sleepSpeed"))
	SetSelfCollision    = declare[SoftBodyArgs](227, "SoftBody.SetSelfCollision", engine.Setting("selfCollision"))
	SetNoTethers        = declare[SoftBodyArgs](228, "SoftBody.SetNoTethers", engine.Setting("noTethers"))
	SetSoftNoSleep      = declare[SoftBodyArgs](229, "SoftBody.SetNoSleep", engine.Setting("noSleep"))
	SetSoftFilter       = declare[SoftBodyArgs](235, "SoftBody.SetFilter", engine.Setting("category", "mask", "group"), engine.AsStruct())
	SetSoftData         = declare[SoftBodyArgs](236, "SoftBody.SetUserData", engine.Setting("userData"))
)

// SoftSubstepsArgs are the arguments of [SetSoftSubsteps].
type SoftSubstepsArgs struct {
	SoftSubsteps int32 `max:"16"` // 0 is the default
}

func (*SoftSubstepsArgs) check(*Sim) error { return nil }

func (c *SoftSubstepsArgs) apply(s *Sim) { s.World.Row.SoftSubsteps = uint8(c.SoftSubsteps) }

// OnSoftBody is the first argument of a call on a soft body.
type OnSoftBody struct {
	SoftBody pool.ID `ref:"softBody"`
}

func (c *OnSoftBody) check(s *Sim) error {
	return engine.CheckLive(s.SoftBodies.Rows, c.SoftBody, "soft body")
}

// CreateSoftBodyArgs are the arguments of [CreateSoftBody].
type CreateSoftBodyArgs struct {
	ID       pool.ID `ref:"softBody"`
	Digest   asset.Digest
	Position geom3d.Pos  `range:"finite" unit:"m"`
	Rotation geom3d.Quat `range:"finite"`
	Velocity geom3d.Vec  `range:"speed" unit:"m/s"`
	_        uint32
	state.SoftBodySettings
}

func (c *CreateSoftBodyArgs) check(s *Sim) error {
	mesh, isSoft := s.Asset(c.Digest).(*softmesh.Mesh)
	if !isSoft {
		return fault.New(fault.ErrInvalid, "it has no soft mesh: make one with geom3d.NewRope, NewCloth, NewLattice or their like")
	}
	var tooMany error
	if need := s.Particles.Len() + len(mesh.Points); need > int(s.Capacity.Particles) {
		tooMany = &fault.Capacity{Name: "Capacity.Particles", Have: int(s.Capacity.Particles), Need: need}
	}
	return fault.Worst(
		c.Check(mesh.IsHollow()),
		tooMany,
		engine.CheckCreate(s.SoftBodies.Rows, &s.FreeSoftBodies.Row, c.ID, "SoftBodies"),
		s.CheckAssetRoom(c.Digest, asset.Digest{}),
	)
}

func (c *CreateSoftBodyArgs) apply(s *Sim) {
	s.UseAsset(c.Digest)
	row := state.SoftBody{Digest: c.Digest, Count: int32(len(s.Asset(c.Digest).(*softmesh.Mesh).Points)), SoftBodySettings: c.SoftBodySettings}
	s.SoftStage.Add(row, geom3d.Pose{Position: c.Position, Rotation: UnitRotation(c.Rotation)}, c.Velocity)
}

// DestroySoftBodyArgs are the arguments of [DestroySoftBody].
type DestroySoftBodyArgs struct{ OnSoftBody }

func (c *DestroySoftBodyArgs) apply(s *Sim) {
	s.ReleaseAsset(s.SoftBodies.At(c.SoftBody.Index).Digest)
	s.SoftStage.Remove(c.SoftBody.Index)
}

// WakeSoftBodyArgs are the arguments of [WakeSoftBody].
type WakeSoftBodyArgs struct{ OnSoftBody }

func (c *WakeSoftBodyArgs) apply(s *Sim) { s.SoftStage.Wake(c.SoftBody.Index) }

// SoftPoseArgs are the arguments of [SetSoftPose].
type SoftPoseArgs struct {
	OnSoftBody
	Position geom3d.Pos  `range:"finite" unit:"m"`
	Rotation geom3d.Quat `range:"finite"`
}

func (c *SoftPoseArgs) apply(s *Sim) {
	s.SoftStage.SetPose(c.SoftBody.Index, geom3d.Pose{Position: c.Position, Rotation: UnitRotation(c.Rotation)})
}

// SoftMoveArgs are the arguments of [MoveSoftBody].
type SoftMoveArgs struct {
	OnSoftBody
	Offset geom3d.Vec `range:"reach" unit:"m"`
}

func (c *SoftMoveArgs) apply(s *Sim) { s.SoftStage.MoveBy(c.SoftBody.Index, c.Offset) }

// SoftVelocityArgs are the arguments of [SetSoftVelocity].
type SoftVelocityArgs struct {
	OnSoftBody
	Velocity geom3d.Vec `range:"speed" unit:"m/s"`
}

func (c *SoftVelocityArgs) apply(s *Sim) { s.SoftStage.SetVelocity(c.SoftBody.Index, c.Velocity) }

// SoftImpulseArgs are the arguments of [ApplySoftImpulse].
type SoftImpulseArgs struct {
	OnSoftBody
	Impulse geom3d.Vec `range:"impulse" unit:"N·s"`
}

func (c *SoftImpulseArgs) apply(s *Sim) { s.SoftStage.ApplyImpulse(c.SoftBody.Index, c.Impulse) }

// SoftBodyArgs are the arguments of the calls on a soft body's settings.
type SoftBodyArgs struct {
	OnSoftBody
	state.SoftBodySettings
}

func (c *SoftBodyArgs) check(s *Sim) error {
	if err := c.OnSoftBody.check(s); err != nil {
		return err
	}
	return c.Check(s.SoftStage.Stored(c.SoftBody.Index).Mesh.IsHollow())
}

func (c *SoftBodyArgs) apply(s *Sim) { s.SoftStage.SetSettings(c.SoftBody.Index, &c.SoftBodySettings) }

// CheckPins refuses the pins of a new soft body unless its mesh has each of them.
func CheckPins(particles int, pins []int) error {
	for _, pin := range pins {
		if pin < 0 || pin >= particles {
			return fault.New(fault.ErrInvalid, "pin %d is not one of the mesh's particles, 0 to %d", pin, particles-1)
		}
	}
	return nil
}
