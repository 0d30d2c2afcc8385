package scenes3d

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
)

func TestBoatsGoRoundTheLighthouseUprightAndOnTheTide(t *testing.T) {
	p, w := scenetest.Start3D(t, &Harbor)
	game, _ := kit.GameIn[harborGame](w)
	tug := w.Body(game.Tug)
	laps := map[physics3d.BodyID]float32{}
	for range 60 * 60 {
		scenetest.Check(t, p.Run(1, 1))
		for id := range w.Bodies() {
			at, velocity := w.Body(id).Position().Vec(), w.Body(id).Velocity()
			laps[id] += at.Cross(velocity).Y / (at.X*at.X + at.Z*at.Z + 1e-6) * kit.Dt / (2 * math.Pi)
		}
		rise := float32(tug.Position().Y - w.Volume(game.Waters[0]).Surface())
		if upright := tug.Rotation().Apply(kit3d.AxisY).Y; geom.Abs(rise) > 0.8 || upright < 0.7 {
			t.Fatalf("at step %d the tug is %v m above the water, and %v upright", w.StepCount(), rise, upright)
		}
	}
	adrift := 0
	for _, turns := range laps {
		if turns > 0.6 {
			adrift++
		}
	}
	sunk := bodiesWhere(w, func(b physics3d.Body) bool { return b.Position().Y < 1-basinDepth })
	t.Logf("the tug makes %.1f laps, %d bodies drift round, and %d have sunk", laps[game.Tug], adrift, sunk)
	if laps[game.Tug] < 2 || adrift < 15 || sunk < 1 || sunk > 4 {
		t.Error("want 2 laps, 15 bodies, and 1 to 4")
	}
}
