package sim

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The calls on one particle of a soft body.
var (
	SetParticlePosition = declare[ParticlePositionArgs](237, "Particle.SetPosition",
		engine.Setting("position"), engine.Deriving(deriveSoftBody[*ParticlePositionArgs]))
	SetParticleVelocity = declare[ParticleVelocityArgs](238, "Particle.SetVelocity",
		engine.Setting("velocity"), engine.Deriving(deriveSoftBody[*ParticleVelocityArgs]))
	SetPinned = declare[PinnedArgs](239, "Particle.SetPinned",
		engine.Setting("pinned"), engine.Deriving(deriveSoftBody[*PinnedArgs]))
	ApplyParticleImpulse = declare[ParticleImpulseArgs](240, "Particle.ApplyImpulse")
)

// The calls on anchors. Those on their settings each carry them all, and name those that they set.
var (
	CreateAnchor      = declare[CreateAnchorArgs](241, "CreateAnchor")
	DestroyAnchor     = declare[DestroyAnchorArgs](242, "DestroyAnchor")
	SetAnchorTarget   = declare[AnchorArgs](243, "Anchor.SetTarget", engine.Setting("target"))
	SetAnchorPoint    = declare[AnchorArgs](244, "Anchor.SetPoint", engine.Setting("point"))
	SetAnchorMaxForce = declare[AnchorArgs](245, "Anchor.SetMaxForce", engine.Setting("maxForce"))
	SetAnchorData     = declare[AnchorArgs](246, "Anchor.SetUserData", engine.Setting("userData"))
)

// OnParticle is the first arguments of a call on a particle. A particle has no id, so they are its row of the
// state's table, which is how the debugger names it, and the soft body that must have that row.
type OnParticle struct {
	Particle struct {
		Index int32 `range:"index"`
	} `ref:"particle"`
	OnSoftBody
}

// CheckParticle refuses a number that is not one of a soft body's particles.
func CheckParticle(s *Sim, soft pool.ID, number int64) error {
	row := pool.Find(s.SoftBodies.Rows, soft)
	switch {
	case row == nil:
		return (&OnSoftBody{soft}).check(s)
	case number < 0 || number >= int64(row.Count):
		return fault.New(fault.ErrInvalid, "soft body %d has the particles 0 to %d, and not %d", soft.Index, row.Count-1, number)
	}
	return nil
}

func (c *OnParticle) check(s *Sim) error {
	number := int64(c.Particle.Index)
	if row := pool.Find(s.SoftBodies.Rows, c.SoftBody); row != nil {
		number -= int64(row.First)
	}
	return CheckParticle(s, c.SoftBody, number)
}

func (c *OnParticle) on() *OnParticle { return c }

// deriveSoftBody names the soft body in a call that the debugger makes on a particle.
func deriveSoftBody[P interface{ on() *OnParticle }](args P, s *Sim) {
	c := args.on()
	c.SoftBody = pool.IDAt(s.SoftBodies.Rows, int32(s.Particles.At(c.Particle.Index).SoftBody))
}

// ParticlePositionArgs are the arguments of [SetParticlePosition].
type ParticlePositionArgs struct {
	OnParticle
	_        uint32
	Position geom3d.Pos `range:"finite" unit:"m"`
}

func (c *ParticlePositionArgs) apply(s *Sim) {
	s.SoftStage.SetParticlePosition(c.Particle.Index, c.Position)
}

// ParticleVelocityArgs are the arguments of [SetParticleVelocity].
type ParticleVelocityArgs struct {
	OnParticle
	Velocity geom3d.Vec `range:"speed" unit:"m/s"`
}

func (c *ParticleVelocityArgs) apply(s *Sim) {
	s.SoftStage.SetParticleVelocity(c.Particle.Index, c.Velocity)
}

// PinnedArgs are the arguments of [SetPinned].
type PinnedArgs struct {
	OnParticle
	Pinned bool
	_      [3]uint8
}

func (c *PinnedArgs) apply(s *Sim) { s.SoftStage.SetPinned(c.Particle.Index, c.Pinned) }

// ParticleImpulseArgs are the arguments of [ApplyParticleImpulse].
type ParticleImpulseArgs struct {
	OnParticle
	Impulse geom3d.Vec `range:"impulse" unit:"N·s"`
}

func (c *ParticleImpulseArgs) apply(s *Sim) {
	s.SoftStage.ApplyParticleImpulse(c.Particle.Index, c.Impulse)
}

// CreateAnchorArgs are the arguments of [CreateAnchor].
type CreateAnchorArgs struct {
	ID pool.ID `ref:"anchor"`
	OnSoftBody
	Particle int32 `range:"index"` // its number in the soft body
	_        uint32
	Body     pool.ID `ref:"body"` // or none
	state.AnchorSettings
}

func (c *CreateAnchorArgs) check(s *Sim) error {
	var noBody error
	if c.Body != (pool.ID{}) {
		noBody = engine.CheckLive(s.Bodies.Rows, c.Body, "body") // It may be a character's.
	}
	return fault.Worst(
		CheckParticle(s, c.SoftBody, int64(c.Particle)),
		noBody,
		c.Check(c.Body != pool.ID{}),
		engine.CheckCreate(s.Anchors.Rows, &s.FreeAnchors.Row, c.ID, "Anchors"),
	)
}

func (c *CreateAnchorArgs) apply(s *Sim) {
	body := int32(c.Body.Slot() + 1)
	s.SoftStage.AddAnchor(state.Anchor{SoftBody: c.SoftBody.Index, Particle: c.Particle, Body: body, AnchorSettings: c.AnchorSettings})
}

// OnAnchor is the first argument of a call on an anchor.
type OnAnchor struct {
	Anchor pool.ID `ref:"anchor"`
}

func (c *OnAnchor) check(s *Sim) error { return engine.CheckLive(s.Anchors.Rows, c.Anchor, "anchor") }

// DestroyAnchorArgs are the arguments of [DestroyAnchor].
type DestroyAnchorArgs struct{ OnAnchor }

func (c *DestroyAnchorArgs) apply(s *Sim) { s.SoftStage.RemoveAnchor(c.Anchor.Index) }

// AnchorArgs are the arguments of the calls on an anchor's settings.
type AnchorArgs struct {
	OnAnchor
	state.AnchorSettings
}

func (c *AnchorArgs) check(s *Sim) error {
	if row := pool.Find(s.Anchors.Rows, c.Anchor); row != nil {
		return c.Check(row.Body != 0)
	}
	return c.OnAnchor.check(s)
}

func (c *AnchorArgs) apply(s *Sim) { s.SoftStage.SetAnchorSettings(c.Anchor.Index, &c.AnchorSettings) }
