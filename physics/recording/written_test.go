package recording

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim2/sim"
)

func TestEverySetterThatCarriesAllSettingsListsItsOwn(t *testing.T) {
	carriers := []string{sim.SetType.Layout.Name, sim.SetFriction.Layout.Name, sim.SetMotor.Layout.Name}
	for _, kind := range sim.Kinds {
		if kind == nil || !slices.Contains(carriers, kind.Layout.Name) {
			continue
		}
		stored := groups(storedFields(nil, kind.Layout, make([]byte, kind.Layout.Size), ""))
		if len(setterArguments[kind.Name]) == 0 {
			t.Errorf("add %s to setterArguments", kind.Name)
		}
		for _, name := range setterArguments[kind.Name] {
			if !slices.ContainsFunc(stored, func(argument []Field) bool { return argumentName(argument) == name }) {
				t.Errorf("%s stores no %s", kind.Name, name)
			}
		}
	}
}
