package scenes3d

import (
	"image"
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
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

func TestTheTugStaysInViewInEveryCornerAndTurnsOutOfIt(t *testing.T) {
	pane := image.Rect(0, 0, 720, 610)
	camera := kit3d.FormOf(&Harbor).Camera(pane)
	for _, corner := range []geom3d.Vec{vec(1, 0, 1), vec(1, 0, -1), vec(-1, 0, 1), vec(-1, 0, -1)} {
		for _, helm := range []kit.Buttons{kit.Left, kit.Right} {
			p, w := scenetest.Start3D(t, &Harbor)
			game, _ := kit.GameIn[harborGame](w)
			tug := w.Body(game.Tug)
			for id := range w.Joints() { // A boat or a buoy that is moored there would be under the tug.
				if _, moored := w.Joint(id).Bodies(); w.Joint(id).Kind() == physics3d.DistanceJoint {
					w.Body(moored).SetEnabled(false)
				}
			}
			start := corner.Mul(vec(basinHalfLength-3, 0, basinHalfWidth-3)).Pos()
			tug.SetPose(start, geom3d.RotationBetween(kit3d.AxisX, corner.Unit()))
			hold := func(held kit.Buttons, steps int) {
				for range steps {
					scenetest.Check(t, p.Step(kit.Input{Held: held}, kit.Dt))
					for _, end := range []float32{-2.1, 2.5} {
						if at, _ := camera.ToScreen(tug.Pose().ToWorld(vec(end, 0.5, 0))); !image.Pt(int(at.X), int(at.Y)).In(pane) {
							t.Fatalf("in the corner %v, an end of the tug is at %v", corner, at)
						}
					}
				}
			}
			hold(kit.Away, 120)
			wedged := tug.Position()
			for steps := 0; tug.Rotation().Apply(kit3d.AxisX).Dot(corner) > 0; steps++ {
				if steps == 180 {
					t.Fatalf("after 3 s of %v at full throttle, it still faces the corner %v", helm, corner)
				}
				hold(kit.Away|helm, 1)
			}
			hold(kit.Away, 120)
			if gone := tug.Position().Sub(wedged).Len(); gone < 4 {
				t.Errorf("with %v, it gets only %v m from the corner %v", helm, gone, corner)
			}
		}
	}
}
