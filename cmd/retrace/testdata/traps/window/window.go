// Package window draws, and reads the keys.
package window

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/retrace/retrace/cmd/retrace/testdata/traps/helpers"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/rollback"
)

type Window struct {
	world  *physics.World
	ball   physics.BodyID
	screen *ebiten.Image
}

func (w *Window) Draw(screen *ebiten.Image) {
	x := w.world.Body(w.ball).Position().X*32 + helpers.Sparkle(math.Sin(1))
	vector.FillCircle(screen, float32(x), 0, 1, nil, true)
}

// Update has no session, so it is meant to read the keys.
func (w *Window) Update() error {
	if ebiten.IsKeyPressed(ebiten.KeySpace) {
		w.world.Body(w.ball).SetSpin(1)
	}
	w.Draw(w.screen)
	vector.FillCircle(w.screen, float32(math.Cos(1)), 0, 1, nil, true)
	return w.world.Step(1.0/60, 4)
}

func (w *Window) Config() rollback.Config[bool] {
	lean := math.Sinh(1) // want math
	return rollback.Config[bool]{World: w.world, Step: func(*rollback.Frame[bool]) error {
		if ebiten.IsKeyPressed(ebiten.KeySpace) { // want device
			w.world.Body(w.ball).SetSpin(float32(lean))
		}
		return nil
	}}
}
