package bench

import (
	"flag"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

var long = flag.Bool("long", false, "also run the three heaps of 3D to their ends, which takes half a minute")

func Test3DScenesEndRight(t *testing.T) {
	heaps := []string{"junkyard3d", "washer3d", "convex_pile3d"}
	for _, r := range sceneBenchmarks3D {
		if slices.Contains(heaps, r.scene) && !*long {
			continue
		}
		t.Run(r.scene, func(t *testing.T) {
			if _, err := r.once(1, nil); err != nil {
				t.Error(err)
			}
		})
	}
}

// worldAtHeights returns a world that has a dynamic body at each height.
func worldAtHeights(t *testing.T, heights []float64, asleep bool) *physics3d.World {
	w, err := physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 8}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	for _, y := range heights {
		if _, err := w.CreateBody(physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{Y: y}, Asleep: asleep}); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

func TestEach3DCheckPassesBox3DsEndAndFailsEachWayOfMissingIt(t *testing.T) {
	// The first list of heights is right. Each of the others breaks one condition.
	ends := map[string][][]float64{
		"large_pyramid3d": {{0.5, 98.81}, {0.5, 98.4}, {0.5, 99.7}, {0.3, 98.81}},
		"many_pyramids3d": {{3.497}, {3.48}, {3.51}},
		"joint_grid3d":    {{-1, -99.26}, {-1, -99.7}},
		"trees50_3d":      {{0.57, 0.91}, {0.2, 0.91}, {0.57, 1.4}},
		"rain3d":          {{0.1, 12.1}, {-0.1, 12.3}, {5.4}, {6.8}},
		"junkyard3d":      {{0.99, 16.19}, {0.7, 16.48}, {7.7}, {9.5}},
		"washer3d":        {{0.197, 23.8}, {0.1, 23.9}, {10.1}, {13.9}},
		"convex_pile3d":   {{1.48, 13.44}, {1.1, 13.82}, {6.3}, {8.6}},
	}
	for _, r := range sceneBenchmarks3D {
		if len(ends[r.scene]) < 2 {
			t.Errorf("%s has no ends to try", r.scene)
		}
		for i, heights := range ends[r.scene] {
			if note, right := r.end(worldAtHeights(t, heights, true)); right != (i == 0) {
				t.Errorf("%s: the check gives %v for %s", r.scene, right, note)
			}
		}
	}
	if note, right := treesLieAsleep(worldAtHeights(t, ends["trees50_3d"][0], false)); right {
		t.Errorf("the trees pass with %s", note)
	}
}

func TestAPeerIsAskedForASceneByItsOwnName(t *testing.T) {
	for ours, want := range map[string]string{"joint_grid": "joint_grid", "rain3d": "rain", "trees50_3d": "trees50"} {
		if got := nameAtPeer(ours); got != want {
			t.Errorf("%s is asked for as %s, want %s", ours, got, want)
		}
	}
}
