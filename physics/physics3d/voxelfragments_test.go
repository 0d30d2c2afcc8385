package physics3d_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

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
	top := tower.CellCenter(cell(3, 47, 3))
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
	near(t, "how far its top has moved in a step", fallen.CellCenter(cell(3, 47, 3)).Sub(top).Len(), 0.002, 0.002)
	if fallen.Payload(cell(3, 47, 3)) != 77 || fallen.Source() != tower.shape || body.UserData() != 5 || body.Type() != physics3d.Dynamic {
		t.Error("the fragment lacks its payload, its source, its user data or its type")
	}

	w.run(120)
	near(t, "how far it has dropped, on to its stump", top.Y-fallen.CellCenter(cell(3, 47, 3)).Y, 0.5, 0.01)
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
		center, radius := g.CellCenter(from).Add(geom3d.Vec{X: 0.03, Y: 0.05, Z: 0.07}), float32(random.IntN(10))/10
		maps.DeleteFunc(model, func(c geom3d.Cell, _ uint16) bool { return g.CellCenter(c).Sub(center).Len() <= radius })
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
	center, tip := beam.body.Center(), beam.CellCenter(cell(0, 0, 0))
	w.Carve(physics3d.CarveDef{Position: beam.CellCenter(cell(10, 0, 0)), Radius: 0.5})
	var bodies []physics3d.BodyID
	for id := range w.Bodies() {
		body := w.Body(id)
		bodies = append(bodies, id)
		want := xAxis.Add(zAxis.Cross(body.Center().Sub(center)))
		near(t, "the error of a piece's velocity", body.Velocity().Sub(want).Len()+body.Spin().Sub(zAxis).Len(), 0, 1e-5)
	}
	if len(bodies) != 2 || beam.Payload(cell(39, 0, 0)) == 0 || beam.Payload(cell(0, 0, 0)) != 0 {
		t.Fatalf("there are %d bodies, or the larger piece has not stayed on the first", len(bodies))
	}
	short := w.Voxels(slices.Collect(w.Body(bodies[1]).Shapes())[0])
	near(t, "how far the break has moved the tip", short.CellCenter(cell(0, 0, 0)).Sub(tip).Len(), 0, 1e-6)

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
		if payload == steel || wall.CellCenter(c).Sub(center).Len() > 1 {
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
	if left != want || lumps < 8 || wall.Payload(cell(0, 16, 0)) != steel {
		t.Errorf("%d cells are left, want %d; there are %d lumps, and the rod has the payload %d", left, want, lumps, wall.Payload(cell(0, 16, 0)))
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
		w.Carve(physics3d.CarveDef{Position: g.CellCenter(cell(1, 6, 0)).Add(geom3d.Vec{X: -0.1}), Rubble: 0.3, LumpCells: 1})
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
