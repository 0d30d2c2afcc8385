package pool

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Packed hands out the slots of a table whose rows have no ids, as contacts have none. A new row takes the lowest
// free slot, a dead row is all zero, and the table never ends in one. So the free slots follow from the rows, and are scratch.
type Packed[T any] struct {
	table *schema.Table[T]
	free  bitset.Set // dead, and below the table's length
	// needed is how many slots were wanted since [Packed.ForgetOverflow] if there were too few, or else 0.
	needed int
}

// NewPacked returns the slots of an empty table.
func NewPacked[T any](table *schema.Table[T]) Packed[T] {
	return Packed[T]{table: table, free: bitset.New(cap(table.Rows))}
}

// Count returns how many slots are live.
func (p *Packed[T]) Count() int { return p.table.Len() - p.free.Len() }

// Capacity returns how many slots there are.
func (p *Packed[T]) Capacity() int { return cap(p.table.Rows) }

// IsFull reports whether all slots are live.
func (p *Packed[T]) IsFull() bool { return p.Count() == p.Capacity() }

// Add stores a row in the lowest free slot, and returns that. The caller has made sure that there is room.
func (p *Packed[T]) Add(row *T) int32 {
	slot, reused := p.free.First()
	if !reused {
		p.table.Add(*row)
		return int32(p.table.Len()) - 1
	}
	p.free.Remove(slot)
	*p.table.Edit(slot) = *row
	return slot
}

// Remove frees a live slot.
func (p *Packed[T]) Remove(slot int32) {
	var zero T
	*p.table.Edit(slot) = zero
	p.free.Add(slot)
	for last := int32(p.table.Len()) - 1; last >= 0 && p.free.Has(last); last-- {
		p.free.Remove(last)
		p.table.Truncate(int(last))
	}
}

// SetFree follows a restore, which has changed whether a slot is dead and below the table's length.
func (p *Packed[T]) SetFree(slot int32, free bool) { p.free.Put(slot, free) }

// NoteNeeded records that so many slots were wanted in all, which is more than there are.
func (p *Packed[T]) NoteNeeded(slots int) { p.needed = max(p.needed, slots) }

// NoteMissing records that so many more rows have found the table full.
func (p *Packed[T]) NoteMissing(rows int) { p.needed = max(p.needed, p.Capacity()) + rows }

// ForgetOverflow forgets the rows that have found no slot.
func (p *Packed[T]) ForgetOverflow() { p.needed = 0 }

// Overflow returns an ErrCapacity, with the name of the table's capacity, if some row has found no slot.
func (p *Packed[T]) Overflow(name string) error {
	if p.needed == 0 {
		return nil
	}
	return &fault.Capacity{Name: name, Have: p.Capacity(), Need: p.needed}
}
