package capacity

import (
	"reflect"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/fault"
)

func TestTheKindsAreTheFieldsOfACapacity(t *testing.T) {
	if fields := reflect.TypeFor[physics.Capacity]().NumField(); fields != int(Count) || Contacts.String() != "Contacts" {
		t.Errorf("there are %d fields, and %d kinds; Contacts is %v", fields, Count, Contacts)
	}
}

func TestAShortageIsReadBackFromItsText(t *testing.T) {
	want := fault.Capacity{Name: "Capacity.Joints", Have: 4, Need: 5}
	if got, ok := ParseShortage(want.Error()); !ok || got != want {
		t.Errorf("got %+v, %v", got, ok)
	}
}
