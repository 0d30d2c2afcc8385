package constraint

import "iter"

// Members lists, for each owner, what it owns, in rising order.
type Members struct {
	owners []span
	links  []span  // of member m at m+1; 0 is no member
	latest []int32 // by owner: the entry last added, or one before it
}

// span is an owner's first and last member, or a member's next and previous.
type span struct{ forward, backward int32 }

// NewMembers returns owners that own nothing.
func NewMembers(owners, members int) Members {
	return Members{make([]span, owners), make([]span, members+1), make([]int32, owners)}
}

// spanAt returns the links of an entry, where the owner stands for entry 0.
func (l *Members) spanAt(owner, entry int32) *span {
	if entry == 0 {
		return &l.owners[owner]
	}
	return &l.links[entry]
}

// Add gives a member to an owner. Adding any number in rising order passes the others
// at most twice.
func (l *Members) Add(owner, member int32) {
	entry, after, before := member+1, int32(0), l.owners[owner].backward
	if latest := l.latest[owner]; before > entry && latest < entry {
		for before, after = latest, l.spanAt(owner, latest).forward; after < entry; {
			before, after = after, l.links[after].forward
		}
	}
	for before > entry {
		after, before = before, l.links[before].backward
	}
	l.latest[owner] = entry
	l.links[entry] = span{after, before}
	l.spanAt(owner, before).forward = entry
	l.spanAt(owner, after).backward = entry
}

// Remove takes a member from its owner.
func (l *Members) Remove(owner, member int32) {
	gone := l.links[member+1]
	if l.latest[owner] == member+1 {
		l.latest[owner] = gone.backward
	}
	l.spanAt(owner, gone.backward).forward = gone.forward
	l.spanAt(owner, gone.forward).backward = gone.backward
}

// Of visits an owner's members. The member being visited may be removed.
func (l *Members) Of(owner int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for entry := l.owners[owner].forward; entry != 0; entry = l.links[entry].forward {
			if !yield(entry - 1) {
				return
			}
		}
	}
}
