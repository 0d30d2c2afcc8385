package constraint

import "iter"

// Members lists, for each owner, what it owns, in rising order.
//
// Each list is a doubly linked ring of entries. Member m has the entry m+1, and entry 0 is the
// ring's head, of which each owner has its own.
type Members struct {
	heads []neighbors // by owner
	links []neighbors // by entry
	// latest is, by owner, the entry that was added last, or an earlier one in the list if that has
	// been removed. A search for a higher member's place starts there.
	latest []int32
}

// head is the entry that comes before an owner's first member and after its last.
const head = 0

// neighbors is the entries on either side of one in its ring.
type neighbors struct{ next, prev int32 }

// NewMembers returns owners that own nothing.
func NewMembers(owners, members int) Members {
	return Members{heads: make([]neighbors, owners), links: make([]neighbors, members+1), latest: make([]int32, owners)}
}

func (m *Members) neighborsOf(owner, entry int32) *neighbors {
	if entry == head {
		return &m.heads[owner]
	}
	return &m.links[entry]
}

// Add gives a member to an owner. Adding any number of members in rising order walks past the
// owner's others at most twice.
func (m *Members) Add(owner, member int32) {
	entry := member + 1
	place := m.placeFor(owner, entry)
	m.links[entry] = place
	m.neighborsOf(owner, place.prev).next = entry
	m.neighborsOf(owner, place.next).prev = entry
	m.latest[owner] = entry
}

// placeFor returns the entries that a new one belongs between.
func (m *Members) placeFor(owner, entry int32) neighbors {
	last, latest := m.heads[owner].prev, m.latest[owner]
	if latest < entry && entry < last {
		// Walk forward from the latest entry. The last is higher, so the walk ends before the head.
		place := neighbors{prev: latest, next: m.neighborsOf(owner, latest).next}
		for place.next < entry {
			place = neighbors{prev: place.next, next: m.links[place.next].next}
		}
		return place
	}
	// Walk back from the end.
	place := neighbors{prev: last, next: head}
	for place.prev > entry {
		place = neighbors{prev: m.links[place.prev].prev, next: place.prev}
	}
	return place
}

// Remove takes a member from its owner.
func (m *Members) Remove(owner, member int32) {
	entry := member + 1
	gone := m.links[entry]
	if m.latest[owner] == entry {
		m.latest[owner] = gone.prev
	}
	m.neighborsOf(owner, gone.prev).next = gone.next
	m.neighborsOf(owner, gone.next).prev = gone.prev
}

// Of visits an owner's members. The member being visited may be removed.
func (m *Members) Of(owner int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for entry := m.heads[owner].next; entry != head; entry = m.links[entry].next {
			if !yield(entry - 1) {
				return
			}
		}
	}
}
