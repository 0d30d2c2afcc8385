package physics_test

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
)

// near fails for a NaN too. Like above, it logs the value, so that -v shows what each test measured.
func near[F float32 | float64](t testing.TB, what string, got F, want, tolerance float64) {
	t.Helper()
	t.Logf("%s: %.5g", what, got)
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func above[F float32 | float64](t testing.TB, what string, got F, least float64) {
	t.Helper()
	t.Logf("%s: %.5g", what, got)
	if !(float64(got) > least) {
		t.Errorf("%s is %v, want above %v", what, got, least)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

// mentions checks that there is an error, and that its text has each of the words.
func mentions(t testing.TB, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("the error %q does not mention %q", err, word)
		}
	}
}

// refuses checks that a call fails with a kind of error, counts so many misuses, and leaves
// the world as it was. It returns the error.
func (w testWorld) refuses(what string, kind error, misuses int, call func() error) error {
	w.t.Helper()
	before := w.snapshot()
	counters := w.Counters()
	counters.Misuses += misuses
	err := call()
	if !errors.Is(err, kind) {
		w.t.Fatalf("%s: the error is %v, want %v", what, err, kind)
	}
	if err != nil && strings.Contains(err.Error(), "the snapshot is damaged") {
		w.t.Fatalf("%s: the checksum refused it, so the checks behind that were not tried: reseal it", what)
	}
	if !bytes.Equal(before, w.snapshot()) || w.Counters() != counters {
		w.t.Fatalf("%s: the refusal changed the world, or counted wrong: %+v", what, w.Counters())
	}
	return err
}

// checkStepsLikeACopy checks that a world is like any other, whatever its past: it validates,
// answers queries, and steps as a fresh copy of it does, without overflow.
func (w testWorld) checkStepsLikeACopy(steps int) {
	w.t.Helper()
	twin := w.clone()
	for range steps {
		raised := fpflags.During(func() {
			w.CastRay(geom.Pos{Y: 9}, geom.Vec{Y: -20}, physics.Filter{})
			w.OverlapShape(geom.Box(3, 3), geom.Pose{}, physics.Filter{}, nil)
			_ = w.Step(dt, 4) // it may run out of contacts
		})
		_ = twin.Step(dt, 4)
		differing := w.HashParts().Diff(twin.HashParts())
		if err := w.Validate(); err != nil || raised != "" || differing != 0 {
			w.t.Fatalf("step %d raises %q, validates with %v, and differs from a copy's in %q", w.StepCount(), raised, err, differing)
		}
	}
	w.check(w.Restore(w.snapshot()))
}
