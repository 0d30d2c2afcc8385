package engine

import (
	"fmt"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

// Restore replaces the state by the snapshot in its tail.
var Restore = newCall(commonVocabulary, 1, "Restore", (*restoreArgs).check, (*restoreArgs).apply, WithTail(nil))

type restoreArgs struct{}

func (*restoreArgs) check(s Simulation) error {
	c := s.Base()
	stores, block := s.Staging()
	form := snapshot.Whole
	if c.assets.supply.partial {
		form = snapshot.Partial
	}
	carried, err := c.Spec.Snapshots.Read(stores, c.tail, form, c.team)
	if err != nil {
		return err
	}
	if c.Spec.HasAssets() {
		if err := c.stageAssets(stores, carried); err != nil {
			return err
		}
	}
	if err := s.CheckStaged(); err != nil {
		return err
	}
	return c.gameChecker.Check(block)
}

func (*restoreArgs) apply(s Simulation) {
	present := s.Stores()
	staged, _ := s.Staging()
	for table := range present.Model.Tables {
		s.Base().follower.show(&present.Model.Tables[table], present.At(table).Bytes(), staged.At(table).Bytes())
	}
	present.Swap(staged)
	assets := &s.Base().assets
	assets.present.Swap(&assets.staged)
	s.RebuildScratch()
}

// Restore puts the world in the state of a snapshot, or leaves it untouched.
func (c *Core) Restore(data []byte) error { return Restore.DoWith(c.Simulation, restoreArgs{}, data) }

// RestoreFrom is [Core.Restore] for a snapshot that may leave out the assets of the world and of a library.
// With a nil library, it must be whole.
func (c *Core) RestoreFrom(data []byte, library asset.Library) error {
	return c.Refuse(Restore.Name, c.run(Restore.Kind, data, supply{library: library, partial: library != nil}))
}

// cargo returns the assets in use but for those in a set, which may be nil.
func (c *Core) cargo(except *asset.Set) snapshot.Cargo {
	return snapshot.Cargo{Of: &c.assets.present, Except: except}
}

// SnapshotSize returns the exact size of a snapshot taken now.
func (c *Core) SnapshotSize() int { return c.Spec.Snapshots.Size(c.Simulation.Stores(), c.cargo(nil)) }

// MaxSnapshotSize returns the size of a snapshot with every table full, and the assets that are in use now. Assets
// have no bound, so it holds only until a call or a restore brings another.
func (c *Core) MaxSnapshotSize() int {
	return int(min(c.Spec.Snapshots.MaxSize(c.Capacities())+int64(c.cargo(nil).Size()), math.MaxInt))
}

// Snapshot writes the state to buf and returns its size. It zeroes a buffer that is too
// small. Any number of readers may call it at once.
func (c *Core) Snapshot(buf []byte) (int, error) {
	size := c.SnapshotSize()
	if len(buf) < size {
		clear(buf)
		return 0, fmt.Errorf("Snapshot: %w", shortBuffer(len(buf), size))
	}
	c.Spec.Snapshots.Write(buf, c.Simulation.Stores(), c.cargo(nil), c.team)
	c.countSnapshot()
	return size, nil
}

// SnapshotInto returns a snapshot, in buf if that is large enough.
func (c *Core) SnapshotInto(buf []byte) []byte {
	size := c.SnapshotSize()
	buf = slices.Grow(buf[:0], size)[:size]
	_, _ = c.Snapshot(buf) // it fails only if buf is too small
	return buf
}

// PartialSnapshotInto is [Core.SnapshotInto] without the assets in a set. Listeners are not told of it.
func (c *Core) PartialSnapshotInto(buf []byte, except *asset.Set) []byte {
	stores := c.Simulation.Stores()
	size := c.Spec.Snapshots.Size(stores, c.cargo(except))
	buf = slices.Grow(buf[:0], size)[:size]
	c.Spec.Snapshots.Write(buf, stores, c.cargo(except), c.team)
	return buf
}

// BareSnapshotInto is [Core.PartialSnapshotInto] without any asset.
func (c *Core) BareSnapshotInto(buf []byte) []byte {
	return c.PartialSnapshotInto(buf, &c.assets.present)
}

func shortBuffer(have, need int) error {
	return &fault.Capacity{Name: "the buffer's size", Have: have, Need: need}
}
