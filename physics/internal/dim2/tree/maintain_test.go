package tree_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
)

// newGrid returns a tree of 40 by 40 unit boxes that are 3 m apart, added in a random order.
func newGrid(center geom.Pos) *model {
	const side = 40
	m := newModel(side*side, region{center: center}, 6)
	for item, cell := range m.Perm(side * side) {
		corner := center.Add(geom.Vec{X: float32(cell % side), Y: float32(cell / side)}.Scale(3))
		m.put(int32(item), geom.Bounds{Min: corner, Max: corner.Add(geom.Vec{X: 1, Y: 1})})
	}
	m.Commit()
	return m
}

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

// goodQuality is the leaf tests of a leaf that overlaps itself and its eight neighbors.
const goodQuality = 9

func TestATreeWhoseItemsMixIsRebuiltNowAndThen(t *testing.T) {
	const steps = 200
	m := newGrid(geom.Pos{})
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

func TestEnoughMovesAsEditsLeadToARebuild(t *testing.T) {
	m := newGrid(geom.Pos{})
	m.RebuildIfDegraded()
	for _, moves := range []int32{10, 1000} {
		for item := range moves {
			m.MoveAsEdit(item, m.randomBox())
		}
		m.ClearMoved(0)
		if rebuilt := m.RebuildIfDegraded(); rebuilt != (moves == 1000) {
			t.Errorf("after %d moves, RebuildIfDegraded says %v", moves, rebuilt)
		}
	}
}

func TestItemsThatAreTeleportedOneByOneLeaveTheTreeQuick(t *testing.T) {
	m := newGrid(geom.Pos{})
	// These are just too few for a rebuild, so they all end up in the tail.
	for item := int32(0); item < 192; item += 2 {
		first, second := m.boxes[item], m.boxes[item+1]
		m.put(item, second)
		m.put(item+1, first)
		if m.Commit() {
			t.Fatalf("item %d leads to a rebuild", item)
		}
	}
	// With a tail that is not sorted, it is about four times the good quality.
	if quality := m.leafTestsPerLeaf(); quality > 2*goodQuality {
		t.Errorf("each leaf is tested against %v", quality)
	}
}

func TestTheOriginFollowsAFarCluster(t *testing.T) {
	if _, found := newGrid(geom.Pos{X: 1000}).FarCluster(); found {
		t.Error("a cluster 1 km out counts as far")
	}
	m := newGrid(geom.Pos{X: 1e9, Y: 1e9})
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
