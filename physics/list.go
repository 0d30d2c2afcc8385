package physics

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// List is a list of T of varying length, for a game block or an input, in 2D or 3D. Array is
// an array of T, whose length is the most that the list holds:
//
//	type State struct {
//		Arrows physics.List[Arrow, [32]Arrow]
//	}
//
// The zero value is empty. A list is a value, as an array is: it never allocates, assigning it
// copies its items, and == compares them. In a game block, it takes four bytes and its whole
// array. Reports name its fields as "Arrows.length" and "Arrows[3].Owner".
//
// If Array is not an array of T, the list has no room, and [GameOf] says why.
type List[T, Array any] struct {
	// Package gameblock knows these fields by their order.
	_      [0]T
	length gameblock.ListLength
	items  Array // those past the length are zero
}

// Len returns how many items the list holds.
func (l *List[T, Array]) Len() int { return int(l.length) }

// Cap returns the most items that the list can hold.
func (l *List[T, Array]) Cap() int {
	array := reflect.TypeFor[Array]()
	if array.Kind() != reflect.Array || array.Elem() != reflect.TypeFor[T]() {
		return 0
	}
	return array.Len()
}

// Items returns the items, in the list's own memory. So they can be changed or sorted in
// place. The slice is good until the list's length changes.
func (l *List[T, Array]) Items() []T {
	if l.length == 0 {
		return nil
	}
	// The length is above 0 only if Cap has found that Array is an array of T.
	return unsafe.Slice((*T)(unsafe.Pointer(&l.items)), l.length)
}

// At returns the item at an index, in the list's own memory, or nil if there is none.
func (l *List[T, Array]) At(i int) *T {
	if i < 0 || i >= l.Len() {
		return nil
	}
	return &l.Items()[i]
}

// Append adds an item at the end. It reports false, and changes nothing, if the list is full.
func (l *List[T, Array]) Append(item T) bool { return l.Insert(l.Len(), item) }

// Insert adds an item at an index from 0 to the length, and moves the later ones up. It reports
// false, and changes nothing, for any other index or if the list is full.
func (l *List[T, Array]) Insert(i int, item T) bool {
	if i < 0 || i > l.Len() || l.Len() == l.Cap() {
		return false
	}
	l.length++
	items := l.Items()
	copy(items[i+1:], items[i:])
	items[i] = item
	return true
}

// Delete removes the item at an index, if there is one. The others keep their order.
func (l *List[T, Array]) Delete(i int) {
	if l.At(i) != nil {
		l.length = gameblock.ListLength(len(slices.Delete(l.Items(), i, i+1)))
	}
}

// DeleteFunc asks about each item once, in order, and removes those for which del returns true.
// The others keep their order. Del must not change the list.
func (l *List[T, Array]) DeleteFunc(del func(T) bool) {
	l.length = gameblock.ListLength(len(slices.DeleteFunc(l.Items(), del)))
}

// Clear removes all the items.
func (l *List[T, Array]) Clear() { *l = List[T, Array]{} }

// String formats the items as package fmt does a slice.
func (l List[T, Array]) String() string { return fmt.Sprint(l.Items()) }

// MarshalJSON writes the items as a JSON array.
func (l List[T, Array]) MarshalJSON() ([]byte, error) {
	if l.length == 0 {
		return []byte("[]"), nil
	}
	// Pointers keep a list of bytes from becoming a string.
	items := make([]*T, l.Len())
	for i := range items {
		items[i] = l.At(i)
	}
	return json.Marshal(items)
}

// UnmarshalJSON reads a JSON array. One that is too long is an [ErrCapacity]. An error or a null
// leaves the list as it was.
func (l *List[T, Array]) UnmarshalJSON(data []byte) error {
	var items []T
	if err := json.Unmarshal(data, &items); err != nil || items == nil {
		return err
	}
	if len(items) > l.Cap() {
		return &fault.Capacity{Name: "the list's bound", Have: l.Cap(), Need: len(items)}
	}
	l.Clear()
	for _, item := range items {
		l.Append(item)
	}
	return nil
}

// MarshalBinary returns the list as a game block stores it, without its unused items. Package gob
// uses it. It fails if [GameOf] would not accept T, or if an item holds a NaN.
func (l List[T, Array]) MarshalBinary() ([]byte, error) {
	codec, err := gameblock.For(reflect.TypeOf(l), math.MaxInt32)
	if err != nil {
		return nil, err
	}
	return codec.MarshalList(schema.BytesOf(&l))
}

// UnmarshalBinary undoes [List.MarshalBinary], even that of a list with another bound. Bytes that
// are no such list, or too long a one, are an [ErrFormat] and leave the list as it was.
func (l *List[T, Array]) UnmarshalBinary(data []byte) error {
	codec, err := gameblock.For(reflect.TypeOf(*l), math.MaxInt32)
	if err != nil {
		return err
	}
	return codec.UnmarshalList(schema.BytesOf(l), data)
}
