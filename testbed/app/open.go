package app

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
)

// opener opens runs as jobs: from files, from the earlier runs, or with a planted fault.
// If one fails, what was open stays.
type opener struct {
	work     *workspace
	comparer *comparer
	earlier  *earlierRuns
	jobs     *jobs
	picker   *filePicker
	prefs    *preferences
	toast    *panel.Toast
	adopt    func(*session.Session)
	options  recording.ReadOptions
}

func (o *opener) askOpen() {
	o.picker.ask(browser.Request{Title: "Open a recording, tape or snapshot", Verb: "Open"}, o.open)
}

func (o *opener) askCompare() {
	o.picker.ask(browser.Request{Title: "Compare with a recording, tape or snapshot", Verb: "Compare"}, o.openAsB)
}

// open opens a file, or compares two.
func (o *opener) open(sources []session.Source) { o.openAt(sources, nil) }

// openAt is like open, and goes to a step unless that is nil.
func (o *opener) openAt(sources []session.Source, step *uint64) {
	title := "Opening " + filepath.Base(sources[0].Path)
	if len(sources) == 2 {
		title += " and " + filepath.Base(sources[1].Path)
	}
	load := func(ctx context.Context) ([]session.NamedRun, error) { return session.Load(ctx, sources, o.options) }
	o.openRuns(title, load, func() error {
		o.remember(sources)
		warnOfFiles(o.toast, o.work.session)
		if step != nil {
			return o.work.goTo(*step)
		}
		return nil
	})
}

// openAsB compares the open run with a file. Two files are compared with each other.
func (o *opener) openAsB(sources []session.Source) {
	if len(sources) != 1 {
		o.open(sources)
		return
	}
	a := o.work.session.Frozen(0)
	o.jobs.start("Comparing with "+filepath.Base(sources[0].Path), func(ctx context.Context) (finish, error) {
		runs, err := session.Load(ctx, sources, o.options)
		if err != nil {
			return nil, err
		}
		diff, err := session.Compare(ctx, a, runs[0])
		if err != nil {
			session.CloseRuns(runs)
			return nil, err
		}
		return func() error {
			o.remember(sources)
			return o.comparer.show(diff)
		}, nil
	})
}

// openRecent opens one of the recent files. One that is gone leaves their list.
func (o *opener) openRecent(path string) {
	if _, err := filepath.EvalSymlinks(path); errors.Is(err, fs.ErrNotExist) {
		o.prefs.Forget(path)
	}
	o.open([]session.Source{{Path: path}})
}

// reopen opens one of the earlier runs, which then leaves their list.
func (o *opener) reopen(named session.NamedRun) {
	load := func(context.Context) ([]session.NamedRun, error) { return []session.NamedRun{named}, nil }
	o.openRuns("Opening "+named.Name, load, func() error {
		o.earlier.runs.Remove(named.Run)
		return nil
	})
}

// plant is [App.Plant].
func (o *opener) plant(scene *kit.Scene, kind string) {
	load := func(ctx context.Context) ([]session.NamedRun, error) {
		return session.Plant(ctx, scene, kind, o.options.Workers, o.jobs.report)
	}
	o.openRuns("Planting a fault in "+scene.Name, load, func() error { return nil })
}

// openRuns replaces the session with one on the runs that load gives, and then finishes.
func (o *opener) openRuns(title string, load func(context.Context) ([]session.NamedRun, error), then finish) {
	o.jobs.start(title, func(ctx context.Context) (finish, error) {
		runs, err := load(ctx)
		if err != nil {
			return nil, err
		}
		s, err := session.Open(ctx, runs)
		if err != nil {
			session.CloseRuns(runs)
			return nil, err
		}
		return func() error {
			o.adopt(s)
			return then()
		}, nil
	})
}

// remember lists among the recent files those that can be opened again.
func (o *opener) remember(sources []session.Source) {
	for _, source := range sources {
		if source.Data == nil {
			o.prefs.rememberFile(source.Path)
		}
	}
}

// warnOfFiles says what is wrong with a file that has opened all the same.
func warnOfFiles(toast *panel.Toast, s *session.Session) {
	for _, t := range s.Tracks() {
		if text := t.Warning(); text != "" {
			toast.Show(session.Notice{Text: t.Name + ": " + text, Error: t.Run.Info().Damage != nil})
		}
	}
}
