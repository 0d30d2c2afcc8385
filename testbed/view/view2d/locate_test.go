package view2d

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit2d"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func world(t *testing.T, name string) *physics.World {
	t.Helper()
	if name == "pond" {
		w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Particles: 8, Volumes: 1}})
		check(t, err)
		_, err = w.CreateParticle(physics.ParticleDef{})
		check(t, err)
		_, err = w.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{}.Grow(5)})
		check(t, err)
		return w
	}
	scene, err := scenes.Find(name)
	check(t, err)
	play, err := kit2d.New(scene, 1)
	check(t, err)
	check(t, play.Run(0, 5))
	return play.World
}

func TestEveryObjectWithAPlaceCanBePickedThere(t *testing.T) {
	for scene, kinds := range map[string][]string{"car": {"body", "shape", "chain", "joint"}, "platformer": {"character"}, "pond": {"particle", "volume"}} {
		w := world(t, scene)
		for _, kind := range kinds {
			picked := func(o recording.Object) bool {
				where := locate(w, o)
				for _, id := range where.shapes {
					where.points = append(where.points, w.Body(w.Shape(id).Body()).Pose().ToWorld(w.Shape(id).Geometry().Points[0]))
				}
				if where.box != nil {
					where.points = append(where.points, where.box.Grow(-0.1).Min)
				}
				return slices.ContainsFunc(where.points, func(p geom.Pos) bool { return slices.Contains(pick(w, p, 0.05), o) })
			}
			if !slices.ContainsFunc(slices.Collect(recording.Inspect(w).Objects(kind)), picked) {
				t.Errorf("no %s of %s can be picked", kind, scene)
			}
		}
	}
}
