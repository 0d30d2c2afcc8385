package tree_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
)

// checkVisits runs a search, and compares what it visits with a loop over all items. An item must be
// visited once if its box matches, and may be only if it matches when grown by the tree's precision.
func (m *model) checkVisits(t *testing.T, search func(visit func(int32)), matches func(box geom.Bounds) bool) {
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

// segmentMeets is the separating axis test of a segment and a box, whose axes are x, y and the segment's
// normal. On the grid of the tests it is exact.
func segmentMeets(from geom.Pos, translation geom.Vec, box geom.Bounds) bool {
	to := from.Add(translation)
	if !box.Overlaps(geom.Bounds{Min: from, Max: from}.Union(geom.Bounds{Min: to, Max: to})) {
		return false
	}
	onLeft, onRight := 0, 0
	for _, corner := range []geom.Pos{box.Min, box.Max, {X: box.Min.X, Y: box.Max.Y}, {X: box.Max.X, Y: box.Min.Y}} {
		side := float64(translation.X)*(corner.Y-from.Y) - float64(translation.Y)*(corner.X-from.X)
		if side > 0 {
			onLeft++
		} else if side < 0 {
			onRight++
		}
	}
	return onLeft < 4 && onRight < 4
}

func TestARayCastFindsWhatALoopOverAllItemsDoes(t *testing.T) {
	eachHistory(t, func(t *testing.T, m *model) {
		for _, axes := range []geom.Vec{{X: 1, Y: 1}, {X: 1, Y: 1}, {X: 1}, {Y: 1}, {}} {
			from := m.center.Add(m.randomOffset(20))
			offset := m.randomOffset(30)
			translation := geom.Vec{X: offset.X * axes.X, Y: offset.Y * axes.Y}
			maxFraction := float32(1+m.IntN(4)) / 4
			m.checkVisits(t,
				func(visit func(int32)) { m.RayCast(from, translation, &maxFraction, visit) },
				func(box geom.Bounds) bool { return segmentMeets(from, translation.Scale(maxFraction), box) })
		}
	})
}

func TestARayCastSkipsWhatLiesPastAFractionThatItsVisitorLowers(t *testing.T) {
	const count = 200
	m := newModel(count, region{}, 1)
	for i := range int32(count) {
		m.put(i, geom.Bounds{Min: geom.Pos{X: float64(i)}, Max: geom.Pos{X: float64(i) + 0.5, Y: 1}})
	}
	m.Commit()
	maxFraction := float32(1)
	m.RayCast(geom.Pos{Y: 0.5}, geom.Vec{X: count}, &maxFraction, func(item int32) {
		entry := float32(item) / count
		if entry > maxFraction+1e-3 {
			t.Errorf("item %d is visited when the ray ends at %v", item, maxFraction*count)
		}
		maxFraction = min(maxFraction, entry)
	})
	if maxFraction != 0 {
		t.Errorf("the first item is not visited: the ray ends at %v", maxFraction*count)
	}
}
