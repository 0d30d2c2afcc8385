package app

import (
	"fmt"
	"time"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
)

// advance moves time on, and spends what is left of the frame on plots and trails.
func (a *App) advance(elapsed time.Duration) {
	s := a.session
	a.follow()
	s.Budget = a.budget
	if a.arrival != nil {
		a.arrive()
	} else {
		a.play(elapsed)
	}
	if n := s.TakeNotice(); n.Text != "" {
		a.toast.show(n)
	}
	a.follow()

	a.filled = false
	if s.Seeking() {
		return
	}
	start, spare := time.Now(), a.budget/2
	if !s.Paused() {
		spare /= 4
	}
	spent := func() bool { return a.budget > 0 && time.Since(start) > spare }
	first, last := a.timeline.axis.Visible()
	a.filled = (!s.Paused() || a.timeline.scrub.active || a.past.Fill(s, spent)) && a.plots.Fill(s, timeline.Span{First: first, Last: last}, spent)
}

func (a *App) play(elapsed time.Duration) {
	s := a.session
	s.Advance(elapsed)
	if !s.Paused() || s.Rewinding() {
		w, blend := s.Shown(0)
		a.view.stages[0].Trace(w, blend, elapsed)
	}
}

// follow brings what is kept beside the session up to date with it.
func (a *App) follow() {
	s := a.session
	if a.epoch != s.Epoch() {
		a.epoch = s.Epoch()
		a.forgetSteps()
	}
	a.shelveBranches()
	a.fitTimeline()
	a.past.Object = a.selected
	a.past.Trails = a.Settings.Shows(overlay.Trails)
	a.observe()
}

func (a *App) observe() {
	a.watchSelection()
	if a.epoch == a.session.Epoch() {
		a.past.Observe(a.session)
		a.plots.Observe(a.session)
	}
}

func (a *App) forgetSteps() {
	a.past.Reset()
	a.plots.Reset()
}

// GoTo pauses at a step. A live scene that has not come so far gets there on its
// script, the last of the way frame by frame, so that the picture is that of play.
func (a *App) GoTo(step uint64) error {
	s := a.session
	if a.match != nil {
		a.tickMatch(step)
		return nil
	}
	if t := s.Tracks()[0]; s.Scene() == nil && !t.Holds(step) {
		return fmt.Errorf("%s has no step %d: it goes from step %d to step %d", t.Name, step, t.Run.First(), t.Run.Last())
	}
	if step <= s.Run().Last() {
		s.PauseAt(step)
		return nil
	}
	a.arrival = &step
	s.PauseAt(step - min(a.runUp(), step))
	return nil
}

// runUp is how many steps fill the strip of drawn positions.
func (a *App) runUp() uint64 {
	return uint64(sceneview.RateChartSpan.Seconds()/float64(a.session.Rate.Dt())) + 2
}

func (a *App) arrive() {
	const frame = time.Second/60 + time.Microsecond
	s, step := a.session, *a.arrival
	if !s.Paused() || s.Playhead() != step-min(a.runUp(), step) { // the user has taken over
		a.arrival = nil
		return
	}
	s.Advance(0)
	if s.Seeking() {
		return
	}
	speed := s.Speed
	s.Scripted = true
	s.Speed = 0
	for s.SetPaused(false); s.Step() < step && !s.Paused(); {
		a.play(frame)
	}
	s.SetPaused(true)
	s.Scripted = false
	s.Speed = speed
	a.arrival = nil
}

// adopt replaces the session, keeping the rate and the speed.
func (a *App) adopt(s *session.Session) {
	a.toast = toast{}
	if old := a.session; old != nil {
		s.Rate = old.Rate
		s.Speed = old.Speed
		a.forgetSteps()
		old.Close()
		a.shelve(old.TakeLeft())
	}
	s.Stepped = a.observe
	a.session = s
	a.epoch = s.Epoch()
	a.arrival = nil
	a.filled = false
	a.showWelcome = false
	a.deselect()
	a.tenancy = tenancy{}
	a.plots = inspect.Plots{}
	a.view = viewport{}
	a.timeline = timelinePanel{}
	a.tape = tape{}
	a.sidebar.revealScene(s.Scene())
	a.startMatch()
	if s.Scene() == nil {
		a.sidebar.tab = tabRun
	}
	if s.Diff() != nil {
		a.toDivergence()
	}
}

func (a *App) startScene(scene *kit.Scene) {
	s, err := session.Live(scene, a.Workers)
	if err != nil {
		a.Fail(err)
		return
	}
	a.adopt(s)
}

// position is all that decides what the shown worlds hold. Panels keep what they work
// out from those until it changes.
type position struct {
	session *session.Session
	step    uint64
	epoch   int
	applied [2]int
	hasB    bool
}

func (a *App) position() position {
	s := a.session
	b, _ := s.Shown(1)
	return position{s, s.Step(), s.Epoch(), [2]int{s.Applied(), s.AppliedIn(1)}, b != nil}
}

// memo keeps a costly answer until its key changes. During play it may lag, so as to
// take no more than a tenth of the time.
type memo[K comparable] struct {
	key  K
	rest time.Time
}

func (m *memo[K]) refresh(a *App, key K, work func()) {
	moving := !a.session.Paused() || a.session.Seeking() || a.session.Rewinding()
	start := time.Now()
	if key == m.key || moving && a.budget > 0 && start.Before(m.rest) {
		return
	}
	work()
	m.key = key
	m.rest = start.Add(min(10*time.Since(start), time.Second))
}
