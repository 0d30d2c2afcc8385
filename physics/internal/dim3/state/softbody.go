package state

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// MaxSoftBodies is the largest capacity of soft bodies, since a particle names its own in 16 bits.
const MaxSoftBodies = 1 << 16

// Soft is the tables of soft bodies.
type Soft struct {
	FreeSoftBodies schema.Single[pool.FreeList] `part:"particles"`
	FreeAnchors    schema.Single[pool.FreeList] `part:"particles"`
	SoftBodies     schema.Table[SoftBody]       `kind:"softBody" part:"particles" rows:"SoftBodies"`
	// Particles has those of each soft body in one run, and no gaps.
	Particles schema.Table[Particle] `kind:"particle" part:"particles" rows:"Particles"`
	Anchors   schema.Table[Anchor]   `kind:"anchor" part:"particles" rows:"Anchors"`
}

// SoftBodySettings is what the game chooses about a soft body.
type SoftBodySettings struct {
	Mass     float32 `range:"mass" unit:"kg" default:"1"`
	Radius   float32 `range:"radius" unit:"m" default:"0.02"`
	Friction float32 `range:"coefficient" default:"0.6"`

	// The units of these three go by the kind of mesh.
	Stiffness float32 `range:"budget"` // 0 is as stiff as the substeps allow
	Shear     float32 `range:"budget"` // of a cloth's diagonals; 0 is Stiffness
	Bending   float32 `range:"budget"` // 0 is limp
	// Pressure is the volume that a closed cloth keeps, as a share of its mesh's, or 0 for none.
	Pressure float32 `range:"coefficient"`

	Damping       float32 `range:"rate" unit:"1/s" default:"1"` // of changes of its shape
	LinearDamping float32 `range:"rate" unit:"1/s"`
	GravityScale  float32 `range:"gravityScale" default:"1"`
	DragScale     float32 `range:"coefficient" default:"1"`
	SleepSpeed    float32 `range:"pace" unit:"m/s" default:"0.05"`

	SelfCollision, NoTethers, NoSleep bool
	_                                 uint8

	Group    int32
	Category uint64 `default:"1"`
	Mask     uint64 `default:"all"`
	UserData uint64
}

// Check refuses the settings that their ranges do not. It is told whether the mesh can hold a pressure.
func (s *SoftBodySettings) Check(isHollow bool) error {
	switch {
	case s.Pressure != 0 && !isHollow:
		return fault.New(fault.ErrInvalid, "a pressure needs a closed cloth, in which each edge has two triangles that face the same way")
	case s.Mass < limit.MinMass:
		return fault.New(fault.ErrLimit, "mass %v is below the limit of %v", s.Mass, limit.MinMass)
	case s.Radius < limit.MinRadius:
		return fault.New(fault.ErrLimit, "radius %v is below the limit of %v", s.Radius, limit.MinRadius)
	}
	return nil
}

// Filter returns a surface that has only the soft body's filter.
func (s *SoftBodySettings) Filter() Surface {
	return Surface{Category: s.Category, Mask: s.Mask, Group: s.Group}
}

// SoftBody is a rope, a cloth or a solid. Its constraints are in the mesh that its digest names.
type SoftBody struct {
	pool.Slot
	Bounds geom3d.Bounds `range:"finite" unit:"m"` // holds its particles' centers
	Digest asset.Digest
	// Surroundings is a hash of all that acted on it when it fell asleep. It wakes when that changes.
	Surroundings uint64
	First, Count int32   `range:"index"`             // its rows of Particles
	SleepTime    float32 `range:"fraction" unit:"s"` // how long it has been still
	Asleep       bool
	// Moving says that the last step or a call has moved it, so that it wakes the bodies which it touches.
	Moving bool
	_      [2]uint8
	SoftBodySettings
}

// Particle is a point of a soft body.
type Particle struct {
	Position geom3d.Pos `range:"finite" unit:"m"`
	Velocity geom3d.Vec `range:"speed" unit:"m/s"`
	SoftBody uint16     `ref:"softBody,owner"`
	Pinned   bool
	_        uint8
}

// AnchorSettings is what the game chooses about an anchor.
type AnchorSettings struct {
	Target   geom3d.Pos `range:"finite" unit:"m"` // where it holds its particle if it has no body
	Point    geom3d.Vec `range:"local" unit:"m"`  // where it does so on its body, in that body's frame
	MaxForce float32    `range:"budget" unit:"N"` // or 0 for no limit
	UserData uint64
}

// Check refuses the setting that an anchor does not use.
func (s *AnchorSettings) Check(hasBody bool) error {
	switch {
	case hasBody && s.Target != geom3d.Pos{}:
		return fault.New(fault.ErrInvalid, "an anchor on a body has a point, and no target")
	case !hasBody && s.Point != geom3d.Vec{}:
		return fault.New(fault.ErrInvalid, "an anchor with no body has a target, and no point")
	}
	return nil
}

// Anchor holds a particle at a point of a body, or of the world.
type Anchor struct {
	pool.Slot
	SoftBody int32      `range:"index" ref:"softBody"`
	Particle int32      `range:"index"`                  // its number in that soft body
	Body     int32      `range:"index" ref:"body,plus1"` // its slot plus 1, or 0
	Force    geom3d.Vec `range:"force" unit:"N"`         // on the body, in the last step that solved it
	AnchorSettings
}

// ParticlesOf returns a soft body's particles, to be read only.
func (s *Soft) ParticlesOf(soft *SoftBody) []Particle {
	return s.Particles.Rows[soft.First:][:soft.Count]
}

// EditParticlesOf returns a soft body's particles, to be written.
func (s *Soft) EditParticlesOf(soft *SoftBody) []Particle {
	return s.Particles.EditRange(int(soft.First), int(soft.First+soft.Count))
}
