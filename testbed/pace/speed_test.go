package pace

import "testing"

func TestSpeedStopsAtItsEnds(t *testing.T) {
	if slow, fast := Speed(0).Shift(-9).String(), Speed(0).Shift(9).String(); slow != "1/16×" || fast != "8×" {
		t.Errorf("speeds go from %s to %s", slow, fast)
	}
}
