package recording

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// search finds the first step or frame that differs.
func (c *comparer) search() (found bool, err error) {
	for step := c.First; step <= c.Last+1; step++ {
		if step%1024 == 0 && c.ctx.Err() != nil {
			return false, c.ctx.Err()
		}
		c.Step = step
		if step > c.First && c.hashesComparable && c.framesDiffer(step-1) {
			return true, nil
		}
		if step > c.Last {
			break
		}
		found, err = c.stepDiffers(step)
		if found && step == c.First && err == nil {
			found, err = c.confirmStartDiffers()
		}
		if found || err != nil {
			c.differAt = [2]history.ID{c.runs[0].line.Step(step), c.runs[1].line.Step(step)}
			return found, err
		}
	}
	c.Step, c.Parts = 0, 0
	return false, nil
}

// storedDiff returns the parts whose stored hashes differ at a step, if there are hashes to go by.
func (c *comparer) storedDiff(step uint64) (physics.PartSet, bool) {
	a, b := c.runs[0], c.runs[1]
	partsA, inA := a.hash(a.line.Step(step))
	partsB, inB := b.hash(b.line.Step(step))
	if !c.hashesComparable || !inA || !inB {
		return 0, false
	}
	return differingParts(partsA, partsB), true
}

func (c *comparer) stepDiffers(step uint64) (differs bool, err error) {
	var stored bool
	c.Parts, stored = c.storedDiff(step)
	if stored {
		return c.Parts != 0, nil
	}
	if step > c.First {
		if same, err := c.sameCalls(step); err != nil || !same {
			return true, err
		}
	}
	if !c.sharedKeyframe(step) {
		return false, nil
	}
	if err := c.seek(step, step); err != nil {
		return false, err
	}
	c.Parts = differingParts(c.cursors[0].hash(), c.cursors[1].hash())
	return c.Parts != 0, nil
}

func (c *comparer) sharedKeyframe(step uint64) bool {
	return c.runs[0].Marks(step)&c.runs[1].Marks(step)&MarkKeyframe != 0
}

// confirmStartDiffers reports whether a difference at the first step is real. A recorder may start
// between two calls of a step, such as before or after a level is built: then the runs
// differ there and in the calls that follow, and agree from the next step on.
func (c *comparer) confirmStartDiffers() (bool, error) {
	if c.First == c.Last {
		meet, err := c.meetWithinStep()
		return !meet, err
	}
	if parts, stored := c.storedDiff(c.First + 1); !stored || parts != 0 {
		return true, nil
	}
	same, err := c.sameCalls(c.First + 1)
	if err == nil && !same {
		c.note("the recorders started at different moments of step %d, so the runs were compared from its end", c.First+1)
		c.First++
	}
	return same, err
}

// meetWithinStep reports whether one run passes through the other's state on its way to the
// next step, as a run does through a snapshot that was taken between two of its calls.
func (c *comparer) meetWithinStep() (bool, error) {
	for i, cursor := range c.cursors {
		if err := c.seek(c.First, c.First); err != nil {
			return false, err
		}
		for theirs := c.cursors[1-i].hash(); c.ctx.Err() == nil; {
			if call, ok := cursor.NextCall(); !ok || call.isStep() {
				break
			}
			if cursor.hash() == theirs {
				c.note("%s has the state of %s after some calls of step %d", sideNames[i], sideNames[1-i], c.First+1)
				return true, nil
			}
		}
		if err := cmp.Or(cursor.Err(), c.ctx.Err()); err != nil {
			return false, err
		}
	}
	return false, nil
}

// framesDiffer compares the frames that end between a step and the next.
func (c *comparer) framesDiffer(after uint64) bool {
	for i, r := range c.runs {
		// The last version of each frame comes first.
		l, frames := r.line, c.frames[i][:0]
		for id := l.NextStepOrEnd(after); id > l.Step(after); id = l.Parent(id) {
			p := l.Point(id)
			if p.Kind == history.Frame && id <= c.limits[i] && (len(frames) == 0 || p.Value < l.Point(frames[len(frames)-1]).Value) {
				frames = append(frames, id)
			}
		}
		c.frames[i] = frames
	}
	a, b, others := c.runs[0], c.runs[1], c.frames[1]
	for _, id := range slices.Backward(c.frames[0]) {
		number := a.line.Point(id).Value
		i, both := slices.BinarySearchFunc(others, number, func(id history.ID, n uint64) int { return cmp.Compare(n, b.line.Point(id).Value) })
		if !both {
			continue
		}
		partsA, inA := a.hash(id)
		partsB, inB := b.hash(others[i])
		if inA && inB && partsA != partsB {
			c.Parts, c.differAt = differingParts(partsA, partsB), [2]history.ID{id, others[i]}
			return true
		}
	}
	return false
}
