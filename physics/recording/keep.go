package recording

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/record/history"
)

// The steps between keyframes in memory. Both divide [history.FileKeyframeInterval].
const (
	memoryKeyframeInterval = 30
	flightKeyframeInterval = 120
)

// filePoints is about how far back a recorder that keeps no run finds the target of a
// rollback: over half an hour. One to an older state stores that state whole.
const filePoints = 1 << 18

// KeepFrom has a flight recorder keep the steps from this one on, even if they are older
// than Options.Keep. To bound its memory, it still keeps no more than 32 times that much
// play, guesses included.
func (r *Recorder) KeepFrom(step uint64) {
	if r != nil {
		r.keepFrom = step
	}
}

func (r *Recorder) addKeyframe(id history.ID) {
	codec := &r.core.Spec.Snapshots
	stores := r.core.Simulation.Stores()
	codec.WriteBody(r.line.AddKeyframe(id, codec.BodySize(stores), r.played), stores)
}

// maintainKeyframes takes the keyframe of a step if one is due, and forgets what is too old.
func (r *Recorder) maintainKeyframes(id history.ID) {
	l, every := r.line, uint64(memoryKeyframeInterval)
	if r.run == nil {
		every = history.FileKeyframeInterval
	} else if r.options.Keep > 0 {
		every = flightKeyframeInterval
	}
	// A game that keeps going back to its start gets no older, and must still be forgotten.
	mostPlay := 32 * max(r.options.Keep.Seconds(), 2)
	overdue := r.options.Keep > 0 && r.played-l.Keyframes[0].Played > mostPlay
	step := l.LastStep()
	if step%every != 0 && !overdue {
		if r.run == nil && l.End-l.First() > 2*filePoints {
			r.forget(l.Step(min(max(l.Point(l.End-filePoints).Step, l.FirstStep()+1), step)))
		}
		return
	}
	if n := len(l.Keyframes); n > 0 {
		last := l.Keyframes[n-1].Point
		if p := l.Point(last); p.Kind == history.Step && p.Step == step {
			l.DropKeyframes(func(k history.Keyframe) bool { return k.Point == last })
		}
	}
	r.addKeyframe(id)
	if r.run == nil {
		return
	}
	if r.options.Keep > 0 {
		r.forget(r.oldestWanted(overdue, mostPlay/2))
	}
	l.Thin(r.options.KeyframeBudget)
}

// oldestWanted returns the keyframe that a flight recorder's run should start from.
func (r *Recorder) oldestWanted(overdue bool, mostPlay float64) history.ID {
	l, wanted := r.line, history.None
	for _, k := range slices.Backward(l.Keyframes) {
		p := l.Point(k.Point)
		if overdue && r.played-k.Played > mostPlay {
			break
		}
		if l.Step(p.Step) != k.Point {
			continue
		}
		wanted = k.Point
		if p.Step <= r.keepFrom && l.Point(l.End).Time-p.Time >= r.options.Keep.Seconds() {
			break
		}
	}
	return wanted
}

func (r *Recorder) forget(base history.ID) {
	if base <= r.line.First() {
		return
	}
	if r.writer != nil {
		r.send()
	}
	r.line.Forget(base)
}
