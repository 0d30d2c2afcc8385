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
// first. The outline may touch itself, and may reach a hole by a cut that it walks both
// ways. Such a hole may go round either way too.
//
// It fails if a point is not finite, if the outline encloses no area, if it crosses
// itself, or if it comes within MinEdge of itself without touching. The error names
// the points by their indices.
func Split(outline []Vec) ([]Polygon, error) {
	pieces, err := split(outline, nil)
	if err != nil {
		return nil, fmt.Errorf("Split: %w", err)
	}
	return pieces, nil
}

// SplitWithHoles is [Split] for the area that is inside an outline and outside its holes.
// Each may go round either way. Holes may touch each other and the outline, at points
// or along sides, even if that parts the area.
//
// It also fails if a hole overlaps another or reaches outside the outline. The error
// names the hole by its index.
func SplitWithHoles(outline []Vec, holes ...[]Vec) ([]Polygon, error) {
	pieces, err := split(outline, holes)
	if err != nil {
		return nil, fmt.Errorf("SplitWithHoles: %w", err)
	}
	return pieces, nil
}

func split(outline []Vec, holes [][]Vec) ([]Polygon, error) {
	todo, err := ringsOf(outline, holes)
	if err != nil {
		return nil, err
	}
	var pieces []Polygon
	for len(todo) > 0 {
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
			return nil, tooThin(r[0])
		}
		from, to = min(from, to), max(from, to)
		between := slices.Clone(r[from : to+1])
		rest := slices.Concat(r[to:], r[:from+1])
		todo = append(todo, between.straightened(), rest.straightened())
	}
	return pieces, nil
}

func tooThin(near Vec) error { return fmt.Errorf("the outline is too thin to cut near %v", near) }

// cut is a way from a corner to another, which may be on another ring.
type cut struct {
	ring, to int
	score    int // for the reflex corners that it resolves, of which the first counts twice
	length   float64
}

// bestCut returns the best cut from the first reflex corner that has one. With no cut,
// from equals to.
func (r ring) bestCut() (from, to int, convex bool) {
	convex = true
	for i := range r {
		if !r.reflex(i) {
			continue
		}
		convex = false
		for _, c := range r.cutsFrom(i, r) {
			if r.clear(r[i], r[c.to]) {
				return i, c.to, false
			}
		}
	}
	return 0, 0, convex
}

// cutsFrom returns the cuts from corner i to the corners of some rings that start and end on the
// inside. Those that resolve the most reflex corners come first, and of those the shortest.
func (r ring) cutsFrom(i int, targets ...ring) (cuts []cut) {
	for n, target := range targets {
		for j, p := range target {
			if r.facesInward(i, p) && target.facesInward(j, r[i]) {
				cuts = append(cuts, cut{n, j, 2*r.resolves(i, p) + target.resolves(j, r[i]), distance(r[i], p)})
			}
		}
	}
	slices.SortFunc(cuts, func(a, b cut) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.length, b.length), cmp.Compare(a.ring, b.ring), cmp.Compare(a.to, b.to))
	})
	return cuts
}

// joinHoles joins each ring that goes round a hole to another ring, until none is left.
func joinHoles(rings []ring) ([]ring, error) {
	for {
		n := slices.IndexFunc(rings, func(r ring) bool { return r.area() < 0 })
		if n < 0 {
			break
		}
		hole := rings[n]
		rings = slices.Delete(rings, n, n+1)
		from, c, found := hole.cutToAny(rings)
		if !found {
			return nil, tooThin(hole[0])
		}
		// The joined ring goes along the cut, round the hole, and back.
		other := rings[c.ring]
		rings[c.ring] = slices.Concat(other[:c.to+1], hole[from:], hole[:from+1], other[c.to:])
	}
	for i, r := range rings {
		rings[i] = r.straightened()
	}
	return rings, nil
}

// cutToAny returns the best cut to another ring from the first corner that has one.
func (r ring) cutToAny(others []ring) (from int, best cut, found bool) {
	// The rightmost corner can see another ring, so the search nearly always ends there.
	rightmost := slices.Index(r, slices.MaxFunc(r, func(a, b Vec) int { return cmp.Compare(a.X, b.X) }))
	for n := range r {
		from = (rightmost + n) % len(r)
		for _, c := range r.cutsFrom(from, others...) {
			blocks := func(other ring) bool { return !other.clear(r[from], others[c.ring][c.to]) }
			if !blocks(r) && !slices.ContainsFunc(others, blocks) {
				return from, c, true
			}
		}
	}
	return 0, cut{}, false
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
func (r ring) clear(a, b Vec) bool {
	for k, p := range r {
		grazes := p != a && p != b && distanceToSide(p, a, b) < touchTolerance
		if grazes || crosses(a, b, p, r.at(k+1)) {
			return false
		}
	}
	return true
}
