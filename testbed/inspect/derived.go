package inspect

import (
	"math"
	"reflect"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

// The numbers that people think in, which the state holds only as pairs of others.
const (
	Angle = "angle"
	Speed = "speed"
)

// derivation makes one number from two stored fields.
type derivation struct {
	name, unit string
	from       [2]string
	of         func(a, b float64) float64
}

var (
	angle = derivation{Angle, "rad", [2]string{"rotation.sin", "rotation.cos"}, math.Atan2}
	speed = derivation{Speed, "m/s", [2]string{"velocity.x", "velocity.y"}, math.Hypot}

	derivations = map[string][]derivation{"body": {angle, speed}, "particle": {speed}, "character": {speed}}
)

// Derived reports whether a field of a kind of object is worked out, and not stored.
func Derived(kind, field string) bool {
	return slices.ContainsFunc(derivations[kind], func(d derivation) bool { return d.name == field })
}

func (d derivation) read(view recording.View, o Object) (recording.Field, bool) {
	a, hasA := view.Field(o, d.from[0])
	b, hasB := view.Field(o, d.from[1])
	bits := math.Float32bits(float32(d.of(a.Float(), b.Float())))
	return recording.Field{Name: d.name, Unit: d.unit, Type: reflect.Float32, Bits: uint64(bits)}, hasA && hasB
}

// fieldOf returns one of an object's stored or derived fields.
func fieldOf(view recording.View, o Object, name string) (recording.Field, bool) {
	for _, d := range derivations[o.Kind] {
		if d.name == name {
			return d.read(view, o)
		}
	}
	return view.Field(o, name)
}

// fieldsOf returns an object's fields in the order to read them in: its type, what is
// derived, and then the rest as they are stored. It is nil if the state is nil or lacks the object.
func fieldsOf(state *session.State, o Object) []recording.Field {
	if state == nil || !state.Has(o) {
		return nil
	}
	view := state.View
	var first, rest []recording.Field
	for _, f := range view.Fields(o) {
		if f.Name == "type" || f.Name == "kind" {
			first = append(first, f)
		} else {
			rest = append(rest, f)
		}
	}
	for _, d := range derivations[o.Kind] {
		if f, ok := d.read(view, o); ok {
			first = append(first, f)
		}
	}
	return append(first, rest...)
}
