package physics3d_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/enginetest"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

const quarter = 0.25 // m: the side of a cell in most tests

var quarterCells = physics3d.VoxelsDef{CellSize: quarter}

func withVoxels(t testing.TB, gravity geom3d.Vec) testWorld {
	return newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 200, Chunks: 300}})
}

// testGrid is a grid whose helpers fail the test at any error.
type testGrid struct {
	physics3d.Voxels
	w     testWorld
	shape physics3d.ShapeID
	body  physics3d.Body
}

func (w testWorld) grid(body physics3d.BodyDef, grid physics3d.VoxelsDef, def physics3d.ShapeDef) testGrid {
	id := must(w.CreateBody(body))
	shape := must(w.CreateVoxels(id, grid, def))
	return testGrid{w.Voxels(shape), w, shape, w.Body(id)}
}

// block fills so many cells along each axis from a corner.
func (g testGrid) block(corner geom3d.Cell, x, y, z int) testGrid {
	g.w.t.Helper()
	g.w.check(g.Fill(corner, corner.Add(cell(x-1, y-1, z-1)), 1))
	return g
}

func (w testWorld) staticGrid() testGrid {
	return w.grid(physics3d.BodyDef{}, quarterCells, physics3d.ShapeDef{})
}

func (w testWorld) fragments() []physics3d.FragmentEvent { return slices.Collect(w.FragmentEvents()) }

// cellsOf returns the solid cells of a grid, with their payloads.
func cellsOf(v physics3d.Voxels) map[geom3d.Cell]uint16 {
	all := map[geom3d.Cell]uint16{}
	const side = geom3d.ChunkSide
	geometry := v.Geometry()
	for chunk := range geometry.Chunks() {
		for i := range side * side * side {
			if c := chunk.Corner().Add(cell(i%side, i/side%side, i/side/side)); geometry.Payload(c) != 0 {
				all[c] = geometry.Payload(c)
			}
		}
	}
	return all
}

func TestABadEditIsRefusedByNameAndChangesNothing(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 4, Chunks: 2}})
	g := w.staticGrid().block(cell(0, 0, 0), 2, 2, 2)
	crate := w.crate(9, 0, 0)
	box := w.Voxels(slices.Collect(w.Body(crate).Shapes())[0])
	misuse := func(call func()) error {
		call()
		return w.LastMisuse()
	}
	second := func(_ physics3d.ShapeID, err error) error { return err }
	before := w.snapshot()
	for _, bad := range []struct {
		err, kind error
		reason    string
	}{
		{g.Set(cell(4096, 0, 0), 1), physics.ErrLimit, "cell.x 4096 is above"},
		{g.Set(cell(0, math.MinInt, 0), 1), physics.ErrLimit, "cell.y"},
		{g.Fill(cell(0, 0, 0), cell(math.MaxInt, 0, 0), 1), physics.ErrLimit, "to.x"},
		{g.Fill(cell(0, 0, 0), cell(47, 0, 0), 1), physics.ErrCapacity, "Capacity.Chunks is 2, and 3 is needed"},
		{g.Fill(cell(-4096, -4096, -4096), cell(4095, 4095, 4095), 1), physics.ErrCapacity, "Capacity.Chunks"},
		{g.Write(cell(0, 0, 0), cell(47, 0, 0), slices.Repeat([]uint16{1}, 48)), physics.ErrCapacity, "Capacity.Chunks"},
		{g.Write(cell(0, 0, 0), cell(1, 1, 1), make([]uint16, 7)), physics.ErrInvalid, "8 cells, and there are 7 payloads"},
		{box.Set(cell(0, 0, 0), 1), physics.ErrInvalid, "is a box, and has no voxels"},
		{w.Voxels(physics3d.ShapeID{}).Set(cell(0, 0, 0), 1), physics.ErrInvalid, "not set"},
		{second(w.CreateVoxels(crate, physics3d.VoxelsDef{}, physics3d.ShapeDef{})), physics.ErrInvalid, "cell size is not set"},
		{second(w.CreateShape(crate, g.Geometry(), physics3d.ShapeDef{})), physics.ErrInvalid, "CreateVoxels"},
		{misuse(func() { w.Shape(g.shape).SetGeometry(unitCube) }), physics.ErrInvalid, "is a grid of voxels"},
		{misuse(func() { w.Carve(physics3d.CarveDef{Radius: 1, LumpCells: 17}) }), physics.ErrLimit, "lumpCells 17"},
	} {
		if !errors.Is(bad.err, bad.kind) || !strings.Contains(bad.err.Error(), bad.reason) {
			t.Errorf("the error is %v, want %v that says %q", bad.err, bad.kind, bad.reason)
		}
	}
	if !bytes.Equal(w.snapshot(), before) || box.Valid() || box.Count() != 0 {
		t.Error("a refusal changed the world, or a box has cells")
	}
	plain := onEarth(t)
	if _, err := plain.CreateVoxels(plain.crate(0, 0, 0), quarterCells, physics3d.ShapeDef{}); !errors.Is(err, physics.ErrCapacity) {
		t.Errorf("a world without chunks says %v", err)
	}
}

