package tree_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
)

const (
	gridSide  = 12
	gridItems = gridSide * gridSide * gridSide
)

// newGrid returns a tree of unit cubes that are 3 m apart, added in a random order. It has room for some more.
func newGrid(center geom3d.Pos, spare int) *model {
	m := newModel(gridItems+spare, region{center: center}, 6)
	for item, cell := range m.Perm(gridItems) {
		x, y, z := cell%gridSide, cell/gridSide%gridSide, cell/gridSide/gridSide
		corner := center.Add(geom3d.Vec{X: float32(x), Y: float32(y), Z: float32(z)}.Scale(3))
		m.put(int32(item), boxBetween(corner, corner.Add(geom3d.Vec{X: 1, Y: 1, Z: 1})))
	}
	m.Commit()
	return m
}

// rebuild forces a rebuild of a tree whose origin has not moved.
func (m *model) rebuild() { m.SetOrigin(geom3d.Pos{}, m.boxOf) }

// leafTestsPerLeaf measures the tree's quality, by a search from every leaf.
func (m *model) leafTestsPerLeaf() float64 {
	for item := range int32(len(m.boxes)) {
		m.RequestAllPairs(item)
	}
	leaves := m.MovedLeaves()
	leafTests := m.FindPairs(0, leaves, m.Tree, false, func(_, _ int32) {})
	m.ClearMoved(leafTests)
	return float64(leafTests) / float64(leaves)
}

// goodQuality is the leaf tests of a leaf that overlaps itself and half of its 26 neighbors.
const goodQuality = 14

func TestATreeWhoseItemsMixIsRebuiltNowAndThen(t *testing.T) {
	const steps = 200
	m := newGrid(geom3d.Pos{}, 0)
	rebuilds := 0
	for range steps {
		if m.RebuildIfDegraded() {
			rebuilds++
		}
		m.step(1)
	}
	if quality := m.leafTestsPerLeaf(); quality > 2*goodQuality || rebuilds > steps/4 {
		t.Errorf("after %d rebuilds, each leaf is tested against %v", rebuilds, quality)
	}
}

func TestItemsThatAreTeleportedOneByOneLeaveTheTreeQuick(t *testing.T) {
	m := newGrid(geom3d.Pos{}, 0)
	// These are just too few for a rebuild, so they all end up in the tail.
	for item := int32(0); item < 192; item += 2 {
		first, second := m.boxes[item], m.boxes[item+1]
		m.put(item, second)
		m.put(item+1, first)
		if m.Commit() {
			t.Fatalf("item %d leads to a rebuild", item)
		}
	}
	if quality := m.leafTestsPerLeaf(); quality > 2*goodQuality {
		t.Errorf("each leaf is tested against %v", quality)
	}
}

func TestTheOriginFollowsAFarCluster(t *testing.T) {
	if _, found := newGrid(geom3d.Pos{X: 1000}, 0).FarCluster(); found {
		t.Error("a cluster 1 km out counts as far")
	}
	m := newGrid(geom3d.Pos{X: 1e9, Y: 1e9, Z: -1e9}, 0)
	item, found := m.FarCluster()
	if !found {
		t.Fatal("a cluster a million kilometers out is not found")
	}
	before := m.leafTestsPerLeaf()
	m.SetOrigin(m.boxes[item].Min, m.boxOf)
	if after := m.leafTestsPerLeaf(); before < 10*goodQuality || after > goodQuality {
		t.Errorf("each leaf is tested against %v before the origin moves, and %v after", before, after)
	}
	if _, found := m.FarCluster(); found {
		t.Error("the cluster is still far")
	}
}

func TestARowIsCutAcrossWhicheverAxisItLiesAlong(t *testing.T) {
	const count = 512
	for _, axis := range []geom3d.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		m := newModel(count, region{}, 9)
		for item, position := range m.Perm(count) {
			center := geom3d.Pos{}.Add(axis.Scale(float32(position)))
			m.put(int32(item), boxBetween(center, center).Grow(0.25))
		}
		m.Commit()
		if quality := m.leafTestsPerLeaf(); quality != 1 {
			t.Errorf("along %v, each leaf is tested against %v, and not only itself", axis, quality)
		}
	}
}

func TestAPlaneDoesNotMakeWallsPassForSmall(t *testing.T) {
	const walls = 40
	m := newGrid(geom3d.Pos{}, walls+1)
	for i := range int32(walls) {
		center := geom3d.Pos{X: 16, Y: 16, Z: 16}.Add(m.randomOffset(16))
		m.put(gridItems+i, boxBetween(center, center).Grow(50))
	}
	m.put(gridItems+walls, planeAt(geom3d.Pos{}))
	m.rebuild()

	for i := range int32(walls) {
		m.RequestAllPairs(gridItems + i)
	}
	if leaves := m.MovedLeaves(); leaves > walls/8+1 {
		t.Errorf("%d walls are spread over %d leaves", walls, leaves)
	}
}

func TestLargeItemsDoNotHideAFarCluster(t *testing.T) {
	center := geom3d.Pos{Z: 1e5}
	m := newGrid(center, 0)
	// These are three classes of size, which together make over a quarter of the items.
	for item := range int32(480) {
		halfSize := []float64{1e9, 1e7, 1e5}[item%3]
		m.put(item, boxBetween(center, center).Grow(halfSize))
	}
	m.rebuild()
	if item, found := m.FarCluster(); !found || item < 480 {
		t.Errorf("FarCluster returns %d, %v", item, found)
	}
}
