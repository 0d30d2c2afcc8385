package bvh

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestQuickselectSplitsAsAFullSortDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		axis := r.IntN(axes)
		distinctValues := []int{1, 2, 5, 1000}[r.IntN(4)]
		entries := make([]Entry, 1+r.IntN(200))
		for i := range entries {
			entries[i] = Entry{Center: [axes]float32{r.Float32(), r.Float32(), r.Float32()}, Item: int32(i)}
			entries[i].Center[axis] = float32(r.IntN(distinctValues) - 1)
		}
		original := slices.Clone(entries)
		alongAxis := func(a, b Entry) int { return cmp.Compare(a.Center[axis], b.Center[axis]) }
		k := r.IntN(len(entries) + 1)

		selectLowest(entries, k, axis)
		slices.SortFunc(entries[:k], alongAxis)
		slices.SortFunc(entries[k:], alongAxis)
		if !slices.IsSortedFunc(entries, alongAxis) {
			t.Fatalf("the first %d of %v are not the lowest along axis %d", k, entries, axis)
		}
		slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Item, b.Item) })
		if !slices.Equal(entries, original) {
			t.Fatalf("%v has become %v", original, entries)
		}
	}
}

func TestALatticeIsSortedIntoLeavesThatAreCubes(t *testing.T) {
	const side = 8
	entries := make([]Entry, side*side*side)
	for i, cell := range rand.New(rand.NewPCG(3, 4)).Perm(len(entries)) {
		entries[i].Center = [axes]float32{float32(cell % side), float32(cell / side % side), float32(cell / side / side)}
	}
	sortSpatially(entries)
	for leaf := range slices.Chunk(entries, Width) {
		for _, e := range leaf {
			for axis := range axes {
				if int(e.Center[axis])/2 != int(leaf[0].Center[axis])/2 {
					t.Fatalf("a leaf has %v", leaf)
				}
			}
		}
	}
}