func TestAnEditWakesOnlyWhatIsNearAndChangesOnlyTheHashOfBodies(t *testing.T) {
	w := withVoxels(t, gravity)
	ground := w.staticGrid().block(cell(-40, -4, -8), 80, 4, 16)
	above, far := w.Body(w.crate(0, 0.5, 0)), w.Body(w.crate(6, 0.5, 0))
	w.run(60)
	before := w.HashParts()
	w.check(ground.Set(cell(-30, -1, 0), 0))
	w.check(ground.Set(cell(0, -1, 0), 2)) // It only repaints a cell under the crate.
	if differing := w.HashParts().Diff(before); differing.String() != "bodies" || above.Awake() {
		t.Errorf("a far edit and a near repaint change the parts %q, and the crate's being awake is %v", differing, above.Awake())
	}
	ground.Clear(cell(-3, -2, -3), cell(2, -1, 2))
	if !above.Awake() || far.Awake() {
		t.Errorf("being awake is %v over the hole, and %v far from it", above.Awake(), far.Awake())
	}
	w.run(60)
	near(t, "the height of the crate in the hole", above.Position().Y, 0, 0.01)

	ground.block(cell(-3, -2, -3), 6, 2, 6).block(cell(16, 0, -8), 16, 8, 16)
	w.run(180)
	near(t, "its height once the hole is filled", above.Position().Y, 0.5, 0.01)
	if height := far.Position().Y; height < 2.49 && math.Abs(far.Position().X-6) < 2.49 && math.Abs(far.Position().Z) < 2.49 {
		t.Errorf("the crate that was buried is still in the cells, at %v", far.Position())
	}
}

// siegeFrame takes a step of a siege in which a wall falls, and its rubble piles up.
func siegeFrame(w testWorld) {
	if step := w.StepCount(); step%10 == 0 {
		at := geom3d.Pos{X: float64(step/10) - 2, Y: 1, Z: 0.25}
		w.Carve(physics3d.CarveDef{Position: at, Radius: 0.6, Rubble: 0.5, LumpCells: 2, Impulse: 3})
	}
	w.run(1)
}

// shellWall runs a whole siege, with every query along the way.
func shellWall(w testWorld, buffers *readBuffers) (fragments int) {
	for range 60 {
		siegeFrame(w)
		for range w.FragmentEvents() {
			fragments++
		}
		askEveryQuery(w.World, buffers)
	}
	return fragments
}

func besiegedWorld(t testing.TB, workers int) testWorld {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Workers: workers, Capacity: physics3d.Capacity{Bodies: 200, Chunks: 220}})
	w.add(physics3d.BodyDef{}, gridMesh(10, 3, level), physics3d.ShapeDef{})
	w.add(staticAt(0, 1, 1), geom3d.Sphere{Radius: 1}, physics3d.ShapeDef{Sensor: true})
	w.staticGrid().block(cell(-10, 0, 0), 24, 20, 2)
	return w
}

func TestASiegeAllocatesNothingAndRepeatsAfterARollbackWithAnyWorkers(t *testing.T) {
	var hashes []uint64
	for _, workers := range []int{1, 2} {
		w := besiegedWorld(t, workers)
		ring := must(physics.NewCheckpointRing(w.World, 1))
		ring.Save(0)
		var buffers readBuffers
		fragments := shellWall(w, &buffers)
		hashes = append(hashes, w.Hash())
		w.check(ring.Restore(0))
		if count := enginetest.Allocations(func() { shellWall(w, &buffers) }); count != 0 || fragments < 30 {
			t.Errorf("%d workers: %d allocations, for %d fragments", workers, count, fragments)
		}
		hashes = append(hashes, w.Hash())
		ring.Clear()
	}
	if len(slices.Compact(hashes)) != 1 {
		t.Error("the runs differ")
	}
}

func TestAHullOfVoxelsFloatsByTheVolumeOfItsCells(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 2, Volumes: 1, Chunks: 8}})
	w.volume(physics3d.VolumeDef{Bounds: boundsOf(-9, -9, -9, 9, 0, 9), Density: physics.Some(1000)})
	// It is two floats under a deck, so its cells fill less than half of the box around them.
	raft := w.grid(dynamicAt(0, -3, 0), quarterCells, physics3d.ShapeDef{Density: physics.Some(250)}).block(cell(-10, 4, -10), 20, 1, 20)
	raft.block(cell(-10, 0, -10), 3, 4, 20).block(cell(7, 0, -10), 3, 4, 20)
	w.run(900)
	const cells, inALayer = 400 + 480, 120
	near(t, "its draft", -raft.body.Position().Y, quarter*cells*0.25/inALayer, 0.01)
}

func TestTwoRunsThatPartForWantOfChunksBlameThatCapacity(t *testing.T) {
	var runs []*recording.Run
	for _, chunks := range []int{1, 2} {
		w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 2, Chunks: chunks}})
		post := w.staticGrid().block(cell(0, 0, 0), 1, 9, 1)
		recorder := recording.RecordAny(w.World, recording.Options{})
		w.run(2)
		post.Clear(cell(0, 3, 0), cell(0, 3, 0))
		_ = w.Step(dt, 4) // The first has no room for the fragment.
		runs = append(runs, recorder.Run())
	}
	found, err := recording.Compare(t.Context(), runs[0], runs[1])
	if err != nil || found.Cause != recording.CauseCapacity || !strings.Contains(found.Reason, "Capacity.Chunks ran out in A") {
		t.Errorf("the comparison is %+v, %v", found, err)
	}
}
