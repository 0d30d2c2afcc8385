package physics_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/enginetest"
)

// untrusted checks that an error is one that bad bytes may cause.
func (l lab) untrusted(err error) {
	l.t.Helper()
	if !errors.Is(err, physics.ErrFormat) && !errors.Is(err, physics.ErrVersion) {
		l.t.Fatalf("bad bytes give %v", err)
	}
}

// livesOn checks that a world which has accepted some bytes is like any other: it
// validates, answers queries, and steps as a fresh copy of it does, without overflow.
func (l lab) livesOn(steps int) {
	l.t.Helper()
	twin := l.clone()
	for range steps {
		raised := fpflags.During(func() {
			l.CastRay(geom.Pos{Y: 9}, geom.Vec{Y: -20}, physics.Filter{})
			l.OverlapShape(geom.Box(3, 3), geom.Pose{}, physics.Filter{}, nil)
			_ = l.Step(dt, 4) // it may run out of contacts
		})
		_ = twin.Step(dt, 4)
		if err := l.Validate(); err != nil || raised != "" || l.Hash() != twin.Hash() {
			l.t.Fatalf("step %d raises %q, validates with %v, and differs from a copy's in %q", l.StepCount(), raised, err, l.HashParts().Diff(twin.HashParts()))
		}
	}
	l.check(l.Restore(l.snapshot()))
}

// smallWalks returns the sampler, and what some random calls make of it.
func smallWalks(t testing.TB) (all []lab) {
	for seed := range uint64(5) {
		w := walker{lab: sampler(t), seed: seed}
		w.frames(15 * int(seed))
		all = append(all, w.lab)
	}
	return all
}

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
