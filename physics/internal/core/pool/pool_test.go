package pool

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

type record struct {
	Slot
	Value int64
}

// table is some rows and their free list.
type table struct {
	rows schema.Table[record]
	free FreeList
}

func (tb *table) add(value int64) ID {
	tb.rows.Rows = slices.Grow(tb.rows.Rows, 1)
	index := Add(&tb.rows, &tb.free, record{Value: value})
	return IDAt(tb.rows.Rows, index)
}

func TestAPoolReusesItsOldestFreeSlotAndNeverAnID(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			tb     table
			live   []ID
			values = map[ID]int64{} // of every id that has been given out
			stale  = []ID{{}, {Index: -1, Generation: 1}, {Index: 1 << 20, Generation: 1}}
			queue  []int32 // the free slots, oldest first
		)
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				wantSlot := int32(len(tb.rows.Rows))
				if len(queue) > 0 {
					wantSlot = queue[0]
					queue = queue[1:]
				}
				foretold := Next(tb.rows.Rows, &tb.free)
				value := int64(1 + len(values))
				id := tb.add(value)
				if id.Index != wantSlot || id != foretold {
					t.Fatalf("Add gave %v, want the slot %d; Next gave %v", id, wantSlot, foretold)
				}
				if _, seen := values[id]; seen {
					t.Fatalf("the id %v was given twice", id)
				}
				values[id] = value
				live = append(live, id)
			},
			"remove": func(t *rapid.T) {
				if len(live) == 0 {
					t.Skip("the pool is empty")
				}
				at := rapid.IntRange(0, len(live)-1).Draw(t, "at")
				id := live[at]
				Remove(&tb.rows, &tb.free, id.Index)
				live = slices.Delete(live, at, at+1)
				queue = append(queue, id.Index)
				// The second id has the generation of the dead slot itself.
				stale = append(stale, id, ID{id.Index, id.Generation + 1})
			},
			"": func(t *rapid.T) {
				if err := Check(tb.rows.Rows, &tb.free); err != nil {
					t.Fatal(err)
				}
				if got := Count(tb.rows.Rows, &tb.free); got != len(live) {
					t.Fatalf("the pool counts %d, want %d", got, len(live))
				}
				for _, id := range live {
					if row := Find(tb.rows.Rows, id); row == nil || row.Value != values[id] || !LiveAt(tb.rows.Rows, id.Index) {
						t.Fatalf("the live id %v finds %v", id, row)
					}
				}
				for _, id := range stale {
					if row := Find(tb.rows.Rows, id); row != nil {
						t.Fatalf("the stale id %v finds %v", id, row)
					}
				}
				for _, slot := range queue {
					if LiveAt(tb.rows.Rows, slot) {
						t.Fatalf("the free slot %d is live", slot)
					}
				}
			},
		})
	})
}

func TestCheckRefusesEachKindOfDamage(t *testing.T) {
	// The free list is slot 3 and then slot 1. It names a slot by its index plus 1.
	for _, c := range []struct {
		name   string
		damage func(*table)
		want   string
	}{
		{"a live slot in the list", func(tb *table) { tb.rows.Rows[0].NextFree = 2 }, "has a free link"},
		{"data in a dead slot", func(tb *table) { tb.rows.Rows[1].Value = 7 }, "not empty"},
		{"a wrong count", func(tb *table) { tb.free.Count = 1 }, "counts 1"},
		{"a head that is live", func(tb *table) { tb.free.Head = 1 }, "not a dead slot"},
		{"a head past the table", func(tb *table) { tb.free.Head = 6 }, "not a dead slot"},
		{"a list that ends early", func(tb *table) { tb.rows.Rows[3].NextFree = 0 }, "not a dead slot"},
		{"a cycle", func(tb *table) { tb.rows.Rows[1].NextFree = 4 }, "does not end"},
		{"a wrong tail", func(tb *table) { tb.free.Tail = 4 }, "does not end"},
	} {
		var tb table
		for range 5 {
			tb.add(1)
		}
		Remove(&tb.rows, &tb.free, 3)
		Remove(&tb.rows, &tb.free, 1)
		c.damage(&tb)
		if err := Check(tb.rows.Rows, &tb.free); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: the error is %v, want one with %q", c.name, err, c.want)
		}
	}
}
