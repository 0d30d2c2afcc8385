package pool

import (
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

func TestPackedRowsTakeTheLowestSlotAndTheTableNeverEndsInADeadOne(t *testing.T) {
	var table schema.Table[int32]
	table.Reserve(4)
	slots := NewPacked(&table)
	add := func(rows ...int32) {
		for _, row := range rows {
			if slot := slots.Add(&row); table.Rows[slot] != row {
				t.Fatalf("row %d is not in the slot that it was given, %d", row, slot)
			}
		}
	}
	want := func(live int, rows ...int32) {
		t.Helper()
		if !slices.Equal(table.Rows, rows) || slots.Count() != live || slots.IsFull() != (live == 4) {
			t.Fatalf("the table is %v with %d live, and should be %v with %d", table.Rows, slots.Count(), rows, live)
		}
	}
	add(1, 2, 3, 4)
	want(4, 1, 2, 3, 4)
	slots.Remove(2)
	slots.Remove(0)
	want(2, 0, 2, 0, 4)
	add(5)
	want(3, 5, 2, 0, 4)
	slots.Remove(3)
	want(2, 5, 2)
}

func TestAnOverflowCountsEveryRowThatFoundNoSlot(t *testing.T) {
	var table schema.Table[int32]
	table.Reserve(4)
	slots := NewPacked(&table)
	slots.NoteMissing(1)
	slots.NoteNeeded(7)
	slots.NoteNeeded(6)
	slots.NoteMissing(2)
	want := fault.Capacity{Name: "Rows", Have: 4, Need: 9}
	if got, _ := errors.AsType[*fault.Capacity](slots.Overflow("Rows")); got == nil || *got != want {
		t.Errorf("the overflow is %v, and should be %v", got, &want)
	}
	slots.ForgetOverflow()
	if err := slots.Overflow("Rows"); err != nil {
		t.Errorf("a forgotten overflow is reported: %v", err)
	}
}
