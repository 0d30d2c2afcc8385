package physics3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// expectLastCellHolds drops a crate on the last cell of a level ground of cells of 2 m, whose middle is at a place on both x and z.
func expectLastCellHolds(t *testing.T, ground geom3d.Shape, cells int, middle float64) testWorld {
	w := onEarth(t)
	w.add(physics3d.BodyDef{}, ground, physics3d.ShapeDef{})
	hit, _ := w.CastRay(geom3d.Pos{X: middle + 0.2, Y: 1, Z: middle + 0.3}, geom3d.Vec{Y: -2}, physics3d.Filter{})
	if hit.Triangle/2 != cells*cells-1 {
		t.Errorf("a ray at the last cell names triangle %d", hit.Triangle)
	}
	crate := w.Body(w.crate(middle, 2, middle))
	w.run(120)
	near(t, "the crate's height", crate.Position().Y, 0.5, 0.006)
	wantAsleep(t, "the crate", crate)
	return w
}

func TestAMeshOfTwoMillionTrianglesHoldsACrateOnItsLast(t *testing.T) {
	expectLastCellHolds(t, gridMesh(1001, 2, level), 1001, 1000)
}

func TestTheLargestHeightFieldHoldsACrateOnItsLastCellAndDropsOneThroughAHole(t *testing.T) {
	const samples, cells = geom3d.MaxHeightFieldSamples, geom3d.MaxHeightFieldSamples - 1
	def := geom3d.HeightFieldDef{Heights: make([]float32, samples*samples), Columns: samples, CellSize: 2, Holes: make([]bool, cells*cells)}
	def.Holes[cells*cells-3] = true
	w := expectLastCellHolds(t, must(geom3d.NewHeightFieldFrom(def)), cells, 2*cells-1)
	crate := w.Body(w.crate(2*cells-5, 2, 2*cells-1))
	w.run(60)
	near(t, "the height of the crate over the hole", crate.Position().Y, -3, 0.1)
}
