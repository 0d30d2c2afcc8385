package scratchtest

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/simd"
)

// FieldAt returns the field at a dotted path, exported or not. It follows pointers.
func FieldAt[S any](s *S, path string) reflect.Value {
	v := reflect.ValueOf(s).Elem()
	for name := range strings.SplitSeq(path, ".") {
		v = reflect.Indirect(unlocked(v.FieldByName(name)))
	}
	return v
}

// unlocked returns a field as if it were exported.
func unlocked(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// At returns a pointer to the field at a path.
func At[T, S any](s *S, path string) *T {
	return FieldAt(s, path).Addr().Convert(reflect.TypeFor[*T]()).Interface().(*T)
}

// RowsAt returns the slice at a path.
func RowsAt[T, S any](s *S, path string) []T {
	return FieldAt(s, path).Convert(reflect.TypeFor[[]T]()).Interface().([]T)
}

// SameRows compares, bit for bit, the rows of a table that are in use.
func SameRows[T, S any](inUse func(*S, int32) bool) Check[S] {
	return func(used, rebuilt *S, path string) error {
		ours, theirs := RowsAt[T](used, path), RowsAt[T](rebuilt, path)
		if len(ours) != len(theirs) {
			return fmt.Errorf("it has %d rows, and %d when rebuilt", len(ours), len(theirs))
		}
		for i := range int32(len(ours)) {
			if inUse(used, i) && !schema.SameBits(&ours[i], &theirs[i]) {
				return fmt.Errorf("row %d is %+v, and %+v when rebuilt", i, ours[i], theirs[i])
			}
		}
		return nil
	}
}

// SameList compares two lists, order included.
func SameList(ours, theirs []int32) error {
	if !slices.Equal(ours, theirs) {
		return fmt.Errorf("it holds %v, and the state calls for %v", ours, theirs)
	}
	return nil
}

// MembersAt returns the members of the set at a path, in order.
func MembersAt[S any](s *S, path string) []int32 {
	return slices.Collect(At[bitset.Set](s, path).All())
}

// SameSet compares two sets.
func SameSet[S any](used, rebuilt *S, path string) error {
	return SameList(MembersAt(used, path), MembersAt(rebuilt, path))
}

// SameMembers compares each body's list of shapes.
func SameMembers[S any](used, rebuilt *S, path string) error {
	ours, theirs := At[constraint.Members](used, path), At[constraint.Members](rebuilt, path)
	for owner := range int32(FieldAt(used, "State.Bodies.Rows").Len()) {
		if err := SameList(slices.Collect(ours.Of(owner)), slices.Collect(theirs.Of(owner))); err != nil {
			return fmt.Errorf("body %d: %w", owner, err)
		}
	}
	return nil
}

// SameEdges compares the edges at each node in any order, since no result may depend on theirs.
func SameEdges[S any](used, rebuilt *S, path string) error {
	sorted := func(edges iter.Seq2[int32, int32]) (pairs [][2]int32) {
		for edge, other := range edges {
			pairs = append(pairs, [2]int32{edge, other})
		}
		slices.SortFunc(pairs, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
		return pairs
	}
	ours, theirs := At[constraint.Edges](used, path), At[constraint.Edges](rebuilt, path)
	for node := range int32(FieldAt(used, path+".nodes").Len()) {
		if a, b := sorted(ours.At(node)), sorted(theirs.At(node)); !slices.Equal(a, b) {
			return fmt.Errorf("node %d has the edges %v, and %v when rebuilt", node, a, b)
		}
	}
	return nil
}

// AppendLanes appends the rows of a batch, but for its spare lanes.
func AppendLanes(list []int32, batches ...simd.Indices) []int32 {
	for _, rows := range batches {
		list = append(list, slices.DeleteFunc(rows[:], func(row int32) bool { return row < 0 })...)
	}
	return list
}
