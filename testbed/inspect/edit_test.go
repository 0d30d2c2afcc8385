package inspect

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/recording"
)

// Some object of each kind must take each edit, so that no setter has a stale name or the wrong call.
func TestEveryEditableFieldTakesWhatIsTyped(t *testing.T) {
	for kind, fields := range setters {
		scene := map[string]string{"character": "platformer", "volume": "pond", "particle": "pond"}[kind]
		if scene == "" {
			scene = "joints"
		}
		w := world(t, scene)
		start := make([]byte, w.SnapshotSize())
		_, err := w.Snapshot(start)
		check(t, err)
		view := recording.Inspect(w)
		for name := range fields {
			takes := func(o Object) bool {
				check(t, w.Restore(start))
				f, _ := fieldOf(view, o, name)
				for _, text := range []string{"0.375", "-0.375", "3", "true", "false", "kinematic"} {
					if change, err := Edit(o, f, text); err == nil && text != Text(kind, f) {
						change(w)
						if after, _ := fieldOf(view, o, name); Text(kind, after) == text {
							return true
						}
					}
				}
				return false
			}
			if !slices.ContainsFunc(slices.Collect(view.Objects(kind)), takes) {
				t.Errorf("no %s takes an edit of %s", kind, name)
			}
		}
	}
}

func TestBadTextSaysWhatIsWanted(t *testing.T) {
	for _, c := range []struct {
		field      recording.Field
		text, want string
	}{
		{recording.Field{Name: "spin", Type: reflect.Float32}, "NaN", "a number"},
		{recording.Field{Name: "spin", Type: reflect.Float32}, "1e99", "a number"},
		{recording.Field{Name: "dominance", Type: reflect.Uint8}, "256", "0 to 255"},
		{recording.Field{Name: "type", Type: reflect.Uint8}, "wobbly", "static, kinematic, dynamic"},
	} {
		if _, err := Edit(Object{Kind: "body"}, c.field, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s = %s gives %v", c.field.Name, c.text, err)
		}
	}
}
