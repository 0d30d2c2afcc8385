package capacity

import (
	"reflect"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

func TestTheKindsAreTheFieldsOfACapacity(t *testing.T) {
	public := reflect.TypeFor[physics.Capacity]()
	if public.NumField() != int(Count) || Contacts.String() != "Contacts" {
		t.Fatalf("there are %d fields, and %d kinds; Contacts is %v", public.NumField(), Count, Contacts)
	}
	for kind := range Count {
		if name := public.Field(int(kind)).Name; kind.String() != name {
			t.Errorf("%s is called %v", name, kind)
		}
	}
}

func TestAShortageIsReadBackFromItsText(t *testing.T) {
	want := fault.Capacity{Name: "Capacity.Joints", Have: 4, Need: 5}
	if got, ok := ParseShortage(want.Error()); !ok || got != want {
		t.Errorf("got %+v, %v", got, ok)
	}
}
