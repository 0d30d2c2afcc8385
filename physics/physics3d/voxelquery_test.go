package physics3d_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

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
		return v.Payload != 0 && v.Payload == g.Payload(v.Cell) && g.CellCenter(v.Cell).Sub(p).Len() < 0.87*quarter+1e-3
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
			from = g.CellCenter(anyOf(dice, cells)).Add(dice.vec(0.5))
		}
		by := g.CellCenter(anyOf(dice, cells)).Sub(from).Add(dice.vec(0.7)).Scale(dice.between(0.5, 3))
		shape, at := dice.convex(), geom3d.Pose{Position: from, Rotation: dice.rotation().Unit()}

		inside := len(w.OverlapPoint(from, ofBoxes, nil)) > 0
		holder, _ := g.CellAt(from)
		agree("OverlapPoint", len(w.OverlapPoint(from, ofGrid, nil)) > 0, inside, g.Payload(holder) != 0)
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
