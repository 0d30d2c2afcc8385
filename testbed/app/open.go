package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

func (a *App) askOpen() {
	request := browser.Request{Title: "Open a recording, tape or snapshot", Verb: "Open"}
	a.pick(request, func(sources []session.Source) { a.Open(sources, nil) })
}

func (a *App) askCompare() {
	a.pick(browser.Request{Title: "Compare with a recording, tape or snapshot", Verb: "Compare"}, a.openAsB)
}

// openAsB compares the open run with a file. Two files are compared with each other.
func (a *App) openAsB(sources []session.Source) {
	if len(sources) != 1 {
		a.Open(sources, nil)
		return
	}
	first := a.session.Still(0)
	a.start("Comparing with "+filepath.Base(sources[0].Path), func(ctx context.Context) (func() error, error) {
		takes, err := session.Load(ctx, sources, a.readOptions())
		if err != nil {
			return nil, err
		}
		diff, err := session.Compare(ctx, first, takes[0])
		if err != nil {
			session.CloseTakes(takes)
		}
		return func() error {
			a.rememberSources(sources)
			return a.showDiff(diff)
		}, err
	})
}

// drop opens dropped files. If the app is asking for a file to read, they are the answer.
func (a *App) drop(sources []session.Source) {
	switch p := a.picking; {
	case a.job != nil:
		a.Fail(errors.New("wait for the work in hand, or cancel it, and drop the file again"))
	case p != nil && p.inSystemDialog():
		a.Fail(errors.New("close the file dialog, and drop the file again"))
	case p != nil && !p.Saves:
		a.picking = nil
		p.then(sources)
	default:
		a.picking, a.menus, a.showHelp = nil, ui.MenuBar{}, false
		a.Open(sources, nil)
	}
}

// Open starts to read a file, or two to compare, to show them at a step if that is not
// nil. See [App.Wait]. If it fails, what was open stays.
func (a *App) Open(sources []session.Source, step *uint64) {
	title := "Opening " + filepath.Base(sources[0].Path)
	if len(sources) == 2 {
		title += " and " + filepath.Base(sources[1].Path)
	}
	load := func(ctx context.Context) ([]session.Take, error) { return session.Load(ctx, sources, a.readOptions()) }
	a.openTakes(title, load, func() error {
		a.rememberSources(sources)
		a.warnOfFiles()
		if step != nil {
			return a.GoTo(*step)
		}
		return nil
	})
}

// openTakes replaces the session with one on the takes that load gives, and then calls a
// function, which may be nil.
func (a *App) openTakes(title string, load func(context.Context) ([]session.Take, error), then func() error) {
	a.start(title, func(ctx context.Context) (func() error, error) {
		takes, err := load(ctx)
		if err != nil {
			return nil, err
		}
		s, err := session.Open(ctx, takes)
		if err != nil {
			session.CloseTakes(takes)
		}
		return func() error {
			a.adopt(s)
			if then != nil {
				return then()
			}
			return nil
		}, err
	})
}

func (a *App) openRecent(path string) {
	if _, err := filepath.EvalSymlinks(path); errors.Is(err, fs.ErrNotExist) {
		a.Settings.Forget(path)
	}
	a.Open([]session.Source{{Path: path}}, nil)
}

func (a *App) warnOfFiles() {
	for _, t := range a.session.Tracks() {
		if text := warning(t); text != "" {
			a.toast.show(session.Notice{Text: t.Name + ": " + text, Error: t.Run.Info().Damage != nil})
		}
	}
}

// warning says what is amiss with a file that has opened all the same.
func warning(t *session.Track) string {
	switch info := t.Run.Info(); {
	case info.Damage != nil:
		return fmt.Sprintf("%v. What comes before is shown.", info.Damage)
	case info.Truncated:
		return fmt.Sprintf("It is cut short after step %d. What comes before is shown.", t.Run.Last())
	case !info.Native:
		return "Another revision of the engine wrote it, so steps between keyframes are simulated afresh, and may differ from what happened."
	}
	return ""
}

// rememberSources lists among the recent files those that can be opened again.
func (a *App) rememberSources(sources []session.Source) {
	for _, source := range sources {
		if source.Data == nil {
			a.remember(source.Path)
		}
	}
}

func (a *App) remember(path string) {
	a.Settings.Remember(path)
	a.keepSettings()
}

func (a *App) keepSettings() {
	if err := a.Settings.Save(); err != nil {
		a.Fail(err)
	}
}
