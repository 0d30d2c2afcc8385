package sceneview

import (
	"image"
	"testing"

	"github.com/retrace/retrace/scenes"
)

func TestDrawingASceneLeavesItsFutureAlone(t *testing.T) {
	const rounds, stepsEach = 2, 2
	for _, scene := range scenes.All() {
		hashAfter := func(draw bool) uint64 {
			play, err := scene.New(1)
			for round := 0; round < rounds && err == nil; round++ {
				if draw {
					Picture(play.World, scene, image.Pt(160, 100))
				}
				err = play.Run(1, stepsEach)
			}
			if err != nil || play.World.StepCount() != rounds*stepsEach {
				t.Fatalf("%s has not taken its steps: %v", scene.Name, err)
			}
			return play.World.Hash()
		}
		if hashAfter(true) != hashAfter(false) {
			t.Errorf("%s runs differently when it is drawn", scene.Name)
		}
	}
}
