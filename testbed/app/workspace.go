package app

import (
	"fmt"
	"slices"
	"time"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/view"
	"github.com/retrace/retrace/testbed/view/forms"
)

// frameBudget is the time that a frame may spend on steps and seeking.
const frameBudget = 25 * time.Millisecond

// workspace is the open session, and all that has to keep in step with it as time moves.
type workspace struct {
	settings *settings.Settings
	toast    *panel.Toast
	timeline *panel.Timeline
	earlier  *earlierRuns
	budget   time.Duration // of a frame; 0 sets no limit
	// tripped is told when play comes to a step at which it is to pause.
	tripped func(recording.Match)

	session     *session.Session
	viewport    view.Viewport
	selection   inspect.Selection
	past        inspect.Past
	plots       inspect.Plots
	inputs      inspect.Inputs
	watch       inspect.Watch
	differences inspect.Differences

	epoch       int     // of the session, for which the past and the plots hold
	filled      bool    // those lack nothing
	destination *uint64 // the step that goTo has yet to play up to
}

// replace closes the session, and opens another at the same rate and speed.
func (w *workspace) replace(s *session.Session) {
	if old := w.session; old != nil {
		s.Rate = old.Rate
		s.Speed = old.Speed
		w.close()
		w.earlier.keepClosed(old)
	}
	s.Stepped = w.observe
	w.session = s
	w.viewport = forms.For(w.subject(0).World)
	w.selection = inspect.Selection{}
	w.plots = inspect.Plots{}
	w.inputs = inspect.Inputs{}
	w.watch.CarryOver(s.Run())
	w.epoch = s.Epoch()
	w.filled = false
	w.destination = nil
}

func (w *workspace) close() {
	w.forgetSteps()
	w.session.Close()
}

// subject returns a track's world for the viewport. It has none if the track is not shown.
func (w *workspace) subject(track int) view.Subject {
	world, blend := w.session.Shown(track)
	if world == nil {
		return view.Subject{}
	}
	t := w.session.Tracks()[track]
	return view.Subject{World: world, Blend: blend, Blend3D: w.session.Blend3D(track), Art: t.Art, Run: t.Run}
}

// settled reports whether nothing is still on its way to the screen.
func (w *workspace) settled() bool {
	return w.destination == nil && !w.session.Seeking() && w.filled && w.selection.Revealing() == inspect.NoReveal
}

// activity says in a word what time is doing.
func (w *workspace) activity() string {
	s := w.session
	switch {
	case s.Rewinding():
		return "rewinding"
	case s.Seeking() || w.destination != nil:
		return "seeking"
	case s.Paused():
		return "paused"
	case s.AtHead():
		return "live"
	case s.AtTail() && s.Growing():
		return "following"
	case s.AtTail():
		return "waiting"
	}
	return "replaying"
}

// control hands a frame's controls to the session, and explains a tool that has to wait.
func (w *workspace) control(c session.Controls) {
	s := w.session
	waiting := len(s.AimedPresses())
	s.Control(c)
	if s.Paused() && len(s.AimedPresses()) > waiting {
		noneWaits := func() bool { return len(s.AimedPresses()) == 0 }
		w.toast.SayUntil("Paused, so that acts at its ring when time moves on. Escape takes it back.", noneWaits)
	}
}

// escape takes back the presses that wait for a step, or else selects nothing.
func (w *workspace) escape() {
	if len(w.session.AimedPresses()) > 0 {
		w.session.DropAimedPresses()
	} else {
		w.selection.Clear()
	}
}

func (w *workspace) askForSelection() {
	w.toast.SayUntil("Select an object first: click it in the world, or under Objects.", func() bool { return !w.selection.Empty() })
}

// edit sets a field of the selection to what the user typed.
func (w *workspace) edit(f recording.Field, text string) {
	w.toast.Report(inspect.Edit(w.session, w.selection.Object, f, text))
	w.earlier.keepBeforeEdit(w.session)
}

// advance moves time on, and spends what is left of the frame on plots and trails.
func (w *workspace) advance(elapsed time.Duration) {
	s := w.session
	w.catchUp()
	s.Budget = w.budget
	s.SkipsNoStep = w.watch.Pausing()
	if w.destination != nil {
		w.playToDestination()
	} else {
		w.play(elapsed)
	}
	notice := s.TakeNotice()
	if notice.Text != "" {
		w.toast.Show(notice)
	}
	w.catchUp()
	w.filled = !s.Seeking() && w.fill()
}

func (w *workspace) play(elapsed time.Duration) {
	s := w.session
	s.Advance(elapsed)
	if !s.Paused() || s.Rewinding() {
		w.viewport.Trace(w.subject(0), elapsed)
	}
}

