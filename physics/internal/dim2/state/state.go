// Package state declares everything that decides a world's next step, once.
// Snapshots, field checks and hashes are derived from these declarations, so
// adding a field here is all that it takes to store it. Whatever can be worked
// out from this state is scratch, and lives in other packages' types.
package state

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// State is a world's tables, in the order that a snapshot stores them. [schema.ModelOf]
// explains their tags.
type State struct {
	World          schema.Single[World]         `part:"world"`
	FreeBodies     schema.Single[pool.FreeList] `part:"bodies"`
	FreeShapes     schema.Single[pool.FreeList] `part:"bodies"`
	FreeChains     schema.Single[pool.FreeList] `part:"bodies"`
	FreeCharacters schema.Single[pool.FreeList] `part:"bodies"`
	FreeJoints     schema.Single[pool.FreeList] `part:"joints"`
	FreeParticles  schema.Single[pool.FreeList] `part:"particles"`
	FreeVolumes    schema.Single[pool.FreeList] `part:"volumes"`
	Fluid          schema.Single[Fluid]         `part:"particles"`
	Bodies         schema.Table[Body]           `kind:"body" part:"bodies" rows:"Bodies"`
	Shapes         schema.Table[Shape]          `kind:"shape" part:"bodies" rows:"Shapes"`
	Chains         schema.Table[Chain]          `kind:"chain" part:"bodies" rows:"Chains"`
	Characters     schema.Table[Character]      `kind:"character" part:"bodies" rows:"Characters"`
	Contacts       schema.Table[Contact]        `kind:"contact" part:"contacts" rows:"Contacts"`
	// Events are the last step's. In one step, every contact may end and
	// another begin in its slot.
	Events schema.Table[Event] `kind:"event" part:"contacts" rows:"Contacts" times:"2" events:"yes"`
	// Queued are the ends that calls have caused since the last step.
	Queued    schema.Table[Event]    `part:"contacts" rows:"Contacts"`
	Hits      schema.Table[Hit]      `kind:"hit" part:"contacts" rows:"Contacts" events:"yes"`
	Joints    schema.Table[Joint]    `kind:"joint" part:"joints" rows:"Joints"`
	Breaks    schema.Table[Break]    `kind:"break" part:"joints" rows:"Joints" events:"yes"`
	Particles schema.Table[Particle] `kind:"particle" part:"particles" rows:"Particles"`
	Volumes   schema.Table[Volume]   `kind:"volume" part:"volumes" rows:"Volumes"`
	// Touches are in the order of their characters' slots. In one step, all of a character's may end and as many begin.
	// Most last from step to step, so they do not count as events.
	Touches schema.Table[CharacterTouch] `kind:"touch" part:"contacts" rows:"Characters" times:"16"`
	Crushes schema.Table[Crush]          `kind:"crush" part:"contacts" rows:"Characters" events:"yes"`
	gameblock.Block

	Capacity Capacity
	stores   schema.Stores
}

// Capacity is the most of each thing that a world holds.
type Capacity struct {
	Bodies, Shapes, Chains, Contacts, Joints, Characters, Particles, Volumes, GameBytes, GameNames int32 `range:"index"`
}

// Vocabulary is the ranges and enums that the tags of the state and of the calls name.
var Vocabulary = &schema.Vocabulary{
	Ranges: limit.Ranges(),
	Enums: map[string]*schema.Enum{
		"bodyType": BodyTypes, "eventKind": EventKinds, "jointKind": JointKinds, "particleKind": ParticleKinds,
		"side": controller.Sides, "touchPhase": controller.Phases,
	},
}

// Model describes the tables of [State].
var Model = schema.ModelOf[State, Capacity](Vocabulary)

// A restore rebuilds all the scratch of a record whose basis has changed.
var (
	BodyBasis  = schema.BasisOf[Body](Vocabulary)
	ShapeBasis = schema.BasisOf[Shape](Vocabulary)
	JointBasis = schema.BasisOf[Joint](Vocabulary)
)

// New returns an empty state.
func New(c Capacity) *State {
	s := &State{Capacity: c}
	s.stores = schema.Allocate(Model, s, schema.CapacitiesOf(c))
	return s
}

// Stores returns the tables as bytes.
func (s *State) Stores() *schema.Stores { return &s.stores }

// Clock returns how many steps, and how much simulated time, have led to the state.
func (s *State) Clock() (step uint64, seconds float64) { return s.World.Row.Step, s.World.Row.Time }

// Saturate holds each component of a vector to a field's range, from −bound to bound.
func Saturate(v geom.Vec, bound float32) geom.Vec {
	return geom.Vec{X: geom.Clamp(v.X, -bound, bound), Y: geom.Clamp(v.Y, -bound, bound)}
}
