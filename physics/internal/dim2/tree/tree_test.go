package tree_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
)

// region is where a test's boxes lie.
type region struct {
	center geom.Pos
	// precision is how far from a true answer a reported box may be, once the tree has rounded it.
	precision float64
	// followed says that the tree's origin is moved there.
	followed bool
}

var regions = map[string]region{
	"at the origin":                    {precision: 1e-3},
	"far out":                          {center: geom.Pos{X: 1e9, Y: -3e8}, precision: 512},
	"far out, with the origin moved":   {center: geom.Pos{X: 1e9, Y: -3e8}, precision: 1e-3, followed: true},
	"past where coordinates are equal": {center: geom.Pos{X: -1e200}, precision: math.Inf(1)},
}

// model is a tree, and the plain list of boxes that it is checked against.
type model struct {
	*tree.Tree
	*rand.Rand
	region
	present []bool
	boxes   []geom.Bounds
}

func newModel(capacity int, r region, seed uint64) *model {
	m := &model{
		Tree: tree.New(capacity, capacity), Rand: rand.New(rand.NewPCG(seed, 0)), region: r,
		present: make([]bool, capacity), boxes: make([]geom.Bounds, capacity),
	}
	if r.followed {
		m.SetOrigin(r.center, m.boxOf)
	}
	return m
}

func (m *model) boxOf(item int32) geom.Bounds { return m.boxes[item] }

func (m *model) randomItem() int32 { return m.Int32N(int32(len(m.boxes))) }

// randomOffset is on a grid of quarter meters, so that many boxes touch exactly or coincide.
func (m *model) randomOffset(most int) geom.Vec {
	coordinate := func() float32 { return float32(m.IntN(8*most+1)-4*most) / 4 }
	return geom.Vec{X: coordinate(), Y: coordinate()}
}

// randomBox returns a box of up to 2 m, or now and then one as large as the region.
func (m *model) randomBox() geom.Bounds {
	size := m.randomOffset(2)
	if m.IntN(50) == 0 {
		size = m.randomOffset(40)
	}
	corner := m.center.Add(m.randomOffset(20))
	return geom.Bounds{Min: corner, Max: corner.Add(geom.Vec{X: geom.Abs(size.X), Y: geom.Abs(size.Y)})}
}

func shifted(box geom.Bounds, by geom.Vec) geom.Bounds {
	return geom.Bounds{Min: box.Min.Add(by), Max: box.Max.Add(by)}
}

func (m *model) put(item int32, box geom.Bounds) {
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
				for range 100 {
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
	})
	if allocations != 0 {
		t.Errorf("it allocates %v times a round", allocations)
	}
}
