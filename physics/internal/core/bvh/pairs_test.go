package bvh

import (
	"math/rand/v2"
	"testing"
)

const testItems = 3 * Width

// newMovedIndex returns an index of three full leaves. In some nothing has moved, and in others all has.
func newMovedIndex(r *rand.Rand) (x *Index, moved [testItems]bool) {
	index := NewIndex(testItems, testItems)
	shares := [...]float64{0, 0.4, 1}
	var share float64
	for i, item := range r.Perm(testItems) {
		if i%Width == 0 {
			share = shares[r.IntN(len(shares))]
		}
		index.Add(int32(item))
		moved[item] = r.Float64() < share
		if moved[item] {
			index.MarkMoved(int32(item))
		}
	}
	return &index, moved
}

// reportAll searches as if every box overlapped every other.
func reportAll(source, target *Index, skipMoved bool, found func(item, targetItem int32)) {
	search := NewSearch(source, target, skipMoved)
	for _, leaf := range source.MovedLeaves() {
		search.StartAt(leaf)
		for other := range int32(testItems / Width) {
			search.Report(other, search.Candidates(other), found)
		}
	}
}

func TestEachPairWithAMovedItemIsACandidateOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	count := map[bool]int{true: 1}
	for range 200 {
		a, movedA := newMovedIndex(r)
		b, movedB := newMovedIndex(r)
		var within, between [testItems][testItems]int
		reportAll(a, a, false, func(i, j int32) { within[min(i, j)][max(i, j)]++ })
		reportAll(a, b, false, func(i, j int32) { between[i][j]++ })
		reportAll(b, a, true, func(j, i int32) { between[i][j]++ })
		for i := range testItems {
			for j := range testItems {
				if want := count[i < j && (movedA[i] || movedA[j])]; within[i][j] != want {
					t.Fatalf("items %d and %d of one tree are candidates %d times, want %d", i, j, within[i][j], want)
				}
				if want := count[movedA[i] || movedB[j]]; between[i][j] != want {
					t.Fatalf("items %d and %d of two trees are candidates %d times, want %d", i, j, between[i][j], want)
				}
			}
		}
	}
}
