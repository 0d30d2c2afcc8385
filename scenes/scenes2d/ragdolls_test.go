package scenes2d

import (
	"testing"

	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestRagdollsKeepTheirLimitsUnlessTheyAreOff(t *testing.T) {
	excess := func(limits float32) (most float32) {
		p := scenetest.Start(t, &Ragdolls)
		scenetest.Adjust(t, p.Play, "Limits", limits)
		for range 900 {
			scenetest.Check(t, p.Run(1, 1))
			for id := range p.World.Joints() {
				if joint := p.World.Joint(id); joint.UserData() == role.Exhibit {
					_, lower, upper := joint.Limit()
					most = max(most, lower-joint.Angle(), joint.Angle()-upper)
				}
			}
		}
		return most
	}
	// Limits are soft, so a hard landing passes them for a moment.
	if on, off := excess(1), excess(0); on > 0.3 || off < 1 {
		t.Errorf("joints pass their limits by %.2f rad, and by %.2f with them off", on, off)
	}
}
