package app

import (
	"context"
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/source"
	"github.com/retrace/retrace/testbed/ui"
)

// finder leads the user to the steps at which a condition holds, and to the source of a call. It
// implements [panel.Finder].
type finder struct {
	work   *workspace
	panels *panels
	dock   *dock
	ui     *ui.Context
	jobs   *jobs
	picker *filePicker
	toast  *panel.Toast
}

// ask gives the keyboard to the bar.
func (f *finder) ask() {
	f.dock.hidden = false
	f.panels.find.Ask(f.ui)
}

// Close closes the bar, and drops its condition so that nothing unseen pauses or filters.
func (f *finder) Close() {
	f.panels.find.Open = false
	watch := &f.work.watch
	watch.Set(nil)
	watch.Pauses = false
	watch.Filters = false
}

// takeTyped makes the bar's text the condition. If that is none, it asks for one and reports false.
func (f *finder) takeTyped() bool {
	text := f.panels.find.Text()
	if strings.TrimSpace(text) == "" {
		f.work.watch.Set(nil)
		f.ask()
		return false
	}
	c, err := recording.ParseCondition(text, f.work.session.Run())
	f.toast.Report(cannotFind(err))
	f.panels.find.Open = true
	if watch := &f.work.watch; c == nil || watch.Condition == nil || watch.Condition.String() != c.String() {
		watch.Set(c)
	}
	if err != nil {
		f.panels.find.Resume(f.ui)
	}
	return err == nil
}

func cannotFind(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot find that: %w", err)
}

// Submit takes the condition. It searches too, unless play is to run until it pauses at a match.
func (f *finder) Submit() {
	if !f.work.watch.Pauses || f.work.session.Paused() {
		f.Find(false)
	} else if f.takeTyped() {
		f.explain("Play will pause where that begins to hold.")
	}
}

// TogglePausing has play stop at each match, or no longer.
func (f *finder) TogglePausing() {
	watch := &f.work.watch
	watch.Pauses = !watch.Pauses
	if watch.Pauses && f.takeTyped() {
		f.explain("Play will pause where that begins to hold.")
	}
}

// ToggleFiltering shows only the matches among the calls, or all again.
func (f *finder) ToggleFiltering() {
	watch := &f.work.watch
	watch.Filters = !watch.Filters
	if watch.Filters && f.takeTyped() {
		f.explain("")
	}
}

// explain says a text, unless the condition has a name that the run lacks. That is no error, as the run may gain it.
func (f *finder) explain(text string) {
	if err := f.work.watch.Condition.CheckNames(f.work.session.Run()); err != nil {
		text = fmt.Sprintf("So far, %v.", err)
	}
	if text != "" {
		f.toast.Say(text)
	}
}

// Find goes to the next step at which the condition begins to hold, or the one before. It goes round the run's end.
func (f *finder) Find(backwards bool) {
	if !f.takeTyped() {
		return
	}
	s := f.work.session
	run := s.Frozen(0).Run
	text := f.work.watch.Condition.String()
	here := s.Playhead()
	last := s.Horizon()
	if s.Scene() == nil && !s.Growing() {
		last++ // for the calls that no Step followed
		here += uint64(min(s.Applied(), 1))
	}
	f.jobs.start("Searching", func(ctx context.Context) (finish, error) {
		c, err := recording.ParseCondition(text, run) // The panels go on using theirs.
		if err == nil {
			err = c.CheckNames(run)
		}
		if err != nil {
			return nil, cannotFind(err)
		}
		search := inspect.RoundSearch{Run: run, Condition: c, Last: last, Progress: f.jobs.report}
		match, wentRound, err := search.From(ctx, here, backwards)
		if err != nil {
			return nil, err
		}
		return func() error {
			f.report(match, wentRound, backwards)
			return nil
		}, nil
	})
}

func (f *finder) report(match *recording.Match, wentRound, backwards bool) {
	if match == nil {
		f.toast.Say(fmt.Sprintf("That holds at none of %s.", f.work.session.Tracks()[0].Steps()))
		return
	}
	preface := ""
	switch {
	case wentRound && backwards:
		preface = "None is earlier, so this is the last. "
	case wentRound:
		preface = "None is later, so this is the first. "
	}
	s := f.work.session
	if match.Step > s.Run().Last() {
		s.SeekCall(match.Step, inspect.End)
	} else {
		s.PauseAt(match.Step)
	}
	f.reveal(*match, fmt.Sprintf("%sStep %d: %s", preface, match.Step, match.Text))
}

// pauseFor pauses play, which has just come to a match.
func (f *finder) pauseFor(match recording.Match) {
	f.work.session.SetPaused(true)
	f.reveal(match, fmt.Sprintf("Paused at step %d: %s", match.Step, match.Text))
}

// reveal turns the panels to what a match is about, and says a text.
func (f *finder) reveal(match recording.Match, text string) {
	if match.Object != (inspect.Object{}) {
		f.work.selection.Choose(match.Object)
	}
	f.panels.calls.ShowTrack(0)
	f.panels.calls.RevealCause()
	if match.Call != nil && f.panels.source.Open {
		f.panels.source.Show(f.work.session.Tracks()[0].NamedRun, match.Call.Sites, 0)
	}
	f.toast.Show(session.Notice{Text: text, Stays: true})
}

// toggleSource shows the source of a call of the step that is shown, or closes it.
func (f *finder) toggleSource() {
	if f.panels.source.Open && !f.dock.hidden {
		f.panels.source.Open = false
		return
	}
	f.dock.hidden = false
	shown := f.panels.calls.ShowSource(f.work.session)
	if !shown {
		f.toast.Say("No call leads to this step, so there is no source to show.")
	}
}

func (f *finder) askSourceFolder() {
	pane := &f.panels.source
	request := browser.Request{Title: "Choose the folder of the game's source", Verb: "Choose", Folder: true, Dir: string(pane.Folder)}
	f.picker.ask(request, func(chosen []session.Source) {
		folder, err := source.FolderAt(chosen[0].Path)
		if err != nil {
			f.toast.Fail(fmt.Errorf("cannot find source there: %w", err))
			return
		}
		pane.Folder = folder
		pane.Chosen = true
		pane.Reload()
		if !pane.Open {
			f.toast.Say(fmt.Sprintf("Source is now looked for in %s. A click on a call's file and line shows it.", folder))
		}
	})
}
