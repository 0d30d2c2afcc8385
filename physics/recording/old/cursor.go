package recording

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/bridge"
)

// Cursor plays a run in a world of its own.
type Cursor struct {
	run   *Run
	world *physics.World
	lost  bool // the world's step has been forgotten by the run
	cuts  int  // how many of the run's cuts it knows of

	// trail is snapshots from 1, 2, 4, … steps before where a backward seek ended,
	// which make the next such seek short.
	trail     keyframes
	backwards bool
}

// trailLength is the most snapshots in a cursor's trail.
const trailLength = 12

// Cursor returns a cursor at the run's first step.
func (r *Run) Cursor() (*Cursor, error) {
	w, err := r.options.open(r.keyframes.frames[0].data)
	if err != nil {
		return nil, err
	}
	return &Cursor{run: r, world: w, cuts: len(r.cuts)}, nil
}

func (o Options) open(snapshot []byte) (*physics.World, error) {
	return physics.NewWorldFromSnapshot(snapshot, physics.Options{Workers: o.Workers, MaxMemory: o.MaxMemory})
}

// Close ends the workers of the cursor's world.
func (c *Cursor) Close() { c.world.Close() }

// World returns the world at the cursor's step. It is for reading only.
func (c *Cursor) World() *physics.World { return c.world }

// Step returns the step that the cursor is at.
func (c *Cursor) Step() uint64 { return c.world.StepCount() }

// Next moves one step on, and reports false at the run's end.
func (c *Cursor) Next() bool { return c.Seek(c.Step()+1) == nil }

// Seek moves to a step. It fails if the run lacks that step.
func (c *Cursor) Seek(step uint64) error {
	_, err := c.Approach(step, math.MaxInt)
	return err
}

// Approach is a [Cursor.Seek] in instalments: it jumps to the nearest snapshot
// before the step, simulates at most so many steps, and reports whether it arrived.
func (c *Cursor) Approach(step uint64, maxSteps int) (arrived bool, err error) {
	r := c.run
	if !r.has(step) {
		return false, fmt.Errorf("step %d is outside the run, which has steps %d to %d", step, r.First(), r.Last())
	}
	if err := c.jumpToward(step); err != nil {
		return false, err
	}
	for ; c.Step() < step && maxSteps > 0; maxSteps-- {
		if c.backwards && bits.OnesCount64(step-c.Step()) == 1 {
			c.leaveTrail(step)
		}
		at := c.Step()
		for _, call := range r.calls[r.at(at).end:r.at(at+1).end] {
			if err := bridge.Sim(c.world).Play(call); err != nil {
				c.lost = true
				return false, fmt.Errorf("step %d: %w", at+1, err)
			}
		}
	}
	arrived = c.Step() == step
	c.backwards = c.backwards && !arrived
	return arrived, nil
}

// jumpToward restores the best snapshot for reaching a step, unless the world is
// better placed already.
func (c *Cursor) jumpToward(step uint64) error {
	if cuts := c.run.cuts[c.cuts:]; len(cuts) > 0 {
		c.trail.dropFrom(slices.Min(cuts))
		c.lost = c.lost || c.Step() >= slices.Min(cuts)
		c.cuts = len(c.run.cuts)
	}
	best, _ := c.run.keyframes.latest(step)
	if f, ok := c.trail.latest(step); ok && f.step > best.step {
		best = f
	}
	if !c.lost && c.Step() <= step && c.Step()+1 >= best.step {
		return nil
	}
	c.backwards = step < c.Step()
	err := c.world.Restore(best.data)
	c.lost = err != nil
	return err
}

// leaveTrail keeps the present step, in place of the one least useful for going
// back from the target.
func (c *Cursor) leaveTrail(target uint64) {
	if f, ok := c.trail.latest(c.Step()); ok && f.step == c.Step() {
		return
	}
	var buf []byte
	if frames := c.trail.frames; len(frames) == trailLength && frames[trailLength-1].step >= target {
		buf = c.trail.remove(trailLength - 1)
	} else if len(frames) == trailLength {
		buf = c.trail.remove(0)
	}
	c.trail.insert(keyframe{c.Step(), snapshotOf(c.world, buf)})
}
