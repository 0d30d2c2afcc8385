package recording

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Cursor plays a run in a world of its own, without the guesses that were taken back.
type Cursor struct {
	run   *Run
	world physics.AnyWorld
	core  *engine.Core // of world
	at    history.ID   // the point that the world holds, or None
	step  uint64
	exact bool
	err   error

	// What NextCall is going through, and how far it has got.
	calls   []Call
	applied int

	// seekSnapshots is snapshots from 1, 2, 4, … steps before where a backward seek ended, which
	// make the next such seek short.
	seekSnapshots []seekSnapshot
	seekingBack   bool
	path          []history.ID
}

type seekSnapshot struct {
	point history.ID
	data  []byte
	exact bool
}

// maxSeekSnapshots is the most snapshots in a cursor's trail.
const maxSeekSnapshots = 12

// Cursor returns a cursor at the run's first step.
func (r *Run) Cursor() (*Cursor, error) { return r.cursorAt(r.First()) }

func (r *Run) cursorAt(step uint64) (*Cursor, error) {
	c := &Cursor{run: r, at: history.None}
	if err := c.Seek(step); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close ends the workers of the cursor's world.
func (c *Cursor) Close() {
	if c.world != nil {
		c.world.Close()
	}
}

// World returns the cursor's world, which is the same one for its life. It is for reading only.
// It is nil for a run of another engine, which opens only if ReadOptions.Engines lists that.
func (c *Cursor) World() *physics.World {
	w, _ := c.world.(*physics.World)
	return w
}

// AnyWorld is [Cursor.World] for a run of any engine.
func (c *Cursor) AnyWorld() physics.AnyWorld { return c.world }

// View returns a view of the cursor's world.
func (c *Cursor) View() View { return View{c.core} }

// Step returns the step that the cursor is at.
func (c *Cursor) Step() uint64 { return c.step }

// Exact reports whether the world is as it was recorded. It is not between the keyframes of
// a file from another solver revision, where this engine can only simulate a likeness.
func (c *Cursor) Exact() bool { return c.exact }

// Err returns why the last [Cursor.Next] or [Cursor.NextCall] reported false, or nil if the
// run had ended.
func (c *Cursor) Err() error { return c.err }

// Next moves one step on, and reports whether it did.
func (c *Cursor) Next() bool {
	c.err = nil
	if c.step >= c.run.Last() {
		return false
	}
	c.err = c.Seek(max(c.step+1, c.run.First()))
	return c.err == nil
}

// Applied returns how many of the next step's [Run.Calls] the cursor has made. A seek takes
// them back.
func (c *Cursor) Applied() int { return c.applied }

// NextCall makes the next of the next step's [Run.Calls], and returns it. After the Step,
// the cursor is at that step.
func (c *Cursor) NextCall() (Call, bool) {
	if c.applied == 0 {
		c.err = c.Seek(c.step)
		if c.err == nil {
			c.calls, c.err = c.run.Calls(c.step + 1)
		}
	}
	if c.err != nil || c.applied == len(c.calls) {
		return Call{}, false
	}
	call := c.calls[c.applied]
	c.at, c.applied = history.None, c.applied+1
	c.err = c.apply(call)
	if c.err == nil && call.isStep() {
		c.arrive(call.point)
	}
	return call, c.err == nil
}

// Seek moves to a step. It fails if the run lacks that step.
func (c *Cursor) Seek(step uint64) error {
	_, err := c.Approach(step, math.MaxInt)
	return err
}

// Approach is a [Cursor.Seek] in instalments: it jumps to the nearest snapshot before the
// step, simulates at most so many steps, and reports whether it arrived.
func (c *Cursor) Approach(step uint64, maxSteps int) (arrived bool, err error) {
	if !c.run.has(step) {
		return false, c.run.errOutside(step)
	}
	target := c.run.line.Step(step)
	c.seekingBack = c.seekingBack || step < c.step
	if err := c.jumpToward(target); err != nil {
		return false, err
	}
	for _, id := range slices.Backward(c.path) {
		if c.at != history.None {
			if maxSteps <= 0 {
				return false, nil
			}
			maxSteps--
			if c.seekingBack && bits.OnesCount64(step-c.step) == 1 {
				c.keepSeekSnapshot(target)
			}
		}
		if err := c.play(id); err != nil {
			return false, err
		}
	}
	c.seekingBack = false
	return true, nil
}

// jumpToward puts the world at the nearest point before a target whose state is at hand,
// and leaves the way from there in c.path, backwards.
func (c *Cursor) jumpToward(target history.ID) error {
	l := c.run.line
	c.path = c.path[:0]
	for id := target; l.Has(id); id = l.Parent(id) {
		keyframe := l.Point(id).Flags&history.HasKeyframe != 0
		if id == c.at && (c.exact || !keyframe) {
			return nil
		}
		if keyframe {
			data, err := c.run.keyframe(id)
			if err == nil {
				err = c.load(seekSnapshot{id, data, true})
			}
			if err != nil {
				return fmt.Errorf("the keyframe of step %d: %w", l.Point(id).Step, err)
			}
			return nil
		}
		if i := slices.IndexFunc(c.seekSnapshots, func(k seekSnapshot) bool { return k.point == id }); i >= 0 {
			return c.load(c.seekSnapshots[i])
		}
		c.path = append(c.path, id)
	}
	return errForgotten
}

func (c *Cursor) load(k seekSnapshot) (err error) {
	if c.world == nil {
		c.world, err = c.run.source.options.newWorld(c.run.source.catalog.Spec(), k.data)
		c.core = engine.CoreOf(c.world)
	} else {
		err = c.world.Restore(k.data)
	}
	if err != nil {
		return err
	}
	c.at = history.None
	if c.world.StepCount() != c.run.line.Point(k.point).Step {
		return fault.New(physics.ErrFormat, "it holds step %d", c.world.StepCount())
	}
	c.exact = k.exact
	c.arrive(k.point)
	return nil
}

func (c *Cursor) arrive(id history.ID) { c.at, c.step, c.applied = id, c.run.line.Point(id).Step, 0 }

// play goes from the parent of a point to the point.
func (c *Cursor) play(id history.ID) error {
	c.at = history.None
	if err := c.run.eachCall(id, c.apply); err != nil {
		return fmt.Errorf("step %d: %w", c.step+1, err)
	}
	if c.run.line.Point(id).Kind == history.Step {
		c.arrive(id)
	}
	return nil
}

// playToEnd plays from the cursor's step to the run's end without a keyframe, and tells of
// each step and each frame's end.
func (c *Cursor) playToEnd(visit func(history.ID) error) error {
	l := c.run.line
	for step := c.step; step <= c.run.Last(); step++ {
		c.path = l.AppendPointsAfter(c.path[:0], step)
		for _, id := range c.path {
			err := c.play(id)
			if kind := l.Point(id).Kind; err == nil && (kind == history.Step || kind == history.Frame) {
				err = visit(id)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Cursor) apply(call Call) error {
	if call.Refused != "" {
		return nil
	}
	record, err := call.record()
	if err == nil {
		err = c.core.Play(record)
	}
	// A likeness may lack what a call names, such as a joint that broke a step sooner.
	if !c.run.source.catalog.Native() {
		c.exact = call.isRestore()
		if !call.isStep() && !call.isRestore() {
			return nil
		}
	}
	return err
}

func (c *Cursor) hash() snapshot.Parts { return c.core.Hash() }

// keepSeekSnapshot keeps the present step, in place of the one least useful for going back from
// the target.
func (c *Cursor) keepSeekSnapshot(target history.ID) {
	byPoint := func(k seekSnapshot, id history.ID) int { return cmp.Compare(k.point, id) }
	if _, kept := slices.BinarySearchFunc(c.seekSnapshots, c.at, byPoint); kept {
		return
	}
	var buf []byte
	if len(c.seekSnapshots) == maxSeekSnapshots {
		gone := 0
		if c.seekSnapshots[maxSeekSnapshots-1].point > target {
			gone = maxSeekSnapshots - 1
		}
		buf = c.seekSnapshots[gone].data
		c.seekSnapshots = slices.Delete(c.seekSnapshots, gone, gone+1)
	}
	i, _ := slices.BinarySearchFunc(c.seekSnapshots, c.at, byPoint)
	c.seekSnapshots = slices.Insert(c.seekSnapshots, i, seekSnapshot{c.at, c.core.SnapshotInto(buf), c.exact})
}
