// Package recording keeps a run of a world, so that any step of it can be looked
// at again and two runs can be compared. A run comes from a live world
// ([Record]) or from a tape or snapshot ([Open]), and is held in memory.
//
// Step N is the state after the Nth Step. The calls made just before that Step
// belong to it. Where a world was restored and went over some steps again, a run
// has the last version of each.
//
// A run and its cursors are for one goroutine at a time: the live world's, if
// there is one.
package recording

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"unsafe"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/bridge"
	"github.com/retrace/retrace/physics/internal/schema"
	"github.com/retrace/retrace/physics/internal/sim"
	"github.com/retrace/retrace/physics/internal/tape"
)

// Options says what a run may use.
type Options struct {
	// KeyframeBudget is the most bytes of snapshots to keep for seeking. Past it,
	// they thin out with age. The default is 256 MiB.
	KeyframeBudget int64
	// MaxMemory is the most bytes that a file may make one world reserve. The
	// default is 1 GiB.
	MaxMemory int64
	Workers   int // of the worlds that play the run
}

// Run is a start state and all the calls that followed.
type Run struct {
	options Options
	world   *physics.World // the one being recorded, or nil
	untap   func()

	first     uint64
	steps     []step // from first on
	calls     []tape.Record
	callBytes int64
	keyframes keyframes
	// cuts has an entry for each time that steps were forgotten: the first of them.
	cuts []uint64
}

// step is what is known of a step without simulating it.
type step struct {
	parts   physics.HashParts
	seconds float64
	dt      float32
	named   bool // the game block's fields have names, which the hash does not show
	end     int  // how many calls lead to it
}

// Record starts keeping a live world's run, from its present state. A restore to a
// step outside the run starts the run afresh from there.
func Record(w *physics.World, options Options) *Run {
	// The world exists, so its like is known to fit.
	options.MaxMemory = max(options.MaxMemory, sim.Memory(bridge.Sim(w).Capacity))
	r := &Run{options: options, world: w}
	r.keyframes.budget = cmp.Or(options.KeyframeBudget, 256<<20)
	r.restart()
	r.untap = bridge.Sim(w).Tap(r.hear)
	return r
}

// Close stops recording. What was recorded stays.
func (r *Run) Close() {
	if r.world != nil {
		r.untap()
		r.world = nil
	}
}

func (r *Run) now() step {
	return step{parts: r.world.HashParts(), named: len(bridge.Sim(r.world).GameNames) > 0, end: len(r.calls)}
}

func (r *Run) restart() {
	r.first, r.calls, r.callBytes, r.cuts = r.world.StepCount(), nil, 0, append(r.cuts, 0)
	r.steps = []step{r.now()}
	r.keyframes.dropFrom(0)
	r.keyframes.add(r.world)
}

// hear is told of each call after it has run.
func (r *Run) hear(call tape.Record) {
	at := r.world.StepCount()
	if call.Op == sim.Restore.Op && r.has(at) {
		r.cutAfter(at)
		if now, then := r.now(), r.steps[at-r.first]; now.parts == then.parts && now.named == then.named {
			return
		}
	} else if call.Op == sim.Restore.Op || at < r.first {
		r.restart()
		return
	}
	r.calls = append(r.calls, tape.Record{Op: call.Op, Body: bytes.Clone(call.Body)})
	r.callBytes += int64(len(call.Body))
	if call.Op == sim.Step.Op {
		args := schema.Decode[sim.StepArgs](sim.Step.Layout, call.Body, 0)
		now := r.now()
		now.dt, now.seconds = args.Dt, r.steps[len(r.steps)-1].seconds+float64(args.Dt)
		r.steps = append(r.steps, now)
		if (at-r.first)%keyframeEvery == 0 {
			r.keyframes.add(r.world)
		}
	}
}

// cutAfter forgets all that came after a step.
func (r *Run) cutAfter(at uint64) {
	if at < r.Last() {
		r.cuts = append(r.cuts, at+1)
		r.keyframes.dropFrom(at + 1)
	}
	r.steps = r.steps[:at-r.first+1]
	end := r.steps[at-r.first].end
	for _, call := range r.calls[end:] {
		r.callBytes -= int64(len(call.Body))
	}
	r.calls = slices.Delete(r.calls, end, len(r.calls))
}

// Branch puts the live world at a cursor's step, and forgets the steps after it.
func (r *Run) Branch(c *Cursor) error {
	if r.world == nil {
		return errors.New("Branch: the run is not being recorded")
	}
	if c.run != r {
		return errors.New("Branch: the cursor is on another run")
	}
	if err := c.Seek(c.Step()); err != nil {
		return err
	}
	return r.world.Restore(snapshotOf(c.world, nil))
}

// First returns the step that the run starts from.
func (r *Run) First() uint64 { return r.first }

// Last returns the run's last step.
func (r *Run) Last() uint64 { return r.first + uint64(len(r.steps)) - 1 }

func (r *Run) has(step uint64) bool { return step >= r.first && step <= r.Last() }

// at returns a step, or the nearest one that the run has.
func (r *Run) at(step uint64) *step { return &r.steps[min(max(step, r.first), r.Last())-r.first] }

// Parts returns the hash parts of a step, if the run has it.
func (r *Run) Parts(step uint64) (physics.HashParts, bool) {
	if !r.has(step) {
		return physics.HashParts{}, false
	}
	return r.at(step).parts, true
}

// Seconds returns the simulated time from the run's start to a step.
func (r *Run) Seconds(step uint64) float64 { return r.at(step).seconds }

// Dt returns the seconds of the Step that made a step, or 0 for the run's first.
func (r *Run) Dt(step uint64) float32 { return r.at(step).dt }

// Memory returns about how many bytes the run holds.
func (r *Run) Memory() int64 {
	return r.keyframes.bytes + r.callBytes +
		int64(len(r.calls))*int64(unsafe.Sizeof(tape.Record{})) + int64(len(r.steps))*int64(unsafe.Sizeof(step{}))
}
