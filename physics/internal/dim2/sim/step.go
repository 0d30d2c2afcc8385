package sim

import (
	"time"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/dim2/solver"
)

// Timings is how long the stages of the last step took.
type Timings struct{ Pairs, Collide, Solve, Move, Particles, Sleep time.Duration }

// Advance takes one step.
func (s *Sim) Advance(dt float32, substeps int32) {
	s.beginStep(dt)
	watch := engine.StartStopwatch()

	s.particles.BeginStep(dt, substeps)
	watch.Lap(&s.Timings.Particles)

	// This search finds the contacts of what calls have added or moved.
	s.broadPhase.RebuildDegradedTrees()
	s.pairFinder.FindPairs()
	watch.Lap(&s.Timings.Pairs)

	s.narrowPhase.Collide(dt)
	watch.Lap(&s.Timings.Collide)

	s.mover.PrepareBodies()
	s.wind.Apply(dt)
	s.Buoyancy.Apply(dt, substeps)
	s.dynamics.Solve(dt, substeps, s.water())
	watch.Lap(&s.Timings.Solve)

	s.events.ReportHits(s.dynamics.Impacts())
	s.finalizer.MoveBodies(dt)
	s.dynamics.TrackJointAngles()
	s.islands.KeepDrivenAwake(dt)
	s.mover.MoveCharacters(dt)
	watch.Lap(&s.Timings.Move)

	s.particles.EndStep(dt)
	watch.Lap(&s.Timings.Particles)

	// This search finds the contacts of what the step has moved, so that none is pending between steps.
	s.pairFinder.FindPairs()
	s.sensors.FindCrossings()
	watch.Lap(&s.Timings.Pairs)

	s.jointSet.EachOverloaded(s.breakJoint)
	s.islands.Sleep()
	watch.Lap(&s.Timings.Sleep)
}

// beginStep advances the clock, and clears what the last step left.
func (s *Sim) beginStep(dt float32) {
	s.World.Row.Step++
	s.World.Row.Time += float64(dt)
	s.Timings = Timings{}
	s.events.BeginStep()
	s.bodyCache.BeginStep()
	s.contactSet.BeginStep()
	s.islands.BeginStep()
}

// water returns what the solver must run in each substep.
func (s *Sim) water() (water solver.Water) {
	if s.Buoyancy.HasDrag() {
		water.Drag = s.tasks.drag
	}
	if s.particles.Any() {
		water.Particles = s.tasks.substepParticles
		water.Reached = s.particles.Reached()
	}
	return water
}

func (s *Sim) substepParticles() {
	start := time.Now()
	s.particles.Substep()
	// This runs within the solver's lap, but is not the solver's time.
	took := time.Since(start)
	s.Timings.Particles += took
	s.Timings.Solve -= took
}

// Overflow returns an ErrCapacity if the last step had too few contact slots.
func (s *Sim) Overflow() error { return s.contactSet.Overflow() }
