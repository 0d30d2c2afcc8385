// Package solver moves the awake bodies through one step under their contacts and
// joints, by the soft step method: several substeps, each with one pass that
// pushes errors out and one that takes back the speed which that added.
//
// It reads the state, writes the constraints' impulses back to it, and leaves the
// bodies' new velocities and shifts in the scratch for its caller.
package solver

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/crew"
	"github.com/retrace/retrace/physics/internal/joint"
	"github.com/retrace/retrace/physics/internal/kernel"
	"github.com/retrace/retrace/physics/internal/lanes"
	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/state"
)

// The fewest items of each kind that are worth handing to another worker.
const (
	bodyGrain  = 64 // batches
	batchGrain = 16
	rowGrain   = 32 // joints
)

// Solver holds the batches of one world.
type Solver struct {
	env  *lanes.Env
	crew *crew.Crew

	// Where each colour's constraints start. Colour 0 is those that got none.
	contacts, pins, rows starts
	rowJoints            []int32

	// The running stage. The tasks are bound once, as binding allocates.
	kernel               kernel.Func
	pass                 joint.Pass
	first                int
	kernelTask, rowsTask crew.Task
}

// New returns a solver that works in env.
func New(env *lanes.Env, c *crew.Crew, capacity state.Capacity) *Solver {
	s := &Solver{env: env, crew: c, rowJoints: make([]int32, capacity.Joints)}
	env.BodyBatches = make([]lanes.BodyBatch, 0, batches(int(capacity.Bodies)))
	env.ContactBatches = make([]lanes.ContactBatch, 0, batches(int(capacity.Contacts))+limit.Colours)
	env.PinBatches = make([]lanes.PinBatch, 0, batches(int(capacity.Joints))+limit.Colours)
	s.kernelTask = func(lo, hi int) { s.kernel(s.env, s.first+lo, s.first+hi) }
	s.rowsTask = func(lo, hi int) {
		for _, j := range s.rowJoints[s.first+lo : s.first+hi] {
			joint.Run(s.env, &s.env.Joints[j], s.pass)
		}
	}
	return s
}

// Params returns the numbers for substeps of h, after ones of lastH.
func Params(h, lastH float32, gravity geom.Vec) lanes.Params {
	p := lanes.Params{H: h, InvH: 1 / h, Carry: 1, MaxSpin: limit.TurnCap / h, Gravity: gravity}
	if lastH >= limit.MinTimeStep/(2*limit.Substeps) {
		p.Carry = h / lastH
	}
	// A spring needs several substeps to each of its swings.
	contactHertz := min(limit.ContactHertz, float32(p.InvH*0.125))
	p.Contact = lanes.Spring(contactHertz, limit.ContactDamping, h)
	p.Ground = lanes.Spring(2*contactHertz, limit.ContactDamping, h)
	p.Joint = lanes.Spring(min(limit.JointHertz, float32(p.InvH*0.25)), limit.JointDamping, h)
	return p
}

// Solve runs the substeps. Bouncy says whether any contact has restitution.
func (s *Solver) Solve(substeps int, bouncy bool) {
	k, e := kernel.Fastest(), s.env
	s.each(k.PrepareBodies, 0, len(e.BodyBatches), bodyGrain)
	s.each(k.PrepareContacts, 0, len(e.ContactBatches), batchGrain)
	s.each(k.PreparePins, 0, len(e.PinBatches), batchGrain)
	for _, j := range s.rowJoints[:s.rows.total()] {
		joint.Prepare(e, &e.Joints[j])
	}
	for range substeps {
		s.each(k.Accelerate, 0, len(e.BodyBatches), bodyGrain)
		s.sweep(joint.Warm)
		s.sweep(joint.Solve)
		s.each(k.Advance, 0, len(e.BodyBatches), bodyGrain)
		s.sweep(joint.Relax)
	}
	if bouncy {
		for colour := range limit.Colours + 1 {
			s.inColour(colour, kernelsFor(colour).BounceContacts, &s.contacts)
		}
	}
	s.each(k.StoreContacts, 0, len(e.ContactBatches), bodyGrain)
	s.each(k.StorePins, 0, len(e.PinBatches), bodyGrain)
}

// sweep does one pass over all constraints, a colour at a time.
func (s *Solver) sweep(pass joint.Pass) {
	for colour := range limit.Colours + 1 {
		k := kernelsFor(colour)
		if n := s.rows[colour+1] - s.rows[colour]; n > 0 {
			s.pass, s.first = pass, s.rows[colour]
			s.crew.Run(n, grainFor(colour, rowGrain), s.rowsTask)
		}
		s.inColour(colour, [...]kernel.Func{k.WarmPins, k.SolvePins, k.RelaxPins}[pass], &s.pins)
		s.inColour(colour, [...]kernel.Func{k.WarmContacts, k.SolveContacts, k.RelaxContacts}[pass], &s.contacts)
	}
}

// Constraints without a colour may share bodies, so they are solved one after
// another: by the plain kernels, and on one worker.

func kernelsFor(colour int) *kernel.Set {
	if colour == 0 {
		return &kernel.Plain
	}
	return kernel.Fastest()
}

func grainFor(colour, grain int) int {
	if colour == 0 {
		return limit.Slots
	}
	return grain
}

func (s *Solver) inColour(colour int, k kernel.Func, at *starts) {
	s.each(k, at[colour], at[colour+1], grainFor(colour, batchGrain))
}

func (s *Solver) each(k kernel.Func, first, end, grain int) {
	if first < end {
		s.kernel, s.first = k, first
		s.crew.Run(end-first, grain, s.kernelTask)
	}
}
