package storage

import (
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

// MostEarlierRuns is how many runs [EarlierRuns] holds.
const MostEarlierRuns = 8

// mostEarlierMemory is the bytes that they may take, besides those of the newest.
const mostEarlierMemory = 256 << 20

// EarlierRuns is the unsaved runs that are no longer open, newest first.
type EarlierRuns []EarlierRun

// EarlierRun is one of them.
type EarlierRun struct {
	session.NamedRun
	root *recording.Run // whose memory it shares
}

// Add puts a run first, given the run whose memory it shares, which may be itself. To make
// room it drops the oldest that the user never acted in, or else the oldest. It returns the
// dropped runs that the user did act in.
func (e *EarlierRuns) Add(named session.NamedRun, root *recording.Run) (dropped []session.NamedRun) {
	e.Remove(named.Run)
	*e = slices.Insert(*e, 0, EarlierRun{named, root})
	for len(*e) > MostEarlierRuns || e.olderMemory() > mostEarlierMemory {
		i := e.leastValuable()
		if old := (*e)[i]; old.Played {
			dropped = append(dropped, old.NamedRun)
		}
		*e = slices.Delete(*e, i, i+1)
	}
	return dropped
}

// Remove drops a run, if it is there.
func (e *EarlierRuns) Remove(run *recording.Run) {
	*e = slices.DeleteFunc(*e, func(old EarlierRun) bool { return old.Run == run })
}

// leastValuable returns the index of the run to drop next, which is never the newest.
func (e EarlierRuns) leastValuable() int {
	for i := len(e) - 1; i > 0; i-- {
		if !e[i].Played {
			return i
		}
	}
	return len(e) - 1
}

// olderMemory returns the bytes that all but the newest take. Shared memory counts once.
func (e EarlierRuns) olderMemory() (bytes int64) {
	for i := 1; i < len(e); i++ {
		counted := slices.ContainsFunc(e[:i], func(newer EarlierRun) bool { return newer.root == e[i].root })
		if !counted {
			bytes += e[i].root.Memory()
		}
	}
	return bytes
}
