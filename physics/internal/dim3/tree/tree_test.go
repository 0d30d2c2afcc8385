package tree_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/dim3/tree"
)

// region is where a test's boxes lie.
type region struct {
	center geom3d.Pos
	// precision is how far from a true answer a reported box may be, once the tree has rounded it.
	precision float64
	// followed says that the tree's origin is moved there.
	followed bool
	// flat says that nothing has a height or moves along y.
	flat bool
}

var regions = map[string]region{
	"at the origin":                    {precision: 1e-3},
	"all in one plane":                 {precision: 1e-3, flat: true},
	"far out":                          {center: geom3d.Pos{X: 1e9, Y: -3e8, Z: 5e8}, precision: 512},
	"far out, with the origin moved":   {center: geom3d.Pos{X: 1e9, Y: -3e8, Z: 5e8}, precision: 1e-3, followed: true},
	"past where coordinates are equal": {center: geom3d.Pos{Z: -1e200}, precision: math.Inf(1)},
	"at the end of float64":            {center: geom3d.Pos{X: math.MaxFloat64, Y: -math.MaxFloat64}, precision: math.Inf(1), followed: true},
}

// model is a tree, and the plain list of boxes that it is checked against.
type model struct {
	*tree.Tree
	*rand.Rand
	region
	present []bool
	boxes   []geom3d.Bounds
}

func newModel(capacity int, r region, seed uint64) *model {
	m := &model{
		Tree: tree.New(capacity, capacity), Rand: rand.New(rand.NewPCG(seed, 0)), region: r,
		present: make([]bool, capacity), boxes: make([]geom3d.Bounds, capacity),
	}
	if r.followed {
		m.SetOrigin(r.center, m.boxOf)
	}
	return m
}

func (m *model) boxOf(item int32) geom3d.Bounds { return m.boxes[item] }

func (m *model) randomItem() int32 { return m.Int32N(int32(len(m.boxes))) }

// randomOffset is on a grid of quarter meters, so that many boxes touch exactly or coincide.
func (m *model) randomOffset(most int) geom3d.Vec {
	coordinate := func() float32 { return float32(m.IntN(8*most+1)-4*most) / 4 }
	offset := geom3d.Vec{X: coordinate(), Y: coordinate(), Z: coordinate()}
	if m.flat {
		offset.Y = 0
	}
	return offset
}

// randomBox returns a box of up to 3 m, or now and then a point, a box as large as the region, or a plane.
func (m *model) randomBox() geom3d.Bounds {
	corner := m.center.Add(m.randomOffset(10))
	switch m.IntN(60) {
	case 0, 1:
		return boxBetween(corner, corner)
	case 2:
		return boxBetween(corner, corner.Add(m.randomOffset(20)))
	case 3:
		return planeAt(corner)
	default:
		return boxBetween(corner, corner.Add(m.randomOffset(3)))
	}
}

func boxBetween(a, b geom3d.Pos) geom3d.Bounds {
	return geom3d.Bounds{Min: a, Max: a}.Union(geom3d.Bounds{Min: b, Max: b})
}

// planeAt returns the box of all that lies under a level plane, as far as a shape may reach.
func planeAt(point geom3d.Pos) geom3d.Bounds {
	const reach = 1e5
	return boxBetween(point.Add(geom3d.Vec{X: -reach, Y: -reach, Z: -reach}), point.Add(geom3d.Vec{X: reach, Z: reach}))
}

func shifted(box geom3d.Bounds, by geom3d.Vec) geom3d.Bounds {
	return geom3d.Bounds{Min: box.Min.Add(by), Max: box.Max.Add(by)}
}

func (m *model) put(item int32, box geom3d.Bounds) {
	m.present[item] = true
	m.boxes[item] = box
	m.Put(item, box)
}

// edit adds, nudges, teleports and removes a few items, or sometimes very many. It returns whether the
// commit rebuilt the tree.
func (m *model) edit() (rebuilt bool) {
	edits := m.IntN(12)
	if m.IntN(12) == 0 {
		edits = 3 * len(m.boxes)
	}
	removalShare := m.Float64() * m.Float64()
	for range edits {
		item := m.randomItem()
		switch {
		case m.Float64() < removalShare:
			m.present[item] = false
			m.Remove(item)
		case m.present[item] && m.IntN(2) == 0:
			m.put(item, shifted(m.boxes[item], m.randomOffset(1)))
		default:
			m.put(item, m.randomBox())
		}
	}
	return m.Commit()
}

// move moves a share of the items as a step does, and refits the tree.
func (m *model) move(share float64) (moved map[int32]bool) {
	moved = map[int32]bool{}
	for item := range int32(len(m.boxes)) {
		if m.present[item] && m.Float64() < share {
			m.boxes[item] = shifted(m.boxes[item], m.randomOffset(1))
			m.Move(item, m.boxes[item])
			moved[item] = true
		}
	}
	m.Refit()
	return moved
}

