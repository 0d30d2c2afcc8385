package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/disk"
	"github.com/retrace/retrace/testbed/session"
)

// mostKept is how many runs stay in the folder of those kept at the end of the program.
const mostKept = 20

// crash is a panic, and where it happened.
type crash struct {
	problem any
	stack   []byte
}

// Recover turns a panic into an error, having saved the unsaved runs. The error says
// where they are. Defer it.
func (a *App) Recover(err *error) {
	problem := recover()
	if problem == nil {
		return
	}
	c, ok := problem.(*crash)
	if !ok {
		c = &crash{problem, debug.Stack()}
	}
	*err = a.Rescue(fmt.Errorf("crashed: %v\n\n%s", c.problem, c.stack))
}

// Rescue saves the unsaved runs when the app cannot go on, and adds where they are to the cause.
func (a *App) Rescue(cause error) error {
	a.abandonJob()
	dir := os.TempDir()
	if a.Settings.Dir() != "" {
		dir = filepath.Join(a.Settings.Dir(), "crashes")
	}
	for _, take := range a.unsaved(true) {
		path, err := a.keep(take, dir)
		if err == nil {
			err = fmt.Errorf("the history of %s is saved in %s", take.Name, path)
		}
		cause = errors.Join(cause, err)
	}
	return errors.Join(cause, a.Settings.Save())
}

// Quit saves the settings, and beside them the unsaved runs that the user acted in. It
// says on log where those are.
func (a *App) Quit(log io.Writer) error {
	a.abandonJob()
	if a.Settings.Dir() == "" {
		return nil
	}
	dir := a.unsavedDir()
	// The report comes last, because a write to a pipe that has closed ends the program.
	var report strings.Builder
	defer func() { fmt.Fprint(log, report.String()) }()
	var problems error
	for _, take := range a.unsaved(false) {
		path, err := a.keep(take, dir)
		problems = errors.Join(problems, err)
		if err == nil {
			fmt.Fprintf(&report, "testbed: %s was not saved, so it is kept in %s\n", take.Name, path)
		}
	}
	kept, _ := filepath.Glob(filepath.Join(dir, "????-??-??-??????-*.rtr")) // in the order of their dates
	for _, old := range kept[:max(len(kept)-mostKept, 0)] {
		problems = errors.Join(problems, os.Remove(old))
		a.Settings.Forget(old)
	}
	return errors.Join(problems, a.Settings.Save())
}

// HasUnsaved reports whether a run would be lost if the program ended without Quit.
func (a *App) HasUnsaved() bool { return len(a.unsaved(true)) > 0 }

func (a *App) unsavedDir() string { return filepath.Join(a.Settings.Dir(), "unsaved") }

// unsaved returns the unsaved runs that the user acted in, oldest first. With open, it
// includes the open ones that they only watched.
func (a *App) unsaved(open bool) (takes []session.Take) {
	for _, item := range slices.Backward(a.shelf) {
		if item.Played {
			takes = append(takes, item.Take)
		}
	}
	for _, t := range a.session.Tracks() {
		if t.Unsaved && (open || t.Played) && !slices.ContainsFunc(takes, func(other session.Take) bool { return other.Run == t.Run }) {
			takes = append(takes, t.Take)
		}
	}
	return takes
}

// keep writes a take under a new name in a folder, or failing that in the system's
// temporary one, and lists it among the recent files.
func (a *App) keep(take session.Take, dir string) (path string, err error) {
	path, err = a.keepIn(take, dir)
	if err == nil {
		return path, nil
	}
	if spare, failure := a.keepIn(take, os.TempDir()); failure == nil {
		return spare, nil
	}
	return "", err
}

func (a *App) keepIn(take session.Take, dir string) (path string, err error) {
	defer func() {
		if problem := recover(); problem != nil { // whatever crashed may have harmed the run
			err = fmt.Errorf("%s could not be saved: %v", take.Name, problem)
		}
	}()
	path = disk.Unused(dir, time.Now().Format("2006-01-02-150405-")+stem(take.Name), ".rtr")
	write := func(w io.Writer) error { return take.Run.Write(context.Background(), w, recording.Recording) }
	if a.Download != nil {
		return "the download " + filepath.Base(path), a.store(path, write)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	if err := a.store(path, write); err != nil {
		return "", err
	}
	a.Settings.Remember(path)
	return path, nil
}
