package sim

import (
	"slices"
	"sync/atomic"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
)

// broadPhase keeps one promise: two shapes that may touch and whose boxes overlap
// have a contact, unless one of them is marked unpaired.
type broadPhase struct {
	// Characters have a tree apart from the other shapes that move, so that a crowd of them
	// costs nothing to each other.
	static, moving, characters *tree.Tree
	unpaired                   bitset.Set // the shapes with that mark

	pairs    []uint64 // the search's finds: the lower shape in the high half
	found    atomic.Int64
	met      atomic.Int64
	partners bitset.Set
	needed   int // how many contact slots this step wanted, if it had too few
}

const searchGrain = 16 // leaves

func (s *Sim) unpair(shape int32) {
	s.Shapes[shape].Unpaired = true
	s.broad.unpaired.Add(shape)
}

// exposeUnpaired makes the next search find all the pairs of the unpaired shapes.
func (s *Sim) exposeUnpaired() {
	for shape := range s.broad.unpaired.All() {
		s.Shapes[shape].Unpaired = false
		s.treeOf(shape).RequestAllPairs(shape)
	}
	s.broad.unpaired.Clear()
}

// findPairs makes every contact that is lacking: those of boxes that have come to overlap, of
// shapes that calls have added or moved, and of shapes that an overflow has left unpaired.
//
// It must look for all of them each time. A search also reports some pairs that are not new, and
// which ones depends on the trees' origin, which is scratch.
func (s *Sim) findPairs() {
	b := &s.broad
	s.exposeUnpaired()
	b.found.Store(0)
	b.met.Store(0)
	s.workers.Run(b.moving.MovedLeaves(), searchGrain, s.tasks.searchMoving)
	s.workers.Run(b.characters.MovedLeaves(), searchGrain, s.tasks.searchCharacters)
	s.workers.Run(b.static.MovedLeaves(), searchGrain, s.tasks.searchStatic)

	if need := int64(s.Counts().Contacts) + b.found.Load(); need > int64(cap(s.Contacts)) {
		b.needed = max(b.needed, int(min(need, 1<<30)))
		s.pairWhatFits()
	} else {
		pairs := b.pairs[:b.found.Load()]
		slices.Sort(pairs)
		for _, pair := range pairs {
			s.addContact(int32(pair>>32), int32(pair))
		}
	}
	b.moving.ClearMoved(b.met.Load())
	b.characters.ClearMoved(0)
	b.static.ClearMoved(0)
}

// finds collects pairs for one worker, and hands them over a few at a time.
type finds struct {
	count int
	pairs [64]uint64
}

func (f *finds) consider(s *Sim, a, b int32) {
	if s.lacksContact(a, b) {
		f.pairs[f.count] = uint64(min(a, b))<<32 | uint64(max(a, b))
		f.count++
		if f.count == len(f.pairs) {
			f.flush(&s.broad)
		}
	}
}

func (f *finds) flush(b *broadPhase) {
	if end := b.found.Add(int64(f.count)); end <= int64(len(b.pairs)) {
		copy(b.pairs[int(end)-f.count:], f.pairs[:f.count])
	}
	f.count = 0
}

func (s *Sim) searchMoving(lo, hi int) {
	var f finds
	b, found := &s.broad, func(a, b int32) { f.consider(s, a, b) }
	b.met.Add(b.moving.FindPairs(lo, hi, b.moving, false, found))
	b.moving.FindPairs(lo, hi, b.characters, false, found)
	b.moving.FindPairs(lo, hi, b.static, false, found)
	f.flush(b)
}

func (s *Sim) searchCharacters(lo, hi int) {
	var f finds
	b, found := &s.broad, func(a, b int32) { f.consider(s, a, b) }
	b.characters.FindPairs(lo, hi, b.moving, true, found)
	b.characters.FindPairs(lo, hi, b.static, false, found)
	f.flush(b)
}

func (s *Sim) searchStatic(lo, hi int) {
	var f finds
	b, found := &s.broad, func(a, b int32) { f.consider(s, a, b) }
	b.static.FindPairs(lo, hi, b.moving, true, found)
	b.static.FindPairs(lo, hi, b.characters, true, found)
	f.flush(b)
}

// lacksContact reports whether two shapes should have a contact and do not.
func (s *Sim) lacksContact(a, b int32) bool {
	p, q := &s.Shapes[a], &s.Shapes[b]
	if !s.ShouldCollide(p, q) || !p.FatAABB.Overlaps(q.FatAABB) {
		return false
	}
	_, found := s.contactBetween(a, b)
	return !found && !s.jointForbids(p.Body, q.Body)
}

// jointForbids reports whether a joint keeps two bodies from colliding.
func (s *Sim) jointForbids(a, b int32) bool {
	for j := range s.jointsOf.Between(a, b) {
		if !s.Joints[j].CollideConnected {
			return true
		}
	}
	return false
}

// pairWhatFits fills the free contact slots from the lowest shape up. The shapes
// that it does not get through stay unpaired, and try again in the next search.
func (s *Sim) pairWhatFits() {
	b := &s.broad
	for _, t := range b.trees() {
		t.EachMoved(s.unpair)
	}
	for shape := range b.unpaired.All() {
		note := func(other int32) {
			if s.lacksContact(shape, other) {
				b.partners.Add(other)
			}
		}
		b.partners.Clear()
		b.query(s.Shapes[shape].FatAABB, note)
		for other := range b.partners.All() {
			if s.Counts().Contacts == cap(s.Contacts) {
				return
			}
			s.addContact(min(shape, other), max(shape, other))
		}
		s.Shapes[shape].Unpaired = false
		b.unpaired.Remove(shape)
	}
}
