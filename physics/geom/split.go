package geom

import (
	"cmp"
	"fmt"
	"slices"
)

// Split cuts an outline, which may be concave and go round either way, into convex
// polygons that can each be a shape of one body. It cuts only from corner to corner,
// and gives few pieces, though not always the fewest. Its time grows with the square
// of the number of points.
//
// A point within [MinEdge] of the one before is dropped, so the last may repeat the
// first. It fails if a point is not finite, if the outline encloses no area, or if it
// crosses itself or comes within MinEdge of doing so. It cannot have holes.
func Split(outline []Vec) ([]Polygon, error) {
	whole, err := ringOf(outline)
	if err != nil {
		return nil, fmt.Errorf("Split: %w", err)
	}
	var pieces []Polygon
	for todo := []ring{whole}; len(todo) > 0; {
		r := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		from, to, convex := r.bestCut()
		switch {
		case convex && len(r) <= MaxVertices && len(r) >= 3:
			piece := Polygon{Count: len(r)}
			copy(piece.Vertices[:], r)
			pieces = append(pieces, piece)
			continue
		case convex && len(r) > MaxVertices:
			// What is left starts and ends at this cut, so the next runs beside it.
			// Cutting across a round outline gives thicker pieces than cutting along its rim.
			from, to = MaxVertices/2-1, len(r)-MaxVertices/2
		case from == to:
			return nil, fmt.Errorf("Split: the outline is too thin to cut near %v", r[0])
		}
		from, to = min(from, to), max(from, to)
		between := slices.Clone(r[from : to+1])
		rest := slices.Concat(r[to:], r[:from+1])
		todo = append(todo, between.straightened(), rest.straightened())
	}
	return pieces, nil
}

// bestCut returns a cut from the first reflex corner that has one: the cut that resolves
// the most reflex corners, and of those the shortest. With no cut, from
// equals to.
func (r ring) bestCut() (from, to int, convex bool) {
	type cut struct {
		to     int
		score  int // for the reflex corners that it resolves, of which the first counts twice
		length float64
	}
	convex = true
	for i := range r {
		if !r.reflex(i) {
			continue
		}
		convex = false
		var cuts []cut
		for j := range r {
			if r.facesInward(i, r[j]) && r.facesInward(j, r[i]) {
				cuts = append(cuts, cut{j, 2*r.resolves(i, r[j]) + r.resolves(j, r[i]), distance(r[i], r[j])})
			}
		}
		slices.SortFunc(cuts, func(a, b cut) int {
			return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.length, b.length), cmp.Compare(a.to, b.to))
		})
		for _, c := range cuts {
			if r.clear(i, c.to) {
				return i, c.to, false
			}
		}
	}
	return 0, 0, convex
}

// facesInward reports whether the way from corner i to p starts inside the ring.
func (r ring) facesInward(i int, p Vec) bool {
	leftOfBefore := Turn(r.at(i-1), r[i], p) > 0
	leftOfAfter := Turn(r[i], r.at(i+1), p) > 0
	return leftOfBefore && leftOfAfter || r.reflex(i) && (leftOfBefore || leftOfAfter)
}

// resolves returns 1 if corner i is reflex and a cut towards p leaves neither of its
// halves so, or else 0.
func (r ring) resolves(i int, p Vec) int {
	if r.reflex(i) && Turn(r.at(i-1), r[i], p) >= 0 && Turn(r[i], r.at(i+1), p) >= 0 {
		return 1
	}
	return 0
}

// clear reports whether a cut between two corners crosses no side and grazes no
// other corner.
func (r ring) clear(i, j int) bool {
	for k, p := range r {
		grazes := k != i && k != j && distanceToSide(p, r[i], r[j]) < 10*straightTolerance
		if grazes || crosses(r[i], r[j], p, r.at(k+1)) {
			return false
		}
	}
	return true
}
