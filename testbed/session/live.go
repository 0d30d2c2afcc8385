package session

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/kit"
)

// extend takes a new step of the live scene.
func (s *Session) extend(scripted bool) {
	track := s.tracks[0]
	var in kit.Input
	if scripted {
		in = s.play.Script(0)
		s.input.mayHoldBody = true
	} else {
		track.Played = track.Played || s.input.acts(s.play.Scene, s.play.World)
		s.input.mayHoldBody = s.input.mayHoldBody && s.UsesRate() // A drag that is the original's goes on.
		in = s.input.take(s.play)
		s.takeOverFor(in)
	}
	start := time.Now()
	switch {
	case s.UsesRate():
		s.fail(s.play.NoteInput(s.recorder, in))
		s.fail(s.play.Step(in, s.Rate.Dt()))
	case scripted: // The original stands in for the script.
		s.stepFork(kit.Input{})
	default:
		s.stepFork(in)
	}
	s.stepCost += (time.Since(start) - s.stepCost) / 8
	if text := s.play.TakeNotice(); text != "" {
		s.notice = Notice{Text: text}
	}
	if s.step == s.Run().Last() { // The step was refused, and would be again.
		s.paused = true
		s.target = s.step
	}
	s.step = s.Run().Last()
	s.edits = 0
	track.Unsaved = true
	s.target = max(s.target, s.step)
	s.calls = [2]int{}
	if memory := s.Run().Memory(); memory > s.pausesAt {
		s.paused = true
		s.target = s.step
		s.pausesAt = memory + historyAllowance
		s.notice = Notice{Text: fmt.Sprintf("Paused, as the history has grown to %d MB. P plays on, and Backspace restarts the scene.", memory>>20), Stays: true}
	}
}

// branch makes the step that is shown the last. The run as it was goes to TakeReleased.
func (s *Session) branch() error {
	track := s.tracks[0]
	s.calls = [2]int{}
	if err := track.cursor.Seek(s.step); err != nil {
		return err
	}
	future, err := s.recorder.Branch(track.cursor)
	if err != nil {
		return err
	}
	// It is not marked as played, as the run itself keeps those steps too, as a rollback.
	name := fmt.Sprintf("%s before the branch at %d", track.Name, s.step)
	s.released = append(s.released, NamedRun{Name: name, Run: future, Unsaved: true, OldFuture: true})
	s.epoch++
	s.edits = 0
	s.marked = s.marked && s.mark <= s.step
	s.input.mayHoldBody = true
	track.marks = Marks{}
	track.Unsaved = true
	if s.Range != nil && s.Range.Last > s.step {
		s.ClearRange()
	}
	return nil
}

// Edit makes calls on the live scene at the step that is shown. They are recorded as
// part of the next step. In the past, that branches. If the engine would refuse one, the
// error says why, and nothing changes. Nor does anything if the calls have no effect.
func (s *Session) Edit(change func(physics.AnyWorld)) error {
	switch {
	case s.Scene() == nil && s.play != nil:
		return errors.New("close run B to change the scene")
	case s.Scene() == nil:
		return errors.New("a recorded run cannot be changed: “Simulate from here” makes a live world of this step")
	case s.Seeking():
		return errors.New("the playhead has not yet reached its step")
	}
	if !s.AtHead() {
		// A branch starts from a whole step, without the calls that the playhead has passed.
		if err := s.tracks[0].cursor.Seek(s.step); err != nil {
			return err
		}
	}
	changes, err := tryOnCopy(s.Scene(), s.world(0), change)
	if err != nil || !changes {
		return err
	}
	return s.applyEdit(change)
}

// SetField is an [Session.Edit] that gives some fields of an object new values.
func (s *Session) SetField(o recording.Object, fields ...recording.Field) error {
	var refusal error
	err := s.Edit(func(w physics.AnyWorld) {
		for _, f := range fields {
			refusal = cmp.Or(refusal, recording.InspectAny(w).Set(o, f))
		}
	})
	return cmp.Or(err, refusal)
}

// tryOnCopy makes calls on a copy of a scene's world, and reports whether they change it. The error
// is why one was refused.
func tryOnCopy(scene *kit.Scene, w physics.AnyWorld, change func(physics.AnyWorld)) (changes bool, err error) {
	state := make([]byte, w.SnapshotSize())
	if _, err := w.Snapshot(state); err != nil {
		return false, err
	}
	trial, err := scene.Form.FromSnapshot(state, physics.Options{})
	if err != nil {
		return false, err
	}
	defer trial.Close()
	change(trial)
	return trial.Hash() != w.Hash(), trial.LastMisuse()
}

func (s *Session) applyEdit(change func(physics.AnyWorld)) error {
	if !s.AtHead() {
		if err := s.branch(); err != nil {
			return err
		}
	}
	track := s.tracks[0]
	change(s.play.World)
	s.edits = len(s.callsOf(track, s.step+1))
	track.Unsaved = true
	track.Played = true
	return nil
}

// FinishEdits takes the step that waiting edits are part of, if there are any. Until then a
// comparison with a longer run cannot see them.
func (s *Session) FinishEdits() {
	s.editSettings()
	if s.Scene() == nil || s.edits == 0 {
		return
	}
	s.PauseAt(s.Run().Last())
	s.step = s.target
	s.extend(false)
}
