package bench

import "github.com/retrace/retrace/physics"

// ringSize is the frames of a rollback, and the one that it goes back to.
const ringSize = rollbackDepth + 1

// ring keeps a world's last frames, in one of the two ways that a game can.
type ring interface {
	save(frame int) error
	// hash returns the hash of the frame that was just saved.
	hash(frame int) uint64
	restore(frame int) error
	// Clear gives up the frames at once, or they would count against the memory of the next measure.
	Clear()
}

type snapshotRing struct {
	world     physics.AnyWorld
	snapshots [ringSize][]byte
}

func newSnapshotRing(w physics.AnyWorld) (ring, error) { return &snapshotRing{world: w}, nil }

func (r *snapshotRing) save(frame int) (err error) {
	r.snapshots[frame], err = snapshotOf(r.world, r.snapshots[frame])
	return err
}

func (r *snapshotRing) hash(int) uint64         { return r.world.Hash() }
func (r *snapshotRing) restore(frame int) error { return r.world.Restore(r.snapshots[frame]) }

func (r *snapshotRing) Clear() { clear(r.snapshots[:]) }

type checkpointRing struct{ *physics.CheckpointRing }

func newCheckpointRing(w physics.AnyWorld) (ring, error) {
	r, err := physics.NewCheckpointRing(w, ringSize)
	return checkpointRing{r}, err
}

func (r checkpointRing) save(frame int) error {
	r.Save(frame)
	return nil
}

func (r checkpointRing) hash(frame int) uint64 {
	parts, _ := r.HashParts(frame)
	return parts.Sum()
}

func (r checkpointRing) restore(frame int) error { return r.Restore(frame) }
