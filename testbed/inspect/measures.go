package inspect

import (
	"time"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

// stepTime returns the milliseconds of the last step that a state's world simulated.
func stepTime(state *session.State) float64 {
	var total time.Duration
	for _, stage := range state.StageTimes() {
		total += stage.Time
	}
	return total.Seconds() * 1000
}

// wasSimulated reports whether a state, which may be nil, has the times of its own step. A cursor loads a keyframe instead.
func wasSimulated(s *session.Session, state *session.State) bool {
	if state == nil || state.StepCount() == state.Run.First() {
		return false
	}
	isLiveWorld := s.AtHead() && state.StepCount() == s.Step()
	return isLiveWorld || state.Run.Marks(state.StepCount())&recording.MarkKeyframe == 0
}

// depthsRead is how much of a run a plot of [RollbackDepth] has.
type depthsRead struct {
	steps     uint64
	rollbacks int
}

// fillDepths brings any plot of [RollbackDepth] up to date. It simulates nothing.
func (p *Plots) fillDepths(s *session.Session) {
	for _, plot := range p.Pinned {
		for i, t := range s.Tracks() {
			if plot.Pin == RollbackDepth {
				plot.fillDepths(i, t)
			}
		}
	}
}

func (plot *Plot) fillDepths(track int, t *session.Track) {
	series := plot.Runs[track]
	read := &plot.depths[track]
	for ; t.Holds(t.Run.First() + read.steps); read.steps++ {
		if _, known := series.At(t.Run.First() + read.steps); !known {
			series.Set(t.Run.First()+read.steps, 0)
		}
	}
	rollbacks := t.Marks().Rollbacks
	if len(rollbacks) == read.rollbacks {
		return
	}
	read.rollbacks = len(rollbacks)
	for _, r := range rollbacks {
		if r.Branch || r.From <= r.To {
			continue
		}
		step := min(r.From, t.Run.Last())
		if deepest, known := series.At(step); !known || float64(r.From-r.To) > deepest {
			series.Set(step, float64(r.From-r.To))
		}
	}
}
