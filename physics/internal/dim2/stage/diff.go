package stage

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Diff says how the two states of a restore differ. A rollback goes to a state that is much like the
// present one, so the caches of shapes and contacts redo only those rows. They drop them before the
// states are swapped, and rebuild them afterward. The caches of bodies and joints are rebuilt whole.
type Diff struct {
	// Other is the state that is not the present one: the new one before the swap, and the old one after it.
	Other *state.State
	// Shapes holds the slots that differ in more than their fat AABBs.
	Shapes *bitset.Set
	// Contacts holds the slots that differ in their headers, or in one of their shapes.
	Contacts *bitset.Set
}
