package physics3d_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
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

func (w testWorld) fragments() []physics3d.FragmentEvent { return slices.Collect(w.Fragments()) }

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

func TestATowerThreeChunksTallFallsAsOneBodyWhenItsFootIsCut(t *testing.T) {
	const density = 800
	w := withVoxels(t, gravity)
	w.floor(physics3d.ShapeDef{})
	tower := w.grid(physics3d.BodyDef{UserData: 5}, quarterCells, physics3d.ShapeDef{Density: physics.Some(density), UserData: 6})
	tower.block(cell(-4, 0, -4), 8, 48, 8) // It stands in twelve chunks.
	w.check(tower.Set(cell(3, 47, 3), 77))
	w.run(2)
	if len(w.fragments()) > 0 {
		t.Fatal("it fell before it was cut")
	}

	tower.Clear(cell(-4, 1, -4), cell(3, 2, 3))
	top := tower.Center(cell(3, 47, 3))
	w.run(1)
	events := w.fragments()
	const cells = 8 * 45 * 8
	if len(events) != 1 || events[0].Cells != cells || events[0].Source != tower.shape || events[0].ShapeData != 6 || tower.Count() != 64 {
		t.Fatalf("the events are %+v, and %d cells stand", events, tower.Count())
	}
	fallen, body := w.Voxels(events[0].Shape), w.Body(events[0].Body)
	const mass = cells * quarter * quarter * quarter * density
	near(t, "the mass", body.Mass(), mass, 1e-2)
	near(t, "the mass in the event", events[0].Mass, mass, 1e-2)
	near(t, "the moment about x", body.MassData().Inertia[0][0], mass*(2*2+11.25*11.25)/12, 1)
	near(t, "the moment about y", body.MassData().Inertia[1][1], mass*(2*2+2*2)/12, 0.1)
	near(t, "how far its top has moved in a step", fallen.Center(cell(3, 47, 3)).Sub(top).Len(), 0.002, 0.002)
	if fallen.Get(cell(3, 47, 3)) != 77 || fallen.Source() != tower.shape || body.UserData() != 5 || body.Type() != physics3d.Dynamic {
		t.Error("the fragment lacks its payload, its source, its user data or its type")
	}

	w.run(120)
	near(t, "how far it has dropped, on to its stump", top.Y-fallen.Center(cell(3, 47, 3)).Y, 0.5, 0.01)
	if body.Awake() || len(w.fragments()) > 0 {
		t.Error("it is still awake, or is reported again")
	}
}

func TestSupportIsFollowedAnyWayToAnyAnchor(t *testing.T) {
	const bedrock = 0x8000
	w := withVoxels(t, gravity)
	g := w.grid(physics3d.BodyDef{}, physics3d.VoxelsDef{CellSize: quarter, Ground: -20, AnchorBits: bedrock}, physics3d.ShapeDef{})
	// A lamp hangs from the middle of a beam. That has a post at one end, and a bolt in the air at the other.
	g.block(cell(-40, 30, 0), 80, 1, 1).block(cell(0, 10, 0), 1, 20, 1).block(cell(-40, -20, 0), 1, 50, 1)
	w.check(g.Set(cell(40, 30, 0), bedrock|1))
	for _, cut := range []struct {
		at    geom3d.Cell
		falls int
	}{{cell(-40, -20, 0), 0}, {cell(-30, 30, 0), 49 + 10}, {cell(40, 30, 0), 69 + 20}} {
		g.Clear(cut.at, cut.at)
		w.run(1)
		fallen := 0
		for _, e := range w.fragments() {
			fallen += e.Cells
		}
		if fallen != cut.falls {
			t.Errorf("cutting %v fells %d cells, want %d", cut.at, fallen, cut.falls)
		}
	}
}

var faceNeighbors = []geom3d.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}

