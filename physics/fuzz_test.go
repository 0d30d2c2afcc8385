package physics_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/enginetest"
)

func FuzzSnapshot(f *testing.F) {
	var known [][]byte
	for i, w := range walkedSampleWorlds(f) {
		known = append(known, w.snapshot())
		f.Add(known[i], uint8(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, before uint8) {
		data = enginetest.Resealed(data)
		fresh, freshErr := physics.NewWorldFromSnapshot(data, physics.Options{MaxMemory: 4 << 20})
		// A restore checks only what differs from the state before it.
		start := known[int(before)%len(known)]
		created, err := physics.NewWorldFromSnapshot(start, physics.Options{})
		w := testWorld{created, t}
		w.check(err)
		switch err := w.Restore(data); {
		case err == nil:
			w.check(freshErr)
			if !bytes.Equal(w.snapshot(), data) {
				t.Fatal("the snapshot does not round-trip")
			}
			w.checkStepsLikeACopy(3)
		case freshErr == nil:
			mentions(t, err, "the snapshot is of a world with")
			if !t.Failed() {
				testWorld{fresh, t}.checkStepsLikeACopy(3)
			}
		default:
			w.checkBadBytesError(err)
			if !bytes.Equal(w.snapshot(), start) {
				t.Fatal("the refusal changed the world")
			}
		}
		w.check(w.LastMisuse())
	})
}

// The checksum is made afresh, or it would stop every input before the calls' own checks.
func FuzzTape(f *testing.F) {
	start := sampleWorld(f).snapshot()
	empty := sampleWorld(f).tapeOf(func() {})
	head := empty[:len(empty)-16]
	for seed := range uint64(12) {
		created := walker{testWorld: sampleWorld(f), seed: seed}
		whole := created.tapeOf(func() { created.frames(5) })
		f.Add(whole[len(head) : len(whole)-16])
	}
	f.Fuzz(func(t *testing.T, calls []byte) {
		created, err := physics.NewWorldFromSnapshot(start, physics.Options{})
		w := testWorld{created, t}
		w.check(err)
		if bare := w.ReplayJournal(calls); bare != nil {
			w.checkBadBytesError(bare)
		}
		before := w.snapshot()
		if raised := fpflags.During(func() { err = w.ReplayJournal(enginetest.SealedTape(slices.Concat(head, calls))) }); err == nil {
			if raised != "" {
				t.Fatalf("the replay raises %s", raised)
			}
			w.checkStepsLikeACopy(2)
			return
		}
		w.checkBadBytesError(err)
		if !bytes.Equal(w.snapshot(), before) {
			t.Fatal("the refusal changed the world")
		}
		w.check(w.LastMisuse())
	})
}
