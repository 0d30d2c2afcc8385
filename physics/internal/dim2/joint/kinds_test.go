package joint

import (
	"errors"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func TestTheTableHasExactlyTheKindsThatHaveNames(t *testing.T) {
	names := state.JointKinds.Names
	for id, k := range kinds {
		hasName := id < len(names) && names[id] != ""
		if k.defined != hasName {
			t.Errorf("the kind %d is defined: %v, and has a name: %v", id, k.defined, hasName)
		}
	}
}

func TestCheckRefusesWhatIsWrongForEachKind(t *testing.T) {
	type settings = state.JointSettings
	for _, c := range []struct {
		name     string
		settings settings
		bodyB    int32 // body A is 0
		want     error
	}{
		{"no kind", settings{}, 1, fault.ErrInvalid},
		{"an unknown kind", settings{Kind: 255}, 1, fault.ErrInvalid},
		{"a weld", settings{Kind: state.Weld}, 1, nil},
		{"a weld on one body", settings{Kind: state.Weld}, 0, fault.ErrInvalid},
		{"a mouse joint", settings{Kind: state.Mouse}, 0, nil},
		{"a mouse joint on two bodies", settings{Kind: state.Mouse}, 1, fault.ErrInvalid},
		{"crossed limits", settings{Kind: state.Revolute, Lower: 1}, 1, fault.ErrInvalid},
		{"a negative angle", settings{Kind: state.Revolute, Lower: -1}, 1, nil},
		{"too large an angle", settings{Kind: state.Revolute, Lower: -1e6}, 1, fault.ErrLimit},
		{"a negative length", settings{Kind: state.Distance, Lower: -1}, 1, fault.ErrInvalid},
		{"a unit axis", settings{Kind: state.Wheel, Axis: geom.Vec{Y: 1}}, 1, nil},
		{"a short axis", settings{Kind: state.Wheel, Axis: geom.Vec{Y: 0.9}}, 1, fault.ErrInvalid},
		{"a gear that reverses", settings{Kind: state.Gear, Ratio: -1}, 1, nil},
		{"a gear without a ratio", settings{Kind: state.Gear}, 1, fault.ErrLimit},
		{"a ratio both negative and tiny", settings{Kind: state.Pulley, Ratio: -1e-9}, 1, fault.ErrInvalid},
		{"a ratchet without a pitch", settings{Kind: state.Ratchet}, 1, fault.ErrLimit},
	} {
		if err := Check(&c.settings, 0, c.bodyB); !errors.Is(err, c.want) {
			t.Errorf("%s: the error is %v, want %v", c.name, err, c.want)
		}
	}
}
