package recording

import (
	"math/bits"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Settable reports whether the engine has a call that sets a field of a kind of object. That
// may be a field that is not stored as it is set, such as a body's "angle", which is a float32.
func (v View) Settable(kind, field string) bool {
	call, _ := v.core.Spec.Calls.SetterOf(kind, field)
	return call != nil
}

// Set calls the setter of one field of an object, with the field's Bits as the new value. The
// field must be [View.Settable], and have the type that the setter takes. Its Symbol is ignored.
//
// The call is checked and recorded as if the game had made it, and has all its usual effects. The
// setter's other arguments are the object's present values. So setting a body's "position.x" also
// sets its angle, which may round the rotation, and setting its "mass" makes its mass data custom.
func (v View) Set(o Object, f Field) error {
	setter, argument := v.core.Spec.Calls.SetterOf(o.Kind, f.Name)
	_, stored := v.Field(o, f.Name)
	switch {
	case v.ofCursor:
		return fault.New(physics.ErrInvalid, "Set: a cursor's world cannot be changed")
	case !v.Has(o):
		return fault.New(physics.ErrInvalid, "Set: there is no %v", o)
	case argument == nil && !stored:
		return fault.New(physics.ErrInvalid, "Set: %v has no field %s", o, f.Name)
	case argument == nil:
		return fault.New(physics.ErrInvalid, "Set: no call sets the field %s of %v", f.Name, o)
	case argument.Kind != f.Type:
		return fault.New(physics.ErrInvalid, "Set: %s has the type %v, not %v", f.Name, argument.Kind, f.Type)
	case bits.Len64(f.Bits) > 8*argument.Size:
		return fault.New(physics.ErrInvalid, "Set: the bits %#x do not fit %s, which is a %v", f.Bits, f.Name, f.Type)
	}
	return v.core.SetField(setter, argument, o.Index, f.Bits)
}

// ValueName returns the name of the value that a field of a kind of object holds, such as
// "dynamic" or "viscous|tensile". It is "" for a plain number. A value that has no
// name is given in digits.
func (v View) ValueName(kind string, f Field) string {
	if enum := v.enumOf(kind, f.Name); enum != nil {
		return enum.Text(f.Bits)
	}
	return ""
}

// ValueNames returns the names of a field's values, by value, or nil for a plain number. A
// value that has no name of its own has "".
func (v View) ValueNames(kind, field string) []string {
	if enum := v.enumOf(kind, field); enum != nil {
		return slices.Clone(enum.Names)
	}
	return nil
}

func (v View) enumOf(kind, field string) *schema.Enum {
	t := v.tableOf(kind)
	if t == nil || t.Layout.Field(field) == nil {
		return nil
	}
	return t.Layout.Field(field).Enum
}
