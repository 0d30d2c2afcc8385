package enginetest

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
)

const (
	dt       = 1.0 / 60
	substeps = 4
)

// sampled returns a number of frames, or a third of it in a short run.
func sampled(frames int) int {
	if testing.Short() {
		return frames / 3
	}
	return frames
}

// world is a world whose every unexpected error fails the test.
type world struct {
	physics.AnyWorld
	suite suite
	core  *engine.Core
	seed  uint64 // of its walk
}

func (s suite) adopt(w physics.AnyWorld, seed uint64) world {
	return world{AnyWorld: w, suite: s, core: engine.CoreOf(w), seed: seed}
}

func (s suite) sample() world { return s.adopt(s.Samples[0](s.T), 0) }

func (s suite) samples() (worlds []world) {
	for _, build := range s.Samples {
		worlds = append(worlds, s.adopt(build(s.T), 0))
	}
	return worlds
}

func (s suite) walk(seed uint64) world { return s.adopt(s.Walk(s.T, seed), seed) }

func (s suite) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s suite) mentions(err error, words ...string) {
	s.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			s.Errorf("the error %q does not mention %q", err, word)
		}
	}
}

func (w world) snapshot() []byte { return w.core.SnapshotInto(nil) }

func (w world) restore(data []byte) {
	w.suite.Helper()
	w.suite.check(w.Restore(data))
}

// clone returns a fresh world in the same state.
func (w world) clone() world {
	w.suite.Helper()
	fresh, err := w.core.Spec.OpenSnapshot(w.snapshot(), 1, 0)
	w.suite.check(err)
	return w.suite.adopt(fresh.(physics.AnyWorld), w.seed)
}

// step takes the next step of the walk. Now and then that has another length.
func (w world) step() {
	w.suite.Helper()
	seconds, count := float32(dt), substeps
	if source := rand.New(rand.NewPCG(w.StepCount(), w.seed)); source.IntN(40) == 0 {
		seconds = float32(1+source.IntN(50)) / 1000
		count = 1 + source.IntN(6)
	}
	if err := w.Step(seconds, count); !errors.Is(err, physics.ErrCapacity) {
		w.suite.check(err)
	}
}

func (w world) steps(count int) {
	for range count {
		w.step()
	}
}

func (w world) calls() { w.suite.Calls(w.suite.T, w.AnyWorld, w.seed) }

// frames walks on.
func (w world) frames(count int) {
	for range count {
		w.calls()
		w.step()
	}
}

// taped returns the tape of some calls.
func (w world) taped(calls func()) []byte {
	w.suite.Helper()
	buf := make([]byte, 4<<20)
	w.suite.check(w.StartJournal(buf))
	calls()
	size, err := w.StopJournal()
	w.suite.check(err)
	return buf[:size]
}

func (w world) misuses() int {
	count, _ := w.core.Misuses()
	return count
}

// refuses checks that a call fails with a kind of error, counts so many misuses, and leaves
// the world as it was. It returns the error.
func (w world) refuses(what string, kind error, misuses int, call func() error) error {
	w.suite.Helper()
	before := w.snapshot()
	wantMisuses := w.misuses() + misuses
	err := call()
	switch {
	case !errors.Is(err, kind):
		w.suite.Fatalf("%s: the error is %v, want %v", what, err, kind)
	case strings.Contains(err.Error(), "the snapshot is damaged"):
		w.suite.Fatalf("%s: the checksum refused it, so the checks behind that were not tried: reseal it", what)
	case !bytes.Equal(before, w.snapshot()):
		w.suite.Fatalf("%s: the refusal changed the world", what)
	case w.misuses() != wantMisuses:
		w.suite.Fatalf("%s: %d misuses are counted, want %d", what, w.misuses(), wantMisuses)
	}
	return err
}

func (w world) refusesSnapshot(what string, kind error, data []byte) error {
	w.suite.Helper()
	return w.refuses(what, kind, 0, func() error { return w.Restore(data) })
}

func (w world) refusesTape(what string, kind error, data []byte) error {
	w.suite.Helper()
	return w.refuses(what, kind, 0, func() error { return w.ReplayJournal(data) })
}

// checkRefusalOfBytes checks that an error is one that bad bytes may cause, and that the world
// still has an earlier snapshot's state.
func (w world) checkRefusalOfBytes(what string, err error, before []byte) {
	w.suite.Helper()
	if !errors.Is(err, physics.ErrFormat) && !errors.Is(err, physics.ErrVersion) {
		w.suite.Fatalf("%s: bad bytes give %v", what, err)
	}
	if !bytes.Equal(w.snapshot(), before) {
		w.suite.Fatalf("%s: the refusal changed the world", what)
	}
}

// checkStepsLike checks that a world which has accepted some bytes is like any other: it answers
// queries, steps without overflow as a twin does, and stays valid.
func (w world) checkStepsLike(what string, twin *engine.Core) {
	w.suite.Helper()
	for range 2 {
		raised := fpflags.During(func() {
			w.suite.Read(w.AnyWorld)
			_ = w.Step(dt, substeps) // it may run out of room
		})
		_ = twin.Step(dt, substeps)
		if err := w.Validate(); err != nil || raised != "" || w.core.Hash() != twin.Hash() {
			w.suite.Fatalf("%s: step %d raises %q, validates with %v, or differs from a twin's", what, w.StepCount(), raised, err)
		}
	}
}
