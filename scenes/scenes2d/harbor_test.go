package scenes2d

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestTheBoatRightsItselfAndRidesTheTide(t *testing.T) {
	idle(t, &Harbor, 1200, func(w *physics.World) {
		game, _ := kit.GameIn[harborGame](w)
		boat := scenetest.WithRole(w, role.Ball)
		rise := boat.Position().Y - w.Volume(game.Sea).Surface()
		if w.StepCount() > 300 && (math.Abs(rise) > 0.4 || geom.Abs(boat.Angle()) > 0.2) {
			t.Fatalf("at step %d, the boat is %.2f m over the water, and heels by %.2f rad", w.StepCount(), rise, boat.Angle())
		}
	})
}
