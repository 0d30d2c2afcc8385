package constraint

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMembersStayInRisingOrderWhateverComesAndGoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		members := NewMembers(2, 24)
		var want [2][]int32 // by owner
		for _, member := range rapid.SliceOfN(rapid.Int32Range(0, 23), 30, 200).Draw(t, "toggled") {
			owner := member % 2
			if at, has := slices.BinarySearch(want[owner], member); has {
				members.Remove(owner, member)
				want[owner] = slices.Delete(want[owner], at, at+1)
			} else {
				members.Add(owner, member)
				want[owner] = slices.Insert(want[owner], at, member)
			}
			if got := slices.Collect(members.Of(owner)); !slices.Equal(got, want[owner]) {
				t.Fatalf("the members are %v, want %v", got, want[owner])
			}
		}
	})
}
