// Package capacity treats the capacities of a world as a list, for the reports that compare
// those of two worlds.
package capacity

import (
	"fmt"
	"iter"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Kind is a capacity, by its place in [schema.Model.CapacityNames].
type Kind uint8

// Chosen visits the capacities that a game chooses, with their names. The room for the
// names of the game block's fields follows from the block's size, so it is not one.
func Chosen(m *schema.Model) iter.Seq2[Kind, string] {
	return func(yield func(Kind, string) bool) {
		for i, name := range m.CapacityNames {
			if name != "GameNames" && !yield(Kind(i), name) {
				return
			}
		}
	}
}

// Named returns the kind that an error calls by a name such as "Capacity.Bodies".
func Named(m *schema.Model, name string) (Kind, bool) {
	for kind, known := range Chosen(m) {
		if name == "Capacity."+known {
			return kind, true
		}
	}
	return 0, false
}

// ParseShortage reads the text of a [fault.Capacity], which is all that a recording keeps of it.
func ParseShortage(text string) (shortage fault.Capacity, ok bool) {
	_, err := fmt.Sscanf(text, "%s is %d, and %d is needed", &shortage.Name, &shortage.Have, &shortage.Need)
	return shortage, err == nil
}
