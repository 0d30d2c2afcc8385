package engine

import (
	"fmt"
	"math"
	"time"
)

// Step advances the world.
var Step = newCall(commonVocabulary, 2, "Step", (*StepArgs).check, (*StepArgs).apply)

// StepArgs are the arguments of [Step].
type StepArgs struct {
	Dt       float32 `range:"timeStep" unit:"s"`
	Substeps int32   `range:"substeps"`
}

func (*StepArgs) check(Simulation) error { return nil }

func (args *StepArgs) apply(s Simulation) { s.Advance(args.Dt, args.Substeps) }

// Step advances the world. A step that runs out of room still completes, and returns an ErrCapacity.
func (c *Core) Step(dt float32, substeps int) error {
	// A count that is out of range must stay so when it is narrowed.
	narrowed := int32(max(math.MinInt32, min(substeps, math.MaxInt32)))
	if err := Step.Do(c.Simulation, StepArgs{Dt: dt, Substeps: narrowed}); err != nil {
		return err
	}
	if err := c.Simulation.Overflow(); err != nil {
		return fmt.Errorf("Step: %w", err)
	}
	return nil
}

// Stopwatch times the stages of a step. What it measures never reaches the state.
type Stopwatch struct{ last time.Time }

// StartStopwatch returns a stopwatch whose first lap starts now.
func StartStopwatch() Stopwatch { return Stopwatch{last: time.Now()} }

// Lap adds the time since the last lap to a total.
func (w *Stopwatch) Lap(total *time.Duration) {
	took := time.Since(w.last)
	*total += took
	w.last = w.last.Add(took)
}
