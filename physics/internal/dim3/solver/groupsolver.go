package solver

import (
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/joint"
	"github.com/retrace/retrace/physics/internal/dim3/kernel"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/vehicle"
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
	solver *Solver
	// The runner's Env is a copy of the world's, except for the batches of constraints.
	constraint.Runner[lanes.Env]
	group       *constraint.Group
	hasVehicles bool // the group is the shared one, and some vehicle is awake

	jointMemory []byte       // holds the batches of all forms of joint
	forms       []joint.Form // those that the group has joints of

	form joint.Form // the one that is being prepared

	// These are bound once, because binding a method allocates.
	prepareBodiesKernel   kernel.Func
	prepareContactsKernel kernel.Func
	prepareJointsKernel   kernel.Func
	storeContactsKernel   kernel.Func
}

// JointBytes returns the size of the batches that a group of up to so many joints may need.
func JointBytes(joints int64) int64 {
	return constraint.MaxBatches(joints, int64(joint.NoRows)) * int64(joint.MaxBatchSize())
}

// newGroupSolver returns a solver for groups of up to so many contacts and joints.
func newGroupSolver(s *Solver, pool *workers.Pool, contacts, joints int) *groupSolver {
	g := &groupSolver{solver: s}
	g.Init(pool)
	g.Env.ContactBatches = make([]lanes.ContactBatch, constraint.MaxBatches(contacts, 1))
	g.jointMemory = make([]byte, JointBytes(int64(joints)))
	g.forms = make([]joint.Form, 0, joint.NoRows)
	g.prepareBodiesKernel = g.prepareBodies
	g.prepareContactsKernel = g.prepareContacts
	g.prepareJointsKernel = g.prepareJoints
	g.storeContactsKernel = g.storeContacts
	return g
}

// solve takes a group through the step.
func (g *groupSolver) solve(group *constraint.Group) {
	if group.Bodies.Count == 0 && g.coupling() == (noCoupling{}) {
		return
	}
	g.begin(group)
	g.prepare()
	for range g.solver.substeps {
		g.substep()
	}
	if g.solver.active.Passes.Restitution {
		g.applyRestitution()
	}
	g.store()
}

// begin turns to a group, and takes this step's copy of the world's Env.
func (g *groupSolver) begin(group *constraint.Group) {
	contacts := g.Env.ContactBatches
	g.Env = *g.solver.env
	g.Env.ContactBatches = contacts
	g.group = group
	g.hasVehicles = g == g.solver.shared && len(g.solver.active.Vehicles.Rigs()) > 0

	g.forms = g.forms[:0]
	memory := g.jointMemory
	for form := range joint.NoRows {
		if ranges := &group.Joints[form]; ranges.Batches() > 0 {
			g.forms = append(g.forms, form)
			memory = form.Place(&g.Env, memory, ranges.Batches())
		}
	}
}

// prepare works out all that stays fixed through the substeps.
func (g *groupSolver) prepare() {
	kernels := kernel.Fastest()
	contactBatches := g.group.Contacts.Batches()
	g.runOnBodies(g.prepareBodiesKernel)
	if drag := g.solver.active.Drag; drag != nil {
		g.runOnBodies(drag.Prepare)
	}
	if g.hasVehicles {
		g.solver.active.Vehicles.Prepare()
	}
	g.Run(g.prepareContactsKernel, 0, contactBatches, constraint.HeavyGrain)
	if g.solver.active.Passes.Rolling {
		g.Run(kernels.PrepareRolling, 0, contactBatches, constraint.LightGrain)
	}
	for _, form := range g.forms {
		g.form = form
		g.Run(g.prepareJointsKernel, 0, g.group.Joints[form].Batches(), constraint.HeavyGrain)
	}
}

