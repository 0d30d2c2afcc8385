package physics3d_test

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// breakOffAShelf builds a grid of cells of 0.1 m above the sea, and cuts loose an L that spans several chunks.
func breakOffAShelf(t *testing.T) (testWorld, physics3d.FragmentEvent) {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 8, Chunks: 32}})
	cliff := must(w.CreateBody(staticAt(0, 1, 0)))
	grid := w.Voxels(must(w.CreateVoxels(cliff, physics3d.VoxelsDef{CellSize: 0.1}, physics3d.ShapeDef{Density: physics.Some(0.5)})))
	w.check(grid.Fill(cell(0, -1, 0), cell(1, 6, 1), 1))
	w.check(grid.Fill(cell(2, 3, 0), cell(19, 6, 5), 1))
	w.check(grid.Fill(cell(14, 3, 6), cell(19, 5, 17), 2))
	w.run(1)
	grid.Clear(cell(0, -1, 0), cell(1, 6, 1))
	w.run(1)
	for fragment := range w.FragmentEvents() {
		return w, fragment
	}
	t.Fatal("nothing broke off")
	return w, physics3d.FragmentEvent{}
}

func TestAFragmentOfVoxelsFallsInTheSeaAndDisplacesItsWeight(t *testing.T) {
	w, fragment := breakOffAShelf(t)
	water := w.volume(physics3d.VolumeDef{Bounds: sea})
	w.run(900)
	body := w.Body(fragment.Body)
	displaced, centroid := water.Displacement(fragment.Body)
	near(t, "the water that it displaces, over its mass", displaced/fragment.Mass, 1, 0.005)
	near(t, "how far the lift is from under its center", centroid.Sub(body.Center()).Cross(yAxis).Len(), 0, 0.002)
	wantAsleep(t, "the fragment", body)
}

func TestTheSubmergedPartOfAFragmentIsWhatACountOfItsPointsFinds(t *testing.T) {
	world, fragment := breakOffAShelf(t)
	w := walker{testWorld: world, rand: rand.New(rand.NewPCG(1, 2))}
	body, grid := w.Body(fragment.Body), w.Voxels(fragment.Shape)
	for trial := range 12 {
		turn := w.rotation().Unit()
		body.SetPose(geom3d.Pos{}.Add(turn.Apply(body.MassData().Center).Neg()), turn)
		water := w.volume(physics3d.VolumeDef{Bounds: w.randomWater(uint32(1 + trial%3))})
		got, centroid := water.Displacement(fragment.Body)

		const pointsEach = 200
		var want float32
		var moment geom3d.Vec
		for i := range 20 * 7 * 18 {
			at := cell(i%20, i/20%7, i/140)
			for range pointsEach * min(grid.Payload(at), 1) {
				if point := grid.CellCenter(at).Add(turn.Apply(w.vec(0.05))); water.Contains(point) {
					want += 0.001 / pointsEach
					moment = moment.AddScaled(point.Sub(centroid), 0.001/pointsEach)
				}
			}
		}
		near(t, "the volume", got, float64(want), 0.002)
		near(t, "the count's moment about the centroid", moment.Len(), 0, 0.001)
		water.Destroy()
	}
}
