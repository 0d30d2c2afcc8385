package stage

import (
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// collideGrain is the fewest batches of contacts that are worth handing to a worker.
const collideGrain = 16

// NarrowPhase keeps the manifolds of the awake contacts up to date.
type NarrowPhase struct {
	state    *state.State
	env      *lanes.Env // this stage keeps its ManifoldBatches
	workers  *workers.Pool
	shapes   *ShapeCache
	bodies   *BodyCache
	contacts *ContactSet
	touches  *Touches
	oneWay   *OneWay

	dt    float32 // of the running step
	tasks struct{ collideBatches workers.Task }
}

// NewNarrowPhase returns the narrow phase of a world.
func NewNarrowPhase(st *state.State, env *lanes.Env, team *workers.Pool, shapes *ShapeCache, bodies *BodyCache, contacts *ContactSet, touches *Touches, oneWay *OneWay) *NarrowPhase {
	np := &NarrowPhase{state: st, env: env, workers: team, shapes: shapes, bodies: bodies, contacts: contacts, touches: touches, oneWay: oneWay}
	np.tasks.collideBatches = np.collideBatches
	return np
}

// Collide updates the stale manifolds in parallel, and then acts on what has changed in slot order.
func (np *NarrowPhase) Collide(dt float32) {
	np.dt = dt
	if np.contacts.narrowPhaseStale {
		np.fillBatches()
		np.contacts.narrowPhaseStale = false
	}
	np.workers.Run(len(np.env.ManifoldBatches), collideGrain, np.tasks.collideBatches)
	for i := range np.env.ManifoldBatches {
		batch := &np.env.ManifoldBatches[i]
		for mask := batch.Changed; mask != 0; mask &= mask - 1 {
			np.applyChange(batch.Contact[simd.LowestLane(mask)])
		}
	}
}

// fillBatches lists the awake contacts in slot order.
func (np *NarrowPhase) fillBatches() {
	awake := &np.contacts.awake
	batches := np.env.ManifoldBatches[:(awake.Len()+lanes.Width-1)/lanes.Width]
	count := uint(0)
	for contact := range awake.All() {
		batches[count/lanes.Width].Contact[count%lanes.Width] = contact
		count++
	}
	if used := int(count % lanes.Width); used != 0 {
		batches[len(batches)-1].Contact.Pad(used)
	}
	np.env.ManifoldBatches = batches
}

func (np *NarrowPhase) collideBatches(lo, hi int) {
	// The batches go a few at a time, so that what the kernel has read is still in the cache.
	const atATime = 16
	for start := lo; start < hi; start += atATime {
		end := min(start+atATime, hi)
		kernel.Fastest().FindStaleManifolds(np.env, start, end)
		for i := start; i < end; i++ {
			batch := &np.env.ManifoldBatches[i]
			batch.Changed = 0
			for mask := batch.Stale; mask != 0; mask &= mask - 1 {
				lane := simd.LowestLane(mask)
				contact := batch.Contact[lane]
				if contact < 0 {
					continue
				}
				changed := np.updateManifold(contact)
				if changed {
					batch.Changed |= 1 << lane
				}
			}
		}
	}
}

// applyChange does for a changed contact what could not be done in parallel.
func (np *NarrowPhase) applyChange(contact int32) {
	c := np.state.Contacts.At(contact)
	hasPoints := c.Count > 0
	begun := np.contacts.begun.Has(contact)
	switch {
	case hasPoints && !begun:
		np.touches.begin(contact)
	case begun && !hasPoints:
		np.touches.endInStep(contact)
	}
	if np.contacts.oneWay.Has(contact) {
		np.contacts.updatePassing(contact)
	}
	if np.hasParted(c) {
		np.contacts.remove(contact)
	}
}

// hasParted reports whether a contact is no longer worth keeping.
func (np *NarrowPhase) hasParted(c *state.Contact) bool {
	return c.Count == 0 && !np.state.Shapes.At(c.ShapeA).FatAABB.Overlaps(np.state.Shapes.At(c.ShapeB).FatAABB)
}