func (g *groupSolver) prepareBodies(e *lanes.Env, lo, hi int) {
	for i := lo; i < hi; i++ {
		e.BodyBatches[i].Body = g.solver.plan.Bodies[i]
	}
	kernel.Fastest().PrepareBodies(e, lo, hi)
	if g.solver.active.Passes.Tumbling {
		kernel.Fastest().PrepareTumbling(e, lo, hi)
	}
}

func (g *groupSolver) prepareContacts(e *lanes.Env, lo, hi int) {
	planned := g.solver.plan.Contacts[g.group.Contacts.First:]
	for i := lo; i < hi; i++ {
		e.ContactBatches[i].Contact = planned[i]
	}
	kernel.Fastest().PrepareContacts(e, lo, hi)
	if g.solver.active.Passes.Conveyors {
		kernel.Fastest().PrepareConveyors(e, lo, hi)
	}
}

func (g *groupSolver) prepareJoints(e *lanes.Env, lo, hi int) {
	planned := g.solver.plan.Joints[g.group.Joints[g.form].First:]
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
	g.coupling().BeginSubstep()
	g.runOnBodies(kernels.IntegrateVelocities)
	g.runPass(warmStart)
	if drag := g.solver.active.Drag; drag != nil {
		g.runOnBodies(drag.Substep)
	}
	g.coupling().Solve()
	g.runPass(solve)
	if g.solver.active.Passes.Tumbling {
		g.runOnBodies(kernels.IntegrateTumbling)
	} else {
		g.runOnBodies(kernels.IntegratePositions)
	}
	g.coupling().Relax()
	g.runPass(relax)
}

// runPass does one pass over all the constraints, a color at a time.
func (g *groupSolver) runPass(pass pass) {
	group := g.group
	if g.hasVehicles {
		byPass := [...]func(*vehicle.Fleet){(*vehicle.Fleet).WarmStart, (*vehicle.Fleet).Solve, (*vehicle.Fleet).Relax}
		byPass[pass](g.solver.active.Vehicles)
	}
	for color := range constraint.ColorCount {
		k := kernelsFor(color)
		for _, form := range g.forms {
			if ranges := &group.Joints[form]; ranges.Has(color) {
				own := form.Kernels(k)
				byPass := [...]kernel.Func{own.WarmStart, own.Solve, own.Relax}
				g.RunOnColor(byPass[pass], ranges, color)
			}
		}
		if group.Contacts.Has(color) {
			byPass := [...]kernel.Func{k.WarmStartContacts, k.SolveContacts, k.RelaxContacts}
			g.RunOnColor(byPass[pass], &group.Contacts, color)
		}
		if group.Contacts.Has(color) && g.solver.active.Passes.Rolling {
			// Rolling resistance has no position error, so relaxing it is the same as solving it.
			byPass := [...]kernel.Func{k.WarmStartRolling, k.SolveRolling, k.SolveRolling}
			g.RunOnColor(byPass[pass], &group.Contacts, color)
		}
	}
}

func (g *groupSolver) applyRestitution() {
	for color := range constraint.ColorCount {
		g.RunOnColor(kernelsFor(color).ApplyRestitution, &g.group.Contacts, color)
	}
}

// store writes the accumulated impulses back to the state, for the next step's warm start.
func (g *groupSolver) store() {
	kernels := kernel.Fastest()
	contactBatches := g.group.Contacts.Batches()
	g.Run(g.storeContactsKernel, 0, contactBatches, constraint.LightGrain)
	if g.hasVehicles {
		g.solver.active.Vehicles.Store()
	}
	if g.solver.active.Passes.Rolling {
		g.Run(kernels.StoreRolling, 0, contactBatches, constraint.LightGrain)
	}
	for _, form := range g.forms {
		g.Run(form.Kernels(kernels).Store, 0, g.group.Joints[form].Batches(), constraint.LightGrain)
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

// runOnBodies runs a kernel on the group's body batches.
func (g *groupSolver) runOnBodies(k kernel.Func) {
	g.Run(k, g.group.Bodies.First, g.group.Bodies.Batches(), constraint.LightGrain)
}
