package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/inspect"
)

func (a *App) togglePause()      { a.session.SetPaused(!a.session.Paused()) }
func (a *App) toStart()          { a.session.Seek(a.session.Run().First()) }
func (a *App) toEnd()            { a.session.Seek(a.session.Run().Last()) }
func (a *App) shiftSpeed(by int) { a.session.Speed = a.session.Speed.Shift(by) }
func (a *App) clearRange()       { a.session.Range, a.session.Loop = nil, false }

func (a *App) toggleBackwards() {
	if s := a.session; s.Rewinding() {
		s.SetPaused(true)
	} else {
		s.PlayBackwards()
	}
}

func (a *App) stepBy(steps int) {
	if a.ui.In.Shift {
		steps *= 10
	}
	if a.match != nil {
		a.tickMatch(uint64(steps))
	} else {
		a.session.StepBy(steps)
	}
}

func (a *App) space() {
	scene := a.session.Scene()
	if scene == nil || !scene.Buttons.Has(kit.KeyButtons("Space")) {
		a.run(command{do: a.togglePause, inMatch: true, needsSteps: true})
	}
}

// isStill reports whether what is open is one state, such as a snapshot, with no steps to play.
func (a *App) isStill() bool {
	return a.session.Scene() == nil && a.session.Run().First() == a.session.Run().Last()
}

func (a *App) setMark() {
	a.session.SetMark()
	a.say(fmt.Sprintf("Marked step %d. F9 goes back to it.", a.session.Step()))
}

func (a *App) toMark() {
	if step, ok := a.session.Mark(); ok {
		a.session.Seek(step)
	} else {
		a.say("No step is marked. F5 marks one.")
	}
}

// setRangeEnd puts the start or the end of the range at the playhead.
func (a *App) setRangeEnd(start bool) {
	s := a.session
	r := wholeRun(s, 0)
	at := min(s.Playhead(), r.Last)
	if start {
		r.First = at
		if s.Range != nil && s.Range.Last >= at {
			r.Last = s.Range.Last
		}
	} else {
		r.Last = at
		if s.Range != nil && s.Range.First <= at {
			r.First = s.Range.First
		}
	}
	s.Range = &r
}

func (a *App) toggleLoop() {
	s := a.session
	s.Loop = !s.Loop
	if s.Loop && s.Range == nil {
		s.Range = new(wholeRun(s, 0))
	}
}

// restart starts the scene afresh, as it was set and looked at. A file goes to its start.
func (a *App) restart() {
	if a.match != nil {
		a.match.Restart()
		return
	}
	if a.session.Scene() == nil {
		a.toStart()
		return
	}
	fresh, err := a.session.Restarted(a.Workers)
	if err != nil {
		a.Fail(err)
		return
	}
	lens := a.view.lens
	selected, tenancy := a.selected, a.tenancy
	pinned := a.plots.Pinned
	a.adopt(fresh)
	a.view.lens = lens
	a.selected, a.tenancy = selected, tenancy
	a.plots.Pinned = pinned
}

func (a *App) shiftScene(by int) {
	all := scenes.All()
	at := slices.Index(all, a.session.Tracks()[0].Art)
	if at < 0 {
		at = -max(by, 0)
	}
	a.startScene(all[(at+by+len(all))%len(all)])
}

// findTouch goes to the nearest call or event that touches the selection.
func (a *App) findTouch(backwards bool) {
	s := a.session
	if a.selected == (inspect.Object{}) {
		a.askForSelection()
		return
	}
	s.SetPaused(true)
	from := inspect.Moment{Step: s.Playhead(), Call: inspect.End}
	if s.Applied() > 0 {
		from = inspect.Moment{Step: s.Step() + 1, Call: s.Applied() - 1}
	}
	name, way := inspect.Name(s.Run(), s.World(), a.selected), "later"
	if backwards {
		way = "earlier"
	}
	search := inspect.Search{Run: s.Still(0).Run, Objects: inspect.Family(s.World(), a.selected), Progress: a.meter.set}
	a.start("Searching for "+name, func(ctx context.Context) (func() error, error) {
		found, ok, err := search.Find(ctx, from, backwards)
		return func() error {
			if ok {
				s.SeekCall(found.Step, found.Call)
				a.tape.seekSelection = true
			} else {
				a.say(fmt.Sprintf("No %s call or event touches %s.", way, name))
			}
			return nil
		}, err
	})
}
