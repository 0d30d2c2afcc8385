package bitset

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestASetHoldsWhatAMapDoes(t *testing.T) {
	const size = 3*4096 + 1
	// Numbers around the ends of the words, and of the words that summarize them, meet often.
	numbers := rapid.OneOf(
		rapid.Int32Range(0, size-1),
		rapid.SampledFrom([]int32{0, 1, 63, 64, 65, 4095, 4096, 4097, 8191, 8192, size - 1}),
	)
	rapid.Check(t, func(t *rapid.T) {
		set := New(size)
		model := map[int32]bool{}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				i := numbers.Draw(t, "i")
				set.Put(i, true)
				model[i] = true
			},
			"remove": func(t *rapid.T) {
				i := numbers.Draw(t, "i")
				set.Put(i, false)
				delete(model, i)
			},
			"clear": func(*rapid.T) {
				set.Clear()
				clear(model)
			},
			"": func(t *rapid.T) {
				want := slices.Sorted(maps.Keys(model))
				if got := slices.Collect(set.All()); !slices.Equal(got, want) || set.Len() != len(want) {
					t.Fatalf("the set visits %v and counts %d, want %v", got, set.Len(), want)
				}
				if first, ok := set.First(); ok != (len(want) > 0) || ok && first != want[0] {
					t.Fatalf("the first of %v is %d, %v", want, first, ok)
				}
				if i := numbers.Draw(t, "asked"); set.Has(i) != model[i] {
					t.Fatalf("Has(%d) is %v in %v", i, set.Has(i), want)
				}
			},
		})
	})
}

func TestALoopMayRemoveTheMemberThatItIsGiven(t *testing.T) {
	members := []int32{0, 5, 63, 64, 4096, 4999}
	set := New(5000)
	for _, i := range members {
		set.Add(i)
	}
	var visited []int32
	for i := range set.All() {
		visited = append(visited, i)
		set.Remove(i)
	}
	if !slices.Equal(visited, members) || set.Len() != 0 {
		t.Errorf("the loop visited %v and left %d, want %v and 0", visited, set.Len(), members)
	}
}
