package engine

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

// Definition is what an engine says of itself.
type Definition struct {
	// Name, such as "2D", is permanent: recordings are read by it.
	Name string
	// Magic is the four bytes that start its snapshots and tapes: [snapshot.MagicPrefix] and a letter.
	Magic string
	// Container is the version of the file that its recordings claim. Readers from before a
	// second engine take any file in container 1 for 2D, so all other engines say 2.
	Container int
	Version   snapshot.Version

	Model *schema.Model
	Calls *CallSet
	// StepCapacity names the capacity that can run out in a step, and not in a call.
	StepCapacity string

	// ReadAsset is the [asset.Reader] of an engine whose state embeds an [asset.Block], and nil for any other.
	ReadAsset func(canonical []byte, maxMemory int64) (asset.Asset, error)

	// Memory returns about how many bytes a world reserves. The assets come on top of that.
	Memory func(schema.Capacities) int64
	// NewWorld returns an empty public world of the spec.
	NewWorld func(spec *Spec, capacities schema.Capacities, workers int) World
}

// Spec is all that code which knows no engine needs to handle the worlds and bytes of one.
type Spec struct {
	Definition
	Snapshots snapshot.Codec
	TapeStamp snapshot.Stamp
}

// NewSpec completes a definition.
func NewSpec(d Definition) *Spec {
	s := &Spec{
		Definition: d,
		Snapshots:  snapshot.NewCodec(d.Model, d.Version.Stamp(d.Magic+snapshot.SnapshotSuffix, "snapshot")),
		TapeStamp:  d.Version.Stamp(d.Magic+snapshot.TapeSuffix, "tape"),
	}
	if s.HasAssets() != (s.Snapshots.AssetTable >= 0) || s.HasAssets() && d.Container < 2 {
		panic(fmt.Sprintf("engine: to have assets, %s needs all of an asset.Block, ReadAsset and container 2", d.Name))
	}
	if s.HasAssets() {
		table := &d.Model.Tables[s.Snapshots.AssetTable]
		s.Memory = func(c schema.Capacities) int64 { return d.Memory(c) + table.MaxRows(&c)*assetRowMemory }
	}
	return s
}

// HasAssets reports whether the engine's states can name assets.
func (s *Spec) HasAssets() bool { return s.ReadAsset != nil }

// Identity is a spec as games hold it. They cannot implement it or look inside.
type Identity interface{ spec() *Spec }

func (s *Spec) spec() *Spec { return s }

// SpecOf returns the spec behind an identity.
func SpecOf(identity Identity) *Spec { return identity.spec() }

// String returns the engine's name.
func (s *Spec) String() string { return s.Name }

// CheckCapacities verifies that this machine can address a world with these capacities.
func (s *Spec) CheckCapacities(c schema.Capacities) error {
	if largest := slices.Max(c[:]); largest > limit.Slots {
		return fault.New(fault.ErrCapacity, "a capacity of %d is above the limit of %d", largest, limit.Slots)
	}
	// WebAssembly has a 64-bit int, and 32-bit addresses.
	if need := s.Memory(c); need > math.MaxInt || runtime.GOARCH == "wasm" && need > math.MaxInt32 {
		return fault.New(fault.ErrCapacity, "the world needs %d bytes, more than this machine can address", need)
	}
	return nil
}

// CheckWorkers verifies a game's count of workers.
func CheckWorkers(workers int) error {
	if workers < 0 {
		return fault.New(fault.ErrInvalid, "Workers %d is below 0", workers)
	}
	return nil
}

// DefaultMaxMemory is the most bytes that untrusted bytes may make a world reserve, unless the game says otherwise.
const DefaultMaxMemory = 1 << 30

// OpenSnapshot returns a new world in the state of a snapshot, if that needs no more than
// maxMemory bytes, or than [DefaultMaxMemory] for 0. Its assets count, and the world keeps the limit
// for those of later snapshots and tapes.
func (s *Spec) OpenSnapshot(data []byte, workers int, maxMemory int64) (World, error) {
	return s.OpenSnapshotFrom(data, nil, workers, maxMemory)
}

// OpenSnapshotFrom is [Spec.OpenSnapshot] for a snapshot that may leave out the assets of a library.
func (s *Spec) OpenSnapshotFrom(data []byte, library asset.Library, workers int, maxMemory int64) (World, error) {
	if maxMemory < 0 {
		return nil, fault.New(fault.ErrInvalid, "MaxMemory %d is below 0", maxMemory)
	}
	if err := CheckWorkers(workers); err != nil {
		return nil, err
	}
	capacities, err := s.Snapshots.Capacities(data)
	if err != nil {
		return nil, err
	}
	need := s.Memory(capacities)
	allowed := cmp.Or(maxMemory, DefaultMaxMemory)
	if need > allowed {
		return nil, fault.New(fault.ErrCapacity, "the world needs %d bytes (%d MiB), and the memory limit is %d", need, need>>20+1, allowed)
	}
	if err := s.CheckCapacities(capacities); err != nil {
		return nil, err
	}
	w := s.NewWorld(s, capacities, workers)
	w.core().assets.maxMemory = min(allowed-need, asset.NoLimit)
	if err := w.core().RestoreFrom(data, library); err != nil {
		w.core().Simulation.Close()
		return nil, err
	}
	return w, nil
}