// piecesOf splits cells into those that are joined face to face, a cell at a time.
func piecesOf(cells map[geom3d.Cell]uint16) (pieces []map[geom3d.Cell]uint16) {
	left := maps.Clone(cells)
	for seed := range cells {
		piece := map[geom3d.Cell]uint16{}
		for stack := []geom3d.Cell{seed}; len(stack) > 0; {
			c := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if left[c] == 0 {
				continue
			}
			piece[c] = left[c]
			delete(left, c)
			for _, step := range faceNeighbors {
				stack = append(stack, c.Add(step))
			}
		}
		if len(piece) > 0 {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// editAtRandom makes one edit of a grid, and the same of a map of its cells.
func editAtRandom(g testGrid, model map[geom3d.Cell]uint16, random *rand.Rand) {
	from := cell(random.IntN(22)-18, random.IntN(20), random.IntN(22)-18)
	size := [3]int{1 + random.IntN(3), 1 + random.IntN(3), 1 + random.IntN(3)}
	size[random.IntN(3)] += random.IntN(20)
	to := from.Add(cell(size[0]-1, size[1]-1, size[2]-1))
	payloads := slices.Repeat([]uint16{uint16(random.IntN(4))}, size[0]*size[1]*size[2])
	switch random.IntN(6) {
	case 0:
		for i := range payloads {
			payloads[i] = uint16(random.IntN(9))
		}
		g.w.check(g.Write(from, to, payloads))
	case 1:
		center, radius := g.Center(from).Add(geom3d.Vec{X: 0.03, Y: 0.05, Z: 0.07}), float32(random.IntN(10))/10
		maps.DeleteFunc(model, func(c geom3d.Cell, _ uint16) bool { return g.Center(c).Sub(center).Len() <= radius })
		g.w.Carve(physics3d.CarveDef{Position: center, Radius: radius})
		return
	default:
		g.w.check(g.Fill(to, from, payloads[0]))
	}
	for i, payload := range payloads {
		model[from.Add(cell(i%size[0], i/size[0]/size[2], i/size[0]%size[2]))] = payload
	}
	maps.DeleteFunc(model, func(_ geom3d.Cell, payload uint16) bool { return payload == 0 })
}

func TestRandomEditsFellWhatASearchCellByCellWould(t *testing.T) {
	w := withVoxels(t, geom3d.Vec{})
	g := w.staticGrid()
	model := map[geom3d.Cell]uint16{}
	random := rand.New(rand.NewPCG(1, 2))
	felled := 0
	for round := range 250 {
		editAtRandom(g, model, random)
		w.run(1)
		var loose []map[geom3d.Cell]uint16
		for _, piece := range piecesOf(model) {
			if !slices.ContainsFunc(slices.Collect(maps.Keys(piece)), func(c geom3d.Cell) bool { return c.Y <= 0 }) {
				loose = append(loose, piece)
				maps.DeleteFunc(model, func(c geom3d.Cell, _ uint16) bool { return piece[c] != 0 })
			}
		}
		events := w.fragments()
		for _, e := range events {
			got := cellsOf(w.Voxels(e.Shape))
			if !slices.ContainsFunc(loose, func(piece map[geom3d.Cell]uint16) bool { return maps.Equal(piece, got) }) {
				t.Fatalf("round %d: a fragment of %d cells is no loose piece", round, len(got))
			}
			w.Body(e.Body).Destroy()
		}
		felled += len(events)
		if len(events) != len(loose) || g.Count() != len(model) || round%20 == 0 && !maps.Equal(cellsOf(g.Voxels), model) {
			t.Fatalf("round %d: %d fragments and %d cells stand, want %d and %d", round, len(events), g.Count(), len(loose), len(model))
		}
	}
	if felled < 50 || len(model) < 1000 {
		t.Errorf("only %d pieces fell, and %d cells stand", felled, len(model))
	}
}

func TestAGridWeighsWhatItsCellsWouldAsBoxes(t *testing.T) {
	w := withVoxels(t, geom3d.Vec{})
	offset, turn := geom3d.Vec{X: 1, Y: -2}, geom3d.AxisAngle(geom3d.Vec{X: 1, Y: 2, Z: 3}, 0.7)
	def := physics3d.ShapeDef{Density: physics.Some(300)}
	g := w.grid(dynamicAt(0, 0, 0), physics3d.VoxelsDef{CellSize: 0.5, Offset: offset, Rotation: turn, NoFragments: true}, def)
	boxes := must(w.CreateBody(dynamicAt(100, 0, 0)))
	random := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		c := cell(random.IntN(40)-20, random.IntN(20), random.IntN(30)-5)
		w.check(g.Set(c, 1))
		middle := geom3d.Vec{X: float32(c.X) + 0.5, Y: float32(c.Y) + 0.5, Z: float32(c.Z) + 0.5}.Scale(0.5)
		must(w.CreateShape(boxes, geom3d.Box(0.25, 0.25, 0.25).At(middle, geom3d.Quat{}).At(offset, turn), def))
	}
	got, want := g.body.MassData(), w.Body(boxes).MassData()
	near(t, "the mass", got.Mass, float64(want.Mass), 1e-3)
	near(t, "the center's error", got.Center.Sub(want.Center).Len(), 0, 1e-5)
	for i := range 9 {
		near(t, "an entry of the inertia", got.Inertia[i/3][i%3], float64(want.Inertia[i/3][i%3]), 0.1)
	}
}

func TestAFragmentBreaksAgainAndItsPiecesKeepItsMotion(t *testing.T) {
	w := withVoxels(t, geom3d.Vec{})
	beam := w.grid(dynamicAt(0, 0, 0), quarterCells, physics3d.ShapeDef{}).block(cell(0, 0, 0), 40, 2, 2)
	beam.body.SetVelocity(xAxis)
	beam.body.SetSpin(zAxis)
	center, tip := beam.body.Center(), beam.Center(cell(0, 0, 0))
	w.Carve(physics3d.CarveDef{Position: beam.Center(cell(10, 0, 0)), Radius: 0.5})
	var bodies []physics3d.BodyID
	for id := range w.Bodies() {
		body := w.Body(id)
		bodies = append(bodies, id)
		want := xAxis.Add(zAxis.Cross(body.Center().Sub(center)))
		near(t, "the error of a piece's velocity", body.Velocity().Sub(want).Len()+body.Spin().Sub(zAxis).Len(), 0, 1e-5)
	}
	if len(bodies) != 2 || beam.Get(cell(39, 0, 0)) == 0 || beam.Get(cell(0, 0, 0)) != 0 {
		t.Fatalf("there are %d bodies, or the larger piece has not stayed on the first", len(bodies))
	}
	short := w.Voxels(slices.Collect(w.Body(bodies[1]).Shapes())[0])
	near(t, "how far the break has moved the tip", short.Center(cell(0, 0, 0)).Sub(tip).Len(), 0, 1e-6)

	short.Clear(cell(2, 0, 0), cell(2, 1, 1))
	w.run(1)
	if events := w.fragments(); len(events) != 2 || events[1].Source != events[0].Shape || events[1].Cells != 8 {
		t.Fatalf("the events are %+v", events)
	}
	short.Clear(cell(0, 0, 0), cell(40, 1, 1))
	beam.Clear(cell(0, 0, 0), cell(40, 1, 1))
	if w.Body(bodies[1]).Valid() || !beam.Valid() || w.Counters().Chunks != 1 {
		t.Error("an emptied fragment must go, and a grid that the game made must stay")
	}
}

func TestABlastLeavesAHoleAndThrowsRubbleButSparesWhatItIsTold(t *testing.T) {
	const steel = 0x100
	w := withVoxels(t, gravity)
	wall := w.staticGrid().block(cell(-20, 0, 0), 40, 30, 4)
	w.check(wall.Fill(cell(0, 0, 0), cell(0, 29, 0), steel))
	center := geom3d.Pos{Y: 4, Z: 0.5}
	want := 0
	for c, payload := range cellsOf(wall.Voxels) {
		if payload == steel || wall.Center(c).Sub(center).Len() > 1 {
			want++
		}
	}
	w.Carve(physics3d.CarveDef{Position: center, Radius: 1, Rubble: 0.75, Impulse: 1, SpareBits: steel, Mask: 2})
	if wall.Count() != 40*30*4 {
		t.Fatal("a blast has struck a category that its mask lacks")
	}
	w.Carve(physics3d.CarveDef{Position: center, Radius: 1, Rubble: 0.75, Impulse: 1, SpareBits: steel})
	left, lumps := 0, 0
	for id := range w.Shapes() {
		left += w.Voxels(id).Count()
		if body := w.Body(w.Shape(id).Body()); id != wall.shape {
			lumps++
			if body.Velocity().Dot(body.Center().Sub(center)) <= 0 || w.Voxels(id).Count() > 64 {
				t.Errorf("a lump of %d cells at %v has the velocity %v", w.Voxels(id).Count(), body.Center(), body.Velocity())
			}
		}
	}
	if left != want || lumps < 8 || wall.Get(cell(0, 16, 0)) != steel {
		t.Errorf("%d cells are left, want %d; there are %d lumps, and the rod has the payload %d", left, want, lumps, wall.Get(cell(0, 16, 0)))
	}
}

func TestNoCellIsLostWhenACapacityRunsOut(t *testing.T) {
	for name, capacity := range map[string]physics3d.Capacity{
		"Capacity.Bodies": {Bodies: 3, Chunks: 9}, "Capacity.Shapes": {Bodies: 9, Shapes: 3, Chunks: 9}, "Capacity.Chunks": {Bodies: 9, Chunks: 3},
	} {
		w := newTestWorld(t, physics3d.WorldDef{Capacity: capacity})
		g := w.staticGrid().block(cell(0, 0, 0), 1, 1, 1)
		for i := range 4 {
			g.block(cell(2*i, 5, 0), 1, 3, 1)
		}
		// There is room for two fragments at a time. The blast breaks off two cells of a post, and finds no room for the third.
		w.Carve(physics3d.CarveDef{Position: g.Center(cell(1, 6, 0)).Add(geom3d.Vec{X: -0.1}), Rubble: 0.3, LumpCells: 1})
		felled := 0
		for round := range 3 {
			twin := reopened(t, w.snapshot())
			err := w.Step(dt, 4)
			if isShort := errors.Is(err, physics.ErrCapacity) && strings.Contains(err.Error(), name); isShort != (round < 2) {
				t.Fatalf("%s, round %d: the step returns %v", name, round, err)
			}
			_ = twin.Step(dt, 4)
			if twin.Hash() != w.Hash() {
				t.Fatalf("%s: a copy steps otherwise", name)
			}
			for _, e := range w.fragments() {
				felled += e.Cells
				w.Body(e.Body).Destroy()
			}
			if felled+g.Count() != 13 {
				t.Fatalf("%s: %d cells have fallen and %d stand, of 13", name, felled, g.Count())
			}
		}
		if g.Count() != 1 {
			t.Errorf("%s: %d cells stand in the end, and only one has support", name, g.Count())
		}
	}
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

// sliders returns ways to make a body whose lowest point is at y = 0.
func sliders(w testWorld) map[string]func(physics3d.BodyDef) physics3d.Body {
	convex := func(shape geom3d.Shape, height float64) func(physics3d.BodyDef) physics3d.Body {
		return func(def physics3d.BodyDef) physics3d.Body {
			def.Position.Y = height
			return w.Body(w.add(def, shape, slippery))
		}
	}
	return map[string]func(physics3d.BodyDef) physics3d.Body{
		"box":             convex(unitCube, 0.5),
		"small box":       convex(geom3d.Box(0.1, 0.1, 0.1), 0.1),
		"slab":            convex(geom3d.Box(2.5, 0.2, 2.5), 0.2),
		"ball":            convex(geom3d.Sphere{Radius: 0.3}, 0.3),
		"large ball":      convex(geom3d.Sphere{Radius: 2.5}, 2.5),
		"capsule":         convex(geom3d.Capsule{A: xAxis.Neg(), B: xAxis, Radius: 0.3}, 0.3),
		"upright capsule": convex(geom3d.Capsule{B: yAxis, Radius: 0.3}, 0.3),
		"fragment": func(def physics3d.BodyDef) physics3d.Body {
			return w.grid(def, quarterCells, slippery).block(cell(-10, 0, -3), 20, 2, 6).block(cell(-2, 2, -1), 3, 2, 2).body
		},
	}
}

func TestShapesSlideOverChunksWithoutCatching(t *testing.T) {
	w := withVoxels(t, gravity)
	floor := w.grid(physics3d.BodyDef{}, quarterCells, slippery).block(cell(-32, -3, -32), 160, 3, 96)
	// Hollows under the top layer, and payloads in it, cut the floor up in more ways than its chunks do.
	for x := -32; x < 128; x += 5 {
		floor.Clear(cell(x, -3, x/3), cell(x+1, -2, x/3+7))
		w.check(floor.Fill(cell(x, -1, -32), cell(x, -1, 63), 2))
	}
	start := w.snapshot()
	for name, add := range sliders(w) {
		for _, velocity := range []geom3d.Vec{{X: 3}, {X: 8, Z: 3}, {X: 12}} {
			w.check(w.Restore(start))
			body := add(physics3d.BodyDef{Type: physics3d.Dynamic, Rotation: geom3d.AxisAngle(yAxis, velocity.Z/5)})
			w.run(20)
			rest := body.Position().Y
			body.SetVelocity(velocity)
			hop := 0.0
			for range 120 {
				w.run(1)
				hop = max(hop, math.Abs(body.Position().Y-rest))
			}
			if kept := body.Velocity().Dot(velocity) / velocity.Dot(velocity); kept < 0.99 || hop >= 0.01 || body.Position().X < 1.98*float64(velocity.X) {
				t.Errorf("a %s at %v keeps %v of its speed, hops %v m, and ends at %v", name, velocity, kept, hop, body.Position())
			}
		}
	}
}

// grounds returns ways to make each kind of ground, with its top at y = 0.
func grounds(w testWorld) map[string]func() {
	shape := func(s geom3d.Shape) func() {
		return func() { w.add(physics3d.BodyDef{}, s, physics3d.ShapeDef{}) }
	}
	return map[string]func(){
		"thin box":     shape(geom3d.Box(20, 0.01, 20).At(geom3d.Vec{Y: -0.01}, geom3d.Quat{})),
		"plane":        shape(geom3d.Plane{}),
		"mesh":         shape(gridMesh(20, 2, level)),
		"height field": shape(must(geom3d.NewHeightField(make([]float32, 21*21), 21, 2)).At(geom3d.Vec{X: -20, Z: -20}, geom3d.Quat{})),
		"grid":         func() { w.staticGrid().block(cell(-80, -1, -80), 160, 1, 160) },
	}
}

func TestFragmentsStackAndSleepOnEveryKindOfGround(t *testing.T) {
	w := withVoxels(t, gravity)
	start := w.snapshot()
	for name, lay := range grounds(w) {
		w.check(w.Restore(start))
		lay()
		// A table stands on its legs. A cup is on it, with a ball inside, and a stool is under it.
		table := w.grid(dynamicAt(0, 0.1, 0), quarterCells, physics3d.ShapeDef{}).block(cell(-10, 4, -5), 20, 1, 10)
		for _, leg := range []geom3d.Cell{cell(-10, 0, -5), cell(9, 0, -5), cell(-10, 0, 4), cell(9, 0, 4)} {
			table.block(leg, 1, 4, 1)
		}
		turned := dynamicAt(0.3, 1.5, 0)
		turned.Rotation = geom3d.AxisAngle(yAxis, 0.5)
		cup := w.grid(turned, quarterCells, physics3d.ShapeDef{}).block(cell(-2, 0, -2), 4, 3, 4)
		cup.Clear(cell(-1, 1, -1), cell(0, 2, 0))
		ball := w.Body(w.add(dynamicAt(0.3, 2.5, 0), geom3d.Sphere{Radius: 0.2}, physics3d.ShapeDef{RollingResistance: 0.1}))
		stool := w.grid(dynamicAt(0, 0.05, 0), quarterCells, physics3d.ShapeDef{}).block(cell(0, 0, 0), 2, 2, 2)
		w.run(150)
		for i, body := range []physics3d.Body{table.body, cup.body, ball, stool.body} {
			if want := []float64{0, 1.25, 1.7, 0}[i]; math.Abs(body.Position().Y-want) > 0.01 || body.Awake() {
				t.Errorf("on a %s, body %d is at %v and not at a height of %v, or is awake: %v", name, i, body.Position(), want, body.Awake())
			}
		}
	}
}

func TestNothingFastPassesAThinWallOfVoxelsAndNoFragmentPassesAnyGround(t *testing.T) {
	w := withVoxels(t, geom3d.Vec{})
	start := w.snapshot()
	for groundName, lay := range grounds(w) {
		for name, add := range sliders(w) {
			if groundName != "grid" && name != "fragment" {
				continue
			}
			for try := range 6 {
				w.check(w.Restore(start))
				lay()
				body := add(physics3d.BodyDef{Type: physics3d.Dynamic, Bullet: try%2 == 0})
				body.SetPose(geom3d.Pos{X: 0.3 * float64(try), Y: 7 + 0.7*float64(try)}, geom3d.AxisAngle(geom3d.Vec{X: 1, Z: 2}, float32(try)))
				body.SetVelocity(geom3d.Vec{X: 5, Y: -300})
				body.SetSpin(geom3d.Vec{X: 9, Z: float32(5 * try)})
				for range 6 {
					w.run(1)
					if at := body.Center(); at.Y < 0 && max(math.Abs(at.X), math.Abs(at.Z)) < 17 {
						t.Fatalf("try %d: a %s has passed a %s, and is at %v", try, name, groundName, at)
					}
				}
			}
		}
	}
}

func TestAHitAndAContactNameTheCellsOfBothGrids(t *testing.T) {
	w := withVoxels(t, gravity)
	floor := w.staticGrid().block(cell(-8, -1, -8), 16, 1, 16)
	w.check(floor.Set(cell(2, 0, -3), 7)) // a stud
	lid := w.grid(dynamicAt(0.625, 1, -0.625), physics3d.VoxelsDef{CellSize: 0.1}, physics3d.ShapeDef{})
	w.check(lid.Set(cell(0, 4, 0), 9))
	var hits []physics3d.HitEvent
	for range 60 {
		w.run(1)
		hits = slices.AppendSeq(hits, w.ContactHits())
	}
	stud, tip := physics3d.Voxel{Cell: cell(2, 0, -3), Payload: 7}, physics3d.Voxel{Cell: cell(0, 4, 0), Payload: 9}
	if len(hits) != 1 || hits[0].VoxelA != stud || hits[0].VoxelB != tip || hits[0].Triangle != -1 {
		t.Errorf("the hits are %+v", hits)
	}
	if contacts := lid.body.Contacts(nil); len(contacts) != 1 || contacts[0].VoxelA != stud || contacts[0].VoxelB != tip {
		t.Errorf("the contacts are %+v", contacts)
	}
}

func TestSensorsSeeCellsAndNotTheHollowsBetweenThem(t *testing.T) {
	sensor := physics3d.ShapeDef{Sensor: true}
	ring := func(g testGrid) testGrid {
		g.block(cell(-8, 0, -8), 16, 1, 16).Clear(cell(-4, 0, -4), cell(3, 0, 3))
		return g
	}
	for _, speed := range []float32{3, 300} {
		for _, x := range []float64{0, 1.5} {
			for name, build := range map[string]func(testWorld) physics3d.Body{
				"a ball through a ring": func(w testWorld) physics3d.Body {
					ring(w.grid(physics3d.BodyDef{}, quarterCells, sensor))
					return w.Body(w.add(dynamicAt(x, 1.2, 0), geom3d.Sphere{Radius: 0.2}, physics3d.ShapeDef{}))
				},
				"a ring over a ball": func(w testWorld) physics3d.Body {
					w.add(staticAt(x, 0, 0), geom3d.Sphere{Radius: 0.2}, sensor)
					return ring(w.grid(dynamicAt(0, 1.2, 0), quarterCells, physics3d.ShapeDef{})).body
				},
				"a ring over a mesh": func(w testWorld) physics3d.Body {
					w.add(staticAt(x, 0, 0), gridMesh(1, 0.4, level), sensor)
					return ring(w.grid(dynamicAt(0, 1.2, 0), quarterCells, physics3d.ShapeDef{})).body
				},
				"a cell through a ring": func(w testWorld) physics3d.Body {
					ring(w.grid(physics3d.BodyDef{}, quarterCells, sensor))
					return w.grid(dynamicAt(x, 1.2, 0), quarterCells, physics3d.ShapeDef{}).block(cell(0, 0, 0), 1, 1, 1).body
				},
			} {
				w := newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 2, Chunks: 8}})
				build(w).SetVelocity(geom3d.Vec{Y: -speed})
				begins, ends := 0, 0
				for range 60 {
					w.run(1)
					begins += len(slices.Collect(w.SensorBegins()))
					ends += len(slices.Collect(w.SensorEnds()))
				}
				if want := int(x); begins != want || ends != want {
					t.Errorf("%s, %v m off its middle, at %v m/s: %d begins and %d ends, want %d", name, x, speed, begins, ends, want)
				}
			}
		}
	}
}

