package rollback

import "slices"

// An effect is an orphan if the game has been given it, and the latest run of its frame has not
// emitted it. A fresh effect with the same Kind and Key, in a frame near by, is that orphan moved.

// followMovedEffects rewrites the news of a tick for a session with an EffectLeeway.
func (t *timeline[I]) followMovedEffects() {
	if t.EffectLeeway == 0 {
		return
	}
	// A rollback may have ended the session before frames that have been run.
	for frame := t.frame + 1; frame <= t.reached; frame++ {
		t.slot(frame).effects.beginRun()
	}
	t.withholdCancelled()
	for i := range t.effects {
		e := &t.effects[i]
		if e.Stage != Fresh {
			continue
		}
		e.MovedFrom = t.takeOrphan(e)
		if e.MovedFrom != 0 {
			e.Stage = Moved
		}
	}
	t.releaseCancelled()
}

// withholdCancelled takes the canceled effects out of the news.
func (t *timeline[I]) withholdCancelled() {
	news := t.effects[:0]
	for _, e := range t.effects {
		if e.Stage == Cancelled {
			t.withheld = append(t.withheld, e)
		} else {
			news = append(news, e)
		}
	}
	t.effects = news
}

// releaseCancelled adds to the news the withheld effects that no frame can emit any more.
func (t *timeline[I]) releaseCancelled() {
	ended := t.ends && t.confirmed == t.frame
	waiting := t.withheld[:0]
	for _, e := range t.withheld {
		if ended || e.Frame+t.EffectLeeway <= t.confirmed {
			t.effects = append(t.effects, e)
		} else {
			waiting = append(waiting, e)
		}
	}
	t.withheld = waiting
}

// takeOrphan forgets the orphan that a fresh effect stands for, and returns its frame, or 0 if there
// is none. It takes the earliest, so that all the shots of a burst that has moved find their own.
func (t *timeline[I]) takeOrphan(fresh *Effect) (frame int) {
	for frame := fresh.Frame - t.EffectLeeway; frame <= fresh.Frame+t.EffectLeeway; frame++ {
		list := &t.withheld
		if frame > t.confirmed && frame <= t.reached {
			list = &t.slot(frame).effects.list
		}
		i := slices.IndexFunc(*list, func(e Effect) bool { return e.Stage == Cancelled && e.Frame == frame && e.sameAs(fresh) })
		if i >= 0 {
			*list = slices.Delete(*list, i, i+1)
			return frame
		}
	}
	return 0
}
