package asset

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Set is the assets of one state, in the order of its [Block]. The zero value is empty for good.
// Finding an asset takes a binary search, and adding or removing one moves those after it.
type Set struct {
	table *schema.Table[InUse]
	contents

	spare []*Held // released, and kept for their memory
	tally *tally  // nil in a set that many goroutines may check at once
}

// contents is what two sets exchange in a restore.
type contents struct {
	entries []entry
	memory  int64 // of all the assets
	held    *Held // a copy of the entries, or nil if none has been made since they changed
}

// entry repeats the digest, so that a search stays in one array and does not depend on the state's rows.
type entry struct {
	digest Digest
	asset  Asset
}

// EntrySize is how many bytes a set reserves for each row of its block.
const EntrySize = int64(unsafe.Sizeof(entry{}))

// NewSet returns the set of a world's present state, whose block is empty.
func NewSet(table *schema.Table[InUse]) Set {
	return Set{table: table, contents: contents{entries: make([]entry, 0, cap(table.Rows))}}
}

// NewStagingSet returns a set for the states that a world restores. It is for one goroutine, and so
// [Set.CheckUsers] need not allocate.
func NewStagingSet(capacity int) Set {
	return Set{contents: contents{entries: make([]entry, 0, capacity)}, tally: newTally(capacity)}
}

// search returns the row that a digest has, or would have.
func (s *Set) search(d Digest) (row int, found bool) {
	low, high := 0, len(s.entries)
	for low < high {
		middle := int(uint(low+high) / 2)
		if s.entries[middle].digest.Compare(d) < 0 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(s.entries) && s.entries[low].digest == d
}

// Find returns the asset with a digest, or nil.
func (s *Set) Find(d Digest) Asset {
	row, found := s.search(d)
	if !found {
		return nil
	}
	return s.entries[row].asset
}

// Load implements [Library].
func (s *Set) Load(d Digest, _ int64) (Asset, error) { return s.Find(d), nil }

// Len returns how many assets there are.
func (s *Set) Len() int { return len(s.entries) }

// All visits the assets, each with its row.
func (s *Set) All() iter.Seq2[int, Asset] {
	return func(yield func(int, Asset) bool) {
		for row := range s.entries {
			if !yield(row, s.entries[row].asset) {
				return
			}
		}
	}
}

// Memory returns about how many bytes the assets take.
func (s *Set) Memory() int64 { return s.memory }

// Clone returns a set that finds the same assets, and belongs to no state.
func (s *Set) Clone() *Set {
	return &Set{contents: contents{entries: slices.Clone(s.entries), memory: s.memory}}
}

// CheckRoom refuses an asset that the block has no row for, once it has lost one user of another. Either digest may be zero.
func (s *Set) CheckRoom(adding, releasing Digest) error {
	if adding.IsZero() || s.Find(adding) != nil {
		return nil
	}
	need := len(s.entries) + 1
	if row, found := s.search(releasing); found && s.table.Rows[row].Users == 1 {
		need--
	}
	if room := cap(s.table.Rows); need > room {
		return &fault.Capacity{Name: "Capacity." + TableName, Have: room, Need: need}
	}
	return nil
}

// Use counts one more user of an asset. The caller has made sure that there is room.
func (s *Set) Use(a Asset) {
	d := a.Digest()
	row, found := s.search(d)
	if found {
		s.table.Edit(int32(row)).Users++
		return
	}
	s.table.Add(InUse{})
	moved := s.table.EditRange(row, s.table.Len())
	copy(moved[1:], moved)
	moved[0] = InUse{Digest: d, Users: 1}

	s.entries = slices.Insert(s.entries, row, entry{d, a})
	s.memory += a.Memory()
	s.dropHeld()
}

// Release counts one user fewer of an asset in the set. It returns the asset if that was its last, or else nil.
func (s *Set) Release(d Digest) (unused Asset) {
	row, found := s.search(d)
	if !found {
		panic("asset: geometry " + d.String() + " is released, and is not in use")
	}
	if s.table.Rows[row].Users > 1 {
		s.table.Edit(int32(row)).Users--
		return nil
	}
	moved := s.table.EditRange(row, s.table.Len())
	copy(moved, moved[1:])
	s.table.Truncate(s.table.Len() - 1)

	unused = s.entries[row].asset
	s.entries = slices.Delete(s.entries, row, row+1)
	s.memory -= unused.Memory()
	s.dropHeld()
	return unused
}

// Stage starts to fill an empty set for a block that has been read. [Set.Append] must follow for each row.
func (s *Set) Stage(table *schema.Table[InUse]) { s.table = table }

// Append adds the asset of the block's next row.
func (s *Set) Append(a Asset) {
	s.entries = append(s.entries, entry{a.Digest(), a})
	s.memory += a.Memory()
}

// Swap exchanges the assets of two sets, as a restore does the rows of their states.
func (s *Set) Swap(other *Set) { s.contents, other.contents = other.contents, s.contents }

// Clear lets go of the assets, and leaves the block alone.
func (s *Set) Clear() {
	s.dropHeld()
	clear(s.entries)
	s.contents = contents{entries: s.entries[:0]}
}
