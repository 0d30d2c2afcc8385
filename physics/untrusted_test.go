package physics_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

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
