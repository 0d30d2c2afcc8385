package enginetest

import (
	"bytes"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
)

// The checksums of these inputs are made afresh, or they would stop every one before the later checks.

// open returns a fresh world in the state of a snapshot.
func (s suite) open(spec *engine.Spec, data []byte) world {
	s.Helper()
	opened, err := spec.OpenSnapshot(data, 1, 0)
	s.check(err)
	return s.adopt(opened.(physics.AnyWorld), 0)
}

// FuzzSnapshot restores changed snapshots of some small worlds, which have equal capacities, into each of them.
func FuzzSnapshot(f *testing.F, subject Subject, worlds []physics.AnyWorld) {
	spec := engine.CoreOf(worlds[0]).Spec
	var known [][]byte
	for i, w := range worlds {
		known = append(known, engine.CoreOf(w).SnapshotInto(nil))
		f.Add(known[i], uint8(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, before uint8) {
		s := suite{T: t, Subject: subject}
		data = Resealed(data)
		fresh, freshErr := spec.OpenSnapshot(data, 1, 4<<20)
		// A restore checks only what differs from the state before it.
		start := known[int(before)%len(known)]
		w := s.open(spec, start)
		err := w.Restore(data)
		switch {
		case err == nil:
			s.check(freshErr)
			if !bytes.Equal(w.snapshot(), data) {
				t.Fatal("the snapshot does not round-trip")
			}
			w.checkStepsLike("the snapshot", engine.CoreOf(fresh))
		case freshErr == nil: // the bytes are sound, but for a world with other capacities
			s.mentions(err, "the snapshot is of a world with")
			other := s.adopt(fresh.(physics.AnyWorld), 0)
			other.checkStepsLike("the snapshot", other.clone().core)
		default:
			w.checkRefusalOfBytes("the snapshot", err, start)
		}
		s.check(w.LastMisuse())
	})
}

// FuzzTape replays changed calls of short walks into the subject's first sample.
func FuzzTape(f *testing.F, subject Subject) {
	sample := engine.CoreOf(subject.Samples[0](f))
	start := sample.SnapshotInto(nil)
	headSize := sample.JournalBaseSize() - tapeSealSize
	var head []byte
	for seed := range uint64(12) {
		w := subject.Samples[0](f)
		buf := make([]byte, 1<<20)
		if err := w.StartJournal(buf); err != nil {
			f.Fatal(err)
		}
		for range 5 {
			subject.Calls(f, w, seed)
			_ = w.Step(dt, substeps) // it may run out of room
		}
		size, err := w.StopJournal()
		if err != nil {
			f.Fatal(err)
		}
		head = buf[:headSize]
		f.Add(buf[headSize : size-tapeSealSize])
	}
	f.Fuzz(func(t *testing.T, calls []byte) {
		s := suite{T: t, Subject: subject}
		w := s.open(sample.Spec, start)
		err := w.ReplayJournal(calls) // as if they were a whole tape
		if err != nil {
			w.checkRefusalOfBytes("the bare calls", err, start)
		}
		before := w.snapshot()
		raised := fpflags.During(func() { err = w.ReplayJournal(SealedTape(slices.Concat(head, calls))) })
		switch {
		case err != nil:
			w.checkRefusalOfBytes("the tape", err, before)
			s.check(w.LastMisuse())
		case raised != "":
			t.Fatalf("the replay raises %s", raised)
		default:
			w.checkStepsLike("the tape", w.clone().core)
		}
	})
}
