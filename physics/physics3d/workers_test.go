package physics3d_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestSolvingIslandsInGroupsChangesNoBit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	// Each island is a leaning stack, with a ball tied to its top and a ball that lodges in a pit.
	finalPoses := func(islands, workers int) (poses []geom3d.Pose) {
		capacity := physics3d.Capacity{Bodies: 5000, Shapes: 5000, Contacts: 20_000, Joints: 500}
		w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Workers: workers, Capacity: capacity})
		for i := range islands {
			x := float64(30 * i)
			top := w.add(staticAt(x, -1, 0), geom3d.Box(4, 1, 4), physics3d.ShapeDef{})
			for row := range 6 {
				top = w.crate(x+float64(row)/8, float64(row)+0.5, float64(row)/16)
			}
			w.tie(top, w.add(dynamicAt(x+3, 5.5, 0), walkHulls[0], physics3d.ShapeDef{}), 0)
			w.add(staticAt(x, 0, 8), walkMeshes[0], physics3d.ShapeDef{})
			w.add(dynamicAt(x, 0.6, 8), geom3d.Sphere{Radius: 0.3}, physics3d.ShapeDef{RollingResistance: 0.1})
		}
		w.run(15)
		for id := range w.Bodies() {
			poses = append(poses, w.Body(id).Pose())
		}
		return poses
	}
	alone, together := finalPoses(1, 1), finalPoses(500, 1)
	if !slices.Equal(alone, together[:len(alone)]) {
		t.Errorf("an island alone ends at %v, and among many at %v", alone, together[:len(alone)])
	}
	for _, workers := range []int{2, 8} {
		if !slices.Equal(finalPoses(500, workers), together) {
			t.Errorf("%d workers differ from one", workers)
		}
	}
}
