package inspect

import (
	"slices"

	"github.com/retrace/retrace/testbed/session"
)

// Identity tells apart the objects that take one slot in turn. The zero value is none.
type Identity uint64

// Identify returns the identity of the object in a slot of a state, which may be nil.
func Identify(state *session.State, o Object) Identity {
	if state == nil || !state.Has(o) {
		return 0
	}
	bits := func(name string) uint64 {
		f, _ := state.Field(o, name)
		return f.Bits
	}
	switch {
	case o.Kind == "game": // A world has only one, and its fields are costly to search.
		return 1
	case o.Kind == "contact": // It is known by its shapes, in either order.
		a, b := bits("shapeA"), bits("shapeB")
		return Identity(max(a, b)<<32 | min(a, b))
	case slices.Contains(EventKinds, o.Kind): // An event lasts for one step.
		return Identity(state.StepCount() + 1)
	}
	return Identity(bits("generation") + 1)
}