// fill simulates, for a part of the frame, the steps that the past, the lanes and the plots lack. It
// reports whether they lack nothing.
func (w *workspace) fill() bool {
	s := w.session
	start := time.Now()
	spare := w.budget / 2
	if !s.Paused() {
		spare /= 4
	}
	spent := func() bool { return w.budget > 0 && time.Since(start) > spare }
	// Play fills the past by itself, and during a scrub it would be out of date at once.
	if s.Paused() && !w.timeline.Scrubbing() {
		done := w.past.Fill(s, spent)
		if !done {
			return false
		}
	}
	first, last := w.timeline.Axis.Visible()
	inView := timeline.Span{First: min(first, s.Horizon()), Last: min(last, s.Horizon())}
	return w.inputs.Fill(s, spent) && w.plots.Fill(s, inView, spent) && w.watch.Fill(s, spent)
}

// catchUp brings what is kept beside the session up to date with it.
func (w *workspace) catchUp() {
	s := w.session
	if w.epoch != s.Epoch() {
		w.epoch = s.Epoch()
		w.forgetSteps()
	}
	w.earlier.keepReleased(s)
	w.timeline.Fit(s)
	w.past.Object = w.selection.Object
	w.observe()
}

// observe takes from the step that is shown what would otherwise have to be simulated again.
func (w *workspace) observe() {
	w.watchSelection()
	w.past.Trail = nil
	if w.settings.Shows(overlay.Trails) {
		w.past.Trail = w.viewport.Trail()
	}
	if w.epoch == w.session.Epoch() {
		w.past.Observe(w.session)
		w.plots.Observe(w.session)
		w.watch.Observe(w.session)
	}
	if match := w.watch.Trip(w.session); match != nil {
		w.tripped(*match)
	}
}

// watchSelection ends the selection when its object is gone. The camera follows nothing else.
func (w *workspace) watchSelection() {
	gone := w.selection.Gone(w.session)
	if gone {
		o := w.selection.Object
		// Events end at once, and a message on what the user did matters more.
		if w.toast.Notice().Text == "" && !slices.Contains(inspect.EventKinds, o.Kind) {
			w.toast.Say(fmt.Sprintf("%s is gone at step %d, so nothing is selected.", o, w.session.Step()))
		}
		w.selection.Clear()
	}
	if w.viewport.Followed() != w.selection.Object {
		w.viewport.Unfollow()
	}
}

func (w *workspace) forgetSteps() {
	w.past.Reset()
	w.plots.Reset()
	w.inputs.Reset()
	w.watch.Reset()
	w.viewport.Trail().Forget()
}

// goTo is [App.GoTo] for a session.
func (w *workspace) goTo(step uint64) error {
	s := w.session
	if t := s.Tracks()[0]; s.Scene() == nil && !t.Holds(step) {
		return fmt.Errorf("%s has no step %d: it goes from step %d to step %d", t.Name, step, t.Run.First(), t.Run.Last())
	}
	if step <= s.Run().Last() {
		s.PauseAt(step)
		return nil
	}
	w.destination = &step
	s.PauseAt(w.runUpStart())
	return nil
}

// runUpStart returns the step from which play up to the destination fills the rate chart.
func (w *workspace) runUpStart() uint64 {
	steps := uint64(sceneview.RateChartSpan.Seconds()/float64(w.session.Rate.Dt())) + 2
	return *w.destination - min(steps, *w.destination)
}

// playToDestination finishes the seek to the start of the run-up, and then plays all of that.
func (w *workspace) playToDestination() {
	const frame = time.Second/60 + time.Microsecond
	s := w.session
	userTookOver := !s.Paused() || s.Playhead() != w.runUpStart()
	if userTookOver {
		w.destination = nil
		return
	}
	s.Advance(0)
	if s.Seeking() {
		return
	}
	speed := s.Speed
	s.Scripted = true
	s.Speed = 0
	s.SetPaused(false)
	for s.Step() < *w.destination && !s.Paused() {
		w.play(frame)
	}
	s.SetPaused(true)
	s.Scripted = false
	s.Speed = speed
	w.destination = nil
}

// rateName is the chosen rate for a live scene, and the recorded one for a file. One state has none.
func rateName(s *session.Session) string {
	if s.UsesRate() {
		return s.Rate.String()
	}
	dt := s.Dt()
	if dt == 0 {
		return ""
	}
	name := fmt.Sprintf("%.4g Hz", 1/dt)
	if !s.Rate.Blended() {
		name += " snapped"
	}
	return name
}
