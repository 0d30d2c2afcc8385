package app

import (
	"context"
	"fmt"

	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/panel"
)

// timeControls is the moves through time that need more than the session.
type timeControls struct {
	work  *workspace
	match *match
	jobs  *jobs
	toast *panel.Toast
	calls *panel.Calls
}

// stepBy pauses, and moves by some steps. A match only goes forwards.
func (t *timeControls) stepBy(steps int) {
	if t.match.playing() {
		t.match.stepBy(uint64(steps))
	} else {
		t.work.session.StepBy(steps)
	}
}

func (t *timeControls) setMark() {
	s := t.work.session
	s.SetMark()
	t.toast.Say(fmt.Sprintf("Marked step %d. F9 goes back to it.", s.Step()))
}

func (t *timeControls) toMark() {
	s := t.work.session
	if step, ok := s.Mark(); ok {
		s.Seek(step)
	} else {
		t.toast.Say("No step is marked. F5 marks one.")
	}
}

// findTouch goes to the nearest call or event that touches the selection.
func (t *timeControls) findTouch(backwards bool) {
	if t.work.selection.Empty() {
		t.work.askForSelection()
		return
	}
	s := t.work.session
	s.SetPaused(true)
	from := inspect.Moment{Step: s.Playhead(), Call: inspect.End}
	if s.Applied() > 0 {
		from = inspect.Moment{Step: s.Step() + 1, Call: s.Applied() - 1}
	}
	direction := "later"
	if backwards {
		direction = "earlier"
	}
	state := s.State(0)
	selected := t.work.selection.Object
	name := inspect.Name(state, selected)
	search := inspect.Search{Run: s.Frozen(0).Run, Objects: inspect.Family(state.View, selected), Progress: t.jobs.report}
	t.jobs.start("Searching for "+name, func(ctx context.Context) (finish, error) {
		found, ok, err := search.Find(ctx, from, backwards)
		if err != nil {
			return nil, err
		}
		return func() error {
			if ok {
				s.SeekCall(found.Step, found.Call)
				t.calls.RevealCause()
			} else {
				t.toast.Say(fmt.Sprintf("No %s call or event touches %s.", direction, name))
			}
			return nil
		}, nil
	})
}
