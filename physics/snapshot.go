package physics

import (
	"cmp"
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
)

// SnapshotSize returns the exact size of a snapshot taken now.
func (w *World) SnapshotSize() int { return snapshot.Size(w.sim.State) }

// MaxSnapshotSize returns a size that every snapshot of this world fits in.
func (w *World) MaxSnapshotSize() int { return int(snapshot.MaxSize(w.sim.Capacity)) }

// Snapshot writes everything that decides the next step to buf, and returns how
// many bytes that is. Equal worlds write equal bytes on every machine.
//
// If buf is too small, it is zeroed, so that an older snapshot in it cannot pass
// for this one, and the error is an [ErrCapacity].
func (w *World) Snapshot(buf []byte) (int, error) {
	size := w.SnapshotSize()
	if len(buf) < size {
		clear(buf)
		return 0, fmt.Errorf("Snapshot: %w", &fault.Capacity{Name: "the buffer's size", Have: len(buf), Need: size})
	}
	snapshot.Write(buf, w.sim.State)
	w.sim.Snapshotted()
	return size, nil
}

// Restore puts the world in the state of a snapshot from a world with the same
// capacities. The bytes need not be trusted: they are checked whole first, and on
// [ErrFormat] or [ErrVersion] the world is untouched.
func (w *World) Restore(data []byte) error { return sim.Restore.DoWith(w.sim, sim.RestoreArgs{}, data) }

// Options is what a snapshot does not say about the world to make from it.
type Options struct {
	Workers int // as in [WorldDef]
	// MaxMemory is the most bytes that the snapshot's capacities may make the
	// world reserve. The default is 1 GiB.
	MaxMemory int64
}

// NewWorldFromSnapshot returns a new world in the state of a snapshot, with its
// capacities. If those need more than the options allow, the error is an
// [ErrCapacity].
func NewWorldFromSnapshot(data []byte, options Options) (*World, error) {
	w, err := fromSnapshot(data, options)
	if err != nil {
		return nil, fmt.Errorf("NewWorldFromSnapshot: %w", err)
	}
	return w, nil
}

func fromSnapshot(data []byte, options Options) (*World, error) {
	if options.MaxMemory < 0 {
		return nil, fault.New(ErrInvalid, "MaxMemory %d is below 0", options.MaxMemory)
	}
	capacity, err := snapshot.Capacity(data)
	err = cmp.Or(checkWorkers(options.Workers), err)
	if err != nil {
		return nil, err
	}
	if need, allowed := sim.Memory(capacity), cmp.Or(options.MaxMemory, 1<<30); need > allowed {
		return nil, fault.New(ErrCapacity, "the world needs %d bytes (%d MiB), and the memory limit is %d", need, need>>20+1, allowed)
	}
	if err := sim.CheckCapacity(capacity); err != nil {
		return nil, err
	}
	w := wrap(sim.New(capacity, options.Workers))
	if err := w.Restore(data); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}
