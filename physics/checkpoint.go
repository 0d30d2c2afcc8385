package physics

import (
	"runtime"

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
// be restored in any order, and so may snapshots and tapes. A world may have any number of rings.
// The methods are for the goroutine that changes the world. The zero value and nil hold nothing, and save nothing.
//
// A ring is not part of the world's state, so a rollback session does not take back its saves. Within a session's
// Step, restore only what was saved before the session began.
type CheckpointRing struct {
	core *engine.Core
	// These are by slot.
	frames      []int
	checkpoints []checkpoint.Checkpoint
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
	r := &CheckpointRing{core: core, frames: make([]int, size), checkpoints: make([]checkpoint.Checkpoint, size)}
	// A game may drop a ring without clearing it, as it drops anything else.
	runtime.AddCleanup(r, core.Tracker().Abandoned().Add, r.checkpoints)
	return r, nil
}

func (r *CheckpointRing) isZero() bool { return r == nil || r.core == nil }

func (r *CheckpointRing) slot(frame int) int {
	size := len(r.frames)
	return (frame%size + size) % size
}

// Save keeps the world's present state under a frame, which is any number that the game chooses.
// It replaces the checkpoint of that frame, or of one that is a multiple of the ring's size away.
func (r *CheckpointRing) Save(frame int) {
	if r.isZero() {
		return
	}
	slot := r.slot(frame)
	r.core.SaveCheckpoint(&r.checkpoints[slot])
	r.frames[slot] = frame
}

// Has reports whether the ring holds a checkpoint for a frame.
func (r *CheckpointRing) Has(frame int) bool {
	if r.isZero() {
		return false
	}
	slot := r.slot(frame)
	return r.checkpoints[slot].Held() && r.frames[slot] == frame
}

// Restore puts the world in the state that was saved under a frame, as [World.Restore] would with a
// snapshot of it. If the ring does not have the frame, the error is an [ErrInvalid], and the world is
// untouched.
func (r *CheckpointRing) Restore(frame int) error {
	const call = "CheckpointRing.Restore"
	if r.isZero() {
		return fault.New(ErrInvalid, "%s: the ring was not made by NewCheckpointRing", call)
	}
	defer runtime.KeepAlive(r) // Its checkpoints would be abandoned if this call were its last use.
	slot := r.slot(frame)
	switch {
	case !r.checkpoints[slot].Held():
		return r.core.Refuse(call, fault.New(ErrInvalid, "the ring has no checkpoint for frame %d", frame))
	case r.frames[slot] != frame:
		return r.core.Refuse(call, fault.New(ErrInvalid,
			"the ring has no checkpoint for frame %d: it has room for %d frames, and frame %d is in its place", frame, len(r.frames), r.frames[slot]))
	}
	return r.core.Refuse(call, r.core.RestoreCheckpoint(&r.checkpoints[slot]))
}

// HashParts returns what [World.HashParts] gave when a frame was saved, or false if the ring does not have it.
func (r *CheckpointRing) HashParts(frame int) (HashParts, bool) {
	if !r.Has(frame) {
		return HashParts{}, false
	}
	return hashPartsOf(r.checkpoints[r.slot(frame)].Hash()), true
}

// Clear drops every checkpoint, and gives up their memory. A ring that the game no longer refers to is
// cleared too, by the world's first save after the garbage collector has found it.
func (r *CheckpointRing) Clear() {
	if !r.isZero() {
		r.core.Tracker().ReleaseAll(r.checkpoints)
	}
}
