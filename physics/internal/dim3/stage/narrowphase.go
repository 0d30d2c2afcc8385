package stage

import (
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/kernel"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

const (
	// collideGrain is the fewest batches of contacts that are worth handing to a worker.
	collideGrain = 16
	// surfaceGrain is that for contacts with meshes, height fields and grids, which cost far more.
	surfaceGrain = 4
)

// NarrowPhase keeps the manifolds of the awake contacts up to date.
type NarrowPhase struct {
	state    *state.State
	env      *lanes.Env // this stage keeps its ManifoldBatches
	workers  *workers.Pool
	shapes   *ShapeCache
	bodies   *BodyCache
	contacts *ContactSet
	touches  *Touches

	dt    float32 // of the running step
	tasks struct{ collideBatches workers.Task }
}

// NewNarrowPhase returns the narrow phase of a world.
func NewNarrowPhase(st *state.State, env *lanes.Env, team *workers.Pool, shapes *ShapeCache, bodies *BodyCache, contacts *ContactSet, touches *Touches) *NarrowPhase {
	np := &NarrowPhase{state: st, env: env, workers: team, shapes: shapes, bodies: bodies, contacts: contacts, touches: touches}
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
	np.workers.Run(len(np.env.ManifoldBatches), np.grain(), np.tasks.collideBatches)
	for i := range np.env.ManifoldBatches {
		batch := &np.env.ManifoldBatches[i]
		for mask := batch.Changed; mask != 0; mask &= mask - 1 {
			lane := simd.LowestLane(mask)
			if batch.Short>>lane&1 != 0 {
				np.lengthenChain(batch.Contact[lane])
			}
			np.applyChange(batch.Contact[lane])
		}
	}
}

// grain judges by the first contact of some batches whether the step has surfaces to collide.
func (np *NarrowPhase) grain() int {
	const samples = 8
	batches := np.env.ManifoldBatches
	for i := 0; i < len(batches); i += 1 + len(batches)/samples {
		if a := np.shapes.Collider(np.state.Contacts.At(batches[i].Contact[0]).ShapeA); a.IsSurface() || a.Voxels() != nil {
			return surfaceGrain
		}
	}
	return collideGrain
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
	var result collide.Result
	for start := lo; start < hi; start += atATime {
		end := min(start+atATime, hi)
		kernel.Fastest().FindStaleManifolds(np.env, start, end)
		for i := start; i < end; i++ {
			np.collideBatch(&np.env.ManifoldBatches[i], &result)
		}
	}
}

// collideBatch updates the stale manifolds of a batch, and marks the lanes that have changed. The result is room to work in.
func (np *NarrowPhase) collideBatch(batch *lanes.ManifoldBatch, result *collide.Result) {
	batch.Changed = 0
	batch.Short = 0
	for mask := batch.Stale; mask != 0; mask &= mask - 1 {
		lane := simd.LowestLane(mask)
		contact := batch.Contact[lane]
		if contact < 0 || np.isStillFresh(contact) {
			continue
		}
		np.collide(contact, result)
		links := np.contacts.chainOf(contact)
		if result.Count > links.count {
			batch.Short |= 1 << lane
			batch.Changed |= 1 << lane
			continue
		}
		changed := np.store(&links, result)
		if changed {
			batch.Changed |= 1 << lane
		}
	}
}

// lengthenChain makes the manifolds of a pair that has too few followers for them, and first adds as many
// of those as there is room for.
func (np *NarrowPhase) lengthenChain(leader int32) {
	var result collide.Result
	np.collide(leader, &result)
	links := np.contacts.chainOf(leader)
	for links.count < result.Count && !np.contacts.slots.IsFull() {
		links.contacts[links.count] = np.contacts.addFollower(links.contacts[links.count-1])
		links.count++
	}
	if missing := result.Count - links.count; missing > 0 {
		np.contacts.slots.NoteMissing(missing)
		result.Count = links.count
		result.Slack = 0 // so that the next step tries again
	}
	np.store(&links, &result)
}

// applyChange does for a changed pair what could not be done in parallel.
func (np *NarrowPhase) applyChange(leader int32) {
	contacts := np.contacts
	links := contacts.chainOf(leader)
	for _, contact := range links.all() {
		hasPoints := np.state.Contacts.At(contact).Count > 0
		begun := contacts.begun.Has(contact)
		switch {
		case hasPoints == begun:
			contacts.classifyByMaterial(contact)
		case contact != leader && hasPoints:
			contacts.begin(contact)
		case contact != leader:
			contacts.end(contact)
		case hasPoints:
			np.touches.begin(leader)
		}
	}
	c := np.state.Contacts.At(leader)
	if c.Count == 0 && contacts.begun.Has(leader) {
		np.touches.endInStep(leader)
	}
	if contacts.oneWay.Has(leader) {
		contacts.updatePassing(leader)
	}
	if np.hasParted(c) {
		contacts.remove(leader)
	}
}

// hasParted reports whether a leader is no longer worth keeping.
func (np *NarrowPhase) hasParted(c *state.Contact) bool {
	return c.Count == 0 && !np.state.Shapes.At(c.ShapeA).FatAABB.Overlaps(np.state.Shapes.At(c.ShapeB).FatAABB)
}
