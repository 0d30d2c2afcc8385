package physics3d_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
	"github.com/retrace/retrace/physics/internal/enginetest/scratchtest"
	"github.com/retrace/retrace/physics/physics3d"
)

// This file has what the random walks, and the tests that are built on them, need for voxels.

func cell(x, y, z int) geom3d.Cell { return geom3d.Cell{X: x, Y: y, Z: z} }

// cell returns one near the origin, where eight chunks meet.
func (w walker) cell() geom3d.Cell {
	coordinate := func() int { return int(w.rand.Uint32()%6) - 2 }
	return cell(coordinate(), coordinate(), coordinate())
}

func (w walker) payload() uint16 { return uint16(w.rand.Uint32() % 4) }

// anyGrid picks a grid, or else any shape.
func (w walker) anyGrid() physics3d.Voxels {
	grids := slices.DeleteFunc(slices.Collect(w.Shapes()), func(id physics3d.ShapeID) bool { return !w.Voxels(id).Valid() })
	if len(grids) == 0 {
		return w.Voxels(pickID(w, w.Shapes()))
	}
	return w.Voxels(anyOf(w, grids))
}

var voxelMoves = []move{
	{"World.CreateVoxels", 3, func(w walker) {
		def := physics3d.VoxelsDef{
			CellSize: w.between(0.1, 0.3), Offset: w.vec(0.3), Rotation: w.rotation(),
			Ground: w.cell().Y - 1, AnchorBits: w.payload() & 2, NoFragments: w.oneIn(6),
		}
		id, _ := w.CreateVoxels(w.bodyID(), def, physics3d.ShapeDef{Sensor: w.oneIn(12), Restitution: w.between(0, 0.5)})
		_ = w.Voxels(id).Fill(w.cell(), w.cell(), 1)
	}},
	{"Voxels.Set", 2, func(w walker) { _ = w.anyGrid().Set(w.cell(), w.payload()) }},
	{"Voxels.Fill", 1, func(w walker) { _ = w.anyGrid().Fill(w.cell(), w.cell(), w.payload()) }},
	{"Voxels.Clear", 2, func(w walker) { w.anyGrid().Clear(w.cell(), w.cell()) }},
	{"Voxels.Write", 1, func(w walker) {
		from := w.cell()
		payloads := make([]uint16, 3*2*2)
		for i := range payloads {
			payloads[i] = w.payload()
		}
		_ = w.anyGrid().Write(from, from.Add(cell(2, 1, 1)), payloads)
	}},
	{"World.Carve", 2, func(w walker) {
		w.Carve(physics3d.CarveDef{
			Position: w.anyGrid().CellCenter(w.cell()), Radius: w.between(0, 0.4), Rubble: max(w.between(-0.3, 0.3), 0),
			LumpCells: 2 + int(w.payload()), Impulse: w.between(0, 0.3), SpareBits: w.payload() & 2,
		})
	}},
}

// voxelSample builds a small world with rows in every table of voxels. The end of a post's arm has broken off, and lies on a crate.
// A ball is about to meet the post.
func voxelSample(t testing.TB) testWorld {
	capacity := physics3d.Capacity{Bodies: 5, Shapes: 5, Contacts: 8, Joints: 1, Geometries: 1, Chunks: 3, GameBytes: 96}
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: capacity})
	post := w.staticGrid()
	w.check(errors.Join(post.Fill(cell(0, 0, 0), cell(0, 1, 0), 1), post.Fill(cell(1, 1, 0), cell(3, 1, 0), 2), post.Set(cell(2, 1, 0), 0)))
	w.crate(1.2, -0.25, 0)
	w.run(1)
	w.add(dynamicAt(0.1, 0.69, 0.1), geom3d.Sphere{Radius: 0.2}, physics3d.ShapeDef{})
	return w
}

// addGrids gives some bodies grids whose numbers are at the ends of their ranges.
func (c extremeBuilder) addGrids(bodies []physics3d.BodyID) {
	for _, body := range bodies {
		grid := physics3d.VoxelsDef{CellSize: c.oneOf(geom3d.MinVoxelSize, geom3d.MaxVoxelSize), Rotation: c.rotation(), NoFragments: c.oneIn(2)}
		if c.oneIn(2) {
			grid.Offset = c.vec(farthest)
		}
		def := physics3d.ShapeDef{Density: physics.Some(c.oneOf(0, 1e-30, physics.MaxDensity)), Sensor: c.oneIn(12)}
		cells := c.Voxels(must(c.CreateVoxels(body, grid, def)))
		c.check(cells.Fill(cell(0, 0, 0), cell(1, 1, 1), 1))
		if c.oneIn(2) {
			c.check(cells.Set(cell(geom3d.MinCell, geom3d.MaxCell, geom3d.MinCell), 1))
		}
	}
}

// carve blasts the grids of an extreme world now and then, if it has any.
func (c extremeBuilder) carve() {
	if c.Capacity().Chunks > 0 && c.oneIn(3) {
		c.Carve(physics3d.CarveDef{
			Position: c.position(), Radius: c.oneOf(0, 0, 0.01, 10, farthest), Rubble: c.oneOf(0, farthest), LumpCells: 1, Impulse: c.signed(physics.MaxImpulse),
		})
	}
}

