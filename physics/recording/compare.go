package recording

// A comparison has four stages, each with a file:
//
//  1. search.go finds the first step or frame whose stored hashes differ. It simulates nothing.
//  2. explain.go finds the cause, with culprit.go for calls, capacity.go for full tables and
//     saved.go for state outside the world. advice.go says what to look at.
//  3. spread.go follows the difference through the later steps.
//  4. report.go writes the result as text.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Cause is why two runs parted.
type Cause string

// The causes.
const (
	CauseInputs Cause = "inputs" // the recorded inputs differ
	CauseCalls  Cause = "calls"  // the inputs agree, or none were recorded, and the calls differ
	CauseStart  Cause = "start"  // the runs differ from the first step that they share
	CauseEngine Cause = "engine" // the same state and calls gave another result
	// CauseCapacity is a capacity that ran out, and that the two worlds have different sizes of.
	CauseCapacity Cause = "capacity"
	// CauseSaved is a difference only in the state that a game keeps outside its world, which a
	// rollback session records if its Config.HashSave is set.
	CauseSaved Cause = "saved"
)

// Comparison is where and why two runs, A and B, first differ.
type Comparison struct {
	Same        bool
	First, Last uint64   // the steps that were compared: those shared, up to the confirmed one
	Notes       []string // what a reader should know first, such as that the builds differ
	// Damage says of each run, A and then B, where its file is damaged, or is nil. The steps
	// after that were not compared. The first of the Notes say so too.
	Damage [2]error

	// The rest is zero if the runs are the same.

	// Step is the first that differs. It is Last + 1 if calls after the last Step differ.
	Step    uint64
	Seconds float64
	Frame   uint64 // in which they parted, if Framed
	Framed  bool
	Parts   physics.PartSet

	Cause  Cause
	Reason string // the cause as a sentence
	Advice string // what to look at next

	// CallA and CallB are the first calls after which the states differ. One is nil if only
	// the other run made that call.
	CallA, CallB   *Call
	InputA, InputB *Input // the inputs that differ
	// Objects is what differs just after those calls, before the solver spreads it. The
	// objects that the calls name come first.
	Objects []ObjectDiff

	Spread   []Spread // in order
	Apart    uint64   // the first step with something 1 mm apart, or 0 for none within 600 steps
	Rejoined uint64   // the step from which the runs are the same again, or 0
}

// Spread is the first step at which a difference has reached another part of the hash.
type Spread struct {
	Part physics.Part
	Step uint64
}

// comparer is a comparison under way. Each of its pairs has A's first, and is indexed by side.
type comparer struct {
	Comparison
	ctx     context.Context
	runs    [2]*Run
	cursors [2]*Cursor

	// What may be compared.
	hashesComparable bool          // the runs have one format and solver revision
	limits           [2]history.ID // the last points that are not guesses

	// What has been found.
	differAt   [2]history.ID // the points at which the states were seen to differ
	candidates [2]int        // the indices of the calls at which the states parted: see stepReplay
	reordered  bool          // the runs made the same calls in another order

	frames [2][]history.ID // scratch for framesDiffer
}

var sideNames = [2]string{"A", "B"}

func otherSide(side int) int { return 1 - side }

// Compare lines two runs up by step number, and finds where they first differ. Runs that
// agree are compared by their stored hashes alone. It fails if they are of two engines,
// or if they share no step and are not both snapshots.
func Compare(ctx context.Context, a, b *Run) (*Comparison, error) {
	if a == nil || b == nil {
		return nil, fault.New(physics.ErrInvalid, "Compare: a run is nil")
	}
	if a.Engine() != b.Engine() {
		return nil, fault.New(physics.ErrInvalid, "Compare: A is a run of the %v engine, and B of the %v engine", a.Engine(), b.Engine())
	}
	a.recorder.endPending()
	b.recorder.endPending()
	c := &comparer{ctx: ctx, runs: [2]*Run{a, b}, hashesComparable: a.source.catalog.HashesLike(b.source.catalog)}
	for i, r := range c.runs {
		c.cursors[i] = r.newCursor()
		defer c.cursors[i].Close()
	}
	if err := c.compare(); err != nil {
		return nil, err
	}
	return &c.Comparison, nil
}

func (c *comparer) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

func (c *comparer) compare() error {
	a, b := c.runs[0], c.runs[1]
	c.noteDamage()
	if a.source.kind == Snapshot && b.source.kind == Snapshot && a.First() != b.First() {
		return c.compareSnapshotsOfTwoSteps()
	}
	c.noteSources()
	if err := c.findSharedSteps(); err != nil {
		return errors.Join(c.Damage[0], c.Damage[1], err)
	}
	found, err := c.search()
	if err != nil {
		return err
	}
	if !found {
		c.Same = true
		if c.areSingleStates() {
			return c.seek(c.First, c.First) // for the note on capacities
		}
		return nil
	}
	c.noteTargets()
	if err := c.explain(); err != nil {
		return err
	}
	return c.traceSpread()
}

func (c *comparer) compareSnapshotsOfTwoSteps() error {
	a, b := c.runs[0], c.runs[1]
	c.note("A is a snapshot of step %d, and B of step %d", a.First(), b.First())
	c.First = a.First()
	c.Last = a.First()
	c.Step = a.First()
	c.Seconds = a.Seconds(a.First())
	return c.blameStart(a.First(), b.First())
}

