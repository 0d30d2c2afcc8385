package recording

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Cursor plays a run in a world of its own, without the guesses that were taken back. At a step,
// the world is as that call of Step left it: see [Cursor.FinishFrame] for what the game did next.
type Cursor struct {
	run   *Run
	world physics.AnyWorld
	core  *engine.Core // of world
	at    history.ID   // the point of the step or the frame's end that the world holds, or else None
	step  uint64
	exact bool
	err   error

	library library

	// What NextCall is going through, and how far it has got.
	calls   []Call
	applied int

	// A backward seek keeps snapshots from 1, 2, 4, … steps before its target, which make the
	// next such seek short. They are in the order of their points.
	seekSnapshots []seekSnapshot
	seekingBack   bool

	path []history.ID // scratch
}

// seekSnapshot is a state that a seek can start from. It leaves out the assets of the cursor's library.
type seekSnapshot struct {
	point history.ID
	data  []byte
	exact bool
}

// maxSeekSnapshots is the most that a cursor keeps.
const maxSeekSnapshots = 12

// Cursor returns a cursor at the run's first step.
func (r *Run) Cursor() (*Cursor, error) { return r.cursorAt(r.First()) }

// newCursor returns a cursor that has no world until its first seek.
func (r *Run) newCursor() *Cursor {
	return &Cursor{run: r, at: history.None, library: library{log: r.line.Log}}
}

func (r *Run) cursorAt(step uint64) (*Cursor, error) {
	c := r.newCursor()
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

// View returns a view of the cursor's world. It refuses [View.Set].
func (c *Cursor) View() View { return View{core: c.core, ofCursor: true} }

// Step returns the step that the cursor is at.
func (c *Cursor) Step() uint64 { return c.step }

// Exact reports whether the world is as it was recorded. It is not between the keyframes of
// a file from another solver revision, where this engine can only simulate an approximation.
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
	c.at = history.None
	c.applied++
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

// Approach is a [Cursor.Seek] in installments: it jumps to the nearest snapshot before the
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
		atStep := c.at != history.None
		if atStep {
			if maxSteps <= 0 {
				return false, nil
			}
			maxSteps--
			powerOfTwoAway := bits.OnesCount64(step-c.step) == 1
			if c.seekingBack && powerOfTwoAway {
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
		hasKeyframe := l.Point(id).Flags&history.HasKeyframe != 0
		// A keyframe is better than an approximation of the same step.
		if id == c.at && (c.exact || !hasKeyframe) {
			return nil
		}
		if hasKeyframe {
			if err := c.loadKeyframe(id); err != nil {
				return fmt.Errorf("the keyframe of step %d: %w", l.Point(id).Step, err)
			}
			return nil
		}
		if i, kept := c.findSeekSnapshot(id); kept {
			return c.load(c.seekSnapshots[i])
		}
		c.path = append(c.path, id)
	}
	return errForgotten
}

func (c *Cursor) loadKeyframe(id history.ID) error {
	data, err := c.run.keyframe(id)
	if err != nil {
		return err
	}
	return c.load(seekSnapshot{point: id, data: data, exact: true})
}

// load restores a snapshot. The first one makes the world.
func (c *Cursor) load(k seekSnapshot) (err error) {
	if c.world == nil {
		c.world, err = c.run.source.options.newWorld(c.run.source.catalog.Spec(), k.data, &c.library)
		c.core = engine.CoreOf(c.world)
	} else {
		err = withRemedy(c.core.RestoreFrom(k.data, &c.library))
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

// arrive says that the world holds the state of a point: a step, or the end of its frame.
func (c *Cursor) arrive(id history.ID) {
	c.at = id
	c.step = c.run.line.Point(id).Step
	c.applied = 0
}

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

// playToEnd plays from the cursor's step to the run's end, and uses no keyframe. It visits
// each step and each frame's end.
func (c *Cursor) playToEnd(visit func(history.ID) error) error {
	l := c.run.line
	for step := c.step; step <= c.run.Last(); step++ {
		c.path = l.AppendPointsAfter(c.path[:0], step)
		for _, id := range c.path {
			if err := c.play(id); err != nil {
				return err
			}
			if kind := l.Point(id).Kind; kind != history.Step && kind != history.Frame {
				continue
			}
			if err := visit(id); err != nil {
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
		err = c.core.PlayFrom(record, &c.library)
	}
	if errors.Is(err, asset.ErrMemory) {
		return withRemedy(err)
	}
	// An approximation may lack what a call names, such as a joint that broke a step sooner.
	if !c.run.source.catalog.Native() {
		c.exact = call.isRestore()
		if !call.isStep() && !call.isRestore() {
			return nil
		}
	}
	return err
}

func (c *Cursor) hash() snapshot.Parts { return c.core.Hash() }

// takeStateOf gives the world the state of another cursor's, if they differ. Two approximations
// of one step do if they started from different keyframes.
func (c *Cursor) takeStateOf(other *Cursor) error {
	if c.hash() == other.hash() {
		return nil
	}
	state := other.core.BareSnapshotInto(nil)
	c.library.borrowed = other.core.PresentAssets().Clone()
	if err := c.core.RestoreFrom(state, &c.library); err != nil {
		return withRemedy(err)
	}
	c.seekSnapshots = []seekSnapshot{{point: c.at, data: state}}
	return nil
}

// findSeekSnapshot returns the index that a point's snapshot has, or would have.
func (c *Cursor) findSeekSnapshot(id history.ID) (index int, kept bool) {
	return slices.BinarySearchFunc(c.seekSnapshots, id, func(s seekSnapshot, id history.ID) int { return cmp.Compare(s.point, id) })
}

// keepSeekSnapshot keeps the present step. If there is no room, it drops the snapshot that is
// least useful for going back from the target: one after the target, or else the oldest.
func (c *Cursor) keepSeekSnapshot(target history.ID) {
	if _, kept := c.findSeekSnapshot(c.at); kept {
		return
	}
	var buf []byte
	if len(c.seekSnapshots) == maxSeekSnapshots {
		drop := 0
		if newest := maxSeekSnapshots - 1; c.seekSnapshots[newest].point > target {
			drop = newest
		}
		buf = c.seekSnapshots[drop].data
		c.seekSnapshots = slices.Delete(c.seekSnapshots, drop, drop+1)
	}
	i, _ := c.findSeekSnapshot(c.at)
	c.seekSnapshots = slices.Insert(c.seekSnapshots, i, seekSnapshot{point: c.at, data: c.core.BareSnapshotInto(buf), exact: c.exact})
}
