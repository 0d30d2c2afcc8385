package physics_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func TestAnyByteOfAWorldWithEveryKindOfObjectIsRefusedOrLeavesItSound(t *testing.T) {
	s := newStage(t)
	s.run(1)
	data, accepted := s.snapshot(), 0
	for at := range snapshot.Body(data) {
		_ = s.refuses("a cut snapshot", physics.ErrFormat, 0, func() error { return s.Restore(data[:at]) })
		changed := slices.Clone(data)
		changed[at] ^= 0x41 << (at / 4 % 2)
		changed = resealed(changed)
		if err := s.Restore(changed); err != nil {
			s.untrusted(err)
			if !bytes.Equal(s.snapshot(), data) {
				t.Fatalf("byte %d: the refusal changed the world", at)
			}
			continue
		}
		accepted++
		if !bytes.Equal(s.snapshot(), changed) {
			t.Fatalf("byte %d: the change does not round-trip", at)
		}
		s.livesOn(1)
		s.check(s.Restore(data))
	}
	if accepted < len(data)/4 || s.LastMisuse() != nil {
		t.Errorf("%d changes of %d were accepted, and the last misuse is %v", accepted, len(data), s.LastMisuse())
	}
}

// A checksum stops accidents only: whoever changes a tape on purpose can seal it afresh.
func TestAnyByteOfAResealedTapeOfEveryCallIsRefusedOrLeavesASoundWorld(t *testing.T) {
	s, tried := newStage(t), map[tape.Op]bool{}
	for _, c := range s.changes() {
		records, _ := s.outcome(c, c.args())
		if tried[records[1].Op] {
			continue
		}
		tried[records[1].Op] = true
		whole := tape.Join(&spec.TapeStamp, records)
		for at := len(tape.Join(&spec.TapeStamp, records[:1])) - 16; at < len(whole)-16; at++ {
			changed := slices.Clone(whole[:len(whole)-16])
			changed[at] ^= 0x41 << (at / 4 % 2)
			err := s.ReplayJournal(sealed(changed))
			if err == nil {
				s.check(s.Validate())
				_ = s.Step(dt, 1) // it may run out of contacts
				s.check(s.Validate())
				s.check(s.Restore(s.start))
				continue
			}
			s.untrusted(err)
			if !bytes.Equal(s.snapshot(), s.start) {
				t.Fatalf("%s, byte %d: the refusal changed the world", c.name, at)
			}
		}
	}
}

func TestARefusedTapeLeavesTheEventsAndTheEndsThatAreQueued(t *testing.T) {
	l, recorder := sampler(t), sampler(t)
	records := l.records(recorder.taped(func() { recorder.run(3) }))
	records[3].Body[4] = 0 // its last step has no substeps
	begins, untouched := slices.Collect(l.ContactBegins()), l.clone()
	_ = l.refuses("a bad last call", physics.ErrFormat, 0, func() error { return l.ReplayJournal(tape.Join(&spec.TapeStamp, records)) })
	if after := slices.Collect(l.ContactBegins()); len(begins) == 0 || !slices.Equal(after, begins) {
		t.Errorf("the begins were %v, and are %v", begins, after)
	}
	l.run(1)
	untouched.run(1)
	if ends := slices.Collect(l.ContactEnds()); len(ends) < 2 || !slices.Equal(ends, slices.Collect(untouched.ContactEnds())) {
		t.Errorf("the ends are %v", ends)
	}
}

func TestATapeOfAnotherVersionOrCapacityOrWithStalePaddingIsRefused(t *testing.T) {
	l := sampler(t)
	replay := func(data []byte) func() error { return func() error { return l.ReplayJournal(data) } }
	recorded := l.taped(func() { l.SetNoSleep(true) })
	for _, at := range []int{10, 24 + 8 + 10} { // in its own stamp, and in its snapshot's
		changed := slices.Clone(recorded[:len(recorded)-16])
		changed[at] += 7
		mentions(t, l.refuses("another version", physics.ErrVersion, 0, replay(sealed(changed))), "is of version 0.9", "this engine is version 0.2")
	}
	mentions(t, l.refuses("other capacities", physics.ErrFormat, 0, replay(onEarth(t).taped(func() {}))), "bodies is 1024 there")
	recorded[len(recorded)-17] = 1
	mentions(t, l.refuses("stale padding", physics.ErrFormat, 0, replay(sealed(recorded[:len(recorded)-16]))), "padding")
}

// That every pair has its contact is not checked, as finding the pairs is not linear.
func TestASnapshotThatLacksContactsStepsAlikeWhateverTheWorldDidBefore(t *testing.T) {
	for seed := range *walks {
		w := walkOf(t, seed)
		w.frames(90)
		forged := w.clone()
		st := sim.Of(forged.World)
		st.Contacts = st.Contacts[:slices.IndexFunc(st.Contacts, func(c state.Contact) bool { return c.Live() })+1]
		w.frames(150)
		w.check(w.Restore(forged.snapshot()))
		w.livesOn(30)
	}
}
