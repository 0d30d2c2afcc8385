package recording

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// search finds the first step or frame that differs, and sets Step, Parts and differAt.
func (c *comparer) search() (found bool, err error) {
	const stepsBetweenPolls = 1024
	// A frame may end after the last Step, so the loop goes one step further.
	for step := c.First; step <= c.Last+1; step++ {
		if step%stepsBetweenPolls == 0 && c.ctx.Err() != nil {
			return false, c.ctx.Err()
		}
		c.Step = step
		if step > c.First && c.hashesComparable {
			found = c.framesDiffer(step - 1)
			if found {
				return true, nil
			}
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
	c.Step = 0
	c.Parts = 0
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

// stepDiffers compares the stored hashes of a step, and sets Parts. Without hashes to go by, it
// compares the step's calls, and its keyframes if both runs have one.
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

func (c *comparer) sameCalls(step uint64) (bool, error) {
	var keys [2][]string
	for i, r := range c.runs {
		calls, err := c.callsUntil(i, step, r.line.End)
		if err != nil {
			return false, err
		}
		keys[i] = keysOf(calls)
	}
	return slices.Equal(keys[0], keys[1]), nil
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
	for side, cursor := range c.cursors {
		if err := c.seek(c.First, c.First); err != nil {
			return false, err
		}
		theirs := c.cursors[otherSide(side)].hash()
		for c.ctx.Err() == nil {
			call, ok := cursor.NextCall()
			if !ok || call.isStep() {
				break
			}
			if cursor.hash() == theirs {
				c.note("%s has the state of %s after some calls of step %d", sideNames[side], sideNames[otherSide(side)], c.First+1)
				return true, nil
			}
		}
		if err := cmp.Or(cursor.Err(), c.ctx.Err()); err != nil {
			return false, err
		}
	}
	return false, nil
}

// framesDiffer compares the frames that end between a step and the next in both runs. If two
// differ, it sets Parts and differAt.
func (c *comparer) framesDiffer(after uint64) bool {
	for side, r := range c.runs {
		c.frames[side] = r.appendFrameEnds(c.frames[side][:0], after, c.limits[side])
	}
	a, b := c.runs[0], c.runs[1]
	descending := func(id history.ID, number uint64) int { return cmp.Compare(number, b.line.Point(id).Value) }
	for _, endA := range slices.Backward(c.frames[0]) {
		i, inBoth := slices.BinarySearchFunc(c.frames[1], a.line.Point(endA).Value, descending)
		if !inBoth {
			continue
		}
		endB := c.frames[1][i]
		partsA, hashedA := a.hash(endA)
		partsB, hashedB := b.hash(endB)
		if hashedA && hashedB && partsA != partsB {
			c.Parts = differingParts(partsA, partsB)
			c.differAt = [2]history.ID{endA, endB}
			return true
		}
	}
	return false
}

// appendFrameEnds appends to an empty list the points at which frames end between a step and the
// next, up to a limit. The latest comes first, and a frame that was repeated has its last version.
func (r *Run) appendFrameEnds(ends []history.ID, after uint64, limit history.ID) []history.ID {
	l := r.line
	for id := l.NextStepOrEnd(after); id > l.Step(after); id = l.Parent(id) {
		p := l.Point(id)
		if p.Kind != history.Frame || id > limit {
			continue
		}
		if len(ends) == 0 || p.Value < l.Point(ends[len(ends)-1]).Value {
			ends = append(ends, id)
		}
	}
	return ends
}
