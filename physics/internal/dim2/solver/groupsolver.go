package solver

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// The fewest items of each kind that are worth handing to another worker.
const (
	bodyGrain  = 64 // batches
	batchGrain = 16
	rowGrain   = 32 // joints
)

// bench solves one group at a time, in constraint batches of its own.
type bench struct {
	solver  *Solver
	workers *workers.Pool
	env     lanes.Env // the world's, but for those batches
	group   *group

	// The running stage. The tasks are bound once, as binding allocates.
	kernel               kernel.Func
	pass                 joint.Pass
	first                int
	kernelTask, rowsTask workers.Task
	prepareContacts      kernel.Func
	preparePins          kernel.Func
	storeContacts        kernel.Func
}

func newBench(s *Solver, c *workers.Pool, contacts, joints int) *bench {
	b := &bench{solver: s, workers: c, storeContacts: s.storeContacts}
	b.env.ContactBatches = make([]lanes.ContactBatch, batches(contacts)+min(contacts, limit.Colors))
	b.env.PointConstraintBatches = make([]lanes.PointConstraintBatch, batches(joints)+min(joints, limit.Colors))
	b.kernelTask = func(lo, hi int) { b.kernel(&b.env, b.first+lo, b.first+hi) }
	b.rowsTask = func(lo, hi int) {
		for _, j := range s.plan.scalarJoints[b.first+lo : b.first+hi] {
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
		for i, rows := range s.plan.pointConstraints[b.group.pins.first:][lo:hi] {
			e.PointConstraintBatches[lo+i].Joint = rows
		}
		kernel.Fastest().PreparePointConstraints(e, lo, hi)
	}
	return b
}

func (b *bench) solve(g *group) {
	if g.bodies.count == 0 && b.solver.fluid == nil {
		return
	}
	contacts, pins := b.env.ContactBatches, b.env.PointConstraintBatches
	b.env, b.group = *b.solver.env, g
	b.env.ContactBatches, b.env.PointConstraintBatches = contacts, pins

	k, extras, rows := kernel.Fastest(), b.solver.extras, b.solver.plan.scalarJoints[g.rows.first:][:g.rows.total()]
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
		b.eachBody(k.IntegrateVelocities)
		b.sweep(joint.WarmStart)
		// After the warm start, what holds up a tank already pushes back on its water.
		if b.solver.fluid != nil {
			b.solver.fluid()
		}
		b.sweep(joint.Solve)
		b.eachBody(k.IntegratePositions)
		b.sweep(joint.Relax)
	}
	if extras.Restitution {
		for color := range limit.Colors + 1 {
			b.inColor(color, kernelsFor(color).ApplyRestitution, &g.contacts)
		}
		b.lock()
	}

	b.each(b.storeContacts, 0, g.contacts.total(), bodyGrain)
	b.each(k.StorePointConstraints, 0, g.pins.total(), bodyGrain)
	if extras.Rolling {
		b.each(k.StoreRolling, 0, g.contacts.total(), bodyGrain)
	}
	for _, j := range rows {
		joint.Finish(&b.env, &b.env.Joints[j])
	}
}

func (b *bench) lock() {
	if b.solver.extras.AxisLocks {
		b.eachBody(kernel.Fastest().LockAxes)
	}
}

// sweep does one pass over all constraints, a color at a time.
func (b *bench) sweep(pass joint.Pass) {
	g := b.group
	for color := range limit.Colors + 1 {
		k := kernelsFor(color)
		if n := g.rows.count[color]; n > 0 {
			b.pass, b.first = pass, g.rows.first+g.rows.start[color]
			b.workers.Run(n, grainFor(color, rowGrain), b.rowsTask)
		}
		if g.pins.count[color] > 0 {
			b.inColor(color, [...]kernel.Func{k.WarmStartPointConstraints, k.SolvePointConstraints, k.RelaxPointConstraints}[pass], &g.pins)
		}
		if g.contacts.count[color] > 0 {
			b.inColor(color, [...]kernel.Func{k.WarmStartContacts, k.SolveContacts, k.RelaxContacts}[pass], &g.contacts)
			if b.solver.extras.Rolling {
				b.inColor(color, [...]kernel.Func{k.WarmStartRolling, k.SolveRolling, k.SolveRolling}[pass], &g.contacts)
			}
		}
	}
	b.lock()
}

// Constraints without a color may share bodies, so they are solved one after
// another: by the plain kernels, and on one worker.

func kernelsFor(color int) *kernel.Set {
	if color == 0 {
		return &kernel.Plain
	}
	return kernel.Fastest()
}

func grainFor(color, grain int) int {
	if color == 0 {
		return limit.Slots
	}
	return grain
}

func (b *bench) inColor(color int, k kernel.Func, s *stretch) {
	b.each(k, s.start[color], s.start[color+1]-s.start[color], grainFor(color, batchGrain))
}

func (b *bench) eachBody(k kernel.Func) {
	b.each(k, b.group.bodies.first, batches(b.group.bodies.count), bodyGrain)
}

func (b *bench) each(k kernel.Func, first, count, grain int) {
	b.kernel, b.first = k, first
	b.workers.Run(count, grain, b.kernelTask)
}
