package session

import (
	"context"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/timeline"
)

// Diff says where two runs differ.
type Diff struct {
	*recording.Comparison
	// Lanes holds, for each hash part, the steps at which it differs. They are empty,
	// and Hashed is false, if the runs' hashes cannot be compared.
	Lanes  [physics.PartCount]timeline.Spans
	Hashed bool
	// Shared is the steps that both runs have, confirmed or not.
	Shared timeline.Span
	// Rollback is the one whose steps taken back are run B, or nil.
	Rollback *recording.Rollback
	// Present is the hash parts that the worlds have anything in. [Session.Show] sets it.
	Present physics.PartSet

	a, b NamedRun
}

// comparison is a run B, and how it differs from run A.
type comparison struct {
	b    *Track
	diff *Diff
}

// Compare finds where two runs part, which can take seconds. It may run on another
// goroutine while no session that has them advances.
func Compare(ctx context.Context, a, b NamedRun) (*Diff, error) {
	if a.Run.Engine() != b.Run.Engine() {
		return nil, fmt.Errorf("%s is a %v run and %s is a %v run, so they cannot be compared", a.Name, a.Run.Engine(), b.Name, b.Run.Engine())
	}
	found, err := recording.Compare(ctx, a.Run, b.Run)
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w", a.Name, b.Name, err)
	}
	infoA, infoB := a.Run.Info(), b.Run.Info()
	d := &Diff{
		Comparison: found, a: a, b: b,
		Hashed: infoA.Revision == infoB.Revision && (infoA.Format == infoB.Format || infoA.Native && infoB.Native),
		Shared: timeline.Span{First: max(a.Run.First(), b.Run.First()), Last: min(a.Run.Last(), b.Run.Last())},
	}
	if d.bothOneState() {
		d.Shared = timeline.Span{First: a.Run.First(), Last: a.Run.First()}
	}
	d.markLanesFrom(d.Shared.First)
	return d, nil
}

// markLanesFrom marks afresh the shared steps from one on, and reports whether any of them differs.
func (d *Diff) markLanesFrom(first uint64) (differs bool) {
	for part := range physics.PartCount {
		d.Lanes[part].CutFrom(first)
	}
	for step := first; step <= d.Shared.Last; step++ {
		parts := d.At(step)
		differs = differs || parts != 0
		for part := range physics.PartCount {
			if parts.Has(part) {
				d.Lanes[part].Add(step)
			}
		}
	}
	return differs
}

// CompareGuess is like Compare, with the steps that a rollback took back as run B.
func CompareGuess(ctx context.Context, a NamedRun, r recording.Rollback) (*Diff, error) {
	guess, err := a.Run.Guess(r)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("guess of %d to %d", r.To+1, r.From)
	if r.Branch {
		name = fmt.Sprintf("before the branch at %d", r.To)
	}
	d, err := Compare(ctx, a, NamedRun{Name: name, Run: guess})
	if err != nil {
		return nil, err
	}
	d.Rollback = &r
	return d, nil
}

// findPresent notes the hash parts that either world has objects in, or that change or
// differ in the course of the runs.
func (d *Diff) findPresent(states ...*State) {
	kinds := map[physics.Part]string{
		physics.PartJoints: "joint", physics.PartParticles: "particle", physics.PartVolumes: "volume", physics.PartGame: "game",
	}
	first, _ := d.a.Run.HashParts(d.a.Run.First())
	last, _ := d.a.Run.HashParts(d.a.Run.Last())
	d.Present = first.Diff(last)
	for part := range physics.PartCount {
		kind, optional := kinds[part]
		has := func(s *State) bool { return s.Slots(kind) > 0 }
		if !optional || len(d.Lanes[part]) > 0 || slices.ContainsFunc(states, has) {
			d.Present |= 1 << part
		}
	}
}

// bothOneState reports whether each run is one state. Two such runs compare whatever their steps.
func (d *Diff) bothOneState() bool {
	return d.a.Run.First() == d.a.Run.Last() && d.b.Run.First() == d.b.Run.Last()
}

