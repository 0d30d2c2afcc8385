package app

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/storage"
)

// earlierRuns keeps the unsaved runs that sessions let go of, and tells the user where they are.
type earlierRuns struct {
	rescuer     storage.Rescuer
	toast       *panel.Toast
	compareWith func(session.NamedRun)

	runs storage.EarlierRuns
	// toldOfBranch says that the user has heard where a branch's old steps go.
	toldOfBranch bool
}

const keptUnder = "kept under Earlier runs in the File menu."

// keepClosed keeps the runs of a session that has closed. It says so unless one was only
// glanced at.
func (e *earlierRuns) keepClosed(s *session.Session) {
	const glance = 600 // steps
	for _, named := range s.TakeReleased() {
		dropped := e.runs.Add(named, named.Run)
		long := named.Run.Last()-named.Run.First() > glance
		if long || named.Played || len(dropped) > 0 {
			fate := e.rescue(dropped)
			e.toast.Say(fmt.Sprintf("The unsaved run “%s” is %s%s", named.Name, keptUnder, fate))
		}
	}
}

// keepReleased keeps what an open session has let go of, and offers it as run B. A game branches after
// every rewind, so of the branches that play makes, only the first is announced.
func (e *earlierRuns) keepReleased(s *session.Session) { e.keep(s, !e.toldOfBranch) }

// keepBeforeEdit is keepReleased for the branch that an edit has made, which is always worth comparing.
func (e *earlierRuns) keepBeforeEdit(s *session.Session) { e.keep(s, true) }

func (e *earlierRuns) keep(s *session.Session, announcesBranch bool) {
	for _, named := range s.TakeReleased() {
		announces := announcesBranch || !named.OldFuture
		text := fmt.Sprintf("“%s” is %s", named.Name, keptUnder)
		if named.OldFuture {
			text = fmt.Sprintf("The run has branched. Its old steps, up to %d, are %s", named.Run.Last(), keptUnder)
			e.toldOfBranch = true
		}
		named.OldFuture = false // That is news only once.
		dropped := e.runs.Add(named, s.Run())
		text += e.rescue(dropped)
		if announces || len(dropped) > 0 {
			e.toast.Offer(text, "Compare with it", func() { e.compareWith(named) })
		}
	}
}

// rescue writes out played runs that the list has no room for, and says what became of them.
func (e *earlierRuns) rescue(dropped []session.NamedRun) (fate string) {
	dir := e.rescuer.UnsavedDir()
	for _, named := range dropped {
		if dir == "" {
			fate += fmt.Sprintf(" The oldest there, “%s”, is gone.", named.Name)
			continue
		}
		path, err := e.rescuer.Keep(named, dir)
		if err != nil {
			fate += fmt.Sprintf(" The oldest there, “%s”, is gone: %v.", named.Name, err)
		} else {
			fate += fmt.Sprintf(" The oldest there is now in %s.", path)
		}
	}
	return fate
}

// unsaved returns the unsaved runs that the user acted in, here or in a session, oldest
// first. With alsoWatched, it includes the session's runs that they only watched.
func (e *earlierRuns) unsaved(s *session.Session, alsoWatched bool) (runs []session.NamedRun) {
	for _, earlier := range slices.Backward(e.runs) {
		if earlier.Played {
			runs = append(runs, earlier.NamedRun)
		}
	}
	for _, t := range s.Tracks() {
		listed := slices.ContainsFunc(runs, func(other session.NamedRun) bool { return other.Run == t.Run })
		if t.Unsaved && (t.Played || alsoWatched) && !listed {
			runs = append(runs, t.NamedRun)
		}
	}
	return runs
}
