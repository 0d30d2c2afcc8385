package tree_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
)

// motion is what a step has done to a model.
type motion struct {
	*model
	before    []geom3d.Bounds
	moved     map[int32]bool // which includes the requested
	requested map[int32]bool // the items that are to find all their pairs
}

func (m *model) beginStep() motion {
	m.edit()
	m.RebuildIfDegraded()
	step := motion{model: m, before: slices.Clone(m.boxes), requested: map[int32]bool{}}
	step.moved = m.move(m.Float64())
	for range 3 {
		if item := m.randomItem(); m.present[item] {
			m.RequestAllPairs(item)
			step.requested[item] = true
			step.moved[item] = true
		}
	}
	return step
}

// findPairs searches in two parts, as two workers would.
func (m motion) findPairs(target motion, skipMoved bool, found func(a, b int32)) (leafTests int64) {
	split := m.IntN(m.MovedLeaves() + 1)
	leafTests = m.FindPairs(split, m.MovedLeaves(), target.Tree, skipMoved, found)
	return leafTests + m.FindPairs(0, split, target.Tree, skipMoved, found)
}

// allowedReports returns how often a search must and may report a pair.
func allowedReports(a motion, i int32, b motion, j int32) (least, most int) {
	if !a.present[i] || !b.present[j] || !a.boxes[i].Grow(a.precision).Overlaps(b.boxes[j]) || !a.moved[i] && !b.moved[j] {
		return 0, 0
	}
	requested := a.requested[i] || b.requested[j]
	if a.boxes[i].Overlaps(b.boxes[j]) && (requested || !a.before[i].Overlaps(b.before[j])) {
		return 1, 1
	}
	if clearlyOld := a.before[i].Grow(-a.precision).Overlaps(b.before[j]); clearlyOld && !requested {
		return 0, 0
	}
	return 0, 1
}

func TestASearchWithinATreeReportsEachNewPairOnce(t *testing.T) {
	for name, r := range regions {
		for _, capacity := range []int{6, 50, 550} {
			m := newModel(capacity, r, 2)
			for range 15 {
				step := m.beginStep()
				reports := make([]int, capacity*capacity)
				leafTests := step.findPairs(step, false, func(a, b int32) { reports[int(min(a, b))*capacity+int(max(a, b))]++ })
				for i := range int32(capacity) {
					for j := i; int(j) < capacity; j++ {
						least, most := 0, 0
						if i != j {
							least, most = allowedReports(step, i, step, j)
						}
						if got := reports[int(i)*capacity+int(j)]; got < least || got > most {
							t.Fatalf("%s: %v and %v, once %v and %v, are reported %d times", name, m.boxes[i], m.boxes[j], step.before[i], step.before[j], got)
						}
					}
				}
				m.ClearMoved(leafTests)
			}
		}
	}
}

func TestTwoTreesThatSearchEachOtherReportEachNewPairOnce(t *testing.T) {
	const capacityA = 200
	for name, r := range regions {
		for _, capacityB := range []int{6, 150} {
			modelA, modelB := newModel(capacityA, r, 3), newModel(capacityB, r, 4)
			for range 40 {
				a, b := modelA.beginStep(), modelB.beginStep()
				reports := make([][capacityA]int, capacityB)
				a.findPairs(b, false, func(i, j int32) { reports[j][i]++ })
				b.findPairs(a, true, func(j, i int32) { reports[j][i]++ })
				for j := range int32(capacityB) {
					for i := range int32(capacityA) {
						if least, most := allowedReports(a, i, b, j); reports[j][i] < least || reports[j][i] > most {
							t.Fatalf("%s: %v and %v, once %v and %v, are reported %d times", name, a.boxes[i], b.boxes[j], a.before[i], b.before[j], reports[j][i])
						}
					}
				}
				a.ClearMoved(0)
				b.ClearMoved(0)
			}
		}
	}
}

func TestEachMovedVisitsTheMovedItemsUntilTheyAreCleared(t *testing.T) {
	m := newModel(300, region{}, 5)
	for range 40 {
		step := m.beginStep()
		visited := map[int32]bool{}
		m.EachMoved(func(item int32) { visited[item] = true })
		if !maps.Equal(visited, step.moved) {
			t.Fatalf("it visits %v, not %v", visited, step.moved)
		}
		m.ClearMoved(0)
		m.EachMoved(func(item int32) { t.Fatalf("item %d is still visited", item) })
	}
}
