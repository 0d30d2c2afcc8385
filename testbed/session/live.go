package session

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
)

// extend takes a new step of the live scene.
func (s *Session) extend(scripted bool) {
	track := s.tracks[0]
	var in scenes.Input
	if scripted {
		in = s.play.Script(0)
		s.input.mayHoldBody = true
	} else {
		track.Played = track.Played || s.input.acts(s.play.World)
		in = s.input.take()
	}
	start := time.Now()
	noteInput(s.recorder, in)
	s.fail(s.play.Step(in, s.Rate.Dt()))
	s.stepCost += (time.Since(start) - s.stepCost) / 8
	if text := s.play.TakeNotice(); text != "" {
		s.notice = Notice{Text: text}
	}
	if s.step == s.Run().Last() { // refused, and would be again
		s.paused, s.target = true, s.step
	}
	s.step, s.edits, track.Unsaved = s.Run().Last(), 0, true
	s.target, s.calls = max(s.target, s.step), [2]int{}
	if memory := s.Run().Memory(); memory > s.pausesAt {
		s.paused, s.target, s.pausesAt = true, s.step, memory+historyAllowance
		s.notice = Notice{Text: fmt.Sprintf("Paused, as the history has grown to %d MB. P plays on, and Backspace restarts the scene.", memory>>20), Stays: true}
	}
}

func noteInput(r *recording.Recorder, in scenes.Input) {
	var buffer [64]byte
	if data, err := binary.Append(buffer[:0], binary.LittleEndian, in); err == nil {
		r.Input(0, data)
	}
}

// branch makes the step that is shown the last. The run as it was goes to TakeLeft.
func (s *Session) branch() (ok bool) {
	track := s.tracks[0]
	err := track.cursor.Seek(s.step)
	var future *recording.Run
	if err == nil {
		future, err = s.recorder.Branch(track.cursor)
	}
	if s.calls = [2]int{}; err != nil {
		s.fail(err)
		s.paused = true
		return false
	}
	// It is not marked as played, as the run itself keeps those steps too, as a rollback.
	s.left = append(s.left, Take{Name: fmt.Sprintf("%s before the branch at %d", track.Name, s.step), Run: future, Unsaved: true})
	s.epoch++
	s.edits, s.marked, s.input.mayHoldBody = 0, s.marked && s.mark <= s.step, true
	track.marks, track.Unsaved = Marks{}, true
	if s.Range != nil && s.Range.Last > s.step {
		s.Range, s.Loop = nil, false
	}
	return true
}

// Edit makes calls on the live scene at the step that is shown. They are recorded as
// part of the next step. In the past, that branches. The error is why the engine refused one.
func (s *Session) Edit(change func(*physics.World)) error {
	switch {
	case s.Scene() == nil:
		return errors.New("a recorded run cannot be changed")
	case s.Seeking():
		return errors.New("the playhead has not yet reached its step")
	case !s.AtHead() && !s.branch():
		return errors.New(s.TakeNotice().Text)
	}
	w, track := s.play.World, s.tracks[0]
	misuses := w.Counters().Misuses
	change(w)
	s.edits = len(s.callsOf(track, s.step+1))
	track.Unsaved, track.Played = true, true
	if w.Counters().Misuses != misuses {
		return w.LastMisuse()
	}
	return nil
}
