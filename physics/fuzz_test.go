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
	for i, l := range smallWalks(f) {
		known = append(known, l.snapshot())
		f.Add(known[i], uint8(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, before uint8) {
		data = enginetest.Resealed(data)
		fresh, freshErr := physics.NewWorldFromSnapshot(data, physics.Options{MaxMemory: 4 << 20})
		// A restore checks only what differs from the state before it.
		start := known[int(before)%len(known)]
		w, err := physics.NewWorldFromSnapshot(start, physics.Options{})
		l := lab{w, t}
		l.check(err)
		switch err := l.Restore(data); {
		case err == nil:
			l.check(freshErr)
			if !bytes.Equal(l.snapshot(), data) {
				t.Fatal("the snapshot does not round-trip")
			}
			l.livesOn(3)
		case freshErr == nil:
			mentions(t, err, "the snapshot is of a world with")
			if !t.Failed() {
				lab{fresh, t}.livesOn(3)
			}
		default:
			l.untrusted(err)
			if !bytes.Equal(l.snapshot(), start) {
				t.Fatal("the refusal changed the world")
			}
		}
		l.check(l.LastMisuse())
	})
}

// The checksum is made afresh, or it would stop every input before the calls' own checks.
func FuzzTape(f *testing.F) {
	start := sampler(f).snapshot()
	empty := sampler(f).taped(func() {})
	head := empty[:len(empty)-16]
	for seed := range uint64(12) {
		w := walker{lab: sampler(f), seed: seed}
		whole := w.taped(func() { w.frames(5) })
		f.Add(whole[len(head) : len(whole)-16])
	}
	f.Fuzz(func(t *testing.T, calls []byte) {
		w, err := physics.NewWorldFromSnapshot(start, physics.Options{})
		l := lab{w, t}
		l.check(err)
		if bare := l.ReplayJournal(calls); bare != nil {
			l.untrusted(bare)
		}
		before := l.snapshot()
		if raised := fpflags.During(func() { err = l.ReplayJournal(enginetest.SealedTape(slices.Concat(head, calls))) }); err == nil {
			if raised != "" {
				t.Fatalf("the replay raises %s", raised)
			}
			l.livesOn(2)
			return
		}
		l.untrusted(err)
		if !bytes.Equal(l.snapshot(), before) {
			t.Fatal("the refusal changed the world")
		}
		l.check(l.LastMisuse())
	})
}
