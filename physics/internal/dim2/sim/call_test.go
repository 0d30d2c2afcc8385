package sim

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A call that carries all the settings of its object would be reported with all of them.
func TestEachCallThatSharesItsStructSaysWhatItSets(t *testing.T) {
	sharing := map[string]int{}
	for kind := range Calls.All() {
		sharing[kind.Layout.Name]++
	}
	for kind := range Calls.All() {
		if sharing[kind.Layout.Name] > 1 && kind.Setter.Arguments == nil {
			t.Errorf("the declaration of %s lacks its Setting", kind.Name)
		}
	}
}

func TestEveryIDInTheStateAndTheCallsNamesAKindOfObject(t *testing.T) {
	var layouts []*schema.Layout
	for kind := range Calls.All() {
		layouts = append(layouts, kind.Layout)
	}
	for _, table := range state.Model.Tables {
		layouts = append(layouts, table.Layout)
	}
	for _, layout := range layouts {
		for _, f := range layout.Fields {
			needsKind := f.Ref.Kind != "" || strings.HasSuffix(f.Name, ".index")
			if needsKind && state.Model.TableOf(f.Ref.Kind) == nil {
				t.Errorf("%s.%s has the ref %q", layout.Name, f.Name, f.Ref.Kind)
			}
		}
	}
}