// areSingleStates reports whether each run has just one step, as a snapshot has.
func (c *comparer) areSingleStates() bool {
	a, b := c.runs[0], c.runs[1]
	return a.First() == a.Last() && b.First() == b.Last()
}

// seek moves both cursors, a few steps at a time so that the work can be canceled.
func (c *comparer) seek(stepA, stepB uint64) error {
	const stepsAtATime = 16
	firstSeek := c.cursors[0].world == nil
	for side, step := range []uint64{stepA, stepB} {
		for arrived := false; !arrived; {
			var err error
			arrived, err = c.cursors[side].Approach(step, stepsAtATime)
			if err != nil {
				return fmt.Errorf("%s: %w", sideNames[side], err)
			}
			if err := c.ctx.Err(); err != nil {
				return err
			}
		}
	}
	if firstSeek {
		c.noteCapacities()
	}
	return nil
}

// callsUntil returns a run's calls on the way to a step that were not refused, up to a point.
func (c *comparer) callsUntil(side int, step uint64, until history.ID) ([]Call, error) {
	calls, err := c.runs[side].Calls(step)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sideNames[side], err)
	}
	return slices.DeleteFunc(calls, func(call Call) bool { return isRefused(call) || call.point > until }), nil
}

func (c *comparer) noteDamage() {
	for i, r := range c.runs {
		c.Damage[i] = r.source.damage
		if c.Damage[i] != nil {
			c.note("%s: %v", sideNames[i], c.Damage[i])
		}
	}
}

func (c *comparer) noteTargets() {
	if a, b, known := c.targets(); known && a != b {
		c.note("the targets differ: A was recorded on %s, and B on %s", a, b)
	}
}

func (c *comparer) noteSources() {
	a, b := c.runs[0].Info(), c.runs[1].Info()
	for _, key := range slices.Sorted(maps.Keys(a.Facts)) {
		if other, both := b.Facts[key]; both && other != a.Facts[key] && key != "player" {
			c.note("the %s differs: A has %s, and B has %s", key, cmp.Or(a.Facts[key], "none"), cmp.Or(other, "none"))
		}
	}
	if a.Engine != b.Engine {
		c.note("A was recorded by Retrace %s, and B by %s", a.Engine, b.Engine)
	}
	if !c.hashesComparable {
		c.note("their hashes cannot be compared (A has format %d and solver revision %d, B has %d and %d): their calls and shared keyframes were compared instead",
			a.Format, a.Revision, b.Format, b.Revision)
	}
	for i, info := range []Info{a, b} {
		if info.Truncated && info.Damage == nil && !c.runs[i].source.grows {
			c.note("%s is cut after step %d: its recorder was not closed", sideNames[i], c.runs[i].Last())
		}
		if info.Restarts > 0 {
			c.note("%s was restored to a step outside its run, and only its steps since then were compared", sideNames[i])
		}
	}
}

// findSharedSteps sets the steps to compare: those that both runs have, and neither has only guessed.
func (c *comparer) findSharedSteps() error {
	a, b := c.runs[0], c.runs[1]
	c.First = max(a.First(), b.First())
	c.Last = min(a.Last(), b.Last())
	if c.First > c.Last {
		return fault.New(physics.ErrInvalid, "the runs share no step: A has steps %d to %d, and B has %d to %d", a.First(), a.Last(), b.First(), b.Last())
	}
	growing := a.isGrowing() || b.isGrowing() // Where those end is no news.
	if a.First() != b.First() || a.Last() != b.Last() && !growing {
		c.note("A has steps %d to %d, and B has %d to %d", a.First(), a.Last(), b.First(), b.Last())
	}
	shared := c.Last
	for side, r := range c.runs {
		if r.forgot(c.First) {
			return fmt.Errorf("%s: %w", sideNames[side], errForgotten)
		}
		c.limits[side] = r.line.End
		// Whoever compares a run from Run.Guess wants to see its guesses.
		if !a.guess && !b.guess {
			c.stopAtConfirmed(side)
		}
	}
	switch {
	case c.Last < c.First:
		return fault.New(physics.ErrInvalid, "the runs share no confirmed step: they share steps %d to %d, and one is confirmed only up to %d", c.First, shared, c.Last)
	case c.Last < shared && !growing:
		c.note("the steps after %d are not confirmed, and were not compared", c.Last)
	}
	return nil
}

// stopAtConfirmed leaves out what follows a run's confirmed step, if its game confirms any.
func (c *comparer) stopAtConfirmed(side int) {
	step, confirms := c.runs[side].Confirmed()
	if !confirms {
		return
	}
	l := c.runs[side].line
	c.Last = min(c.Last, step)
	c.limits[side] = l.LastConfirmed()
	takenBack := l.Has(l.Confirmed) && l.Confirmed < l.End && l.Confirmed != c.limits[side]
	if takenBack {
		c.note("%s was restored to step %d after it had confirmed step %d, and the steps that this took back were not compared",
			sideNames[side], step, l.Point(l.Confirmed).Step)
	}
}
