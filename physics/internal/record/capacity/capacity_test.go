package capacity

import (
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

func TestTheChosenKindsAreTheFieldsOfThePublicCapacity(t *testing.T) {
	var got, want []string
	for _, name := range Chosen(engine.SpecOf(physics.Engine2D()).Model) {
		got = append(got, name)
	}
	for field := range reflect.TypeFor[physics.Capacity]().Fields() {
		want = append(want, field.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the kinds are %v, want %v", got, want)
	}
}

func TestAShortageIsReadBackFromItsText(t *testing.T) {
	want := fault.Capacity{Name: "Capacity.Joints", Have: 4, Need: 5}
	if got, ok := ParseShortage(want.Error()); !ok || got != want {
		t.Errorf("got %+v, %v", got, ok)
	}
}
