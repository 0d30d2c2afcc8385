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
		w := openSnapshot(t, start)
		err := w.Restore(data)
		switch {
		case err == nil:
			w.check(freshErr)
			if !bytes.Equal(w.snapshot(), data) {
				t.Fatal("the snapshot does not round-trip")
			}
			w.checkStepsLikeACopy(3)
		case freshErr == nil: // the bytes are sound, but for a world with other capacities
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
	const sealSize = 16
	head := empty[:len(empty)-sealSize]
	for seed := range uint64(12) {
		walk := walker{testWorld: sampleWorld(f), seed: seed}
		whole := walk.tapeOf(func() { walk.frames(5) })
		f.Add(whole[len(head) : len(whole)-sealSize])
	}
	f.Fuzz(func(t *testing.T, calls []byte) {
		w := openSnapshot(t, start)
		err := w.ReplayJournal(calls) // as if they were a whole tape
		if err != nil {
			w.checkBadBytesError(err)
		}
		before := w.snapshot()
		sealed := enginetest.SealedTape(slices.Concat(head, calls))
		raised := fpflags.During(func() { err = w.ReplayJournal(sealed) })
		if err == nil {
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
