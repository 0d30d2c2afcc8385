package kit

import (
	"testing"
)

func TestAGamepadHoldsButtonsPastItsDeadZone(t *testing.T) {
	for pad, want := range map[Gamepad]Buttons{
		{X: 0.2, Y: 0.2}: 0, {X: -0.8, Y: 0.5}: Left, {Y: 1}: Down, {Y: -1}: Away,
		{Right: true, South: true}: Right | Jump | Hop, {X: 1, West: true}: Right | Fire,
	} {
		if got := pad.Buttons(); got != want {
			t.Errorf("%+v holds %b, want %b", pad, got, want)
		}
	}
}
