package scenes

import (
	"math"
	"testing"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestEverySettingTakesItsRangeAndRewinds(t *testing.T) {
	for _, scene := range All() {
		t.Run(scene.Name, func(t *testing.T) {
			p := scenetest.StartAny(t, scene)
			if len(scene.Settings) == 0 || scene.About == "" {
				t.Fatal("it lacks settings, or a line on what to look for")
			}
			saved := scenetest.Snapshot(t, p.World)
			for i, s := range scene.Settings {
				first := s.Value(p.World)
				if first < s.Min || first > s.Max {
					t.Errorf("%s starts at %v, out of its range", s.Name, first)
				}
				for _, c := range [][2]float32{{-1e30, s.Min}, {float32(math.Inf(1)), s.Max}, {float32(math.NaN()), s.Max}} {
					scenetest.Check(t, p.Step(kit.Input{Setting: uint8(i + 1), Value: c[0]}, kit.Dt))
					if s.Value(p.World) != c[1] {
						t.Errorf("%s set to %v is %v, want %v", s.Name, c[0], s.Value(p.World), c[1])
					}
				}
				scenetest.Check(t, p.World.Restore(saved))
				if s.Value(p.World) != first {
					t.Errorf("%s is %v after a restore, want %v", s.Name, s.Value(p.World), first)
				}
			}
			scenetest.Check(t, p.World.LastMisuse())
		})
	}
}
