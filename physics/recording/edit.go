package recording

import (
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Settable reports whether the engine has a call that sets a field of a kind of object. That
// may be a field that is not stored as it is set, such as a body's "angle".
func (v View) Settable(kind, field string) bool {
	call, _ := v.core.Spec.Calls.SetterOf(kind, field)
	return call != nil
}

// Set makes the call that gives one field of an object a new value, and leaves its other fields
// as they are. The call is checked and recorded as if the game had made it. The field must be
// [View.Settable], and have the type that the call takes. A cursor's world must not be changed.
func (v View) Set(o Object, f Field) error {
	if !v.Has(o) {
		return fault.New(physics.ErrInvalid, "Set: there is no %v", o)
	}
	_, argument := v.core.Spec.Calls.SetterOf(o.Kind, f.Name)
	if argument != nil && argument.Kind != f.Type {
		return fault.New(physics.ErrInvalid, "Set: %s has the type %v, not %v", f.Name, argument.Kind, f.Type)
	}
	return v.core.SetField(v.tableOf(o.Kind), o.Index, f.Name, f.Bits)
}

// ValueName returns the name of the value that a field of a kind of object holds, such as
// "dynamic" or "viscous|tensile". It is "" for a plain number.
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
