package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// finalizeGrain is the fewest batches of bodies that are worth handing to a worker.
const finalizeGrain = 16

// Finalizer writes the solver's results to the bodies. On the way it runs their sleep timers,
// and tells the broad phase of new fat AABBs.
type Finalizer struct {
	state      *state.State
	env        *lanes.Env
	workers    *workers.Pool
	bodies     *BodyCache
	broadPhase *BroadPhase
	islands    *Islands

	dt        float32    // of the running step
	followUps []followUp // by batch of bodies
	tasks     struct{ finalizeBatches workers.Task }
}

// followUp is what a batch of bodies has left to be done in order, as a bit for each lane.
type followUp struct {
	enlarged     uint8 // a shape has a new fat AABB
	readyToSleep uint8 // the sleep timer has just run out
}

// NewFinalizer returns the finalizer of a world. [NewDynamics] must have been given env.
func NewFinalizer(st *state.State, env *lanes.Env, team *workers.Pool, bodies *BodyCache, broadPhase *BroadPhase, islands *Islands) *Finalizer {
	f := &Finalizer{
		state: st, env: env, workers: team, bodies: bodies, broadPhase: broadPhase, islands: islands,

		followUps: make([]followUp, cap(env.BodyBatches)),
	}
	f.tasks.finalizeBatches = f.finalizeBatches
	return f
}

// MoveBodies moves the bodies that were solved.
func (f *Finalizer) MoveBodies(dt float32) {
	f.dt = dt
	batches := len(f.env.BodyBatches)
	f.workers.Run(batches, f.bodies.grain(finalizeGrain), f.tasks.finalizeBatches)
	for batch, todo := range f.followUps[:batches] {
		if todo == (followUp{}) {
			continue
		}
		f.eachBody(batch, todo.readyToSleep, f.islands.addCandidate)
		f.eachBody(batch, todo.enlarged, f.broadPhase.moveBody)
	}
	f.broadPhase.moving.Refit()
}

// eachBody visits the bodies of a batch whose lanes are in a mask.
func (f *Finalizer) eachBody(batch int, mask uint8, visit func(body int32)) {
	for ; mask != 0; mask &= mask - 1 {
		visit(f.env.BodyBatches[batch].Body[simd.LowestLane(mask)])
	}
}

func (f *Finalizer) finalizeBatches(lo, hi int) {
	sleepAllowed := !f.state.World.Row.NoSleep
	for batch := lo; batch < hi; batch++ {
		var todo followUp
		for lane, body := range &f.env.BodyBatches[batch].Body {
			if body < 0 {
				break
			}
			row := f.state.Bodies.Edit(body)
			velocity := &f.env.Velocities[body]
			row.Velocity = velocity.Linear
			row.Spin = velocity.Angular
			row.Force = geom3d.Vec{}
			row.Torque = geom3d.Vec{}
			row.Moved = true
			if sleepAllowed && !row.NoSleep {
				ranOut := f.islands.updateSleepTimer(body, f.dt)
				if ranOut {
					todo.readyToSleep |= 1 << lane
				}
			}
			enlarged := f.bodies.finalize(body)
			if enlarged {
				todo.enlarged |= 1 << lane
			}
		}
		f.followUps[batch] = todo
	}
}
