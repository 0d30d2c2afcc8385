package physics_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

func TestATapeHoldsTheCallsThatRanAndNoOthers(t *testing.T) {
	w := sampleWorld(t)
	base := w.JournalBaseSize()
	body := w.Body(nth(w.Bodies(), 1))
	game, err := physics.GameOf[walkState](w.World)
	w.check(err)
	recorded := w.tapeOf(func() {
		w.run(1)
		body.ApplyImpulse(geom.Vec{X: 1})
		body.ApplyImpulse(geom.Vec{X: 1e30}) // refused
		_ = w.Step(-1, 4)                    // refused
		state := game.Get()
		state.Odd = true
		game.Set(state) // only the byte that changes is recorded
	})
	const stepSize, impulseSize, gameSize = 16, 24, 24 // of their records
	if want := base + stepSize + impulseSize + gameSize; len(recorded) != want {
		t.Errorf("the tape has %d bytes, want %d", len(recorded), want)
	}
}

func TestATapeThatCreatesOrNamesAnotherIDIsRefusedWhole(t *testing.T) {
	w, recorder := sampleWorld(t), sampleWorld(t)
	recorded := recorder.tapeOf(func() {
		recorder.run(1)
		recorder.crate(0, 9)
	})
	const createBody, createShape = 2, 3 // the indices of those records
	for reason, forge := range map[string]func(r []tape.Record){
		"recorded as creating": func(r []tape.Record) { r[createBody].Body[0]++ },
		"does not exist":       func(r []tape.Record) { r[createShape].Body[12] += 2 },
	} {
		records := w.recordsOf(recorded)
		forge(records)
		forged := tape.Join(&spec.TapeStamp, records)
		mentions(t, w.refuses(reason, physics.ErrFormat, 0, func() error { return w.ReplayJournal(forged) }), reason)
	}
}

func TestARefusedTapeLeavesTheEventsAndTheEndsThatAreQueued(t *testing.T) {
	w, recorder := sampleWorld(t), sampleWorld(t)
	records := w.recordsOf(recorder.tapeOf(func() { recorder.run(3) }))
	records[3].Body[4] = 0 // its last step has no substeps
	begins := slices.Collect(w.ContactBegins())
	untouched := w.clone()
	_ = w.refuses("a bad last call", physics.ErrFormat, 0, func() error { return w.ReplayJournal(tape.Join(&spec.TapeStamp, records)) })
	if after := slices.Collect(w.ContactBegins()); len(begins) == 0 || !slices.Equal(after, begins) {
		t.Errorf("the begins were %v, and are %v", begins, after)
	}
	w.run(1)
	untouched.run(1)
	if ends := slices.Collect(w.ContactEnds()); len(ends) < 2 || !slices.Equal(ends, slices.Collect(untouched.ContactEnds())) {
		t.Errorf("the ends are %v", ends)
	}
}

func TestASecondJournalIsRefusedAndLeavesTheFirstRunning(t *testing.T) {
	w := sampleWorld(t)
	other := w.clone()
	recorded := w.tapeOf(func() {
		err := w.refuses("a second journal", physics.ErrInvalid, 1, func() error { return w.StartJournal(make([]byte, 1<<20)) })
		mentions(t, err, "already running")
		w.run(1)
	})
	other.check(other.ReplayJournal(recorded))
	equal(t, "the hash after a replay", other.Hash(), w.Hash())
}

func TestAReplayNeedsTheSameParticleRadius(t *testing.T) {
	fine := newTestWorld(t, physics.WorldDef{Particles: physics.ParticleSettings{Radius: 0.02}})
	recorded := fine.tapeOf(func() { fine.run(1) })
	w := newTestWorld(t, physics.WorldDef{})
	err := w.refuses("another radius", physics.ErrFormat, 0, func() error { return w.ReplayJournal(recorded) })
	mentions(t, err, "particle radius")
}