func TestEveryQueryAnswersAsItWouldOfABoxForEachCell(t *testing.T) {
	const gridBit, boxBit = 1, 2
	w := newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 2, Shapes: 2000, Contacts: 1, Chunks: 64}})
	pose := physics3d.BodyDef{Position: geom3d.Pos{X: 1e6}, Rotation: geom3d.AxisAngle(geom3d.Vec{X: 1, Y: 2}, 1)}
	offset, turn := geom3d.Vec{Z: 0.4}, geom3d.AxisAngle(zAxis, 0.3)
	g := w.grid(pose, physics3d.VoxelsDef{CellSize: quarter, Offset: offset, Rotation: turn, NoFragments: true}, physics3d.ShapeDef{})
	random := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		from := cell(random.IntN(40)-20, random.IntN(40)-20, random.IntN(40)-20)
		w.check(g.Fill(from, from.Add(cell(random.IntN(5), random.IntN(5), random.IntN(5))), uint16(1+random.IntN(9))))
	}
	boxes := must(w.CreateBody(pose))
	cellOfBox := map[physics3d.ShapeID]geom3d.Cell{}
	cells := slices.SortedFunc(maps.Keys(cellsOf(g.Voxels)), func(a, b geom3d.Cell) int { return cmp.Or(a.X-b.X, a.Y-b.Y, a.Z-b.Z) })
	for _, c := range cells {
		middle := geom3d.Vec{X: float32(c.X) + 0.5, Y: float32(c.Y) + 0.5, Z: float32(c.Z) + 0.5}.Scale(quarter)
		box := geom3d.Box(quarter/2, quarter/2, quarter/2).At(middle, geom3d.Quat{}).At(offset, turn)
		cellOfBox[must(w.CreateShape(boxes, box, physics3d.ShapeDef{Filter: physics3d.Filter{Category: boxBit}}))] = c
	}
	ofGrid, ofBoxes := physics3d.Filter{Mask: gridBit}, physics3d.Filter{Mask: boxBit}
	dice := walker{rand: random}
	// isOn reports whether a place is on the cell that a hit names.
	isOn := func(v physics3d.Voxel, p geom3d.Pos) bool {
		return v.Payload != 0 && v.Payload == g.Get(v.Cell) && g.Center(v.Cell).Sub(p).Len() < 0.87*quarter+1e-3
	}
	met := map[string]int{}
	agree := func(query string, found, wanted, same bool, answers ...any) {
		t.Helper()
		if found != wanted || found && !same {
			t.Fatalf("%s finds %v and should find %v: %+v", query, found, wanted, answers)
		}
		if found {
			met[query]++
		}
	}
	for range 600 {
		from := pose.Position.Add(dice.vec(7))
		if dice.oneIn(3) {
			from = g.Center(anyOf(dice, cells)).Add(dice.vec(0.5))
		}
		by := g.Center(anyOf(dice, cells)).Sub(from).Add(dice.vec(0.7)).Scale(dice.between(0.5, 3))
		shape, at := dice.convex(), geom3d.Pose{Position: from, Rotation: dice.rotation().Unit()}

		inside := len(w.OverlapPoint(from, ofBoxes, nil)) > 0
		holder, _ := g.CellAt(from)
		agree("OverlapPoint", len(w.OverlapPoint(from, ofGrid, nil)) > 0, inside, g.Get(holder) != 0)
		overlaps := len(w.OverlapShape(shape, at, ofBoxes, nil)) > 0
		agree("OverlapShape", len(w.OverlapShape(shape, at, ofGrid, nil)) > 0, overlaps, true)

		nearest, found := w.ClosestPoint(from, 3, ofGrid)
		wantNearest, wanted := w.ClosestPoint(from, 3, ofBoxes)
		same := math.Abs(float64(nearest.Distance-wantNearest.Distance)) < 1e-4 && isOn(nearest.Voxel, nearest.Point)
		agree("ClosestPoint", found, wanted, same, nearest, wantNearest)
		if !inside {
			hit, found := w.CastRay(from, by, ofGrid)
			want, wanted := w.CastRay(from, by, ofBoxes)
			same := hit.Point.Sub(want.Point).Len() < 1e-3 && hit.Normal.Dot(want.Normal) > 0.9999 && hit.Voxel.Cell == cellOfBox[want.Shape]
			agree("CastRay", found, wanted, same && isOn(hit.Voxel, hit.Point), hit, want)
		}
		if !overlaps {
			hit, found := w.CastShape(shape, at, by, ofGrid)
			want, wanted := w.CastShape(shape, at, by, ofBoxes)
			// A cast that passes within its margin of a cell may count that as a hit, or not.
			grazes := wanted && (!found || hit.Fraction > want.Fraction) && -want.Normal.Dot(by.Unit()) < 0.25
			same := math.Abs(float64((hit.Fraction-want.Fraction)*by.Dot(want.Normal))) < 2e-3 && isOn(hit.Voxel, hit.Point)
			agree("CastShape", found || grazes, wanted, same || grazes, shape, hit, want)
		}
	}
	for _, query := range []string{"OverlapPoint", "OverlapShape", "ClosestPoint", "CastRay", "CastShape"} {
		if met[query] < 30 {
			t.Errorf("%s found something only %d times", query, met[query])
		}
	}
}

