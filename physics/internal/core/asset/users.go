package asset

import (
	"iter"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// tally counts the uses of a set's assets.
type tally struct {
	set      *Set
	users    []int64 // by row
	stranger Digest  // the first that the set lacks
	// count is the method add. A loop over a sequence that the compiler cannot see would allocate its body.
	count func(Digest) bool
}

func newTally(capacity int) *tally {
	t := &tally{users: make([]int64, capacity)}
	t.count = t.add
	return t
}

func (t *tally) add(d Digest) (goOn bool) {
	if d.IsZero() {
		return true
	}
	row, found := t.set.search(d)
	if !found {
		t.stranger = d
		return false
	}
	t.users[row]++
	return true
}

// CheckUsers verifies each count of users against the digests that the state's other rows name,
// of which it skips the zero ones. The error is an ErrFormat. On the set of the present state, it only reads.
func (s *Set) CheckUsers(digests iter.Seq[Digest]) error {
	t := s.tally
	if t == nil {
		t = newTally(len(s.entries))
	}
	t.set = s
	t.stranger = Digest{}
	clear(t.users[:len(s.entries)])
	digests(t.count)
	if !t.stranger.IsZero() {
		return fault.New(fault.ErrFormat, "%s: geometry %v is in use, and has no row", TableName, t.stranger)
	}
	for row, users := range t.users[:len(s.entries)] {
		if stored := s.table.Rows[row]; int64(stored.Users) != users {
			return malformedRow(row, "geometry %v counts %d users, and has %d", stored.Digest, stored.Users, users)
		}
	}
	return nil
}

// Check verifies the set's block, and that the set has just the assets which that names. It only reads.
func (s *Set) Check() error {
	if s.table == nil {
		return nil
	}
	if err := CheckRows(s.table.Rows); err != nil {
		return err
	}
	if s.table.Len() != len(s.entries) {
		return fault.New(fault.ErrFormat, "%s: it has %d rows for %d geometries", TableName, s.table.Len(), len(s.entries))
	}
	for row, e := range s.entries {
		if d := s.table.Rows[row].Digest; d != e.digest {
			return malformedRow(row, "it names geometry %v, and the world holds %v", d, e.digest)
		}
	}
	return nil
}
