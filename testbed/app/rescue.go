package app

import (
	"fmt"
	"io"
	"runtime/debug"
)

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
	c, inJob := problem.(*crash)
	if !inJob {
		c = &crash{problem, debug.Stack()}
	}
	*err = a.Rescue(fmt.Errorf("crashed: %v\n\n%s", c.problem, c.stack))
}

// Rescue saves the unsaved runs when the app cannot go on, and adds where they are to the cause.
func (a *App) Rescue(cause error) error {
	a.jobs.abandon()
	return a.rescuer.AfterCrash(cause, a.earlier.unsaved(a.work.session, true))
}

// Quit saves the settings, and beside them the unsaved runs that the user acted in. It
// says on log where those are.
func (a *App) Quit(log io.Writer) error {
	a.jobs.abandon()
	return a.rescuer.AtExit(a.earlier.unsaved(a.work.session, false), log)
}

// HasUnsaved reports whether a run would be lost if the program ended without Quit.
func (a *App) HasUnsaved() bool { return len(a.earlier.unsaved(a.work.session, true)) > 0 }