func TestACastSkimsAFloorOfChunksAndRaysDownItsLinesAllHit(t *testing.T) {
	w := withVoxels(t, gravity)
	w.staticGrid().block(cell(-8, -2, -20), 100, 2, 40).block(cell(80, 0, -20), 1, 12, 40)
	for _, height := range []float64{0.004, 0, -0.003} {
		for _, shape := range []geom3d.Shape{geom3d.Capsule{B: yAxis, Radius: 0.5}, unitCube} {
			hit, found := w.CastShape(shape, geom3d.Pose{Position: geom3d.Pos{Y: 0.5 + height}}, geom3d.Vec{X: 30, Z: 1}, physics3d.Filter{})
			if !found || math.Abs(float64(30*hit.Fraction)-19.495) > 0.002 || hit.Normal.X > -0.999 || hit.Voxel.Cell.X != 80 {
				t.Errorf("a %T that starts %v over the floor meets %+v, and not the wall", shape, height, hit)
			}
		}
	}
	for i := range 40 * 30 {
		from := geom3d.Pos{X: quarter * float64(i%40), Y: 2, Z: quarter * float64(i/40-15)}
		if hit, found := w.CastRay(from, geom3d.Vec{X: float32(i % 3), Y: -4}, physics3d.Filter{}); !found || hit.Fraction != 0.5 || hit.Normal != yAxis {
			t.Fatalf("the ray from %v meets %+v", from, hit)
		}
	}
}

