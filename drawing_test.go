package retrace

import (
	"image"
	"testing"

	"github.com/retrace/retrace/scenes"
)

func TestDrawingASceneLeavesItsFutureAlone(t *testing.T) {
	for _, scene := range scenes.All() {
		hashAfter := func(draw bool) uint64 {
			play, err := scene.New(1)
			for step := 0; step < 3 && err == nil && play.World.SnapshotSize() < 1<<20; step++ {
				if draw {
					scenes.Picture(play.World, scene, image.Pt(160, 100))
				}
				err = play.Run(1, 2)
			}
			if err != nil {
				t.Fatal(err)
			}
			return play.World.Hash()
		}
		if hashAfter(true) != hashAfter(false) {
			t.Errorf("%s runs differently when it is drawn", scene.Name)
		}
	}
}