func (d *Diff) stepOfB(step uint64) (uint64, bool) {
	if d.bothOneState() {
		return d.b.Run.First(), true
	}
	return step, d.b.Holds(step)
}

// At returns the parts whose recorded hashes differ at a step.
func (d *Diff) At(step uint64) physics.PartSet {
	other, _ := d.stepOfB(step)
	a, okA := d.a.Run.HashParts(step)
	b, okB := d.b.Run.HashParts(other)
	if !okA || !okB || !d.Hashed {
		return 0
	}
	return a.Diff(b)
}

// Verdict says in a sentence whether and where the runs part.
func (d *Diff) Verdict() string {
	switch {
	case d.Same && d.First == d.Last:
		return fmt.Sprintf("The runs are the same at step %d, the only one they share.", d.First)
	case d.Same:
		return fmt.Sprintf("The runs are the same from step %d to step %d.", d.First, d.Last)
	case d.Rollback != nil && d.Rollback.Branch:
		return fmt.Sprintf("The branch leaves the old run at step %d, in %s.", d.Step, d.Parts)
	case d.Rollback != nil:
		return fmt.Sprintf("The guess went wrong at step %d, in %s.", d.Step, d.Parts)
	case d.Cause == recording.CauseStart:
		return fmt.Sprintf("The runs already differ at step %d, in %s.", d.Step, d.Parts)
	}
	return fmt.Sprintf("The runs part at step %d, in %s.", d.Step, d.Parts)
}

// Diff returns the comparison of the two runs, or nil if there is only one.
func (s *Session) Diff() *Diff { return s.diff }

// StepOfB returns the step of run B that goes with one of run A, if there is one.
func (s *Session) StepOfB(step uint64) (uint64, bool) {
	if s.diff == nil {
		return 0, false
	}
	return s.diff.stepOfB(step)
}

// Show opens the second run of a comparison with run A as run B, and pauses where they
// first differ. A live scene takes no new steps meanwhile. If it fails, the session
// is as it was.
func (s *Session) Show(d *Diff) error {
	b, err := newTrack(d.b)
	if err != nil {
		return err
	}
	d.findPresent(s.State(0), StateOf(b.Run, b.cursor.AnyWorld()))
	if s.diff != nil && s.diff.Rollback != nil {
		s.StopComparing()
	}
	if s.diff != nil && d.Rollback != nil {
		s.covered = &comparison{s.tracks[1], s.diff}
	} else {
		s.StopComparing()
	}
	s.tracks = append(s.tracks[:1], b)
	s.diff = d
	s.step = s.tracks[0].cursor.Step()
	s.epoch++
	s.ToDivergence()
	return nil
}

// CanSwap reports whether runs A and B can change places: neither is live, or a guess.
func (s *Session) CanSwap() bool { return s.diff != nil && s.diff.Rollback == nil && s.play == nil }

// Swap makes runs A and B change places, given the comparison of B with A.
func (s *Session) Swap(d *Diff) {
	d.Present = s.diff.Present
	s.diff = d
	s.tracks[0], s.tracks[1] = s.tracks[1], s.tracks[0]
	s.step = s.tracks[0].cursor.Step()
	s.ClearRange()
	s.marked = false
	s.epoch++
	s.ToDivergence()
}

// ToDivergence pauses where the runs first differ, or at the first step they share.
func (s *Session) ToDivergence() {
	d := s.diff
	// The runs may part in the calls that follow the last step of one of them.
	afterLastStep := d.Step > s.Run().Last() || !d.bothOneState() && !d.b.Holds(d.Step)
	switch {
	case d.Same:
		s.PauseAt(d.First)
	case afterLastStep:
		s.ToCulprit()
	default:
		s.PauseAt(d.Step)
	}
}

// StopComparing closes run B, if there is one. A live scene can then go on. If B was
// a rollback's guess, the comparison before it comes back.
func (s *Session) StopComparing() {
	if s.diff == nil {
		return
	}
	s.release(s.tracks[1])
	s.tracks = s.tracks[:1]
	s.diff = nil
	s.epoch++
	if s.covered != nil {
		s.tracks = append(s.tracks, s.covered.b)
		s.diff = s.covered.diff
		s.covered = nil
	}
}