func TestTheFacesOfChunksCoverEachOpenSideOnceAndTheirKeysFollowThem(t *testing.T) {
	w := withVoxels(t, geom3d.Vec{})
	g := w.grid(physics3d.BodyDef{}, physics3d.VoxelsDef{CellSize: quarter, NoFragments: true}, physics3d.ShapeDef{})
	model := map[geom3d.Cell]uint16{}
	random := rand.New(rand.NewPCG(7, 8))
	facesByKey := map[uint64]string{}
	for range 40 {
		editAtRandom(g, model, random)
		open := map[[2]geom3d.Cell]uint16{}
		for c, payload := range model {
			for _, step := range faceNeighbors {
				if model[c.Add(step)] == 0 {
					open[[2]geom3d.Cell{c, step}] = payload
				}
			}
		}
		for chunk := range g.Geometry().Chunks() {
			faces := slices.Collect(chunk.Faces())
			if known, text := facesByKey[chunk.Key()], fmt.Sprint(faces); known != "" && known != text {
				t.Fatal("two chunks with one key have other faces")
			}
			facesByKey[chunk.Key()] = fmt.Sprint(faces)
			for _, face := range faces {
				closeSides(t, open, chunk.Corner(), face)
			}
		}
		if len(open) > 0 {
			t.Fatalf("%d sides have no face", len(open))
		}
	}
}

