package scenes

import (
	"testing"

	"github.com/retrace/retrace/physics/random"
)

func TestNoMashingOfKeysOrDraggingBreaksAScene(t *testing.T) {
	for _, scene := range []*Scene{&joints, &car, &bullets, &shelves} {
		t.Run(scene.Name, func(t *testing.T) {
			p, dice := start(t, scene), random.New(1)
			var held Buttons
			for step := range 6000 {
				in := Input{Drag: DragMove, Pointer: off(scene.View.Min, dice.Range(0, 30), dice.Range(0, 20))}
				if step%10 == 0 {
					now := Buttons(dice.Uint64()) & scene.Buttons
					in.Pressed, in.Drag, held = now&^held, DragStart, now
				}
				in.Held = held
				check(t, p.Step(in, Dt*float32(1+step/3000)))
			}
			check(t, p.World.LastMisuse())
			check(t, p.World.Validate())
		})
	}
}
