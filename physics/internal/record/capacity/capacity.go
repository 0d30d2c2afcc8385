// Package capacity treats the capacities of a world as a list, for the reports that compare
// those of two worlds.
package capacity

import (
	"fmt"
	"reflect"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Kind is one of the capacities that a game chooses, by its place in [state.Capacity].
type Kind uint8

const (
	// Contacts is the one capacity that runs out in a step, and not in a call.
	Contacts Kind = 3
	// Count is how many kinds there are.
	Count Kind = 9
)

// String returns the name of the field.
func (k Kind) String() string { return reflect.TypeFor[state.Capacity]().Field(int(k)).Name }

// Named returns the kind that an error calls by a name such as "Capacity.Bodies".
func Named(name string) (Kind, bool) {
	for kind := range Count {
		if name == "Capacity."+kind.String() {
			return kind, true
		}
	}
	return 0, false
}

// Sizes is a world's capacity of each kind.
type Sizes [Count]int32

// Of lists the capacities of a world.
func Of(c state.Capacity) (sizes Sizes) {
	fields := reflect.ValueOf(c)
	for kind := range sizes {
		sizes[kind] = int32(fields.Field(kind).Int())
	}
	return sizes
}

// ParseShortage reads the text of a [fault.Capacity], which is all that a recording keeps of it.
func ParseShortage(text string) (shortage fault.Capacity, ok bool) {
	_, err := fmt.Sscanf(text, "%s is %d, and %d is needed", &shortage.Name, &shortage.Have, &shortage.Need)
	return shortage, err == nil
}
