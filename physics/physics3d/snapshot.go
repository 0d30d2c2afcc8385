package physics3d

import (
	"fmt"

	"github.com/retrace/retrace/physics"
)

// SnapshotSize returns the exact size of a snapshot taken now.
func (w *World) SnapshotSize() int { return w.sim.SnapshotSize() }

// MaxSnapshotSize returns a size that every snapshot of this world fits in, for as long as it uses no other
// hulls, meshes and height fields than it does now.
func (w *World) MaxSnapshotSize() int { return w.sim.MaxSnapshotSize() }

// Snapshot writes everything that decides the next step to buf, and returns how
// many bytes that is. Equal worlds write equal bytes on every machine. Each hull, mesh and height
// field in use is written once, so to go back often on a large level, use a [physics.CheckpointRing].
//
// If buf is too small, it is zeroed, so that an older snapshot in it cannot pass
// for this one, and the error is a [physics.ErrCapacity].
func (w *World) Snapshot(buf []byte) (int, error) { return w.sim.Snapshot(buf) }

// Restore puts the world in the state of a snapshot from a world with the same
// capacities. The bytes need not be trusted: they are checked whole first, and on
// [physics.ErrFormat] or [physics.ErrVersion] the world is untouched.
func (w *World) Restore(data []byte) error { return w.sim.Restore(data) }

// Options is what a snapshot does not say about the world to make from it.
type Options = physics.Options

// NewWorldFromSnapshot returns a new world in the state of a snapshot, with its
// capacities. If those need more than the options allow, the error is a
// [physics.ErrCapacity].
func NewWorldFromSnapshot(data []byte, options Options) (*World, error) {
	w, err := spec.OpenSnapshot(data, options.Workers, options.MaxMemory)
	if err != nil {
		return nil, fmt.Errorf("NewWorldFromSnapshot: %w", err)
	}
	return w.(*World), nil
}
