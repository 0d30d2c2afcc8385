package engine

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
)

// Restore replaces the state by the snapshot in its tail.
var Restore = newCall(commonVocabulary, 1, "Restore", (*restoreArgs).check, (*restoreArgs).apply).WithTail(nil)

type restoreArgs struct{}

func (*restoreArgs) check(s Simulation) error {
	c := s.Base()
	stores, block := s.Staging()
	if err := c.Spec.Snapshots.Read(stores, c.tail); err != nil {
		return err
	}
	if err := s.CheckStaged(); err != nil {
		return err
	}
	return gameblock.Check(block)
}

func (*restoreArgs) apply(s Simulation) {
	present := s.Stores()
	staged, _ := s.Staging()
	for table := range present.Model.Tables {
		s.DropScratch(table, 0, present.At(table).Bytes(), staged.At(table).Bytes())
	}
	present.Swap(staged)
	s.RebuildScratch()
}

// Restore puts the world in the state of a snapshot, or leaves it untouched.
func (c *Core) Restore(data []byte) error { return Restore.DoWith(c.Simulation, restoreArgs{}, data) }

// SnapshotSize returns the exact size of a snapshot taken now.
func (c *Core) SnapshotSize() int { return c.Spec.Snapshots.Size(c.Simulation.Stores()) }

// MaxSnapshotSize returns the size of a snapshot with every table full.
func (c *Core) MaxSnapshotSize() int { return int(c.Spec.Snapshots.MaxSize(c.Capacities())) }

// Snapshot writes the state to buf and returns its size. It zeroes a buffer that is too
// small. Any number of readers may call it at once.
func (c *Core) Snapshot(buf []byte) (int, error) {
	size := c.SnapshotSize()
	if len(buf) < size {
		clear(buf)
		return 0, fmt.Errorf("Snapshot: %w", shortBuffer(len(buf), size))
	}
	c.Spec.Snapshots.Write(buf, c.Simulation.Stores())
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

func shortBuffer(have, need int) error {
	return &fault.Capacity{Name: "the buffer's size", Have: have, Need: need}
}
