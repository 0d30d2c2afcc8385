package sim

import (
	"time"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/solver"
)

// Timings is how long the stages of the last step took.
type Timings struct{ Pairs, Collide, Solve, Move, Particles, Sleep time.Duration }

// Advance takes one step.
func (s *Sim) Advance(dt float32, substeps int32) {
	s.begin(dt)
	watch := stopwatch{time.Now()}
	s.beginParticles(substeps)
	watch.lap(&s.Timings.Particles)
	s.tidyTrees()
	s.findPairs()
	watch.lap(&s.Timings.Pairs)
	s.collide()
	watch.lap(&s.Timings.Collide)
	s.blow()
	s.buoy(substeps)
	s.solve(dt/float32(substeps), int(substeps))
	watch.lap(&s.Timings.Solve)
	s.reportHits()
	s.moveBodies()
	s.keepDrivenAwake()
	s.moveCharacters()
	watch.lap(&s.Timings.Move)
	s.endParticles()
	watch.lap(&s.Timings.Particles)
	s.findPairs()
	s.findCrossings()
	watch.lap(&s.Timings.Pairs)
	s.breakJoints()
	s.sleepIslands()
	watch.lap(&s.Timings.Sleep)
}

func (s *Sim) begin(dt float32) {
	s.World.Row.Step++
	s.World.Row.Time += float64(dt)
	s.forgetEvents()
	s.islands.suspects.Clear() // a call that takes a tie away wakes its bodies
	s.dt, s.broad.needed, s.Timings = dt, 0, Timings{}
}

func (s *Sim) solve(h float32, substeps int) {
	world := &s.World.Row
	s.env.Params = solver.Params(h, world)
	world.Substep = h
	var flow func()
	if s.hasParticles() || s.fluid.Drags.Any() {
		flow = s.flow
	}
	s.solver.Solve(&solver.ActiveSet{
		Bodies: &s.awake, Contacts: &s.contacts.solved, Joints: &s.awakeJoints,
		ContactColors: s.contacts.colors, Changed: s.changed, Fluid: flow,
		Passes: solver.OptionalPasses{Restitution: s.contacts.bouncy.Len() > 0, Rolling: s.contacts.rolling.Len() > 0, AxisLocks: s.locked.Len() > 0},
	}, substeps)
	s.changed = solver.Changes{}
}

// Overflow returns an ErrCapacity if the last step had too few contact slots.
func (s *Sim) Overflow() error {
	if s.broad.needed == 0 {
		return nil
	}
	return &fault.Capacity{Name: "Capacity.Contacts", Have: cap(s.Contacts), Need: s.broad.needed}
}

type stopwatch struct{ last time.Time }

func (w *stopwatch) lap(total *time.Duration) {
	took := time.Since(w.last)
	*total += took
	w.last = w.last.Add(took)
}
