package recording

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// namedField is a whole number in a game's input whose type has a String method.
type namedField struct {
	schema.Field
	goType reflect.Type
	seen   map[uint64]bool // the values that have been asked for their names
}

// namedFieldsOf finds the fields of a type that can name their values. The layout is that
// of the whole input, in which the type starts at an offset. It also returns where it ends.
func namedFieldsOf(t reflect.Type, layout *gameblock.Type, offset int) (fields []namedField, end int) {
	var members []reflect.Type
	switch t.Kind() {
	case reflect.Array:
		for range t.Len() {
			members = append(members, t.Elem())
		}
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				members = append(members, f.Type)
			}
		}
	default:
		zero := reflect.Zero(t)
		if (zero.CanInt() || zero.CanUint()) && reflect.PointerTo(t).Implements(reflect.TypeFor[fmt.Stringer]()) {
			fields = []namedField{{Field: layout.At(offset), goType: t, seen: map[uint64]bool{}}}
		}
		return fields, offset + int(t.Size())
	}
	for _, member := range members {
		var inner []namedField
		inner, offset = namedFieldsOf(member, layout, offset)
		fields = append(fields, inner...)
	}
	return fields, offset
}

// symbol returns what the game calls one of the field's values, or "".
func (f *namedField) symbol(bits uint64) string {
	const longest = 200
	value := reflect.New(f.goType)
	if number, signed := schema.Signed(f.Kind, bits); signed {
		value.Elem().SetInt(number)
	} else {
		value.Elem().SetUint(bits)
	}
	// A peer may send a value that the game's method does not expect. Sprint survives its panic.
	text := fmt.Sprint(value.Interface())
	if strings.HasPrefix(text, "%!") || len(text) > longest {
		return ""
	}
	return schema.Printable(text)
}

// addSymbols stores the names of the values in an input that have not come before, so
// that a reader needs nothing from the game.
func (r *Recorder) addSymbols(input []byte) {
	const maxValues = 1024 // of one field
	for i := range r.namedFields {
		f := &r.namedFields[i]
		if f.Offset+f.Size > len(input) {
			return
		}
		bits := f.Stored(input)
		if f.seen[bits] || len(f.seen) == maxValues {
			continue
		}
		f.seen[bits] = true
		if text := f.symbol(bits); text != "" {
			r.line.AddSymbol(history.Symbol{Field: f.Name, Bits: bits, Text: text})
		}
	}
}