// step moves a share of the items, and searches for pairs only to tell the tree what that costs.
func (m *model) step(share float64) {
	m.move(share)
	leafTests := m.FindPairs(0, m.MovedLeaves(), m.Tree, false, func(_, _ int32) {})
	m.ClearMoved(leafTests)
}

// eachHistory takes trees of one to four levels through random edits, steps and rebuilds in each region,
// and calls check after each.
func eachHistory(t *testing.T, check func(t *testing.T, m *model)) {
	for name, r := range regions {
		t.Run(name, func(t *testing.T) {
			rebuilds := 0
			for _, capacity := range []int{1, 7, 60, 900} {
				m := newModel(capacity, r, uint64(capacity))
				for range 60 {
					if m.edit() {
						rebuilds++
					}
					check(t, m)
					if m.IntN(4) == 0 {
						m.RebuildIfDegraded()
						m.step(m.Float64())
						check(t, m)
					}
				}
			}
			if rebuilds < 10 {
				t.Errorf("there were only %d rebuilds", rebuilds)
			}
		})
	}
}

func TestATreeHoldsWhatWasPutAndNotRemoved(t *testing.T) {
	eachHistory(t, func(t *testing.T, m *model) {
		count := 0
		for item, present := range m.present {
			if m.Has(int32(item)) != present {
				t.Fatalf("Has(%d) is %v", item, !present)
			}
			if present {
				count++
			}
		}
		if m.Len() != count {
			t.Fatalf("Len is %d, not %d", m.Len(), count)
		}
	})
}

func TestATreeDoesNotAllocate(t *testing.T) {
	m := newModel(500, region{}, 1)
	allocations := testing.AllocsPerRun(50, func() {
		m.edit()
		m.RebuildIfDegraded()
		item := m.randomItem()
		m.put(item, m.randomBox())
		m.Commit()
		m.Move(item, m.randomBox())
		m.Refit()
		m.ClearMoved(m.FindPairs(0, m.MovedLeaves(), m.Tree, false, func(_, _ int32) {}))
		m.Query(m.randomBox(), func(int32) {})
		maxFraction := float32(1)
		m.RayCast(m.center, m.randomOffset(20), &maxFraction, func(int32) {})
		m.BoxCast(m.randomBox(), m.randomOffset(20), &maxFraction, func(int32) {})
	})
	if allocations != 0 {
		t.Errorf("it allocates %v times a round", allocations)
	}
}

// extremeBox returns a box whose sides are at the ends of the ranges that the tree tells apart.
func (m *model) extremeBox() geom3d.Bounds {
	magnitudes := []float64{0, math.SmallestNonzeroFloat64, 1e-45, 1, 1e5, 1e15, 4e29, 1e30, 1e35, 1e300, math.MaxFloat64}
	coordinate := func() float64 { return magnitudes[m.IntN(len(magnitudes))] * float64(1-2*m.IntN(2)) }
	corner := func() geom3d.Pos { return geom3d.Pos{X: coordinate(), Y: coordinate(), Z: coordinate()} }
	return boxBetween(corner(), corner())
}

func (m *model) extremeTranslation() geom3d.Vec {
	magnitudes := []float32{0, math.SmallestNonzeroFloat32, 1, 1e9, 1e30, math.MaxFloat32}
	component := func() float32 { return magnitudes[m.IntN(len(magnitudes))] * float32(1-2*m.IntN(2)) }
	return geom3d.Vec{X: component(), Y: component(), Z: component()}
}

func TestExtremeBoxesAreFoundWithNoFloatingPointException(t *testing.T) {
	const count = 100
	m := newModel(count, region{precision: math.Inf(1)}, 7)
	for round := range 40 {
		query, translation := m.extremeBox(), m.extremeTranslation()
		var queried, cast []int32
		raised := fpflags.During(func() {
			for item := range int32(count) {
				m.put(item, m.extremeBox())
				if m.Commit() {
					m.FarCluster()
				}
			}
			if round%2 == 1 {
				m.SetOrigin(m.extremeBox().Min, m.boxOf)
			}
			m.step(0.5)
			m.RebuildIfDegraded()
			m.Query(query, func(item int32) { queried = append(queried, item) })
			maxFraction := float32(1)
			m.BoxCast(query, translation, &maxFraction, func(item int32) { cast = append(cast, item) })
		})
		if raised != "" {
			t.Fatalf("round %d raises: %s", round, raised)
		}
		for item, box := range m.boxes {
			if query.Overlaps(box) && !slices.Contains(queried, int32(item)) {
				t.Fatalf("a query of %v misses %v", query, box)
			}
			if exactlyMeets(query, translation, box) && !slices.Contains(cast, int32(item)) {
				t.Fatalf("a cast of %v by %v misses %v", query, translation, box)
			}
		}
	}
}
