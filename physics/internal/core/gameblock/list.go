package gameblock

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// A list is packed as its length and then all the items that it has room for. Those past its
// length are zero, so equal lists have equal bytes, and every field has a fixed place.

// ListLength is the length of a list. It marks the struct that holds it as one.
type ListLength int32

// The fields of a list in memory, by index.
const (
	listItemType = iota // an empty array of the item's type
	listLength
	listItems // the array
	listFields
)

const (
	lengthSize = 4
	boundMark  = "<=" // comes before a list's bound in [Codec.Names]
)

func isList(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == listFields && t.Field(listLength).Type == reflect.TypeFor[ListLength]()
}

// describeList is [describe] for a list.
func describeList(t reflect.Type, path string) (names string, size int, err error) {
	item := t.Field(listItemType).Type.Elem()
	array := t.Field(listItems).Type
	if array.Kind() != reflect.Array || array.Elem() != item {
		return "", 0, fault.New(fault.ErrInvalid, "%s is a list of %v, so its second type must be an array such as [16]%v, not %v", path, item, item, array)
	}
	names, size, err = describe(item, path+"[]")
	return fmt.Sprintf("[%s%d]%s", boundMark, array.Len(), names), lengthSize + array.Len()*size, err
}

// walkList is [walk] for a list.
func walkList(t reflect.Type, offset int, name func() string, visit func(leaf, func() string)) {
	items := t.Field(listItems)
	shape := &listShape{bound: items.Type.Len()}
	walk(items.Type.Elem(), 0, name, func(leaf, func() string) { shape.itemLeaves++ })
	length := leaf{offset: offset + int(t.Field(listLength).Offset), size: lengthSize, kind: reflect.Int32, list: shape}
	visit(length, func() string { return name() + ".length" })
	walk(items.Type, offset+int(items.Offset), name, visit)
}

// listShape is what a codec knows of a list.
type listShape struct {
	bound      int
	itemLeaves int // how many leaves one item has
}

// lengthIn reads a length from memory, and holds it to the bound.
func (s *listShape) lengthIn(memory []byte) int {
	return int(min(binary.NativeEndian.Uint32(memory), uint32(s.bound)))
}

// split takes the leaves that follow a list's length, and returns those of its used and its unused items.
func (s *listShape) split(leaves []leaf, length int) (used, unused []leaf) {
	return leaves[:length*s.itemLeaves], leaves[length*s.itemLeaves : s.bound*s.itemLeaves]
}

// listOf returns the type of a list that keeps its items in an array.
func listOf(array *Type, bound int) *Type {
	length, _ := parse("int32", 0)
	items := member{"", lengthSize, array}
	t := &Type{Size: lengthSize + array.Size, members: []member{{"length", 0, length}, items}, isList: true, bound: bound, hasLists: true}
	if array.hasLists {
		t.listed = []member{items}
	}
	return t
}

// storedLength reads the length of the list that starts at a byte. What packed lacks is zero.
func storedLength(packed []byte, start int) uint32 {
	var length [lengthSize]byte
	copy(length[:], packed[min(start, len(packed)):])
	return binary.LittleEndian.Uint32(length[:])
}

// usedEnd returns where the used items end, of a list that starts at a byte.
func (t *Type) usedEnd(packed []byte, start int) int {
	length := int(min(storedLength(packed, start), uint32(t.bound)))
	return start + lengthSize + length*t.members[1].element.Size
}

// NextUsed returns the first byte from one on that is not in an unused item of a list.
func (t *Type) NextUsed(packed []byte, at int) int {
	// The loop descends toward the byte. The type inner starts at the byte start.
	inner := t
	start := 0
	for inner.hasLists && at < t.Size {
		switch {
		case inner.isList && at >= inner.usedEnd(packed, start):
			// What follows may be an unused item of an outer list, so the descent starts again.
			at = start + inner.Size
			inner = t
			start = 0
		case inner.element != nil:
			start += (at - start) / inner.element.Size * inner.element.Size
			inner = inner.element
		default:
			m := inner.memberAt(at - start)
			start += m.offset
			inner = m.Type
		}
	}
	return at
}

// checkLists verifies that no list of a packed value is longer than its bound, or has anything past its length.
func (t *Type) checkLists(packed []byte) error { return t.checkListsAt(packed, 0, t) }

// checkListsAt checks the part of a root type that starts at a byte.
func (t *Type) checkListsAt(packed []byte, start int, root *Type) error {
	if !t.hasLists || start >= len(packed) {
		return nil
	}
	end := min(start+t.Size, len(packed))
	if t.isList {
		length := storedLength(packed, start)
		if length > uint32(t.bound) {
			return fault.New(fault.ErrInvalid, "%s is %d, and the list holds at most %d", root.At(start).Name, length, t.bound)
		}
		usedEnd := min(t.usedEnd(packed, start), end)
		if stray := slices.IndexFunc(packed[usedEnd:end], func(b byte) bool { return b != 0 }); stray >= 0 {
			return fault.New(fault.ErrInvalid, "%s is set, and its list has a length of %d", root.At(usedEnd+stray).Name, length)
		}
	}
	for at := start; t.element != nil && at < end; at += t.element.Size {
		if err := t.element.checkListsAt(packed, at, root); err != nil {
			return err
		}
	}
	for _, m := range t.listed {
		if err := m.checkListsAt(packed, start+m.offset, root); err != nil {
			return err
		}
	}
	return nil
}

// MarshalList packs a value that is itself a list, up to the end of its used items.
func (c *Codec) MarshalList(value []byte) ([]byte, error) {
	t := Parse(c.Names)
	if t == nil {
		return nil, errTooDeep
	}
	packed := make([]byte, c.Size)
	if err := c.Pack(packed, value); err != nil {
		return nil, err
	}
	return packed[:t.usedEnd(packed, 0)], nil
}

// UnmarshalList undoes [Codec.MarshalList], for bytes that need not be trusted.
func (c *Codec) UnmarshalList(value, data []byte) error {
	t := Parse(c.Names)
	if t == nil {
		return errTooDeep
	}
	if err := t.checkLists(data); err != nil {
		return fault.Malformed("List", err)
	}
	if size := t.usedEnd(data, 0); len(data) != size {
		return fault.New(fault.ErrFormat, "a list of %d items has %d bytes, not %d", storedLength(data, 0), size, len(data))
	}
	clear(value)
	c.Unpack(value, data)
	return nil
}

var errTooDeep = fault.New(fault.ErrInvalid, "the list's type nests more than %d deep", maxDepth)
