package deque

import (
	"testing"

	"pgregory.net/rapid"
)

func TestItemsKeepTheirNumbersAndAddressesWhileBothEndsMove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var d Deque[int64]
		addresses := map[int64]*int64{}
		for range 20 {
			for range rapid.IntRange(0, 2*pageSize).Draw(t, "pushes") {
				number := d.Push(d.End())
				addresses[number] = d.At(number)
			}
			cut := rapid.Int64Range(d.First(), d.End()).Draw(t, "cut")
			if rapid.Bool().Draw(t, "at the front") {
				d.DropBefore(cut)
			} else {
				d.DropFrom(cut)
			}
			for number := d.First(); number < d.End(); number++ {
				if item := d.At(number); *item != number || item != addresses[number] {
					t.Fatalf("item %d holds %d, or has moved", number, *item)
				}
			}
		}
	})
}