// sameVoxels compares what the store of the grids says of each.
func sameVoxels(used, rebuilt *sim.Sim, path string) error {
	var differences []error
	for _, set := range []string{"unchecked", "unreported", "droppedChunks", "droppedGrids"} {
		differences = append(differences, scratchtest.SameSet(used, rebuilt, path+"."+set))
	}
	for shape := range int32(used.Shapes.Len()) {
		if !isLiveShape(used, shape) || used.Shapes.At(shape).Kind != state.Voxels {
			continue
		}
		ours, theirs := scratchtest.At[voxel.Store](used, path).Of(shape), scratchtest.At[voxel.Store](rebuilt, path).Of(shape)
		if a, b := describeCells(ours), describeCells(theirs); !reflect.DeepEqual(a, b) {
			differences = append(differences, fmt.Errorf("shape %d has %v, and %v when rebuilt", shape, a, b))
		}
	}
	return errors.Join(differences...)
}

func describeCells(cells *voxel.Cells) []any {
	volume, center, inertia := cells.MassData()
	all := []any{*cells.Row(), cells.Size, cells.Bounds, cells.ChunkCount(), volume, center, inertia}
	cells.EachCorner(func(corner voxel.Cell) bool {
		all = append(all, corner, cells.Look(corner))
		return true
	})
	cells.EachWindow(voxel.Everywhere, func(window voxel.Box) { all = append(all, window) })
	return all
}

// These name rows of the sample of voxels.
func (f forgery) post() *voxel.Chunk     { return &f.Chunks.Rows[0] }
func (f forgery) postGrid() *voxel.Grid  { return &f.Grids.Rows[0] }
func (f forgery) armStrip() *voxel.Strip { return &f.Strips.Rows[0] }

const (
	armWord    = 4 // of the second layer
	voxelCrate = 1 // its shape
)

var brokenVoxels = []brokenStructure{
	{"a grid without a cell size", "cell size is not set", func(f forgery) { f.postGrid().CellSize = 0 }},
	{"a grid of huge cells", "above the limit", func(f forgery) { f.postGrid().CellSize = 11 }},
	{"a grid on a box", "not one of voxels", func(f forgery) { f.postGrid().Shape = voxelCrate }},
	{"two grids on a shape", "has another grid", func(f forgery) { f.Grids.Rows[1].Shape = f.postGrid().Shape }},
	{"voxels without a grid", "has no grid", func(f forgery) {
		f.shape(voxelCrate).Geometry = f.shape(int(f.postGrid().Shape)).Geometry
	}},
	{"voxels with a radius", "does not use", func(f forgery) { f.shape(int(f.postGrid().Shape)).Radius = 0.1 }},
	{"a report of what is no fragment", "is no fragment", func(f forgery) { f.postGrid().Unreported = true }},
	{"a fragment of no shape", "never was", func(f forgery) { f.Grids.Rows[1].Source.Index = 1 << 20 }},
	{"a fragment event of no body", "never was", func(f forgery) { f.Fragments.Rows[0].Body.Generation = 0 }},
	{"a chunk of no grid", "is not live", func(f forgery) { f.post().Grid = 2 }},
	{"a chunk off the lattice", "no chunk can have", func(f forgery) { f.post().Corner.X = 1 }},
	{"a chunk out of range", "no chunk can have", func(f forgery) { f.post().Corner.Y = 4096 }},
	{"two chunks in one place", "has another chunk", func(f forgery) { f.Chunks.Rows[1].Grid = 0 }},
	{"an empty chunk", "no solid cell", func(f forgery) { f.post().Solid = voxel.Bits{} }},
	{"a solid cell without a payload", "does not suit", func(f forgery) { f.post().Payloads[0] = 0 }},
	{"a payload of no cell", "does not suit", func(f forgery) { f.post().Payloads[9] = 1 }},
	{"a strip past the table", "not its own", func(f forgery) { f.post().Strips[armWord] = 1 << 30 }},
	{"a strip of two words", "not its own", func(f forgery) { f.post().Strips[9] = f.post().Strips[armWord] }},
	{"a strip that nothing uses", "does not use it", func(f forgery) {
		f.post().Strips[armWord] = 0
		f.post().Payloads[armWord] = 1
	}},
	{"a strip with a payload in an empty cell", "not those that are solid", func(f forgery) { f.armStrip().Payloads[40] = 1 }},
	{"a chunk out of its shape's box", "broad-phase box", func(f forgery) { f.post().Corner.Z = 16 }},
	{"a free list of chunks that is too long", "Chunks", func(f forgery) { f.FreeChunks.Row.Count++ }},
}

func TestASnapshotWithABrokenGridOrChunkIsRefusedWithItsReason(t *testing.T) {
	checkForgeriesAreRefused(t, voxelSample(t), brokenVoxels)
}
