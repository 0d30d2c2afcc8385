package physics

import (
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// AnyWorld is a world of any of Retrace's engines. Recordings and rollback sessions need no
// more of a world than this. The methods are those of [World], which documents them.
//
// Only Retrace's own worlds implement it, so later releases may add methods. A struct that embeds
// a world stands for that world.
type AnyWorld interface {
	sealed

	Engine() Engine
	Close()

	Step(dt float32, substeps int) error
	StepCount() uint64
	Hash() uint64
	HashParts() HashParts
	LastMisuse() error
	Validate() error

	SnapshotSize() int
	// MaxSnapshotSize is fixed in 2D. Hulls and meshes have no bound, so a world that has them
	// gives the size with every table full and those in use now. It grows when another comes into use.
	MaxSnapshotSize() int
	Snapshot(buf []byte) (int, error)
	Restore(data []byte) error

	JournalBaseSize() int
	StartJournal(buf []byte) error
	StopJournal() (int, error)
	ReplayJournal(tape []byte) error

	GameData(dst []byte) []byte
	SetGameData(data []byte) error
}

// Engine stands for one kind of world. Two are equal under == if they are the same engine.
// The snapshots, tapes and recordings of one engine are refused by any other.
type Engine interface {
	identity

	// String returns the engine's name, such as "2D".
	String() string
}

// These keep games from implementing the interfaces, and from reaching the core through them.
type (
	sealed   = engine.World
	identity = engine.Identity
	handle   = engine.Handle
)

// spec describes the 2D engine to the code that knows no engine.
var spec = engine.NewSpec(engine.Definition{
	Name:         "2D",
	Magic:        "RTRC",
	Container:    1,
	Version:      snapshot.Version{Format: sim.Format, Revision: sim.Revision},
	Model:        state.Model,
	Calls:        sim.Calls,
	StepCapacity: "Contacts",
	Memory:       sim.Memory,
	NewWorld: func(spec *engine.Spec, capacities schema.Capacities, workers int) engine.World {
		return newWorld(spec, schema.CapacitiesAs[state.Capacity](capacities), workers)
	},
})

// Engine2D returns the engine of a [World].
func Engine2D() Engine { return spec }

// Engine returns [Engine2D].
func (w *World) Engine() Engine { return w.sim.Spec }

var _ AnyWorld = (*World)(nil)
