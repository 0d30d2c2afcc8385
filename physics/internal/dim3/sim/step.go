package sim

import (
	"cmp"
	"time"

	"github.com/retrace/retrace/physics/internal/core/engine"
)

// Timings is how long the stages of the last step took.
type Timings struct{ Pairs, Collide, Solve, Move, Sleep time.Duration }

// Advance takes one step.
func (s *Sim) Advance(dt float32, substeps int32) {
	s.splitGrids() // It acts as the last of the calls before the step.
	s.beginStep(dt)
	watch := engine.StartStopwatch()

	// This search finds the contacts of what calls have added or moved.
	s.broadPhase.RebuildDegradedTrees()
	s.pairFinder.FindPairs()
	watch.Lap(&s.Timings.Pairs)

	s.continuous.WakeAhead(dt, substeps)
	s.narrowPhase.Collide(dt)
	s.SoftStage.Prepare(dt, substeps, s.mover)
	watch.Lap(&s.Timings.Collide)

	s.mover.PrepareBodies()
	s.vehicles.CastWheels(dt) // It is the last to wake bodies, so water and wind reach all that are solved.
	s.Buoyancy.Apply(dt, substeps)
	s.wind.Apply(dt)
	s.dynamics.Solve(dt, substeps, s.Buoyancy.Drag(), s.SoftStage.Coupling())
	watch.Lap(&s.Timings.Solve)

	s.events.ReportHits(s.dynamics.Impacts())
	s.mover.HoldBodies()
	s.continuous.Sweep()
	s.finalizer.MoveBodies(dt)
	s.dynamics.TrackJointAngles()
	s.islands.KeepDrivenAwake(dt)
	s.vehicles.KeepBusyAwake()
	s.mover.MoveCharacters(dt)
	watch.Lap(&s.Timings.Move)

	// This search finds the contacts of what the step has moved, so that none is pending between steps.
	s.pairFinder.FindPairs()
	s.sensors.FindCrossings()
	watch.Lap(&s.Timings.Pairs)

	s.jointSet.EachOverloaded(s.breakJoint)
	s.islands.Sleep()
	s.SoftStage.Finish()
	watch.Lap(&s.Timings.Sleep)
}

// beginStep advances the clock, and clears what the last step left.
func (s *Sim) beginStep(dt float32) {
	s.World.Row.Step++
	s.World.Row.Time += float64(dt)
	s.World.Row.AdvanceGusts(dt)
	s.Timings = Timings{}
	s.events.BeginStep()
	s.voxels.ReportFragments()
	s.bodyCache.BeginStep()
	s.contactSet.BeginStep()
	s.islands.BeginStep()
}

// Overflow returns an ErrCapacity if the last step had too few contact slots, or no room for a fragment or for the contacts of soft bodies.
func (s *Sim) Overflow() error {
	return cmp.Or(s.contactSet.Overflow(), s.fragmenter.overflow(), s.SoftStage.Overflow())
}
