// Package inspect is the logic under the panels: finding objects, listing and parsing their
// fields, and following them over time. It draws nothing. It reads a world only through a
// [recording.View], and so serves any engine.
package inspect

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

// Object names a row of a world's state. The zero value is nothing.
type Object = recording.Object

// Name reads like `body 17 "player 2"`.
func Name(state *session.State, o Object) string {
	if label := state.Label(o); label != "" {
		return fmt.Sprintf("%s %q", o, label)
	}
	return o.String()
}

// Relatives returns the objects that one names, and also for a body its shapes, joints and vehicle, and for a shape its grid.
func Relatives(view recording.View, o Object) []Object {
	if !view.Has(o) {
		return nil
	}
	related := view.Related(o)
	if o.Kind == "body" {
		related = append(related, referringTo(view, o.Index, "shape", "body")...)
		related = append(related, referringTo(view, o.Index, "joint", "bodyA", "bodyB")...)
		related = append(related, referringTo(view, o.Index, "vehicle", "body")...)
	}
	if o.Kind == "shape" {
		related = append(related, referringTo(view, o.Index, "grid", "shape")...)
	}
	return related
}

// referringTo returns the objects of a kind that hold an index in any of some fields.
func referringTo(view recording.View, index int, kind string, fields ...string) (found []Object) {
	for o := range view.Objects(kind) {
		holdsIndex := func(name string) bool {
			f, ok := view.Field(o, name)
			return ok && f.Bits == uint64(index)
		}
		if slices.ContainsFunc(fields, holdsIndex) {
			found = append(found, o)
		}
	}
	return found
}
