package recording

import (
	"cmp"
	"iter"
	"slices"

	"github.com/retrace/retrace/physics"
)

// keyframeEvery is how many steps lie between keyframes until the budget runs out.
const keyframeEvery = 30

// keyframe is a snapshot of a step.
type keyframe struct {
	step uint64
	data []byte
}

// snapshotOf returns a world's snapshot, in buf if that is large enough.
func snapshotOf(w *physics.World, buf []byte) []byte {
	size := w.SnapshotSize()
	buf = slices.Grow(buf[:0], size)[:size]
	_, _ = w.Snapshot(buf) // fails only if buf is too small
	return buf
}

// keyframes is snapshots in the order of their steps, within a budget.
type keyframes struct {
	frames        []keyframe
	bytes, budget int64
}

// after returns the index of the first frame that is later than a step.
func (k *keyframes) after(step uint64) int {
	i, found := slices.BinarySearchFunc(k.frames, step, func(f keyframe, step uint64) int { return cmp.Compare(f.step, step) })
	if found {
		i++
	}
	return i
}

// latest returns the last frame at or before a step.
func (k *keyframes) latest(step uint64) (keyframe, bool) {
	if i := k.after(step); i > 0 {
		return k.frames[i-1], true
	}
	return keyframe{}, false
}

func (k *keyframes) insert(f keyframe) {
	k.frames = slices.Insert(k.frames, k.after(f.step), f)
	k.bytes += int64(len(f.data))
}

// remove takes a frame out, and returns its buffer.
func (k *keyframes) remove(i int) []byte {
	data := k.frames[i].data
	k.bytes -= int64(len(data))
	k.frames = slices.Delete(k.frames, i, i+1)
	return data
}

func (k *keyframes) dropFrom(step uint64) {
	for len(k.frames) > 0 && k.frames[len(k.frames)-1].step >= step {
		k.remove(len(k.frames) - 1)
	}
}

// add keeps the world's present state, as the latest frame. To stay within the
// budget it drops the frames whose loss leaves the smallest gap for their age. The
// first frame is the run's start, and always stays.
func (k *keyframes) add(w *physics.World) {
	now, size := w.StepCount(), int64(w.SnapshotSize())
	var buf []byte
	for k.bytes+size > k.budget && len(k.frames) > 1 {
		least, leastLoss := 0, 0.0
		for i := 1; i < len(k.frames); i++ {
			next := now
			if i+1 < len(k.frames) {
				next = k.frames[i+1].step
			}
			if loss := float64(next-k.frames[i-1].step) / float64(now-k.frames[i].step); least == 0 || loss < leastLoss {
				least, leastLoss = i, loss
			}
		}
		buf = k.remove(least)
	}
	if len(k.frames) == 0 || k.bytes+size <= k.budget {
		k.insert(keyframe{now, snapshotOf(w, buf)})
	}
}

// Keyframes visits the steps that a seek reaches without simulating.
func (r *Run) Keyframes() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for _, f := range r.keyframes.frames {
			if !yield(f.step) {
				return
			}
		}
	}
}
