package physics3d_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestThePageOnFormatsGivesTheBytesOfEachObject(t *testing.T) {
	page := string(must(os.ReadFile("../../docs/reference/formats.md")))
	w := inSpace(t)
	expectBytes := func(object string, bytes int) {
		t.Helper()
		row := fmt.Sprintf("| %s | %d |", object, bytes)
		if !strings.Contains(page, row) {
			t.Errorf("docs/reference/formats.md lacks this row:\n%s", row)
		}
	}
	size := 0
	expectRow := func(object string) {
		t.Helper()
		expectBytes(object, w.SnapshotSize()-size)
		size = w.SnapshotSize()
	}

	expectRow("3D world, empty")
	body := must(w.CreateBody(dynamicAt(0, 0, 0)))
	expectRow("3D body")
	must(w.CreateShape(body, unitCube, physics3d.ShapeDef{}))
	expectRow("3D shape of any kind")
	w.Shape(w.soleShape(body)).SetGeometry(must(geom3d.NewCylinder(0.5, 0.5, 4)))
	expectRow("distinct hull of 8 vertices, with its row of `Geometries`")

	// The first step of a touch has its begin, and the second has only its contact.
	w.crate(0, 1, 0)
	size = w.SnapshotSize()
	w.run(1)
	withEvent := w.SnapshotSize()
	w.run(1)
	expectRow("3D contact, or further manifold on a mesh")
	expectBytes("3D begin or end, for one step", withEvent-size)

	size = w.SnapshotSize()
	w.volume(physics3d.VolumeDef{})
	expectRow("3D volume")

	other := w.crate(9, 0, 0)
	size = w.SnapshotSize()
	must(w.CreateJoint(physics3d.SphericalDef{A: body, B: other}))
	expectRow("3D joint of any kind")

	must(w.CreateVehicle(physics3d.VehicleDef{Body: other, Wheels: carDef().Wheels}))
	expectRow("3D vehicle of four wheels")

	w = withVoxels(t, gravity)
	ground := must(w.CreateBody(physics3d.BodyDef{}))
	size = w.SnapshotSize()
	cells := w.Voxels(must(w.CreateVoxels(ground, quarterCells, physics3d.ShapeDef{})))
	expectRow("grid of voxels, with its shape")
	w.check(cells.Fill(cell(0, 0, 0), cell(15, 15, 15), 1))
	expectRow("chunk of voxels")
	w.check(cells.Set(cell(0, 0, 0), 2))
	expectRow("strip of 16 × 1 × 4 voxels whose payloads differ")
}
