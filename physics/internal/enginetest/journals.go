package enginetest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// The clauses on journals and their tapes.

// walkWithRollbacks walks on, and goes back now and then.
func (w world) walkWithRollbacks(rounds int) {
	for range rounds {
		w.frames(30)
		saved := w.snapshot()
		w.suite.Nudge(w.AnyWorld) // a wrong guess
		w.frames(3)
		w.suite.check(errors.Join(w.Validate(), w.Restore(saved), w.Validate()))
	}
}

func (s suite) tapeReplays() {
	for seed := range s.Walks {
		w, twin, other := s.walk(seed), s.walk(seed), s.walk(seed+3)
		recorded := w.taped(func() { w.walkWithRollbacks(4) })
		if !bytes.Equal(recorded, twin.taped(func() { twin.walkWithRollbacks(4) })) {
			s.Fatalf("walk %d: the same calls gave another tape", seed)
		}
		other.frames(50)
		misuses := other.misuses()
		outer := other.taped(func() { s.check(other.ReplayJournal(recorded)) })
		twin.frames(5)
		s.check(twin.ReplayJournal(outer))
		if other.Hash() != w.Hash() || twin.Hash() != w.Hash() || other.misuses() != misuses {
			s.Fatalf("walk %d: a replay ends on another hash, or counts misuses", seed)
		}
		if bytes.Count(outer, w.core.Spec.TapeStamp.Bytes()) != 1 {
			s.Fatalf("walk %d: a tape is nested in another", seed)
		}
	}
}

func (s suite) journalOverflowIsHarmless() {
	w, twin := s.sample(), s.sample()
	needed := len(twin.taped(func() { twin.steps(10) }))
	older := s.sample()
	buf := older.taped(func() { older.steps(2) }) // a whole tape, which must not survive
	s.check(w.StartJournal(buf))
	w.steps(10)
	size, err := w.StopJournal()
	if size != 0 || !errors.Is(err, physics.ErrCapacity) || physics.Needed(err) != needed || w.Hash() != twin.Hash() {
		s.Errorf("StopJournal gives %d and %v", size, err)
	}
	_ = w.refusesTape("the overflowed buffer", physics.ErrFormat, buf)
	_ = w.refuses("no room to start", physics.ErrCapacity, 0, func() error { return w.StartJournal(buf[:100]) })
	_ = w.refuses("stopping twice", physics.ErrInvalid, 1, func() error {
		_, err := w.StopJournal()
		return err
	})
}

func (s suite) damagedTapeIsRefused() {
	w, recorder := s.sample(), s.sample()
	recorded := recorder.taped(func() { recorder.steps(2) })
	for at := range recorded {
		_ = w.refusesTape("a cut tape", physics.ErrFormat, recorded[:at])
		changed := slices.Clone(recorded)
		changed[at]++
		_ = w.refusesTape("a changed byte", kindOfDamageAt(at), changed)
	}

	// These are sealed afresh, and most fail only after a good step, which must not show.
	for reason, forge := range map[string]func(r []tape.Record){
		"record 2: Step: dt NaN":          func(r []tape.Record) { binary.LittleEndian.PutUint32(r[2].Body, math.Float32bits(float32(math.NaN()))) },
		"substeps 65 is above":            func(r []tape.Record) { r[2].Body[4] = 65 },
		"not the number of a call":        func(r []tape.Record) { r[2].Op = 999 },
		"the record has 4 bytes":          func(r []tape.Record) { r[2].Body = r[2].Body[:4] },
		"not start with a snapshot":       func(r []tape.Record) { r[0] = r[1] },
		"record 0: Restore: the snapshot": func(r []tape.Record) { r[0].Body = r[0].Body[:200] },
	} {
		records := w.records(recorded)
		forge(records)
		s.mentions(w.refusesTape(reason, physics.ErrFormat, w.join(records...)), reason)
	}
}

func (s suite) foreignTapeIsRefused() {
	w := s.sample()
	recorded := w.taped(func() { s.check(w.SetGameData([]byte{1})) }) // its last record ends in padding
	unsealed := recorded[:len(recorded)-tapeSealSize]
	const minorAt, recordHeadSize = 10, 8
	for _, at := range []int{minorAt, snapshot.StampSize + recordHeadSize + minorAt} { // in its own stamp, and in its snapshot's
		changed := slices.Clone(unsealed)
		changed[at] += 7
		theirVersion := fmt.Sprintf("is of version %d.%d", snapshot.Major, snapshot.Minor+7)
		s.mentions(w.refusesTape("another version", physics.ErrVersion, SealedTape(changed)), theirVersion, thisVersion)
	}
	s.mentions(w.refusesTape("other capacities", physics.ErrFormat, s.walk(0).taped(func() {})), "other capacities")
	unsealed[len(unsealed)-1] = 1
	s.mentions(w.refusesTape("stale padding", physics.ErrFormat, SealedTape(unsealed)), "padding")
}
