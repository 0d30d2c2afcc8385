package sim

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/stage"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The calls that make, place and end bodies.
var (
	CreateBody  = declare[CreateBodyArgs](10, "CreateBody")
	DestroyBody = declare[DestroyBodyArgs](11, "DestroyBody")
	DropThrough = declare[DropArgs](15, "DropThrough")

	SetPose = declare[PoseArgs](12, "SetPose", engine.Setting("position", "rotation"))
)

// The calls on a body's settings. Each carries them all, and names those that it sets.
var (
	SetType          = declare[BodyArgs](60, "SetType", engine.Setting("type"))
	SetEnabled       = declare[BodyArgs](61, "SetEnabled", engine.Setting("disabled"))
	SetDamping       = declare[BodyArgs](62, "SetDamping", engine.Setting("linearDamping", "angularDamping"))
	SetGravityScale  = declare[BodyArgs](63, "SetGravityScale", engine.Setting("gravityScale"))
	SetBullet        = declare[BodyArgs](64, "SetBullet", engine.Setting("bullet"))
	SetFixedRotation = declare[BodyArgs](65, "SetFixedRotation", engine.Setting("fixedRotation"))
	SetLocks         = declare[BodyArgs](66, "SetLocks", engine.Setting("lockX", "lockY", "lockZ"))
	SetSpinLocks     = declare[BodyArgs](59, "SetSpinLocks", engine.Setting("lockSpinX", "lockSpinY", "lockSpinZ"))
	SetBodyNoSleep   = declare[BodyArgs](67, "Body.SetNoSleep", engine.Setting("noSleep"))
	SetSleepSpeed    = declare[BodyArgs](58, "SetSleepSpeed", engine.Setting("sleepSpeed"))
	SetDominance     = declare[BodyArgs](68, "SetDominance", engine.Setting("dominance"))
	SetBodyData      = declare[BodyArgs](69, "Body.SetUserData", engine.Setting("userData"))
)

// OnBody is the first argument of a call on a body.
type OnBody struct {
	Body pool.ID `ref:"body"`
}

func (c *OnBody) check(s *Sim) error { return checkBody(s, c.Body) }

// checkBody refuses a body that does not exist, or that is a character's.
func checkBody(s *Sim, id pool.ID) error {
	return cmp.Or(engine.CheckLive(s.Bodies.Rows, id, "body"), checkNotCharacter(s, id))
}

// UnitRotation returns the rotation that any finite quaternion stands for. Zero stands for none. One that
// is already as near to unit length as a step keeps it stays as it is, so that setting a body's own pose changes no bit.
func UnitRotation(q geom3d.Quat) geom3d.Quat {
	largest := max(geom.Abs(q.X), geom.Abs(q.Y), geom.Abs(q.Z), geom.Abs(q.W))
	switch {
	case largest == 0:
		return geom3d.NoRot()
	case largest < 2 && geom.Abs(q.Dot(q)-1) < 1e-6:
		return q
	default:
		return geom3d.Quat{X: q.X / largest, Y: q.Y / largest, Z: q.Z / largest, W: q.W / largest}.Unit()
	}
}

// checkDynamicBody also refuses a body that is not dynamic.
func checkDynamicBody(s *Sim, id pool.ID) error {
	if b := pool.Find(s.Bodies.Rows, id); b != nil && b.Type != state.Dynamic {
		return fault.New(fault.ErrInvalid, "body %d is not dynamic", id.Index)
	}
	return checkBody(s, id)
}

// CreateBodyArgs are the arguments of [CreateBody].
type CreateBodyArgs struct {
	ID       pool.ID     `ref:"body"`
	Position geom3d.Pos  `range:"finite" unit:"m"`
	Rotation geom3d.Quat `range:"finite"`
	Velocity geom3d.Vec  `range:"speed" unit:"m/s"`
	Spin     geom3d.Vec  `range:"speed" unit:"rad/s"`
	state.BodySettings
	Asleep bool
	_      [7]uint8
}

func (c *CreateBodyArgs) check(s *Sim) error {
	return engine.CheckCreate(s.Bodies.Rows, &s.FreeBodies.Row, c.ID, "Bodies")
}

func (c *CreateBodyArgs) apply(s *Sim) {
	row := state.Body{
		Position:     c.Position,
		Rotation:     UnitRotation(c.Rotation),
		Velocity:     c.Velocity,
		Spin:         c.Spin,
		BodySettings: c.BodySettings,
	}
	if c.Type == state.Dynamic {
		row.Mass = stage.DefaultMass
	}
	row.ConstrainMotion()
	maySleep := row.Awake() && !row.NoSleep && !s.World.Row.NoSleep
	isStill := row.Velocity == geom3d.Vec{} && row.Spin == geom3d.Vec{}
	row.Asleep = c.Asleep && maySleep && isStill
	s.bodyCache.Add(row)
}

// DestroyBodyArgs are the arguments of [DestroyBody].
type DestroyBodyArgs struct {
	Body pool.ID `ref:"body"`
}

func (c *DestroyBodyArgs) check(s *Sim) error { return engine.CheckLive(s.Bodies.Rows, c.Body, "body") }

func (c *DestroyBodyArgs) apply(s *Sim) { s.removeBody(c.Body.Index) }

// DropArgs are the arguments of [DropThrough].
type DropArgs struct{ OnBody }

func (c *DropArgs) apply(s *Sim) { s.touches.DropThrough(c.Body.Index) }

// PoseArgs are the arguments of [SetPose].
type PoseArgs struct {
	OnBody
	Position geom3d.Pos  `range:"finite" unit:"m"`
	Rotation geom3d.Quat `range:"finite"`
}

func (c *PoseArgs) apply(s *Sim) {
	s.teleport(c.Body.Index, geom3d.Pose{Position: c.Position, Rotation: UnitRotation(c.Rotation)})
}

// BodyArgs are the arguments of the calls on a body's settings.
type BodyArgs struct {
	OnBody
	state.BodySettings
}

// keepsOtherSettings reports whether the call leaves all a body's settings but the user data as they are.
func (c *BodyArgs) keepsOtherSettings(row *state.Body) bool {
	settings := row.BodySettings
	settings.UserData = c.UserData
	return settings == c.BodySettings
}

// check refuses to make dynamic a body that has a shape without a volume. It lets a character's body be
// disabled and have other user data, and nothing else.
func (c *BodyArgs) check(s *Sim) error {
	row := pool.Find(s.Bodies.Rows, c.Body)
	if row != nil && row.Character {
		allowed := row.BodySettings
		allowed.UserData = c.UserData
		allowed.Disabled = c.Disabled
		if allowed == c.BodySettings {
			return nil
		}
	}
	if row == nil || row.Character || c.Type != state.Dynamic || row.Type == state.Dynamic {
		return checkBody(s, c.Body)
	}
	for shape := range s.shapeCache.Of(c.Body.Index) {
		if kind := s.Shapes.At(shape).Kind; !kind.HasVolume() {
			return cannotBeDynamic(kind)
		}
	}
	return nil
}

func cannotBeDynamic(kind state.ShapeKind) error {
	return fault.New(fault.ErrInvalid, "a %s has no volume, so it cannot be on a dynamic body: use hulls, or make the body kinematic", state.ShapeKinds.Names[kind])
}

func (c *BodyArgs) apply(s *Sim) {
	row := s.Bodies.Edit(c.Body.Index)
	row.UserData = c.UserData
	if !c.keepsOtherSettings(row) {
		s.setBodySettings(c.Body.Index, &c.BodySettings)
	}
}
