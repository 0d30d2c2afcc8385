package draw3d_test

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
)

// primaries gives the materials 1, 2 and 3 the colors red, green and blue.
func primaries(_ uint64, material int) (color.NRGBA, bool) {
	var channels [4]uint8
	channels[material] = 255
	return color.NRGBA{channels[1], channels[2], channels[3], 255}, true
}

// coloredWorld has a turned grid across eight chunks, a mesh and a height field, each of three materials.
func coloredWorld(t *testing.T) (*physics3d.World, physics3d.Voxels) {
	w, err := physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 4, Chunks: 16}})
	check(t, err)
	body, err := w.CreateBody(physics3d.BodyDef{Rotation: geom3d.AxisAngle(geom3d.Vec{X: 1, Y: 2}, 0.6)})
	check(t, err)
	grid, err := w.CreateVoxels(body, physics3d.VoxelsDef{CellSize: 0.25, Offset: geom3d.Vec{Y: 0.5}, NoFragments: true}, physics3d.ShapeDef{})
	check(t, err)
	cells := w.Voxels(grid)
	for i := range 3 {
		check(t, cells.Fill(geom3d.Cell{X: 4*i - 6, Y: -4, Z: -4}, geom3d.Cell{X: 4*i - 3, Y: 3 * i, Z: 4}, uint16(1+i)))
	}
	mesh, err := geom3d.NewMeshFrom(geom3d.MeshDef{
		Vertices: []geom3d.Vec{{}, {X: 2}, {Y: 2}, {X: 2, Y: 2}, {Y: 4}}, Indices: []uint32{0, 1, 2, 2, 1, 3, 2, 3, 4}, TriangleMaterials: []uint8{1, 2, 3},
	})
	check(t, err)
	add(t, w, physics3d.BodyDef{Position: geom3d.Pos{X: 3, Y: -1}}, mesh)
	field, err := geom3d.NewHeightFieldFrom(geom3d.HeightFieldDef{Heights: make([]float32, 9), Columns: 3, CellSize: 1.5, CellMaterials: []uint8{1, 2, 3, 1}})
	check(t, err)
	add(t, w, physics3d.BodyDef{Position: geom3d.Pos{X: -6, Y: -1}}, field)
	return w, cells
}

var coloredCamera = render3d.Camera{Pitch: 0.5, Distance: 11, View: image.Rect(0, 0, 320, 200)}

func paintColored(r *render3d.Renderer, list *render3d.List, w *physics3d.World) *image.RGBA {
	list.Reset()
	draw3d.World(list, w, draw3d.Style{Palette: primaries})
	picture := image.NewRGBA(coloredCamera.View)
	r.Draw(picture, list, coloredCamera)
	return picture
}

func TestEachPixelHasTheColorOfThePayloadOrMaterialThatARayMeetsThere(t *testing.T) {
	w, _ := coloredWorld(t)
	w.Carve(physics3d.CarveDef{Position: geom3d.Pos{Y: 1, Z: 1}, Radius: 0.8})
	var r render3d.Renderer
	picture := paintColored(&r, new(render3d.List), w)
	var right [3][4]int // by shape and material
	wrong := 0
	for i := 0; i < 320*200; i += 3 {
		x, y := i%320, i/320
		at := render.Point{X: float32(x) + 0.5, Y: float32(y) + 0.5}
		eye, direction := coloredCamera.Ray(at)
		want, found := w.CastRay(eye, direction.Scale(50), physics3d.Filter{})
		got, picked := r.Pick(at)
		if picked != found || found && (draw3d.PickedShape(w, got) != want.Shape || got.Position.Sub(want.Point).Len() > 0.01) {
			t.Fatalf("the pixel (%d, %d) picks %+v, and a ray meets %+v", x, y, got, want)
		}
		material := want.Material + int(want.Voxel.Payload)
		switch channels := picture.Pix[picture.PixOffset(x, y):][:3]; {
		case !found:
		case channels[material-1] == max(channels[0], channels[1], channels[2]):
			right[want.Shape.Index()][material]++
		default:
			wrong++ // Outlines are smoothed.
		}
	}
	for shape, counts := range right {
		if min(counts[1], counts[2], counts[3]) < 20 || wrong > 20 {
			t.Errorf("shape %d has %v pixels of the right colors, and %d in all are wrong", shape, counts[1:], wrong)
		}
	}
}

func TestAListThatIsKeptFollowsEditsAndRestoresOfVoxels(t *testing.T) {
	w, cells := coloredWorld(t)
	var r render3d.Renderer
	var kept render3d.List
	first := paintColored(&r, &kept, w)
	saved := make([]byte, w.SnapshotSize())
	_, err := w.Snapshot(saved)
	check(t, err)
	last := first
	for name, edit := range map[string]func(){
		"a repaint": func() { check(t, cells.Set(geom3d.Cell{X: -5, Z: 4}, 3)) },
		// The chunks at x < 0 do not change, but have faces where these cells were.
		"a cut": func() { cells.Clear(geom3d.Cell{Y: -4, Z: -4}, geom3d.Cell{X: 9, Y: 9, Z: 4}) },
	} {
		edit()
		got := paintColored(&r, &kept, w)
		if bytes.Equal(got.Pix, last.Pix) || !bytes.Equal(got.Pix, paintColored(&r, new(render3d.List), w).Pix) {
			t.Errorf("after %s, the picture is as it was, or is not that of a fresh list", name)
		}
		last = got
	}
	check(t, w.Restore(saved))
	if !bytes.Equal(paintColored(&r, &kept, w).Pix, first.Pix) {
		t.Error("the picture has not gone back with the world")
	}
}
