package engine

import "reflect"

// World is an engine's public world, or something that follows one. Only a type that embeds a
// [Handle] can be one, so games cannot implement it or reach the core through it.
type World interface{ core() *Core }

// Handle leads from a public type to its core.
type Handle struct{ target *Core }

// HandleOn returns a handle on a core.
func HandleOn(c *Core) Handle { return Handle{c} }

func (h Handle) core() *Core { return h.target }

// CoreOf returns the core inside a world, or nil for a nil world, even a nil pointer in an interface.
func CoreOf(w World) *Core {
	value := reflect.ValueOf(w)
	if w == nil || value.Kind() == reflect.Pointer && value.IsNil() {
		return nil
	}
	return w.core()
}
