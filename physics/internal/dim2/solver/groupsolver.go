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
	lightGrain = 64 // batches, in a kernel that does little with each
	heavyGrain = 16 // batches, in a kernel that prepares or solves constraints
)

// loadRun is how many batches of joints are loaded and then prepared together.
const loadRun = 4

// pass is one of the things that a substep does to a constraint.
type pass int

// The passes, in the order that a substep runs them.
const (
	warmStart pass = iota // applies the impulses that the last substep ended with
	solve                 // corrects velocities, with a bias that removes position errors
	relax                 // corrects velocities without that bias
)

// groupSolver takes one group at a time through a whole step, in constraint batches of its own.
type groupSolver struct {
	solver  *Solver
	workers *workers.Pool
	env     lanes.Env // a copy of the world's, except for the constraint batches
	group   *group

	jointMemory []byte       // holds the batches of all forms of joint
	forms       []joint.Form // those that the group has joints of

	// These describe the running stage to its task.
	kernel kernel.Func
	form   joint.Form
	first  int // the index of the stage's first batch

	// These are bound once, because binding a method allocates.
	kernelTask            workers.Task
	prepareContactsKernel kernel.Func
	prepareJointsKernel   kernel.Func
	storeContactsKernel   kernel.Func
}

// JointBytes returns the size of the batches that a group of up to so many joints may need.
func JointBytes(joints int64) int64 {
	// Each form in each color may end in a batch that is not full.
	return min(joints/lanes.Width+int64(jointRangeCount), joints) * int64(joint.MaxBatchSize())
}

// newGroupSolver returns a solver for groups of up to so many contacts and joints.
func newGroupSolver(s *Solver, pool *workers.Pool, contacts, joints int) *groupSolver {
	g := &groupSolver{solver: s, workers: pool}
	// Each color may end in a batch that is not full.
	g.env.ContactBatches = make([]lanes.ContactBatch, batchesFor(contacts)+min(contacts, limit.Colors))
	g.jointMemory = make([]byte, JointBytes(int64(joints)))
	g.forms = make([]joint.Form, 0, joint.NoRows)
	g.kernelTask = g.runKernel
	g.prepareContactsKernel = g.prepareContacts
	g.prepareJointsKernel = g.prepareJoints
	g.storeContactsKernel = g.storeContacts
	return g
}

// solve takes a group through the step.
func (g *groupSolver) solve(group *group) {
	if group.bodies.count == 0 && !g.runsParticles() {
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

// runsParticles reports whether there are particles, and this is the shared group, which has every body
// that they reach.
func (g *groupSolver) runsParticles() bool {
	return g.solver.water.Particles != nil && g == g.solver.shared
}

// begin turns to a group, and takes this step's copy of the world's Env.
func (g *groupSolver) begin(group *group) {
	contacts := g.env.ContactBatches
	g.env = *g.solver.env
	g.env.ContactBatches = contacts
	g.group = group

	g.forms = g.forms[:0]
	memory := g.jointMemory
	for form := range joint.NoRows {
		if ranges := &group.joints[form]; ranges.total > 0 {
			g.forms = append(g.forms, form)
			memory = form.Place(&g.env, memory, ranges.batches())
		}
	}
}

// prepare works out all that stays fixed through the substeps.
func (g *groupSolver) prepare() {
	kernels := kernel.Fastest()
	contactBatches := g.group.contacts.batches()
	g.runOnBodies(kernels.PrepareBodies)
	g.run(g.prepareContactsKernel, 0, contactBatches, heavyGrain)
	if g.solver.passes.Rolling {
		g.run(kernels.PrepareRolling, 0, contactBatches, lightGrain)
	}
	for _, form := range g.forms {
		g.form = form
		g.run(g.prepareJointsKernel, 0, g.group.joints[form].batches(), heavyGrain)
	}
}

func (g *groupSolver) prepareContacts(e *lanes.Env, lo, hi int) {
	planned := g.solver.plan.contacts[g.group.contacts.first:]
	for i := lo; i < hi; i++ {
		e.ContactBatches[i].Contact = planned[i]
	}
	kernel.Fastest().PrepareContacts(e, lo, hi)
}

func (g *groupSolver) prepareJoints(e *lanes.Env, lo, hi int) {
	planned := g.solver.plan.joints[g.group.joints[g.form].first:]
	prepare := g.form.Kernels(kernel.Fastest()).Prepare
	// A few batches at a time, so that the kernel finds the joints that Load has read still in the cache.
	for first := lo; first < hi; first += loadRun {
		end := min(first+loadRun, hi)
		g.form.Load(e, planned, first, end)
		prepare(e, first, end)
	}
}

func (g *groupSolver) substep() {
	kernels := kernel.Fastest()
	g.runOnBodies(kernels.IntegrateVelocities)
	g.runPass(warmStart)
	if drag := g.solver.water.Drag; drag != nil {
		g.runOnBodies(drag)
	}
	if g.runsParticles() {
		g.solver.water.Particles()
	}
	g.runPass(solve)
	g.runOnBodies(kernels.IntegratePositions)
	g.runPass(relax)
}

// runPass does one pass over all the constraints, a color at a time.
func (g *groupSolver) runPass(pass pass) {
	group := g.group
	for color := range colorCount {
		k := kernelsFor(color)
		for _, form := range g.forms {
			if ranges := &group.joints[form]; ranges.count[color] > 0 {
				own := form.Kernels(k)
				byPass := [...]kernel.Func{own.WarmStart, own.Solve, own.Relax}
				g.runOnColor(byPass[pass], ranges, color)
			}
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
	contactBatches := g.group.contacts.batches()
	g.run(g.storeContactsKernel, 0, contactBatches, lightGrain)
	if g.solver.passes.Rolling {
		g.run(kernels.StoreRolling, 0, contactBatches, lightGrain)
	}
	for _, form := range g.forms {
		g.run(form.Kernels(kernels).Store, 0, g.group.joints[form].batches(), lightGrain)
	}
}

func (g *groupSolver) storeContacts(e *lanes.Env, lo, hi int) {
	kernel.Fastest().StoreContacts(e, lo, hi)
	g.solver.collectImpacts(e.ContactBatches[lo:hi])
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
