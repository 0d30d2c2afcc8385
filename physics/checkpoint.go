package physics

import (
	"github.com/retrace/retrace/physics/internal/core/checkpoint"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// MaxCheckpoints is the largest size of a [CheckpointRing].
const MaxCheckpoints = 1 << 20

// CheckpointRing keeps earlier states of one world, by frame, for the game to go back to.
//
// A checkpoint holds all that a snapshot does, but costs only what has changed, in time and in
// memory. It never leaves its world: for a file or the network, take a [World.Snapshot].
//
// A checkpoint stays good until it is replaced, whatever happens to the world: other checkpoints may
// be restored in any order, and so may snapshots and tapes. A world may have any number of rings,
// also while a rollback session runs it. The methods are for the goroutine that changes the world.
type CheckpointRing struct {
	core  *engine.Core
	slots []ringSlot
}

type ringSlot struct {
	frame      int
	checkpoint checkpoint.Checkpoint
}

// NewCheckpointRing returns an empty ring with room for so many consecutive frames. It takes
// memory as it fills.
func NewCheckpointRing(w AnyWorld, size int) (*CheckpointRing, error) {
	const call = "NewCheckpointRing"
	core := engine.CoreOf(w)
	switch {
	case core == nil:
		return nil, fault.New(ErrInvalid, "%s: there is no world", call)
	case size < 1:
		return nil, core.Refuse(call, fault.New(ErrInvalid, "size %d is below 1", size))
	case size > MaxCheckpoints:
		return nil, core.Refuse(call, fault.New(ErrLimit, "size %d is above the limit of %d", size, MaxCheckpoints))
	}
	return &CheckpointRing{core: core, slots: make([]ringSlot, size)}, nil
}

func (r *CheckpointRing) slot(frame int) *ringSlot {
	size := len(r.slots)
	return &r.slots[(frame%size+size)%size]
}

// Save keeps the world's present state under a frame, which is any number that the game chooses.
// It replaces the checkpoint of that frame, or of one that is a multiple of the ring's size away.
func (r *CheckpointRing) Save(frame int) {
	slot := r.slot(frame)
	slot.frame = frame
	r.core.SaveCheckpoint(&slot.checkpoint)
}

// Has reports whether the ring holds a checkpoint for a frame.
func (r *CheckpointRing) Has(frame int) bool {
	slot := r.slot(frame)
	return slot.checkpoint.Held() && slot.frame == frame
}

// Restore puts the world in the state that was saved under a frame, as [World.Restore] would with a
// snapshot of it. If the ring does not have the frame, the error is an [ErrInvalid], and the world is
// untouched.
func (r *CheckpointRing) Restore(frame int) error {
	const call = "CheckpointRing.Restore"
	slot := r.slot(frame)
	switch {
	case !slot.checkpoint.Held():
		return r.core.Refuse(call, fault.New(ErrInvalid, "the ring has no checkpoint for frame %d", frame))
	case slot.frame != frame:
		return r.core.Refuse(call, fault.New(ErrInvalid,
			"the ring has no checkpoint for frame %d: it has room for %d frames, and frame %d is in its place", frame, len(r.slots), slot.frame))
	}
	return r.core.Refuse(call, r.core.RestoreCheckpoint(&slot.checkpoint))
}

// HashParts returns what [World.HashParts] gave when a frame was saved, or false if the ring does not have it.
func (r *CheckpointRing) HashParts(frame int) (HashParts, bool) {
	if !r.Has(frame) {
		return HashParts{}, false
	}
	return hashPartsOf(r.slot(frame).checkpoint.Hash()), true
}

// Clear drops every checkpoint. Call it when a ring is no longer needed and its world lives on, which
// can then reuse or free their memory.
func (r *CheckpointRing) Clear() {
	for i := range r.slots {
		r.slots[i].checkpoint.Release()
	}
}
