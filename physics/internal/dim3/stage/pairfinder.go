package stage

import (
	"sync/atomic"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// searchGrain is the fewest leaves of a tree that are worth handing to a worker.
const searchGrain = 16

// PairFinder makes contacts. It keeps one promise: two shapes that may touch and whose fat AABBs
// overlap have a contact, unless one of them is marked unpaired.
type PairFinder struct {
	state      *state.State
	workers    *workers.Pool
	joints     *JointSet
	contacts   *ContactSet
	broadPhase *BroadPhase

	pairs     bvh.PairList // what the running search has found
	leavesMet atomic.Int64 // what it has cost within the moving tree, which tells that how degraded it is
	partners  bitset.Set   // the shapes that one shape lacks contacts with

	tasks struct{ searchMoving, searchStatic workers.Task }
}

// NewPairFinder returns the pair finder of a world.
func NewPairFinder(st *state.State, team *workers.Pool, joints *JointSet, contacts *ContactSet, broadPhase *BroadPhase) *PairFinder {
	pf := &PairFinder{
		state: st, workers: team, joints: joints, contacts: contacts, broadPhase: broadPhase,

		pairs:    bvh.NewPairList(int(st.Capacity.Contacts)),
		partners: bitset.New(int(st.Capacity.Shapes)),
	}
	pf.tasks.searchMoving = pf.searchMoving
	pf.tasks.searchStatic = pf.searchStatic
	return pf
}

// FindPairs makes every contact that is lacking: those of fat AABBs that have come to overlap, of
// shapes that calls have added or moved, and of shapes that an overflow has left unpaired.
//
// It must look for all of them each time. A search also reports some pairs that are not new, and
// which ones depends on the trees' origin, which is scratch.
func (pf *PairFinder) FindPairs() {
	bp := pf.broadPhase
	bp.requestUnpaired()
	pf.pairs.Reset()
	pf.leavesMet.Store(0)
	pf.workers.Run(bp.moving.MovedLeaves(), searchGrain, pf.tasks.searchMoving)
	pf.workers.Run(bp.static.MovedLeaves(), searchGrain, pf.tasks.searchStatic)

	slots := &pf.contacts.slots
	if needed := int64(slots.Count()) + pf.pairs.Count(); needed > int64(slots.Capacity()) {
		slots.NoteNeeded(int(min(needed, 1<<30)))
		pf.addWhatFits()
	} else {
		for _, pair := range pf.pairs.Sorted() {
			pf.contacts.add(pair.Items())
		}
	}
	bp.moving.ClearMoved(pf.leavesMet.Load())
	bp.static.ClearMoved(0)
}

// consider lists two shapes if they lack a contact.
func (pf *PairFinder) consider(buffer *bvh.PairBuffer, a, b int32) {
	if pf.lacksContact(a, b) {
		pf.pairs.Add(buffer, a, b)
	}
}

// Two trees are searched from both sides. If both shapes of a pair have moved, only one of the
// searches may report it, so the other skips its target's moved shapes.
const (
	includeMoved = false
	skipMoved    = true
)

func (pf *PairFinder) searchMoving(lo, hi int) {
	var buffer bvh.PairBuffer
	found := func(a, b int32) { pf.consider(&buffer, a, b) }
	bp := pf.broadPhase
	met := bp.moving.FindPairs(lo, hi, bp.moving, includeMoved, found)
	pf.leavesMet.Add(met)
	bp.moving.FindPairs(lo, hi, bp.static, includeMoved, found)
	pf.pairs.Flush(&buffer)
}

func (pf *PairFinder) searchStatic(lo, hi int) {
	var buffer bvh.PairBuffer
	found := func(a, b int32) { pf.consider(&buffer, a, b) }
	bp := pf.broadPhase
	bp.static.FindPairs(lo, hi, bp.moving, skipMoved, found)
	pf.pairs.Flush(&buffer)
}

// lacksContact reports whether two shapes should have a contact and do not.
func (pf *PairFinder) lacksContact(a, b int32) bool {
	shapeA, shapeB := pf.state.Shapes.At(a), pf.state.Shapes.At(b)
	if !pf.state.ShouldCollide(shapeA, shapeB) || !shapeA.FatAABB.Overlaps(shapeB.FatAABB) {
		return false
	}
	_, found := pf.contacts.between(a, b)
	return !found && !pf.joints.forbidsContact(shapeA.Body, shapeB.Body) && !pf.state.EitherOwnsTheOther(a, b)
}

// addWhatFits fills the free contact slots from the lowest shape up. The shapes
// that it does not get through stay unpaired, and try again in the next search.
func (pf *PairFinder) addWhatFits() {
	bp := pf.broadPhase
	for _, t := range bp.trees() {
		t.EachMoved(bp.MarkUnpaired)
	}
	for shape := range bp.unpaired.All() {
		pf.partners.Clear()
		bp.query(pf.state.Shapes.At(shape).FatAABB, func(other int32) {
			if pf.lacksContact(shape, other) {
				pf.partners.Add(other)
			}
		})
		for other := range pf.partners.All() {
			if pf.contacts.slots.IsFull() {
				return
			}
			pf.contacts.add(min(shape, other), max(shape, other))
		}
		bp.markPaired(shape)
	}
}
