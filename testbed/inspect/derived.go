package inspect

import (
	"math"
	"reflect"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

// The numbers that people think in, which the state holds only as groups of others.
const (
	Angle    = "angle"
	Speed    = "speed"
	SpinRate = "spinRate"
)

// derivation makes one number from some stored fields.
type derivation struct {
	name, unit string
	from       []string
	of         func(values []float64) float64
}

var (
	angle = derivation{Angle, "rad", []string{"rotation.sin", "rotation.cos"}, func(v []float64) float64 { return math.Atan2(v[0], v[1]) }}
	speed = derivation{Speed, "m/s", []string{"velocity.x", "velocity.y"}, length}

	speed3D  = derivation{Speed, "m/s", []string{"velocity.x", "velocity.y", "velocity.z"}, length}
	spinRate = derivation{SpinRate, "rad/s", []string{"spin.x", "spin.y", "spin.z"}, length}

	// derivations is by engine, and then by kind of object.
	derivations = map[physics.Engine]map[string][]derivation{
		physics.Engine2D(): {"body": {angle, speed}, "particle": {speed}, "character": {speed}},
		physics3d.Engine(): {"body": {eulerAngle(0), eulerAngle(1), eulerAngle(2), speed3D, spinRate}, "character": {speed3D}, "particle": {speed3D}},
	}
)

func length(vector []float64) (total float64) {
	for _, component := range vector {
		total = math.Hypot(total, component)
	}
	return total
}

// Derived reports whether a field of a kind of object is worked out, and not stored.
func Derived(view recording.View, kind, field string) bool {
	if kind == "shape" && view.Engine() == physics3d.Engine() {
		return slices.Contains(geometryNames, field)
	}
	return slices.ContainsFunc(derivations[view.Engine()][kind], func(d derivation) bool { return d.name == field })
}

// valuesOf returns some stored fields of an object, if it has them all.
func valuesOf(view recording.View, o Object, names []string) (values []float64, ok bool) {
	for _, name := range names {
		f, found := view.Field(o, name)
		if !found {
			return nil, false
		}
		values = append(values, f.Float())
	}
	return values, true
}

func numberField(name, unit string, value float64) recording.Field {
	return recording.Field{Name: name, Unit: unit, Type: reflect.Float32, Bits: uint64(math.Float32bits(float32(value)))}
}

// derivedFields returns the fields of an object that are worked out.
func derivedFields(state *session.State, o Object) (fields []recording.Field) {
	for _, d := range derivations[state.Engine()][o.Kind] {
		if values, ok := valuesOf(state.View, o, d.from); ok {
			fields = append(fields, numberField(d.name, d.unit, d.of(values)))
		}
	}
	return append(fields, geometryFields(state.Geometry(o))...)
}

// fieldOf returns one of an object's stored or derived fields.
func fieldOf(state *session.State, o Object, name string) (recording.Field, bool) {
	if !Derived(state.View, o.Kind, name) {
		return state.Field(o, name)
	}
	for _, f := range derivedFields(state, o) {
		if f.Name == name {
			return f, true
		}
	}
	return recording.Field{}, false
}

// fieldsOf returns an object's fields in the order to read them in: its type, what is
// derived, and then the rest as they are stored. It is nil if the state is nil or lacks the object.
func fieldsOf(state *session.State, o Object) []recording.Field {
	if state == nil || !state.Has(o) {
		return nil
	}
	var first, rest []recording.Field
	for _, f := range state.Fields(o) {
		if f.Name == "type" || f.Name == "kind" {
			first = append(first, f)
		} else {
			rest = append(rest, f)
		}
	}
	return slices.Concat(first, derivedFields(state, o), rest)
}
