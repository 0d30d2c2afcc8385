package recording

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/core/snapshot"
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

// addKeyframe keeps the present state. A flight recorder runs all through a game and is seldom read,
// so its keyframes are checkpoints, which cost only what has changed.
func (r *Recorder) addKeyframe(id history.ID) {
	for _, a := range r.core.PresentAssets().All() {
		r.line.KeepAsset(a, id)
	}
	if r.options.Keep > 0 {
		r.line.AddLazyKeyframe(id, r.checkpoints.take(r.core), r.played)
		return
	}
	codec := &r.core.Spec.Snapshots
	stores := r.core.Simulation.Stores()
	present := snapshot.Present(stores)
	codec.WriteBody(r.line.AddKeyframe(id, codec.BodySize(present), r.played), &stores.Capacities, present)
}

// addLastKeyframe ends a file with a keyframe, so that a release which cannot repeat the run can
// still show how it ended. It can do so only while the world is as the last step left it.
func (r *Recorder) addLastKeyframe() {
	last := r.line.Step(r.line.LastStep())
	p := r.line.Point(last)
	if p.Kind != history.Step || p.Flags&history.HasKeyframe != 0 {
		return
	}
	parts, _ := r.line.Hash(last)
	if parts == r.hash() && p.Flags&history.HasGameNames == r.gameNamesFlag() {
		r.addKeyframe(last)
	}
}

func (r *Recorder) keyframeInterval() uint64 {
	switch {
	case r.run == nil:
		return history.FileKeyframeInterval
	case r.options.Keep > 0:
		return flightKeyframeInterval
	}
	return memoryKeyframeInterval
}

// maintainKeyframes runs after each step. It takes a keyframe if one is due, and forgets what is too old.
func (r *Recorder) maintainKeyframes(id history.ID) {
	l := r.line
	isFlight := r.options.Keep > 0
	// A game that keeps going back to its start gets no older, and must still be forgotten.
	maxPlayed := 32 * max(r.options.Keep.Seconds(), 2)
	overdue := isFlight && r.played-l.Keyframes[0].Played > maxPlayed
	if l.LastStep()%r.keyframeInterval() != 0 && !overdue {
		if r.run == nil {
			r.forgetOldPoints()
		}
		return
	}
	r.dropGuessedKeyframe(l.LastStep())
	r.addKeyframe(id)
	if r.run == nil {
		return
	}
	if isFlight {
		r.forget(r.oldestWanted(overdue, maxPlayed/2))
	}
	l.Thin(r.options.KeyframeBudget)
}

// dropGuessedKeyframe drops the newest keyframe if it is of an earlier version of a step.
func (r *Recorder) dropGuessedKeyframe(step uint64) {
	l := r.line
	if len(l.Keyframes) == 0 {
		return
	}
	newest := l.Keyframes[len(l.Keyframes)-1].Point
	if p := l.Point(newest); p.Kind == history.Step && p.Step == step {
		l.DropKeyframes(func(k history.Keyframe) bool { return k.Point == newest })
	}
}

// forgetOldPoints bounds the index of a recorder that keeps no run.
func (r *Recorder) forgetOldPoints() {
	l := r.line
	if l.End-l.First() <= 2*filePoints {
		return
	}
	step := l.Point(l.End - filePoints).Step
	step = min(max(step, l.FirstStep()+1), l.LastStep())
	r.forget(l.Step(step))
}

// oldestWanted returns the keyframe that a flight recorder's run should start from: the newest
// that leaves it long enough. If it is overdue, none counts that is more than maxPlayed behind.
func (r *Recorder) oldestWanted(overdue bool, maxPlayed float64) history.ID {
	l := r.line
	wanted := history.None
	for _, k := range slices.Backward(l.Keyframes) {
		if overdue && r.played-k.Played > maxPlayed {
			break
		}
		p := l.Point(k.Point)
		onLine := l.Step(p.Step) == k.Point
		if !onLine {
			continue
		}
		wanted = k.Point
		age := l.Point(l.End).Time - p.Time
		if p.Step <= r.keepFrom && age >= r.options.Keep.Seconds() {
			break
		}
	}
	return wanted
}

// forget drops all that precedes a point, once it has been sent to the file.
func (r *Recorder) forget(base history.ID) {
	if base <= r.line.First() {
		return
	}
	if r.output.writer != nil {
		r.send()
	}
	r.line.Forget(base)
}
