package stage

import (
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/joint"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/solver"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// trackGrain is the fewest batches of joints that are worth handing to a worker.
const trackGrain = 64

// Dynamics runs package solver on what is awake.
type Dynamics struct {
	state    *state.State
	env      *lanes.Env
	workers  *workers.Pool
	bodies   *BodyCache
	joints   *JointSet
	contacts *ContactSet
	vehicles *Vehicles

	solver *solver.Solver
	tasks  struct{ trackBatches workers.Task }
}

// NewDynamics returns the dynamics of a world, and reserves the solver's batches in env.
func NewDynamics(st *state.State, env *lanes.Env, team *workers.Pool, bodies *BodyCache, joints *JointSet, contacts *ContactSet, vehicles *Vehicles) *Dynamics {
	d := &Dynamics{
		state: st, env: env, workers: team, bodies: bodies, joints: joints, contacts: contacts, vehicles: vehicles,

		solver: solver.New(env, team, st.Capacity),
	}
	d.tasks.trackBatches = d.trackBatches
	return d
}

// Solve finds the awake bodies' velocities and deltas, which [Finalizer] then applies. The drag and the coupling may be nil.
func (d *Dynamics) Solve(dt float32, substeps int32, drag *solver.Drag, coupling solver.Coupling) {
	world := &d.state.World.Row
	h := dt / float32(substeps)
	// The parameters compare h with the last substep, so that is replaced only afterward.
	d.env.Params = solver.Params(h, world)
	world.Substep = h
	// The kernels write the impulses of these rows through the Env.
	d.state.Contacts.EditSet(&d.contacts.solved)
	d.state.Joints.EditSet(&d.joints.awake)
	d.solver.Solve(&solver.ActiveSet{
		Bodies:        &d.bodies.awake,
		Contacts:      &d.contacts.solved,
		Joints:        &d.joints.awake,
		ContactColors: d.contacts.colors,
		Vehicles:      d.vehicles.fleet,
		Wheeled:       &d.vehicles.joined,
		Changed:       constraint.Changes{Bodies: d.bodies.solverStale, Contacts: d.contacts.solverStale, Joints: d.joints.solverStale},
		Drag:          drag,
		Coupling:      coupling,
		Passes: solver.OptionalPasses{
			Restitution: d.contacts.bouncy.Len() > 0,
			Rolling:     d.contacts.rolling.Len() > 0,
			Conveyors:   d.contacts.conveying.Len() > 0,
			Tumbling:    d.bodies.tumbling > 0,
		},
	}, int(substeps))
	d.bodies.solverStale = false
	d.contacts.solverStale = false
	d.joints.solverStale = false
}

// Impacts returns the contact points that the last solve stopped from closing fast.
func (d *Dynamics) Impacts() []constraint.Impact { return d.solver.Impacts() }

// TrackJointAngles counts the turns of the joints that were solved. It runs once the bodies have moved.
func (d *Dynamics) TrackJointAngles() {
	d.workers.Run(len(d.solver.Joints()), trackGrain, d.tasks.trackBatches)
}

func (d *Dynamics) trackBatches(lo, hi int) {
	for _, batch := range d.solver.Joints()[lo:hi] {
		for _, i := range batch {
			if i >= 0 {
				joint.TrackAngle(d.state.Joints.Edit(i))
			}
		}
	}
}
