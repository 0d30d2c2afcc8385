package tree_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
)

// checkVisits runs a search, and compares what it visits with a loop over all items. An item must be
// visited once if its box matches, and may be only if it matches when grown by the tree's precision.
func (m *model) checkVisits(t *testing.T, search func(visit func(int32)), matches func(box geom3d.Bounds) bool) {
	t.Helper()
	visits := make([]int, len(m.boxes))
	search(func(item int32) { visits[item]++ })
	for item, box := range m.boxes {
		least, most := 0, 0
		if m.present[item] && matches(box) {
			least = 1
		}
		if m.present[item] && matches(box.Grow(m.precision)) {
			most = 1
		}
		if visits[item] < least || visits[item] > most {
			t.Fatalf("item %d of %d, with the box %v, is visited %d times", item, len(m.boxes), box, visits[item])
		}
	}
}

func TestAQueryFindsWhatALoopOverAllItemsDoes(t *testing.T) {
	eachHistory(t, func(t *testing.T, m *model) {
		for range 5 {
			query := m.randomBox()
			m.checkVisits(t, func(visit func(int32)) { m.Query(query, visit) }, query.Overlaps)
		}
	})
}
