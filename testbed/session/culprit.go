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
	step, culprits := s.diff.Step, [2]*recording.Call{s.diff.CallA, s.diff.CallB}
	made := [2]int{math.MaxInt, math.MaxInt}
	if call := cmp.Or(culprits[0], culprits[1]); call != nil {
		step = call.Step
		calls := [2][]recording.Call{s.callsOf(s.tracks[0], step), s.callsOf(s.tracks[1], step)}
		made = callsUpTo(calls, culprits)
		for i, t := range s.tracks {
			if made[i] > 0 && made[i] == len(calls[i]) && step <= t.Run.Last() { // it is the Step itself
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
	for i, culprit := range culprits { // two restores look alike, whatever they restore
		if first := after(calls[i], 0, culprit); first > 0 && after(calls[i], shared, culprit) == shared {
			shared = first - 1
		}
	}
	// A call may be made twice. Those that both runs begin with are not to blame.
	for i, culprit := range culprits {
		made[i] = after(calls[i], shared, culprit)
	}
	for i, culprit := range culprits {
		for n := shared; culprit == nil && n < made[1-i]-1; n++ {
			made[i] = after(calls[i], made[i], &calls[1-i][n])
		}
	}
	return made
}

// after returns the place after the next call like one from a place on, or else that place.
func after(calls []recording.Call, from int, like *recording.Call) int {
	return from + 1 + slices.IndexFunc(calls[from:], func(c recording.Call) bool { return SameCall(c, like) })
}
