package enginetest

import (
	"bytes"
	"cmp"
	"runtime"
	"sync"
	"testing"
)

// The clauses on what decides a step: the state, and nothing else.

func (s suite) restoredWalkRepeats() {
	const length, followed = 600, 25
	apart := 7 // steps from one restored state to the next
	if testing.Short() {
		apart = 23
	}
	for seed := range s.Walks {
		w := s.walk(seed)
		var saved [][]byte
		for range length {
			saved = append(saved, w.snapshot())
			w.frames(1)
			if err := w.Validate(); err != nil {
				s.Fatalf("walk %d, step %d: %v", seed, w.StepCount(), err)
			}
		}
		follow := func(where string, w world) {
			from := int(w.StepCount())
			for step := from; step < min(from+followed, length); step++ {
				// The bytes hold the events and the pools of ids too.
				if !bytes.Equal(w.snapshot(), saved[step]) {
					s.Fatalf("walk %d, restored at step %d in %s, differs at step %d", seed, from, where, step)
				}
				w.frames(1)
			}
		}
		for i := 0; i < length; i += apart {
			w.restore(saved[i*101%length]) // this jumps both ways, by all distances
			follow("a fresh world", w.clone())
			follow("a used world", w)
		}
	}
}

func (s suite) snapshotBeforeStepRestores() {
	for seed := range s.Walks {
		w := s.walk(seed)
		other := w.clone()
		other.seed++
		for range sampled(300) {
			w.calls()
			other.frames(1)
			s.check(w.Validate())
			other.restore(w.snapshot())
			_ = w.Step(dt, substeps) // either may run out of room
			_ = other.Step(dt, substeps)
			if w.Hash() != other.Hash() {
				s.Fatalf("walk %d differs at step %d", seed, w.StepCount())
			}
		}
	}
}

func (s suite) workersAgree() {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	hashes := func(workers int) (all []uint64) {
		w := s.Crowd(s.T, workers)
		for range 30 {
			s.check(w.Step(dt, substeps))
			all = append(all, w.Hash())
		}
		return all
	}
	want := hashes(1)
	for _, workers := range []int{2, 3, 8} {
		for step, got := range hashes(workers) {
			if got != want[step] {
				s.Fatalf("%d workers differ from one at step %d", workers, step+1)
			}
		}
	}
}

func (s suite) readingChangesNothing() {
	w, unread := s.walk(1), s.walk(1)
	for range 60 {
		wantAnswer := s.Read(w.AnyWorld)
		wantBytes := w.snapshot()
		var readers sync.WaitGroup
		for range 3 {
			readers.Go(func() {
				sameState := w.Hash() == unread.Hash() && bytes.Equal(w.snapshot(), wantBytes)
				if err := w.Validate(); err != nil || !sameState || s.Read(w.AnyWorld) != wantAnswer {
					s.Errorf("at step %d, a reader gets another answer or state; %v", w.StepCount(), err)
				}
			})
		}
		readers.Wait()
		w.frames(1)
		unread.frames(1)
	}
}

func (s suite) rollbackAllocatesNothing() {
	w := s.Crowd(s.T, 1)
	buf := make([]byte, w.MaxSnapshotSize())
	var failure error
	allocations := testing.AllocsPerRun(3, func() {
		size, err := w.Snapshot(buf)
		failure = cmp.Or(failure, err, w.Step(dt, substeps), w.Restore(buf[:size]), w.Step(dt, substeps))
		w.Hash()
	})
	if allocations != 0 || failure != nil {
		s.Errorf("a rollback allocates %v times; %v", allocations, failure)
	}
}
