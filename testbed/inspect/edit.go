package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

// Editable reports whether the user may type a new value for a field of a kind of object.
func Editable(view recording.View, kind, field string) bool {
	return view.Settable(kind, field) || isEulerAngle(view, kind, field)
}

func isEulerAngle(view recording.View, kind, field string) bool {
	return slices.Contains(eulerNames[:], field) && Derived(view, kind, field)
}

// Triple returns the names of the three numbers that a field is one of: the components of a 3D
// vector, or the angles of a rotation. They can be typed together.
func Triple(view recording.View, kind, field string) (names [3]string, ok bool) {
	if isEulerAngle(view, kind, field) {
		return eulerNames, true
	}
	stem := field[:max(len(field)-1, 0)]
	names = [3]string{stem + "x", stem + "y", stem + "z"}
	isQuaternion := view.Settable(kind, stem+"w")
	return names, strings.HasSuffix(stem, ".") && view.Settable(kind, names[2]) && !isQuaternion
}

// Edit gives a field of an object of a live scene the value that the user typed. Three numbers,
// such as "0, 5, 0", go to the field's whole [Triple].
func Edit(s *session.Session, o Object, f recording.Field, text string) error {
	state := s.State(0)
	if text == Text(state.View, o.Kind, f) {
		return nil
	}
	fields, texts := []recording.Field{f}, []string{text}
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	if names, ok := Triple(state.View, o.Kind, f.Name); ok && len(words) == len(names) {
		fields, texts = nil, words
		for _, name := range names {
			sibling := f
			sibling.Name = name
			fields = append(fields, sibling)
		}
	}
	for i := range fields {
		var err error
		fields[i], err = Parse(state.View, o.Kind, fields[i], texts[i])
		if err != nil {
			return err
		}
	}
	if isEulerAngle(state.View, o.Kind, f.Name) {
		return turn(s, o, fields)
	}
	return s.SetField(o, fields...)
}

// turn sets some of the angles of a 3D body's rotation, and keeps the others.
func turn(s *session.Session, body Object, fields []recording.Field) error {
	quaternion, ok := valuesOf(s.State(0).View, body, quaternionFields)
	if !ok {
		return fmt.Errorf("there is no %v", body)
	}
	angles := eulerAngles(quaternion)
	for _, f := range fields {
		angles[slices.Index(eulerNames[:], f.Name)] = f.Float()
	}
	return s.SetRotation(body, rotationOf(angles))
}
