package rollback

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// SyncTest finds, on one machine, what would put peers out of sync: state that a
// rollback does not take back, and calls that depend on map order, the clock or
// unseeded chance. It plays some frames on the inputs that it is given, or until
// [Frame.End]. After each, it takes back the last [Config.Window] frames and repeats
// them. The first that gives another result, or makes its calls in another order, is
// a [SyncError].
//
//	if err := rollback.SyncTest(config, 600, script); err != nil {
//		t.Fatal(err)
//	}
//
// It asks for each input once; a nil script gives zeros. It ignores the fields of
// the config that concern other peers, and stops at any error of Step.
func SyncTest[I any](config Config[I], frames int, script func(frame, player int) I) error {
	if err := syncTest(config, frames, script); err != nil {
		return fmt.Errorf("SyncTest: %w", err)
	}
	return nil
}

// SyncError is a frame that gave another result when [SyncTest] repeated it. Its
// text is the whole report.
type SyncError struct {
	Frame int
	// Parts is what differs in the world. It is empty if only the order of the calls,
	// the effects, or whether the frame ends the session do.
	Parts physics.PartSet
	// Comparison names the step, the call and the object. Run A is the frame as it was
	// before, and B the repeat. It is nil if the recorder cannot tell.
	Comparison *recording.Comparison
	// Reordered is the first call to come at another turn, if that has left the world
	// the same. It was luck: the order decides ids, and how sums are rounded.
	Reordered *recording.Call
}

func (e *SyncError) Error() string {
	const advice = "Step must depend only on its Frame, the world, and what Save and Load carry."
	switch {
	case e.Reordered != nil:
		return fmt.Sprintf("frame %d made its calls in another order when it was repeated, from this one on:\n  %v   %s\n"+
			"The world is still the same, but may not stay so. Look for a loop over a map.", e.Frame, e.Reordered, e.Reordered.Site())
	case e.Parts == 0:
		return fmt.Sprintf("frame %d emitted other effects, or differed in calling End, when it was repeated. %s", e.Frame, advice)
	case e.Comparison == nil:
		return fmt.Sprintf("frame %d differed in %v when it was repeated. %s", e.Frame, e.Parts, advice)
	}
	return fmt.Sprintf("frame %d (A) differed when it was repeated (B). %s\n%v", e.Frame, advice, e.Comparison)
}

func syncTest[I any](c Config[I], frames int, script func(frame, player int) I) error {
	if err := errors.Join(c.resolve(), within("frames", frames, 1, maxCount)); err != nil {
		return err
	}
	c.Window, c.CheckEvery = max(c.Window, 1), 1
	t, err := newTimeline(c)
	if err != nil {
		return err
	}
	defer func() { _ = t.close() }() // its own recorder writes nothing that could fail
	test := syncTester[I]{t, make([][]recording.Call, t.Window)}
	for t.frame < frames && !t.ends {
		for player := range t.Players {
			var input I
			if script != nil {
				input = script(t.frame+1, player)
			}
			if err := t.pack(t.inputs.of[player].grow(), input); err != nil {
				return fmt.Errorf("frame %d: %w", t.frame+1, err)
			}
		}
		if t.frame-t.confirmed == t.Window {
			_ = t.confirm() // a frame's error has ended the test before now
			t.Recorder.KeepFrom(t.slot(t.confirmed).step)
		}
		if err := test.stepAndRepeat(); err != nil {
			return err
		}
	}
	return nil
}

type syncTester[I any] struct {
	*timeline[I]
	calls [][]recording.Call // of the latest run of each frame, as slots
}

// step takes a frame, and keeps its calls. It returns those that were kept in their place.
func (t syncTester[I]) step() (before, now []recording.Call) {
	from := t.World.StepCount()
	t.timeline.step()
	if run := t.Recorder.Run(); run != nil {
		for step := from + 1; step <= t.World.StepCount()+1; step++ {
			calls, _ := run.Calls(step) // without them, only their order goes unchecked
			now = append(now, calls...)
		}
	}
	kept := &t.calls[t.frame%len(t.calls)]
	before, *kept = *kept, now
	return before, now
}

// stepAndRepeat takes a frame, and then repeats all that are not confirmed.
func (t syncTester[I]) stepAndRepeat() error {
	if err := t.save(); err != nil {
		return err
	}
	if t.step(); t.slot(t.frame).err != nil {
		return fmt.Errorf("frame %d: %w", t.frame, t.slot(t.frame).err)
	}
	if err := t.rewind(t.confirmed + 1); err != nil {
		return err
	}
	for t.frame < t.reached {
		if t.frame > t.confirmed {
			if err := t.save(); err != nil {
				return err
			}
		}
		s := t.slot(t.frame + 1)
		hash, ends := s.hash, s.ends
		t.effects = t.effects[:0]
		switch moved := firstMoved(t.step()); {
		case s.hash != hash:
			return &SyncError{Frame: t.frame, Parts: hash.Diff(s.hash), Comparison: compareWithLastGuess(t.Recorder.Run())}
		case s.err != nil:
			return fmt.Errorf("frame %d, when it was repeated: %w", t.frame, s.err)
		case moved != nil:
			return &SyncError{Frame: t.frame, Reordered: moved}
		case s.ends != ends || len(t.effects) > 0 || s.effects.matched < len(s.effects.effects):
			return &SyncError{Frame: t.frame}
		}
	}
	return nil
}

// firstMoved returns the first call that is out of its turn, if two lists differ only in order.
func firstMoved(before, now []recording.Call) *recording.Call {
	same := func(a, b recording.Call) bool { return a.Name == b.Name && slices.Equal(a.Args(), b.Args()) }
	first := 0
	for first < min(len(before), len(now)) && same(before[first], now[first]) {
		first++
	}
	if first == len(now) || len(before) != len(now) {
		return nil
	}
	unmatched := slices.Clone(before[first:])
	for _, call := range now[first:] {
		i := slices.IndexFunc(unmatched, func(c recording.Call) bool { return same(c, call) })
		if i < 0 {
			return nil
		}
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	return &now[first]
}

// compareWithLastGuess compares what the last rollback took back with what replaced
// it. It returns nil if that shows nothing.
func compareWithLastGuess(run *recording.Run) *recording.Comparison {
	if run == nil {
		return nil
	}
	var last recording.Rollback
	for last = range run.Rollbacks() { //nolint:revive // only the last is wanted
	}
	before, err := run.Guess(last)
	if err != nil {
		return nil
	}
	comparison, err := recording.Compare(context.Background(), before, run)
	if err != nil || comparison.Same {
		return nil
	}
	comparison.Notes = nil // they would say that the runs differ in length
	return comparison
}
