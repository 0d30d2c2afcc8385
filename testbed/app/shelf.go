package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

const (
	shelfRuns   = 8
	shelfMemory = 256 << 20 // bytes, besides the newest run's
)

// shelf is the unsaved runs that have been put away, newest first.
type shelf []shelved

type shelved struct {
	session.Take
	root *recording.Run // whose memory it shares
}

func (s shelved) label() string {
	return fmt.Sprintf("%s, to step %d", s.Name, s.Run.Last())
}

// add puts a take on the shelf. To make room it drops the oldest that the user never
// acted in, or else the oldest, and returns those that they did act in.
func (s *shelf) add(take session.Take, root *recording.Run) (lost []shelved) {
	*s = slices.DeleteFunc(*s, func(old shelved) bool { return old.Run == take.Run })
	*s = slices.Insert(*s, 0, shelved{take, root})
	for len(*s) > shelfRuns || s.olderMemory() > shelfMemory {
		victim := len(*s) - 1
		for i := victim; i > 0; i-- {
			if !(*s)[i].Played {
				victim = i
				break
			}
		}
		if (*s)[victim].Played {
			lost = append(lost, (*s)[victim])
		}
		*s = slices.Delete(*s, victim, victim+1)
	}
	return lost
}

func (s shelf) olderMemory() (bytes int64) {
	for i, item := range s {
		if !slices.ContainsFunc(s[:i], func(newer shelved) bool { return newer.root == item.root }) && i > 0 {
			bytes += item.root.Memory()
		}
	}
	return bytes
}

// shelve keeps the runs of a session that has closed. It says so unless one was only
// glanced at.
func (a *App) shelve(takes []session.Take) {
	const glance = 600 // steps
	for _, take := range takes {
		lost := a.shelf.add(take, take.Run)
		if take.Run.Last()-take.Run.First() > glance || take.Played || len(lost) > 0 {
			a.say(fmt.Sprintf("The unsaved run “%s” is kept under Earlier runs in the File menu.%s", take.Name, a.spill(lost)))
		}
	}
}

// shelveBranches keeps what the session has let go of, and offers it as run B.
func (a *App) shelveBranches() {
	for _, take := range a.session.TakeLeft() {
		what := fmt.Sprintf("“%s” is", take.Name)
		if take.OldFuture {
			what = fmt.Sprintf("The run has branched. Its old steps, up to %d, are", take.Run.Last())
		}
		take.OldFuture = false // that is news only once
		lost := a.shelf.add(take, a.session.Run())
		a.say(what + " kept under Earlier runs in the File menu." + a.spill(lost))
		a.toast.offerTo("Compare with it", func() { a.compareWith(take) })
	}
}

// spill writes out the played runs that the shelf has no room for, and says what became of them.
func (a *App) spill(lost []shelved) (text string) {
	for _, item := range lost {
		if a.Settings.Dir() == "" {
			text += fmt.Sprintf(" The oldest there, “%s”, is gone.", item.Name)
		} else if path, err := a.keep(item.Take, a.unsavedDir()); err != nil {
			text += fmt.Sprintf(" The oldest there, “%s”, is gone: %v.", item.Name, err)
		} else {
			text += fmt.Sprintf(" The oldest there is now in %s.", path)
		}
	}
	return text
}

func (a *App) reopen(take session.Take) {
	a.openTakes("Opening "+take.Name, func(context.Context) ([]session.Take, error) { return []session.Take{take}, nil }, func() error {
		a.shelf = slices.DeleteFunc(a.shelf, func(old shelved) bool { return old.Run == take.Run })
		return nil
	})
}
