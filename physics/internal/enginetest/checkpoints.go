package enginetest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/recording"
)

// The clauses on checkpoints, which must be as good as snapshots.

func (w world) ring(size int) *physics.CheckpointRing {
	ring, err := physics.NewCheckpointRing(w.AnyWorld, size)
	w.suite.check(err)
	return ring
}

// checkpointWalk is a walk that keeps each state both ways, and jumps back and forth among them.
type checkpointWalk struct {
	world
	random    *rand.Rand
	rings     [2]*physics.CheckpointRing // a short one, and a long one that skips frames
	snapshots [][]byte                   // by frame, which counts up whatever the world does
}

// walkWithCheckpoints returns the first way in which a checkpoint differs from a snapshot. It
// calls meddle before each frame is saved.
func (s suite) walkWithCheckpoints(seed uint64, meddle func(world)) error {
	w := checkpointWalk{world: s.walk(seed), random: rand.New(rand.NewPCG(seed, 1))}
	w.rings = [...]*physics.CheckpointRing{w.ring(8), w.ring(120)}
	for range sampled(400) {
		w.calls()
		if w.random.IntN(8) > 0 {
			w.step()
		}
		meddle(w.world)
		if err := cmp.Or(w.save(), w.wander()); err != nil {
			return fmt.Errorf("walk %d, frame %d: %w", seed, len(w.snapshots)-1, err)
		}
	}
	return nil
}

// checkHash compares the hash that follows the marks with one of every byte.
func (w *checkpointWalk) checkHash() error {
	if w.core.Hash() != snapshot.Hash(w.core.Simulation.Stores()) {
		return errors.New("the hash is not that of the whole state")
	}
	return nil
}

// save keeps the present state, and at once goes back to it from the next frame.
func (w *checkpointWalk) save() error {
	frame := len(w.snapshots)
	w.snapshots = append(w.snapshots, w.snapshot())
	parts := w.HashParts()
	if err := w.checkHash(); err != nil {
		return err
	}
	w.rings[0].Save(frame)
	if frame%3 == 0 {
		w.rings[1].Save(frame)
	}
	if saved, _ := w.rings[0].HashParts(frame); saved != parts {
		return fmt.Errorf("the checkpoint's hash differs in %v", saved.Diff(parts))
	}
	return w.goBack(w.rings[0], frame, 1)
}

// goBack restores a frame, and compares that state and some of its future with its snapshot's.
// It ends in that state.
func (w *checkpointWalk) goBack(ring *physics.CheckpointRing, frame, future int) error {
	w.suite.check(ring.Restore(frame))
	if !bytes.Equal(w.snapshot(), w.snapshots[frame]) {
		return fmt.Errorf("the checkpoint of frame %d is not its snapshot", frame)
	}
	fresh := w.clone()
	for range future {
		w.frames(1)
		fresh.frames(1)
	}
	if !bytes.Equal(w.snapshot(), fresh.snapshot()) {
		return fmt.Errorf("the checkpoint of frame %d has another future than its snapshot", frame)
	}
	w.suite.check(ring.Restore(frame))
	if !bytes.Equal(w.snapshot(), w.snapshots[frame]) {
		return fmt.Errorf("after its future, the checkpoint of frame %d is not its snapshot", frame)
	}
	return w.checkHash()
}

// wander now and then visits another state, by any of the ways that there are. It mostly comes back.
func (w *checkpointWalk) wander() (err error) {
	newest := len(w.snapshots) - 1
	frame := newest - w.random.IntN(min(newest+1, 1<<w.random.IntN(8)))
	switch ring := w.rings[w.random.IntN(2)]; w.random.IntN(16) {
	case 0, 1, 2, 3:
		if ring.Has(frame) {
			err = w.goBack(ring, frame, 6)
		}
	case 4:
		w.restore(w.snapshots[frame])
	case 5:
		other := w.clone()
		w.suite.check(w.ReplayJournal(other.taped(func() { other.frames(2) })))
	case 6:
		if w.random.IntN(8) == 0 {
			w.rings[0].Clear()
			w.rings[1].Clear()
		}
	}
	if w.random.IntN(16) > 0 && w.rings[0].Has(newest) {
		w.suite.check(w.rings[0].Restore(newest))
	}
	return err
}

func (s suite) checkpointsAreAsSnapshots() {
	for seed := range s.Walks {
		s.check(s.walkWithCheckpoints(seed, func(world) {}))
	}
}

func (s suite) unmarkedWriteIsFound() {
	written := false
	err := s.walkWithCheckpoints(0, func(w world) {
		if written || w.StepCount() < 40 {
			return
		}
		// The state is saved first, so that no other write has marked the page.
		w.ring(1).Save(0)
		stores := w.core.Simulation.Stores()
		for i, table := range stores.Model.Tables {
			if rows := stores.At(i).Bytes(); !written && len(table.Position) > 0 && len(rows) > 0 {
				rows[table.Position[0].Offset+1] ^= 1
				written = true
			}
		}
	})
	s.mentions(err, "the hash is not that of the whole state")
}

func (s suite) checkpointsAllocateNothing() {
	const frames = 4
	w := s.Crowd(s.T, 1)
	ring := s.adopt(w, 0).ring(frames)
	var failure error
	rollBack := func() {
		for frame := range frames {
			ring.Save(frame)
			failure = cmp.Or(failure, w.Step(dt, substeps))
			w.Hash()
		}
		failure = cmp.Or(failure, ring.Restore(0))
	}
	rollBack()
	if allocations := testing.AllocsPerRun(3, rollBack); allocations != 0 || failure != nil {
		s.Errorf("a rollback allocates %v times; %v", allocations, failure)
	}
}

func (s suite) checkpointIsJournaledWhole() {
	w := s.walk(1)
	other := w.clone()
	ring := w.ring(1)
	w.frames(20)
	ring.Save(0)
	w.frames(20)
	s.check(other.ReplayJournal(w.taped(func() {
		w.frames(3)
		s.check(ring.Restore(0))
		w.frames(3)
	})))
	if other.StepCount() != 23 || other.Hash() != w.Hash() {
		s.Errorf("the replay ends at step %d with %x, want step 23 with %x", other.StepCount(), other.Hash(), w.Hash())
	}
}

func (s suite) checkpointIsRecordedAsReference() {
	w := s.walk(1)
	recorder := recording.RecordAny(w.AnyWorld, recording.Options{})
	ring := w.ring(1)
	w.frames(35)
	s.Nudge(w.AnyWorld) // Only the checkpoint makes this state, between two steps, one to come back to.
	ring.Save(0)
	w.frames(10)
	s.check(ring.Restore(0))
	w.frames(2)
	s.check(recorder.Close())

	run := recorder.Run()
	rollbacks := slices.Collect(run.Rollbacks())
	if parts, _ := run.HashParts(run.Last()); run.First() != 0 || len(rollbacks) != 1 || parts != w.HashParts() {
		s.Errorf("the run has the steps %d to %d and the rollbacks %+v, or ends with another hash", run.First(), run.Last(), rollbacks)
	}
}
