package solver

import (
	"github.com/retrace/retrace/physics/internal/crew"
	"github.com/retrace/retrace/physics/internal/joint"
	"github.com/retrace/retrace/physics/internal/kernel"
	"github.com/retrace/retrace/physics/internal/lanes"
	"github.com/retrace/retrace/physics/internal/limit"
)

// The fewest items of each kind that are worth handing to another worker.
const (
	bodyGrain  = 64 // batches
	batchGrain = 16
	rowGrain   = 32 // joints
)

// bench solves one group at a time, in constraint batches of its own.
type bench struct {
	solver *Solver
	crew   *crew.Crew
	env    lanes.Env // the world's, but for those batches
	group  *group

	// The running stage. The tasks are bound once, as binding allocates.
	kernel               kernel.Func
	pass                 joint.Pass
	first                int
	kernelTask, rowsTask crew.Task
	prepareContacts      kernel.Func
	preparePins          kernel.Func
	storeContacts        kernel.Func
}

func newBench(s *Solver, c *crew.Crew, contacts, joints int) *bench {
	b := &bench{solver: s, crew: c, storeContacts: s.storeContacts}
	b.env.ContactBatches = make([]lanes.ContactBatch, batches(contacts)+min(contacts, limit.Colours))
	b.env.PinBatches = make([]lanes.PinBatch, batches(joints)+min(joints, limit.Colours))
	b.kernelTask = func(lo, hi int) { b.kernel(&b.env, b.first+lo, b.first+hi) }
	b.rowsTask = func(lo, hi int) {
		for _, j := range s.plan.rows[b.first+lo : b.first+hi] {
			joint.Run(&b.env, &b.env.Joints[j], b.pass)
		}
	}
	b.prepareContacts = func(e *lanes.Env, lo, hi int) {
		for i, rows := range s.plan.contacts[b.group.contacts.first:][lo:hi] {
			e.ContactBatches[lo+i].Contact = rows
		}
		kernel.Fastest().PrepareContacts(e, lo, hi)
	}
	b.preparePins = func(e *lanes.Env, lo, hi int) {
		for i, rows := range s.plan.pins[b.group.pins.first:][lo:hi] {
			e.PinBatches[lo+i].Joint = rows
		}
		kernel.Fastest().PreparePins(e, lo, hi)
	}
	return b
}

func (b *bench) solve(g *group) {
	if g.bodies.count == 0 && b.solver.fluid == nil {
		return
	}
	contacts, pins := b.env.ContactBatches, b.env.PinBatches
	b.env, b.group = *b.solver.env, g
	b.env.ContactBatches, b.env.PinBatches = contacts, pins

	k, extras, rows := kernel.Fastest(), b.solver.extras, b.solver.plan.rows[g.rows.first:][:g.rows.total()]
	b.eachBody(k.PrepareBodies)
	b.each(b.prepareContacts, 0, g.contacts.total(), batchGrain)
	b.each(b.preparePins, 0, g.pins.total(), batchGrain)
	if extras.Rolling {
		b.each(k.PrepareRolling, 0, g.contacts.total(), bodyGrain)
	}
	for _, j := range rows {
		joint.Prepare(&b.env, &b.env.Joints[j])
	}

	for range b.solver.substeps {
		b.eachBody(k.Accelerate)
		b.sweep(joint.Warm)
		// After the warm start, what holds up a tank already pushes back on its water.
		if b.solver.fluid != nil {
			b.solver.fluid()
		}
		b.sweep(joint.Solve)
		b.eachBody(k.Advance)
		b.sweep(joint.Relax)
	}
	if extras.Bounce {
		for colour := range limit.Colours + 1 {
			b.inColour(colour, kernelsFor(colour).BounceContacts, &g.contacts)
		}
		b.lock()
	}

	b.each(b.storeContacts, 0, g.contacts.total(), bodyGrain)
	b.each(k.StorePins, 0, g.pins.total(), bodyGrain)
	if extras.Rolling {
		b.each(k.StoreRolling, 0, g.contacts.total(), bodyGrain)
	}
	for _, j := range rows {
		joint.Finish(&b.env, &b.env.Joints[j])
	}
}

func (b *bench) lock() {
	if b.solver.extras.Locks {
		b.eachBody(kernel.Fastest().Lock)
	}
}

// sweep does one pass over all constraints, a colour at a time.
func (b *bench) sweep(pass joint.Pass) {
	g := b.group
	for colour := range limit.Colours + 1 {
		k := kernelsFor(colour)
		if n := g.rows.count[colour]; n > 0 {
			b.pass, b.first = pass, g.rows.first+g.rows.start[colour]
			b.crew.Run(n, grainFor(colour, rowGrain), b.rowsTask)
		}
		if g.pins.count[colour] > 0 {
			b.inColour(colour, [...]kernel.Func{k.WarmPins, k.SolvePins, k.RelaxPins}[pass], &g.pins)
		}
		if g.contacts.count[colour] > 0 {
			b.inColour(colour, [...]kernel.Func{k.WarmContacts, k.SolveContacts, k.RelaxContacts}[pass], &g.contacts)
			if b.solver.extras.Rolling {
				b.inColour(colour, [...]kernel.Func{k.WarmRolling, k.SolveRolling, k.SolveRolling}[pass], &g.contacts)
			}
		}
	}
	b.lock()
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

func (b *bench) inColour(colour int, k kernel.Func, s *stretch) {
	b.each(k, s.start[colour], s.start[colour+1]-s.start[colour], grainFor(colour, batchGrain))
}

func (b *bench) eachBody(k kernel.Func) {
	b.each(k, b.group.bodies.first, batches(b.group.bodies.count), bodyGrain)
}

func (b *bench) each(k kernel.Func, first, count, grain int) {
	b.kernel, b.first = k, first
	b.crew.Run(count, grain, b.kernelTask)
}
