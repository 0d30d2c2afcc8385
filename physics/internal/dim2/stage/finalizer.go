package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// finalizeGrain is the fewest batches of bodies that are worth handing to a worker.
const finalizeGrain = 16

// Finalizer writes the solver's results to the bodies. On the way it runs their sleep timers, sweeps
// the fast ones, and tells the broad phase of new fat AABBs.
type Finalizer struct {
	state      *state.State
	env        *lanes.Env
	workers    *workers.Pool
	bodies     *BodyCache
	broadPhase *BroadPhase
	islands    *Islands
	continuous *Continuous

	dt        float32    // of the running step
	followUps []followUp // by batch of bodies
	tasks     struct{ finalizeBatches workers.Task }
}

// followUp is what a batch of bodies has left to be done in order, as a bit for each lane.
type followUp struct {
	enlarged     uint8 // a shape has a new fat AABB
	readyToSleep uint8 // the sleep timer has just run out
	bullets      uint8 // it is a fast bullet, and has not moved yet
}

// NewFinalizer returns the finalizer of a world. [NewDynamics] must have been given env.
func NewFinalizer(st *state.State, env *lanes.Env, team *workers.Pool, bodies *BodyCache, broadPhase *BroadPhase, islands *Islands, continuous *Continuous) *Finalizer {
	f := &Finalizer{
		state: st, env: env, workers: team, bodies: bodies, broadPhase: broadPhase, islands: islands, continuous: continuous,

		followUps: make([]followUp, cap(env.BodyBatches)),
	}
	f.tasks.finalizeBatches = f.finalizeBatches
	return f
}

// MoveBodies moves the bodies that were solved. Fast bullets go last, because
// they are swept against where the others end up.
func (f *Finalizer) MoveBodies(dt float32) {
	f.dt = dt
	batches := len(f.env.BodyBatches)
	f.workers.Run(batches, finalizeGrain, f.tasks.finalizeBatches)
	anyBullets := false
	for batch, todo := range f.followUps[:batches] {
		if todo == (followUp{}) {
			continue
		}
		f.eachBody(batch, todo.readyToSleep, f.islands.addCandidate)
		f.eachBody(batch, todo.enlarged, f.broadPhase.moveBody)
		anyBullets = anyBullets || todo.bullets != 0
	}
	f.broadPhase.moving.Refit()
	if anyBullets {
		f.moveBullets()
	}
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
			row.Force = geom.Vec{}
			row.Torque = 0
			row.Moved = true
			if row.Character {
				f.env.DeltaPositions[body] = lanes.DeltaPosition{} // its character moves it later
				continue
			}
			if sleepAllowed && !row.NoSleep {
				ranOut := f.islands.updateSleepTimer(body, f.dt)
				if ranOut {
					todo.readyToSleep |= 1 << lane
				}
			}
			if f.bodies.isFast(body) && row.Type == state.Dynamic {
				if row.Bullet {
					todo.bullets |= 1 << lane
					continue
				}
				f.continuous.sweepStatic(body)
			}
			enlarged := f.bodies.finalize(body)
			if enlarged {
				todo.enlarged |= 1 << lane
			}
		}
		f.followUps[batch] = todo
	}
}

func (f *Finalizer) moveBullets() {
	// This is the most that any target has moved along an axis.
	targetsMoved := float32(0)
	for body := range f.bodies.awake.All() {
		if !f.state.Bodies.At(body).IsBullet() {
			translation := f.env.DeltaPositions[body].Linear
			targetsMoved = max(targetsMoved, geom.Abs(translation.X), geom.Abs(translation.Y))
		}
	}
	move := func(bullet int32) {
		f.continuous.sweepBullet(bullet, targetsMoved)
		enlarged := f.bodies.finalize(bullet)
		if enlarged {
			f.broadPhase.moveBody(bullet)
		}
	}
	for batch, todo := range f.followUps[:len(f.env.BodyBatches)] {
		f.eachBody(batch, todo.bullets, move)
	}
	f.broadPhase.moving.Refit()
}
