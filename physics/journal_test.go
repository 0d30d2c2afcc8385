package physics_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// taped returns the tape of some calls.
func (l lab) taped(calls func()) []byte {
	l.t.Helper()
	buf := make([]byte, 4<<20)
	l.check(l.StartJournal(buf))
	calls()
	n, err := l.StopJournal()
	l.check(err)
	return buf[:n]
}

// rollingWalk walks on, and goes back now and then.
func rollingWalk(w walker, rounds int) {
	for range rounds {
		w.frames(20)
		saved := w.snapshot()
		w.SetGravity(geom.Vec{X: 9}) // a wrong guess
		w.frames(3)
		w.check(errors.Join(w.Validate(), w.Restore(saved), w.Validate()))
	}
}

func TestATapeReplaysToTheSameHashAndIsRecordedFlat(t *testing.T) {
	for seed := range *walks {
		w, twin, other := walkOf(t, seed), walkOf(t, seed), walkOf(t, seed+3)
		recorded := w.taped(func() { rollingWalk(w, 6) })
		if !bytes.Equal(recorded, twin.taped(func() { rollingWalk(twin, 6) })) {
			t.Fatalf("walk %d: the same calls gave another tape", seed)
		}
		other.frames(50)
		misuses := other.Counters().Misuses
		outer := other.taped(func() { other.check(other.ReplayJournal(recorded)) })
		twin.frames(5)
		twin.check(twin.ReplayJournal(outer))
		if other.Hash() != w.Hash() || twin.Hash() != w.Hash() || other.Counters().Misuses != misuses {
			t.Fatalf("walk %d: a replay ends on another hash, or counts misuses", seed)
		}
		if bytes.Count(outer, spec.TapeStamp.Bytes()[:8]) != 1 {
			t.Fatalf("walk %d: a tape is nested in another", seed)
		}
	}
}

func TestATapeHoldsTheCallsThatRanAndNoOthers(t *testing.T) {
	l := sampler(t)
	base, body := l.JournalBaseSize(), l.Body(slices.Collect(l.Bodies())[1])
	game, err := physics.GameOf[walkState](l.World)
	l.check(err)
	recorded := l.taped(func() {
		l.run(1)
		body.ApplyImpulse(geom.Vec{X: 1})
		body.ApplyImpulse(geom.Vec{X: 1e30})
		_ = l.Step(-1, 4)
		state := game.Get()
		state.Odd = true
		game.Set(state) // one byte, in one run
	})
	if want := base + 16 + 24 + 24; len(recorded) != want {
		t.Errorf("the tape has %d bytes, want %d", len(recorded), want)
	}
}

func TestAJournalThatOverflowsHarmsNothingAndLeavesNoTape(t *testing.T) {
	l, twin := sampler(t), sampler(t)
	buf := twin.taped(func() { twin.run(2) })
	twin.run(8)
	l.check(l.StartJournal(buf))
	l.run(10)
	n, err := l.StopJournal()
	if n != 0 || !errors.Is(err, physics.ErrCapacity) || physics.Needed(err) != len(buf)+8*16 || l.Hash() != twin.Hash() {
		t.Errorf("StopJournal gives %d and %v", n, err)
	}
	_ = l.refuses("the overflowed buffer", physics.ErrFormat, 0, func() error { return l.ReplayJournal(buf) })
	_ = l.refuses("no room to start", physics.ErrCapacity, 0, func() error { return l.StartJournal(buf[:100]) })
	_ = l.refuses("stopping twice", physics.ErrInvalid, 1, func() error { _, err := l.StopJournal(); return err })
}

func TestADamagedTapeIsRefusedWhole(t *testing.T) {
	l, recorder := sampler(t), sampler(t)
	recorded := recorder.taped(func() {
		recorder.run(1)
		recorder.crate(0, 9)
		recorder.run(1)
	})
	replay := func(data []byte) func() error { return func() error { return l.ReplayJournal(data) } }
	for at := range recorded {
		_ = l.refuses("a cut tape", physics.ErrFormat, 0, replay(recorded[:at]))
		changed, kind := slices.Clone(recorded), physics.ErrFormat
		changed[at]++
		if at >= 8 && at < 24 {
			kind = physics.ErrVersion
		}
		_ = l.refuses("a changed byte", kind, 0, replay(changed))
	}

	// These are sealed afresh, so only the calls' own checks can refuse them.
	for reason, forge := range map[string]func(r []tape.Record){
		"record 4: Step: dt NaN":       func(r []tape.Record) { binary.LittleEndian.PutUint32(r[4].Body, math.Float32bits(float32(math.NaN()))) },
		"substeps 65 is above":         func(r []tape.Record) { r[4].Body[4] = 65 },
		"recorded as creating":         func(r []tape.Record) { r[2].Body[0]++ },
		"does not exist":               func(r []tape.Record) { r[3].Body[12] += 2 },
		"not the number of a call":     func(r []tape.Record) { r[4].Op = 999 },
		"the record has 4 bytes":       func(r []tape.Record) { r[4].Body = r[4].Body[:4] },
		"not start with a snapshot":    func(r []tape.Record) { r[0] = r[1] },
		"record 0: Restore: the snaps": func(r []tape.Record) { r[0].Body = r[0].Body[:200] },
	} {
		records := l.records(recorded)
		forge(records)
		mentions(t, l.refuses(reason, physics.ErrFormat, 0, replay(tape.Join(&spec.TapeStamp, records))), reason)
	}
}
