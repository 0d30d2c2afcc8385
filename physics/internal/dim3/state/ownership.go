package state

import (
	"cmp"
	"slices"
)

// Ownership says that a shape passes through a character. Few shapes have an owner, so these rows are a
// table of their own, in the order of their shapes.
type Ownership struct {
	Shape int32 `range:"index" ref:"shape,owner"`
	Owner int32 `range:"index" ref:"body"` // the character's
}

// NoOwner is the owner of a shape that has none.
const NoOwner = -1

func (s *State) findOwnership(shape int32) (index int, found bool) {
	return slices.BinarySearchFunc(s.Ownerships.Rows, shape, func(o Ownership, shape int32) int { return cmp.Compare(o.Shape, shape) })
}

// OwnerOf returns the body of the character that a shape passes through, or [NoOwner].
func (s *State) OwnerOf(shape int32) int32 {
	if index, found := s.findOwnership(shape); found {
		return s.Ownerships.Rows[index].Owner
	}
	return NoOwner
}

// SetOwner gives a shape the body of a character as its owner, or [NoOwner]. Its contacts are not told.
func (s *State) SetOwner(shape, owner int32) {
	table := &s.Ownerships
	index, found := s.findOwnership(shape)
	switch {
	case found && owner == NoOwner:
		rest := table.EditRange(index, table.Len())
		copy(rest, rest[1:])
		table.Truncate(table.Len() - 1)
	case found:
		table.Edit(int32(index)).Owner = owner
	case owner != NoOwner:
		table.Add(Ownership{})
		rest := table.EditRange(index, table.Len())
		copy(rest[1:], rest)
		rest[0] = Ownership{Shape: shape, Owner: owner}
	}
}

// EitherOwnsTheOther reports whether one of two shapes is on the character that the other passes through.
func (s *State) EitherOwnsTheOther(a, b int32) bool {
	return s.Ownerships.Len() > 0 && (s.OwnerOf(a) == s.Shapes.At(b).Body || s.OwnerOf(b) == s.Shapes.At(a).Body)
}
