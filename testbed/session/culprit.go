package session

import (
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/recording"
)

// SameCall reports whether two calls do the same at one step. The second may be nil.
func SameCall(c recording.Call, d *recording.Call) bool {
	return d != nil && c.Step == d.Step && c.Name == d.Name && slices.Equal(c.Args(), d.Args())
}

// ToCulprit pauses each run just after its call that made the two differ. A run that
// made no such call stops where the other was before making it. If no call is to blame,
// both make all the calls before the first Step that differs.
func (s *Session) ToCulprit() {
	step := s.diff.Step
	culprits := [2]*recording.Call{s.diff.CallA, s.diff.CallB}
	made := [2]int{math.MaxInt, math.MaxInt}
	if call := cmp.Or(culprits[0], culprits[1]); call != nil {
		step = call.Step
		calls := [2][]recording.Call{s.callsOf(s.tracks[0], step), s.callsOf(s.tracks[1], step)}
		made = callsUpTo(calls, culprits)
		for i, t := range s.tracks {
			isStepItself := made[i] > 0 && made[i] == len(calls[i]) && step <= t.Run.Last()
			if isStepItself {
				s.PauseAt(step)
				return
			}
		}
	}
	s.PauseAt(step - 1)
	s.calls = made
}

// callsUpTo returns how many of each run's calls show what the culprits did, and no more.
func callsUpTo(calls [2][]recording.Call, culprits [2]*recording.Call) (made [2]int) {
	shared := 0
	for shared < min(len(calls[0]), len(calls[1])) && SameCall(calls[0][shared], &calls[1][shared]) {
		shared++
	}
	// Two restores look alike, whatever they restore. So a culprit may lie among the calls
	// that seem to be shared, which then end before it.
	for i, culprit := range culprits {
		first := after(calls[i], 0, culprit)
		onlyAmongShared := first > 0 && after(calls[i], shared, culprit) == shared
		if onlyAmongShared {
			shared = first - 1
		}
	}
	// A call may be made twice. Those that both runs begin with are not to blame.
	for i, culprit := range culprits {
		made[i] = after(calls[i], shared, culprit)
	}
	// A run with no culprit keeps up with the calls that the other made before its own.
	for i, culprit := range culprits {
		if culprit != nil {
			continue
		}
		other := 1 - i
		for n := shared; n < made[other]-1; n++ {
			made[i] = after(calls[i], made[i], &calls[other][n])
		}
	}
	return made
}

// after searches calls[from:] for one like a given call, and returns the index after it.
// If there is none, it returns from.
func after(calls []recording.Call, from int, like *recording.Call) int {
	return from + 1 + slices.IndexFunc(calls[from:], func(c recording.Call) bool { return SameCall(c, like) })
}
