package inspect

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

// Some object of each kind must take each edit that the inspector offers.
func TestEverySettableLineTakesWhatIsTyped(t *testing.T) {
	for kind, scene := range map[string]string{
		"world": "joints", "body": "joints", "shape": "joints", "joint": "joints",
		"character": "platformer", "volume": "pond", "particle": "pond",
	} {
		w := world(t, scene)
		start := make([]byte, w.SnapshotSize())
		_, err := w.Snapshot(start)
		check(t, err)
		state := session.StateOf(nil, w)
		objects := slices.Collect(state.Objects(kind))
		lines := slices.DeleteFunc(Lines(state, nil, objects[0], nil, nil), func(l Line) bool { return !state.Settable(kind, l.Name) })
		if len(lines) == 0 {
			t.Errorf("no field of a %s can be set", kind)
		}
		for _, line := range lines {
			takes := func(o Object) bool {
				check(t, w.Restore(start))
				return takesAnEdit(state, o, line.Name)
			}
			if !slices.ContainsFunc(objects, takes) {
				t.Errorf("no %s takes an edit of %s", kind, line.Name)
			}
		}
	}
}

// takesAnEdit reports whether a field comes to show some new text that is typed into it.
func takesAnEdit(state *session.State, o Object, name string) bool {
	view := state.View
	before, _ := fieldOf(state, o, name)
	for _, text := range []string{"0.375", "-0.375", "3", "true", "false", "kinematic"} {
		typed, err := Parse(view, o.Kind, before, text)
		if err != nil || text == Text(view, o.Kind, before) || view.Set(o, typed) != nil {
			continue
		}
		if after, _ := fieldOf(state, o, name); Text(view, o.Kind, after) == text {
			return true
		}
	}
	return false
}

func TestWholeNumbersAndNamesAreReadAsPeopleTypeThem(t *testing.T) {
	view := recording.Inspect(world(t, "joints"))
	for _, c := range []struct {
		field recording.Field
		text  string
		want  uint64
	}{
		{recording.Field{Name: "group", Type: reflect.Int32}, "-2", 0xfffffffe},
		{recording.Field{Name: "lives", Type: reflect.Int16}, "-2", 0xfffe},
		{recording.Field{Name: "group", Type: reflect.Int32}, "010", 10},
		{recording.Field{Name: "dominance", Type: reflect.Uint8}, "08", 8},
		{recording.Field{Name: "mask", Type: reflect.Uint64}, "0xff", 255},
		{recording.Field{Name: "type", Type: reflect.Uint8}, " Dynamic ", uint64(physics.Dynamic)},
	} {
		if got, err := Parse(view, "body", c.field, c.text); err != nil || got.Bits != c.want {
			t.Errorf("%s = %s gives %#x and %v", c.field.Name, c.text, got.Bits, err)
		}
	}
}

func TestBadTextSaysWhatIsWanted(t *testing.T) {
	view := recording.Inspect(world(t, "joints"))
	for _, c := range []struct {
		field      recording.Field
		text, want string
	}{
		{recording.Field{Name: "spin", Type: reflect.Float32}, "NaN", "a number"},
		{recording.Field{Name: "spin", Type: reflect.Float32}, "1e99", "a number"},
		{recording.Field{Name: "dominance", Type: reflect.Uint8}, "256", "0 to 255"},
		{recording.Field{Name: "group", Type: reflect.Int32}, "1.5", "a whole number of 32 bits"},
		{recording.Field{Name: "bullet", Type: reflect.Bool}, "", "false or true"},
		{recording.Field{Name: "type", Type: reflect.Uint8}, "wobbly", "static, kinematic or dynamic"},
	} {
		if _, err := Parse(view, "body", c.field, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s = %s gives %v", c.field.Name, c.text, err)
		}
	}
}

func TestAnEventsKindIsShownInWords(t *testing.T) {
	view := recording.Inspect(world(t, "joints"))
	for _, kind := range []string{"event", "queued"} {
		if got := Text(view, kind, recording.Field{Name: "kind", Type: reflect.Uint8, Bits: 3}); got != "sensor ends" {
			t.Errorf("the last kind of %s reads %q", kind, got)
		}
	}
}
