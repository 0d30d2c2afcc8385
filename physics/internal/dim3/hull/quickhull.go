package hull

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// triangle is three points of a cloud, counter-clockwise from outside.
type triangle [3]int

// maxCandidates is the most points that quickhull takes. It is well above MaxVertices, because some
// that are taken early end up inside, and so that there is a choice of which to keep.
const maxCandidates = 256

// noPoint ends a list of points.
const noPoint = -1

// facet is a triangle of a growing hull, with the points that are waiting in front of it.
type facet struct {
	corners  [3]uint8 // among the candidates
	plane    point.Plane
	normal   point.Wide // of unit length
	waiting  int        // the first of a list
	farthest int        // of that list
	height   float64    // of that point
}

// growingHull is the hull of the points that have been taken so far.
type growingHull struct {
	points     []Vec
	next       []int // by point, the next in its facet's list
	candidates []int // the points that have been taken
	facets     []facet

	// These are kept only to save allocations.
	removed  [][3]uint8
	orphaned []int
}

// quickhull returns the triangles around a cloud, by the method of Barber, Dobkin and Huhdanpaa, "The Quickhull
// Algorithm for Convex Hulls", 1996. It always takes the farthest point next, and stops at [maxCandidates].
//
// Every test of a side is exact, so the triangles are always closed and convex. Several may lie in one plane.
func quickhull(c *cloud) []triangle {
	g := growingHull{
		points:     c.points,
		next:       make([]int, len(c.points)),
		candidates: slices.Clone(c.simplex[:]),
		facets:     make([]facet, 0, 2*min(len(c.points), maxCandidates)),
	}
	g.addFacet(0, 1, 2)
	g.addFacet(1, 0, 3)
	g.addFacet(2, 1, 3)
	g.addFacet(0, 2, 3)
	for p := range c.points {
		g.assign(p, g.facets)
	}
	for len(g.candidates) < maxCandidates {
		p := g.farthestWaiting()
		if p == noPoint {
			break
		}
		g.take(p)
	}

	triangles := make([]triangle, len(g.facets))
	for i := range g.facets {
		for k, corner := range g.facets[i].corners {
			triangles[i][k] = g.candidates[corner]
		}
	}
	return triangles
}

func (g *growingHull) candidate(i uint8) Vec { return g.points[g.candidates[i]] }

func (g *growingHull) addFacet(a, b, c uint8) {
	plane := point.PlaneThrough(g.candidate(a), g.candidate(b), g.candidate(c))
	g.facets = append(g.facets, facet{corners: [3]uint8{a, b, c}, plane: plane, normal: plane.Normal().Unit(), waiting: noPoint})
}

// assign has a point wait at the facet that it is farthest in front of. One that is in front of none is inside.
func (g *growingHull) assign(p int, facets []facet) {
	var best *facet
	var bestHeight float64
	for i := range facets {
		f := &facets[i]
		if f.plane.Side(g.points[p]) <= 0 {
			continue
		}
		height := f.normal.Dot(g.candidate(f.corners[0]).To(g.points[p]))
		if best == nil || height > bestHeight {
			best = f
			bestHeight = height
		}
	}
	if best == nil {
		return
	}
	if best.waiting == noPoint || bestHeight > best.height {
		best.farthest = p
		best.height = bestHeight
	}
	g.next[p] = best.waiting
	best.waiting = p
}

func (g *growingHull) farthestWaiting() int {
	p := noPoint
	var height float64
	for i := range g.facets {
		f := &g.facets[i]
		if f.waiting != noPoint && (p == noPoint || f.height > height) {
			p = f.farthest
			height = f.height
		}
	}
	return p
}

// take replaces the facets that a point sees by a cone from their horizon to the point.
func (g *growingHull) take(apex int) {
	g.removeFacetsSeenFrom(g.points[apex])
	firstNew := len(g.facets)
	tip := uint8(len(g.candidates))
	g.candidates = append(g.candidates, apex)

	// An edge is on the horizon if it is removed in only one of its directions.
	var removedEdges edgeSet
	for _, corners := range g.removed {
		for k, from := range corners {
			removedEdges.add(from, corners[(k+1)%3])
		}
	}
	for _, corners := range g.removed {
		for k, from := range corners {
			if to := corners[(k+1)%3]; !removedEdges.has(to, from) {
				g.addFacet(from, to, tip)
			}
		}
	}

	for _, p := range g.orphaned {
		for p != noPoint {
			next := g.next[p]
			if p != apex {
				g.assign(p, g.facets[firstNew:])
			}
			p = next
		}
	}
}

// removeFacetsSeenFrom leaves the corners of those facets in removed, and their lists in orphaned.
func (g *growingHull) removeFacetsSeenFrom(eye Vec) {
	g.removed = g.removed[:0]
	g.orphaned = g.orphaned[:0]
	for i := len(g.facets) - 1; i >= 0; i-- {
		f := &g.facets[i]
		if f.plane.Side(eye) > 0 {
			g.removed = append(g.removed, f.corners)
			g.orphaned = append(g.orphaned, f.waiting)
			last := len(g.facets) - 1
			*f = g.facets[last]
			g.facets = g.facets[:last]
		}
	}
}

// edgeSet is a set of directed edges between candidates.
type edgeSet [maxCandidates][maxCandidates / 64]uint64

func (s *edgeSet) add(from, to uint8)      { s[from][to/64] |= 1 << (to % 64) }
func (s *edgeSet) has(from, to uint8) bool { return s[from][to/64]&(1<<(to%64)) != 0 }
