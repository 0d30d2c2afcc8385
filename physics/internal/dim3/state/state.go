// Package state declares everything that decides a world's next step, once.
// Snapshots, field checks and hashes are derived from these declarations, so
// adding a field here is all that it takes to store it. Whatever can be worked
// out from this state is scratch, and lives in other packages' types.
package state

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// State is a world's tables, in the order that a snapshot stores them. [schema.ModelOf]
// explains their tags.
type State struct {
	World      schema.Single[World]         `part:"world"`
	FreeBodies schema.Single[pool.FreeList] `part:"bodies"`
	FreeShapes schema.Single[pool.FreeList] `part:"bodies"`
	FreeJoints schema.Single[pool.FreeList] `part:"joints"`
	Bodies     schema.Table[Body]           `kind:"body" part:"bodies" rows:"Bodies"`
	Shapes     schema.Table[Shape]          `kind:"shape" part:"bodies" rows:"Shapes"`
	Contacts   schema.Table[Contact]        `kind:"contact" part:"contacts" rows:"Contacts"`
	// Events are the last step's. In one step, every contact may end and
	// another begin in its slot.
	Events schema.Table[Event] `kind:"event" part:"contacts" rows:"Contacts" times:"2" events:"yes"`
	// Queued are the ends that calls have caused since the last step.
	Queued schema.Table[Event] `part:"contacts" rows:"Contacts"`
	Hits   schema.Table[Hit]   `kind:"hit" part:"contacts" rows:"Contacts" events:"yes"`
	Joints schema.Table[Joint] `kind:"joint" part:"joints" rows:"Joints"`
	Breaks schema.Table[Break] `kind:"break" part:"joints" rows:"Joints" events:"yes"`

	FreeVolumes schema.Single[pool.FreeList] `part:"volumes"`
	Volumes     schema.Table[Volume]         `kind:"volume" part:"volumes" rows:"Volumes"`

	FreeVehicles schema.Single[pool.FreeList] `part:"joints"`
	FreeWheels   schema.Single[pool.FreeList] `part:"joints"`
	Vehicles     schema.Table[Vehicle]        `kind:"vehicle" part:"joints" rows:"Vehicles"`
	Wheels       schema.Table[VehicleWheel]   `kind:"wheel" part:"joints" rows:"Vehicles" times:"8"`

	voxel.Storage // the grids of the shapes that are of voxels

	FreeCharacters schema.Single[pool.FreeList] `part:"bodies"`
	Characters     schema.Table[Character]      `kind:"character" part:"bodies" rows:"Characters"`
	Ownerships     schema.Table[Ownership]      `kind:"ownership" part:"bodies" rows:"Shapes"`
	// Touches are in the order of their characters' slots. In one step, all of a character's may end and as many begin.
	Touches schema.Table[CharacterTouch] `kind:"touch" part:"contacts" rows:"Characters" times:"16"`
	Crushes schema.Table[Crush]          `kind:"crush" part:"contacts" rows:"Characters" events:"yes"`

	Soft

	asset.Assets // the hulls, meshes and height fields that shapes use
	gameblock.Block

	Capacity Capacity
	stores   schema.Stores
}

// Capacity is the most of each thing that a world holds.
type Capacity struct {
	Bodies, Shapes, Contacts, Joints, Volumes, Geometries, GameBytes, GameNames int32 `range:"index"`

	Vehicles           int32 `range:"index"`
	Chunks             int32 `range:"index"`
	Characters         int32 `range:"index"`
	SoftBodies         int32 `max:"65536"`
	Particles, Anchors int32 `range:"index"`
}

// Vocabulary is the ranges and enums that the tags of the state and of the calls name.
var Vocabulary = &schema.Vocabulary{
	Ranges: ranges(),
	Enums: map[string]*schema.Enum{
		"bodyType": BodyTypes, "eventKind": EventKinds, "jointKind": JointKinds, "shapeKind": ShapeKinds,
		"differential": Differentials,
		"side":         controller.Sides, "touchPhase": controller.Phases,
	},
}

func ranges() map[string]schema.Range {
	all := limit.Ranges()
	all["product"] = schema.Within(limit.Inertia) // of inertia: an entry off the tensor's diagonal
	all["pace"] = schema.UpTo(limit.Speed)        // a speed that has no direction
	addVehicleRanges(all)
	all["cell"] = schema.Range{Min: voxel.MinCell, Max: voxel.MaxCell}
	all["lump"] = schema.Range{Min: 1, Max: voxel.Side, Unsigned: true}
	return all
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
func Saturate(v geom3d.Vec, bound float32) geom3d.Vec {
	return geom3d.Vec{X: geom.Clamp(v.X, -bound, bound), Y: geom.Clamp(v.Y, -bound, bound), Z: geom.Clamp(v.Z, -bound, bound)}
}
