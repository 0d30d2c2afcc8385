// Package pool hands out the slots of a table, so that an id survives a restore
// and a stale id never reaches the next object in its slot. It writes only to the
// rows and the free list that it is given, both of which are state. [Packed] is for rows without ids.
package pool

import (
	"bytes"
	"fmt"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// ID names an object: its slot, and the generation that the slot has while it holds
// the object. The zero value names nothing.
type ID struct {
	Index      int32 `range:"index"`
	Generation uint32
}

// WasIssued reports whether the id, which may be stale, can once have been given out by a table of so many
// slots. Events outlive what they name, so they can be held to no more than that.
func (id ID) WasIssued(slots int) bool { return int(id.Index) < slots && id.Generation&1 == 1 }

// IsNoneOrWasIssued is [ID.WasIssued] for an id that may be zero.
func (id ID) IsNoneOrWasIssued(slots int) bool { return id == ID{} || id.WasIssued(slots) }

// Slot is the first field of every pooled record.
type Slot struct {
	Generation uint32 // rises with each add and each remove, so it is odd while the slot is live
	NextFree   int32  `range:"index"` // the next free slot plus 1, or 0
}

// Live reports whether the slot holds an object.
func (s Slot) Live() bool { return s.Generation&1 == 1 }

func (s Slot) pooled() {}

// Record is a struct that starts with an embedded [Slot].
type Record interface{ pooled() }

func slotOf[T Record](row *T) *Slot { return (*Slot)(unsafe.Pointer(row)) }

// FreeList queues the dead slots of one table, oldest first.
type FreeList struct {
	Head, Tail int32 `range:"index"` // a slot plus 1, or 0
	Count      int32 `range:"index"`
	_          int32
}

// Find returns the row that id names, or nil if the id is stale.
func Find[T Record](rows []T, id ID) *T {
	// An even generation would match a dead slot.
	if uint(id.Index) >= uint(len(rows)) || id.Generation&1 == 0 || slotOf(&rows[id.Index]).Generation != id.Generation {
		return nil
	}
	return &rows[id.Index]
}

// IDAt returns the id of the object in a live slot.
func IDAt[T Record](rows []T, index int32) ID { return ID{index, slotOf(&rows[index]).Generation} }

// LiveAt reports whether index is a live slot of the table.
func LiveAt[T Record](rows []T, index int32) bool {
	return uint(index) < uint(len(rows)) && slotOf(&rows[index]).Live()
}

// Count returns how many slots are live.
func Count[T Record](rows []T, free *FreeList) int { return len(rows) - int(free.Count) }

// Next returns the id that [Add] would give.
func Next[T Record](rows []T, free *FreeList) ID {
	if free.Head == 0 {
		return ID{int32(len(rows)), 1}
	}
	return ID{free.Head - 1, slotOf(&rows[free.Head-1]).Generation + 1}
}

// Add stores a row in the oldest free slot, or else in a new one. The caller has
// made sure that there is room.
func Add[T Record](table *schema.Table[T], free *FreeList, row T) int32 {
	id := Next(table.Rows, free)
	if free.Head == 0 {
		table.Add(row)
	} else {
		free.Head = slotOf(table.At(id.Index)).NextFree
		free.Count--
		if free.Count == 0 {
			free.Tail = 0
		}
		*table.Edit(id.Index) = row
	}
	*slotOf(table.Edit(id.Index)) = Slot{Generation: id.Generation}
	return id.Index
}

// Remove zeroes a live row and queues its slot.
func Remove[T Record](table *schema.Table[T], free *FreeList, index int32) {
	var zero T
	row := table.Edit(index)
	generation := slotOf(row).Generation + 1
	*row = zero
	slotOf(row).Generation = generation
	if free.Tail == 0 {
		free.Head = index + 1
	} else {
		slotOf(table.Edit(free.Tail - 1)).NextFree = index + 1
	}
	free.Tail = index + 1
	free.Count++
}

// Check verifies that dead rows are empty, and that the free list visits each
// of them once and nothing else.
func Check[T Record](rows []T, free *FreeList) error {
	const slotSize = unsafe.Sizeof(Slot{})
	var zero T
	dead := int32(0)
	for i := range rows {
		slot := slotOf(&rows[i])
		if slot.Live() {
			if slot.NextFree != 0 {
				return fmt.Errorf("slot %d is live and has a free link", i)
			}
			continue
		}
		if !bytes.Equal(schema.BytesOf(&rows[i])[slotSize:], schema.BytesOf(&zero)[slotSize:]) {
			return fmt.Errorf("slot %d is dead and not empty", i)
		}
		dead++
	}
	if dead != free.Count {
		return fmt.Errorf("%d slots are dead, and the free list counts %d", dead, free.Count)
	}
	// A walk that ends after exactly as many steps as there are dead slots
	// cannot have met one twice.
	var last int32
	next := free.Head
	for range dead {
		if next < 1 || int(next) > len(rows) || slotOf(&rows[next-1]).Live() {
			return fmt.Errorf("the free list leads to slot %d, which is not a dead slot", next-1)
		}
		last = next
		next = slotOf(&rows[next-1]).NextFree
	}
	if next != 0 || last != free.Tail {
		return fmt.Errorf("the free list does not end at its tail, slot %d", free.Tail-1)
	}
	return nil
}
