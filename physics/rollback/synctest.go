package rollback

import (
	"context"
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// SyncTest finds, on one machine, what would put peers out of sync: state that a
// rollback does not take back, and calls that depend on map order, the clock or
// unseeded chance. It plays some frames on the inputs that it is given, or until
// [Frame.End]. After each, it takes back the last [Config.Window] frames and repeats
// them. The first that gives another result is a [SyncError].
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
	// Parts is what differs in the world. It is empty if only the frame's effects, or
	// whether it ends the session, do.
	Parts physics.PartSet
	// Comparison names the step, the call and the object. Run A is the frame as it was
	// before, and B the repeat. It is nil if the recorder cannot tell.
	Comparison *recording.Comparison
}

func (e *SyncError) Error() string {
	const advice = "Step must depend only on its Frame, the world, and what Save and Load carry."
	switch {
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
	defer func() { _ = t.flight.Close() }() // it writes nothing that could fail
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
		if err := t.stepAndRepeat(); err != nil {
			return err
		}
	}
	return nil
}

// stepAndRepeat takes a frame, and then repeats all that are not confirmed.
func (t *timeline[I]) stepAndRepeat() error {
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
		t.step()
		switch {
		case s.hash != hash:
			return &SyncError{Frame: t.frame, Parts: hash.Diff(s.hash), Comparison: compareWithLastGuess(t.Recorder.Run())}
		case s.err != nil:
			return fmt.Errorf("frame %d, when it was repeated: %w", t.frame, s.err)
		case s.ends != ends || len(t.effects) > 0 || s.effects.matched < len(s.effects.effects):
			return &SyncError{Frame: t.frame}
		}
	}
	return nil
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