// closeSides takes a face's sides from those that are open.
func closeSides(t *testing.T, open map[[2]geom3d.Cell]uint16, corner geom3d.Cell, face geom3d.Face) {
	vec := func(c geom3d.Cell) geom3d.Vec { return geom3d.Vec{X: float32(c.X), Y: float32(c.Y), Z: float32(c.Z)} }
	first := vec(face.Corners[0])
	u, v := vec(face.Corners[1]).Sub(first), vec(face.Corners[3]).Sub(first)
	if u.Cross(v).Unit().Dot(face.Normal) < 0.999 || first.Add(u).Add(v) != vec(face.Corners[2]) {
		t.Fatalf("the face %+v is no rectangle that runs counter-clockwise", face)
	}
	step := cell(int(face.Normal.X), int(face.Normal.Y), int(face.Normal.Z))
	for i := range int(u.Len() * v.Len()) {
		middle := first.AddScaled(u.Unit(), float32(i%int(u.Len()))+0.5).AddScaled(v.Unit(), float32(i/int(u.Len()))+0.5).AddScaled(face.Normal, -0.5)
		side := [2]geom3d.Cell{corner.Add(cell(int(middle.X), int(middle.Y), int(middle.Z))), step}
		if open[side] != face.Payload {
			t.Fatalf("the face %+v has the side %v, whose payload is %d", face, side, open[side])
		}
		delete(open, side)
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
		for range w.Fragments() {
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

func TestACarDrivesSmoothlyOverChunksAndWakesWhenTheyAreDugAway(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 4, Vehicles: 1, Chunks: 80}})
	road := w.staticGrid().block(cell(-20, -4, -20), 200, 4, 40)
	car := w.vehicle(dynamicAt(0, rideHeight, 0), carDef())
	w.run(120)
	road.Clear(cell(-20, -1, -20), cell(-18, -1, -18))
	if car.body.Awake() {
		t.Fatal("the car has not slept, or a far edit has woken it")
	}
	road.Clear(cell(-20, -1, -20), cell(179, -1, 19))
	w.run(180)
	car.body.SetVelocity(geom3d.Vec{X: 10})
	for range 120 {
		w.run(1)
		if height := car.body.Position().Y + quarter; math.Abs(height-rideHeight) > 0.02 {
			t.Fatalf("the car is %v m over the new road, at %v", height, car.body.Position())
		}
	}
	if car.body.Position().X < 12 {
		t.Errorf("it has rolled only to %v", car.body.Position())
	}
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
