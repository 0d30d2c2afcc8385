package tree_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
)

func components(p geom3d.Pos) [3]float64 { return [3]float64{p.X, p.Y, p.Z} }

// sweepMeets is the separating axis test of a moving box and a still one. Its axes are x, y, z and their
// cross products with the translation. On the grid of the tests it is exact.
func sweepMeets(from geom3d.Bounds, translation geom3d.Vec, box geom3d.Bounds) bool {
	if !box.Overlaps(from.Union(shifted(from, translation))) {
		return false
	}
	if math.IsInf(box.Max.X, 0) {
		return true // The box has been grown over all space.
	}
	// The two meet if the translation reaches the box of the differences of their points.
	lower := [3]float64{box.Min.X - from.Max.X, box.Min.Y - from.Max.Y, box.Min.Z - from.Max.Z}
	upper := [3]float64{box.Max.X - from.Min.X, box.Max.Y - from.Min.Y, box.Max.Z - from.Min.Z}
	direction := components(geom3d.Pos{}.Add(translation))
	for u := range 3 {
		v := (u + 1) % 3
		var sides []float64
		for _, corner := range [][2]float64{{lower[u], lower[v]}, {lower[u], upper[v]}, {upper[u], lower[v]}, {upper[u], upper[v]}} {
			sides = append(sides, float64(direction[u]*corner[1])-float64(direction[v]*corner[0]))
		}
		if slices.Min(sides) > 0 || slices.Max(sides) < 0 {
			return false
		}
	}
	return true
}

// exactlyMeets is the slab test in rational numbers, for sweeps that are on no grid.
func exactlyMeets(from geom3d.Bounds, translation geom3d.Vec, box geom3d.Bounds) bool {
	exact := func(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }
	enters, leaves := []*big.Rat{exact(0)}, []*big.Rat{exact(1)}
	for axis, length := range components(geom3d.Pos{}.Add(translation)) {
		enter := new(big.Rat).Sub(exact(components(box.Min)[axis]), exact(components(from.Max)[axis]))
		leave := new(big.Rat).Sub(exact(components(box.Max)[axis]), exact(components(from.Min)[axis]))
		if length == 0 {
			if enter.Sign() > 0 || leave.Sign() < 0 {
				return false
			}
			continue
		}
		if length < 0 {
			enter, leave = leave, enter
		}
		enters = append(enters, enter.Quo(enter, exact(length)))
		leaves = append(leaves, leave.Quo(leave, exact(length)))
	}
	return slices.MaxFunc(enters, (*big.Rat).Cmp).Cmp(slices.MinFunc(leaves, (*big.Rat).Cmp)) <= 0
}

// randomTranslation is often at right angles to an axis or two, and sometimes zero.
func (m *model) randomTranslation() geom3d.Vec {
	keep := func() float32 { return float32(min(m.IntN(4), 1)) }
	return m.randomOffset(20).Mul(geom3d.Vec{X: keep(), Y: keep(), Z: keep()})
}

func TestCastsFindWhatALoopOverAllItemsDoes(t *testing.T) {
	eachHistory(t, func(t *testing.T, m *model) {
		for range 3 {
			from, translation := m.randomBox(), m.randomTranslation()
			maxFraction := float32(m.IntN(5)) / 4
			way := translation.Scale(maxFraction)
			m.checkVisits(t,
				func(visit func(int32)) { m.BoxCast(from, translation, &maxFraction, visit) },
				func(box geom3d.Bounds) bool { return sweepMeets(from, way, box) })

			start := m.center.Add(m.randomOffset(10))
			m.checkVisits(t,
				func(visit func(int32)) { m.RayCast(start, translation, &maxFraction, visit) },
				func(box geom3d.Bounds) bool { return sweepMeets(boxBetween(start, start), way, box) })
		}
	})
}

// Keys are finest at the origin, so there the boxes' own rounding does not cover that of the slab test.
func TestALongRayFindsAPointAtTheOrigin(t *testing.T) {
	m := newModel(1, region{}, 8)
	m.put(0, geom3d.Bounds{})
	m.Commit()
	for range 1000 {
		direction := geom3d.Vec{X: float32(m.IntN(1e6)), Y: -float32(m.IntN(1e6)), Z: float32(m.IntN(1e6))}
		from := geom3d.Pos{}.Add(direction.Scale(-3))
		maxFraction := float32(1)
		found := false
		m.RayCast(from, direction.Scale(7), &maxFraction, func(int32) { found = true })
		if !found {
			t.Fatalf("the ray from %v misses it", from)
		}
	}
}

func TestACastMeetsABoxThatIsPastWhereCoordinatesAreCutOff(t *testing.T) {
	m := newModel(1, region{}, 8)
	m.put(0, boxBetween(geom3d.Pos{X: 1e35, Y: 1}, geom3d.Pos{X: 2e35, Y: 2}))
	m.Commit()
	maxFraction := float32(1)
	found := false
	m.RayCast(geom3d.Pos{}, geom3d.Vec{X: 1e36, Y: 10}, &maxFraction, func(int32) { found = true })
	if !found {
		t.Error("it is missed")
	}
}

func TestACastForTheFirstHitSkipsWhatLiesBehindIt(t *testing.T) {
	m := newGrid(geom3d.Pos{}, 0)
	middle := geom3d.Pos{X: 17, Y: 17, Z: 17}
	for _, direction := range []geom3d.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		// The box covers four rows of cubes, and meets the first of each after 21.5 m.
		start := middle.Add(direction.Scale(-40))
		from := boxBetween(start, start).Grow(1.5)
		translation := direction.Scale(100)
		maxFraction := float32(1)
		visits := 0
		m.BoxCast(from, translation, &maxFraction, func(item int32) {
			visits++
			if sweepMeets(from, direction.Scale(21.5), m.boxes[item]) {
				maxFraction = 0.215
			}
		})
		if maxFraction == 1 || visits < 4 || visits > 8 {
			t.Errorf("along %v it visits %d of the %d cubes in its way, and ends at %v", direction, visits, 4*gridSide, maxFraction)
		}
	}
}
