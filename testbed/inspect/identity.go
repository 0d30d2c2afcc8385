package inspect

import (
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// Identity tells apart the objects that take one slot in turn. The zero value is none.
type Identity uint64

// Identify returns the identity of the object in a slot of w, which may be nil.
func Identify(w *physics.World, o Object) Identity {
	if w == nil || !recording.Inspect(w).Has(o) {
		return 0
	}
	bits := func(name string) uint64 {
		f, _ := recording.Inspect(w).Field(o, name)
		return f.Bits
	}
	switch {
	case o.Kind == "game": // a world has one, whose fields are costly to search
		return 1
	case o.Kind == "contact":
		return pairIdentity(bits("shapeA"), bits("shapeB"))
	case slices.Contains(EventKinds, o.Kind): // they last for one step
		return Identity(w.StepCount() + 1)
	}
	return Identity(bits("generation") + 1)
}

// pairIdentity returns the identity of a contact between two shapes, in either order.
func pairIdentity(a, b uint64) Identity { return Identity(max(a, b)<<32 | min(a, b)) }
