package solver

import (
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// These are the fewest items that are worth handing to another worker.
const (
	lightGrain  = 64 // batches, in a kernel that does little with each
	heavyGrain  = 16 // batches, in a kernel that prepares or solves constraints
	scalarGrain = 32 // joints
)

// groupSolver takes one group at a time through a whole step, in constraint batches of its own.
type groupSolver struct {
	solver  *Solver
	workers *workers.Pool
	env     lanes.Env // a copy of the world's, except for the constraint batches
	group   *group

	// These describe the running stage to its task.
	kernel kernel.Func
	pass   joint.Pass
	first  int // the index of the stage's first item

	// These are bound once, because binding a method allocates.
	kernelTask, scalarJointsTask workers.Task
	prepareContactsKernel        kernel.Func
	preparePointsKernel          kernel.Func
	storeContactsKernel          kernel.Func
}

// newGroupSolver returns a solver for groups of up to so many contacts and joints.
func newGroupSolver(s *Solver, pool *workers.Pool, contacts, joints int) *groupSolver {
	g := &groupSolver{solver: s, workers: pool}
	// Each color may end in a batch that is not full.
	g.env.ContactBatches = make([]lanes.ContactBatch, batchesFor(contacts)+min(contacts, limit.Colors))
	g.env.PointConstraintBatches = make([]lanes.PointConstraintBatch, batchesFor(joints)+min(joints, limit.Colors))
	g.kernelTask = g.runKernel
	g.scalarJointsTask = g.runScalarJoints
	g.prepareContactsKernel = g.prepareContacts
	g.preparePointsKernel = g.preparePointConstraints
	g.storeContactsKernel = g.storeContacts
	return g
}

// solve takes a group through the step.
func (g *groupSolver) solve(group *group) {
	if group.bodies.count == 0 && g.solver.fluid == nil {
		return
	}
	g.begin(group)
	g.prepare()
	for range g.solver.substeps {
		g.substep()
	}
	if g.solver.passes.Restitution {
		g.applyRestitution()
	}
	g.store()
}

// begin turns to a group, and takes this step's copy of the world's Env.
func (g *groupSolver) begin(group *group) {
	contacts, points := g.env.ContactBatches, g.env.PointConstraintBatches
	g.env = *g.solver.env
	g.env.ContactBatches = contacts
	g.env.PointConstraintBatches = points
	g.group = group
}

// prepare works out all that stays fixed through the substeps.
func (g *groupSolver) prepare() {
	kernels := kernel.Fastest()
	contactBatches := g.group.contacts.entries()
	g.runOnBodies(kernels.PrepareBodies)
	g.run(g.prepareContactsKernel, 0, contactBatches, heavyGrain)
	g.run(g.preparePointsKernel, 0, g.group.pointConstraints.entries(), heavyGrain)
	if g.solver.passes.Rolling {
		g.run(kernels.PrepareRolling, 0, contactBatches, lightGrain)
	}
	for _, j := range g.scalarJoints() {
		joint.Prepare(&g.env, &g.env.Joints[j])
	}
}

func (g *groupSolver) prepareContacts(e *lanes.Env, lo, hi int) {
	planned := g.solver.plan.contacts[g.group.contacts.first:]
	for i := lo; i < hi; i++ {
		e.ContactBatches[i].Contact = planned[i]
	}
	kernel.Fastest().PrepareContacts(e, lo, hi)
}

func (g *groupSolver) preparePointConstraints(e *lanes.Env, lo, hi int) {
	planned := g.solver.plan.pointConstraints[g.group.pointConstraints.first:]
	for i := lo; i < hi; i++ {
		e.PointConstraintBatches[i].Joint = planned[i]
	}
	kernel.Fastest().PreparePointConstraints(e, lo, hi)
}

func (g *groupSolver) substep() {
	kernels := kernel.Fastest()
	g.runOnBodies(kernels.IntegrateVelocities)
	g.runPass(joint.WarmStart)
	// The fluid follows the warm start, so that what holds up a tank already pushes back on its water.
	if g.solver.fluid != nil {
		g.solver.fluid()
	}
	g.runPass(joint.Solve)
	g.runOnBodies(kernels.IntegratePositions)
	g.runPass(joint.Relax)
}

// runPass does one pass over all the constraints, a color at a time.
func (g *groupSolver) runPass(pass joint.Pass) {
	group := g.group
	for color := range colorCount {
		k := kernelsFor(color)
		if group.scalarJoints.count[color] > 0 {
			g.pass = pass
			g.first = group.scalarJoints.first + group.scalarJoints.start[color]
			g.workers.Run(group.scalarJoints.count[color], grainFor(color, scalarGrain), g.scalarJointsTask)
		}
		if group.pointConstraints.count[color] > 0 {
			byPass := [...]kernel.Func{k.WarmStartPointConstraints, k.SolvePointConstraints, k.RelaxPointConstraints}
			g.runOnColor(byPass[pass], &group.pointConstraints, color)
		}
		if group.contacts.count[color] > 0 {
			byPass := [...]kernel.Func{k.WarmStartContacts, k.SolveContacts, k.RelaxContacts}
			g.runOnColor(byPass[pass], &group.contacts, color)
		}
		if group.contacts.count[color] > 0 && g.solver.passes.Rolling {
			// Rolling resistance has no position error, so relaxing it is the same as solving it.
			byPass := [...]kernel.Func{k.WarmStartRolling, k.SolveRolling, k.SolveRolling}
			g.runOnColor(byPass[pass], &group.contacts, color)
		}
	}
	g.lockAxes()
}

func (g *groupSolver) applyRestitution() {
	for color := range colorCount {
		g.runOnColor(kernelsFor(color).ApplyRestitution, &g.group.contacts, color)
	}
	g.lockAxes()
}

func (g *groupSolver) lockAxes() {
	if g.solver.passes.AxisLocks {
		g.runOnBodies(kernel.Fastest().LockAxes)
	}
}

// store writes the accumulated impulses back to the state, for the next step's warm start.
func (g *groupSolver) store() {
	kernels := kernel.Fastest()
	contactBatches := g.group.contacts.entries()
	g.run(g.storeContactsKernel, 0, contactBatches, lightGrain)
	g.run(kernels.StorePointConstraints, 0, g.group.pointConstraints.entries(), lightGrain)
	if g.solver.passes.Rolling {
		g.run(kernels.StoreRolling, 0, contactBatches, lightGrain)
	}
	for _, j := range g.scalarJoints() {
		joint.Finish(&g.env, &g.env.Joints[j])
	}
}

func (g *groupSolver) storeContacts(e *lanes.Env, lo, hi int) {
	kernel.Fastest().StoreContacts(e, lo, hi)
	g.solver.collectImpacts(e.ContactBatches[lo:hi])
}

// scalarJoints returns the group's joints that have scalar rows.
func (g *groupSolver) scalarJoints() []int32 {
	ranges := &g.group.scalarJoints
	return g.solver.plan.scalarJoints[ranges.first : ranges.first+ranges.entries()]
}

// Constraints of the overflow color may share bodies, so they are solved one after another: by the
// plain kernels, and on one worker.

func kernelsFor(color int) *kernel.Set {
	if color == constraint.OverflowColor {
		return &kernel.Plain
	}
	return kernel.Fastest()
}

func grainFor(color, grain int) int {
	if color == constraint.OverflowColor {
		return limit.Slots // no stage has enough items to be split by this
	}
	return grain
}

// runOnColor runs a kernel on the constraint batches of one color.
func (g *groupSolver) runOnColor(k kernel.Func, ranges *colorRanges, color int) {
	first, end := ranges.start[color], ranges.start[color+1]
	g.run(k, first, end-first, grainFor(color, heavyGrain))
}

// runOnBodies runs a kernel on the group's body batches.
func (g *groupSolver) runOnBodies(k kernel.Func) {
	g.run(k, g.group.bodies.firstBatch, batchesFor(g.group.bodies.count), lightGrain)
}

// run runs a kernel on count batches from the first, shared out among the workers.
func (g *groupSolver) run(k kernel.Func, first, count, grain int) {
	g.kernel = k
	g.first = first
	g.workers.Run(count, grain, g.kernelTask)
}

func (g *groupSolver) runKernel(lo, hi int) { g.kernel(&g.env, g.first+lo, g.first+hi) }

func (g *groupSolver) runScalarJoints(lo, hi int) {
	for _, j := range g.solver.plan.scalarJoints[g.first+lo : g.first+hi] {
		joint.Run(&g.env, &g.env.Joints[j], g.pass)
	}
}
