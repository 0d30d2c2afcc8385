package collide

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
)

// This file finds the axis along which two polytopes are farthest apart, or overlap least.
//
// Two hulls of 32 vertices have 120 faces and 8,100 pairs of edges. Nearly all of those are
// ruled out by witnesses. A witness is any point of the other polytope, and no face separates by more
// than the witness's height over it. An edge's axes lie between the normals of its two faces, so if a
// witness is deeper than some depth under both, they all overlap by more than that. A witness near the
// contact leaves a handful of faces and edges, and the answer is still exact.

// axisSearch is the search for the best axes of two polytopes.
type axisSearch struct {
	// enough is a separation at which the search may stop.
	enough float32
	// grazing is the separation above which a face is wanted even if it is not the best. It is not positive.
	grazing float32
	// shallow is the separation above which a face that has its deepest vertex well inside it is the best.
	shallow float32
	// floor is the separation at or below which a face is of no interest.
	floor float32

	faceA, faceB, edges axis // the best of each kind, if any was of interest
	grazed              [6]axis
	grazedCount         int
}

// witnesses is some points of one polytope in the other's frame, and what the first says of the other's faces.
type witnesses struct {
	count  int
	points [4]Vec
	// exposed lists the faces over which the first is higher than the floor was, and isExposed is 1 for each.
	exposed      [maxFaces]uint8
	exposedCount uint32
	isExposed    [256]uint8
}

// run searches from a witness in B, given in A's frame, and from a lower bound on the separation. The
// centroid is A's.
func (s *axisSearch) run(p *polytopePair, inB Vec, lowerBound float32, centroidA Vec) {
	s.faceA.separation = -far
	s.faceB.separation = -far
	s.edges.separation = -far
	s.floor = -far
	s.raiseFloor(lowerBound)

	var ofB, ofA witnesses
	ofB.add(inB)
	if s.searchFaces(p, faceOfA, &ofB) {
		return
	}
	ofA.add(p.aInB.apply(p.a.pullInside(&ofB, centroidA)))
	if s.searchFaces(p, faceOfB, &ofA) {
		return
	}
	s.searchEdges(p, &ofB, &ofA)
}

// best returns the greatest separation that was found.
func (s *axisSearch) best() float32 {
	return scalar.Max(s.edges.separation, scalar.Max(s.faceA.separation, s.faceB.separation))
}

// choose returns the best axis. A's face wins over B's, and a face over edges, unless it is worse by a
// margin. That keeps rounding from changing the roles.
func (s *axisSearch) choose(margin float32) *axis {
	switch {
	case s.edges.separation > scalar.Max(s.faceA.separation, s.faceB.separation)+margin:
		return &s.edges
	case s.faceB.separation > s.faceA.separation+margin:
		return &s.faceB
	}
	return &s.faceA
}

// raiseFloor notes that some axis separates by so much. Faces that are nearly as good stay of interest,
// since they win a near tie.
func (s *axisSearch) raiseFloor(separation float32) {
	s.floor = scalar.Max(s.floor, scalar.Min(separation-2*tolerance, s.grazing))
}

func (w *witnesses) add(point Vec) {
	if w.count < len(w.points) {
		w.points[w.count] = point
		w.count++
	}
}

// expose finds the faces over which the first witness is higher than a floor. Rounding could leave none,
// and the search needs one, so then it takes the highest.
func (w *witnesses) expose(faces []hull.Face, floor float32) {
	count := uint32(0)
	witness := w.points[0]
	for i := range faces {
		higher := signBit(floor - heightOver(&faces[i], witness))
		w.isExposed[uint8(i)] = uint8(higher)
		w.exposed[count%maxFaces] = uint8(i)
		count += higher
	}
	if count == 0 {
		count = 1
		w.exposed[0], _ = highestFace(faces, witness, witness)
	}
	w.exposedCount = count
}

// pullInside returns the point at which the way from the first witness to a polytope's centroid enters it.
func (c *core) pullInside(w *witnesses, centroid Vec) Vec {
	var pull float32
	for _, index := range w.exposed[:w.exposedCount] {
		height := heightOver(&c.faces[index], w.points[0])
		pull = scalar.Max(pull, share(height, height-heightOver(&c.faces[index], centroid)))
	}
	return w.points[0].Lerp(centroid, pull)
}

// searchFaces measures those faces of one polytope that the other's witnesses leave, the most promising
// first. The deepest vertex under each face is another witness. It reports whether the search is over.
func (s *axisSearch) searchFaces(p *polytopePair, kind axisKind, w *witnesses) (over bool) {
	reference, _, _ := p.roles(kind)
	faces, best := reference.faces, &s.faceA
	if kind == faceOfB {
		best = &s.faceB
	}
	w.expose(faces, s.floor)

	// Each candidate has an upper bound on its separation.
	candidates, count := w.exposed, w.exposedCount
	var bounds [maxFaces]float32
	for i := range count {
		bounds[i] = heightOver(&faces[candidates[i]], w.points[0])
	}
	var deepest Vec
	for count > 0 {
		next := highest(bounds[:count])
		var measured axis
		witness := p.measureFace(kind, candidates[next], &measured)
		if measured.separation > best.separation {
			*best = measured
			deepest = witness
		}
		if measured.separation > s.enough {
			return true
		}
		if measured.separation > s.grazing && s.grazedCount < len(s.grazed) {
			s.grazed[s.grazedCount] = measured
			s.grazedCount++
		}
		s.raiseFloor(measured.separation)
		w.add(witness)

		bounds[next] = -far
		kept := uint32(0)
		for i := range count {
			bound := min(bounds[i], heightOver(&faces[candidates[i]], witness))
			candidates[kept%maxFaces] = candidates[i]
			bounds[kept%maxFaces] = bound
			kept += signBit(s.floor - bound)
		}
		count = kept
	}
	return best.separation > s.shallow && reference.isWellInside(best.first, deepest, -scalar.Min(best.separation, s.grazing))
}

func highest(values []float32) (index uint8) {
	for i, value := range values {
		if value > values[index] {
			index = uint8(i)
		}
	}
	return index
}

// searchEdges measures the pairs of edges that could separate by more than the faces.
func (s *axisSearch) searchEdges(p *polytopePair, ofB, ofA *witnesses) {
	toBeat := scalar.Max(s.faceA.separation, s.faceB.separation)
	floor := scalar.Min(scalar.Max(toBeat, s.floor), 0) - tolerance
	var bufferA, bufferB [maxEdges]uint8
	edgesA := p.a.exposedEdges(ofB, floor, &bufferA)
	if len(edgesA) == 0 {
		return
	}
	var placed placedEdge
	for _, indexB := range p.b.exposedEdges(ofA, floor, &bufferB) {
		p.placeEdgeOfB(indexB, &placed)
		for _, indexA := range edgesA {
			normal, separation, cross := p.measureEdges(p.a.edges[indexA], &placed)
			if cross && separation > toBeat {
				s.edges = axis{edgePair, indexA, indexB, separation, normal}
				toBeat = separation
			}
		}
	}
	if s.edges.kind == edgePair {
		// Faces that were merged are not quite flat, so the arcs can claim more than the vertices allow.
		var check axis
		p.measureDirection(s.edges.normal, &check)
		s.edges.separation = check.separation
	}
}

// exposedEdges returns the edges that have, for each witness, a face over which it is higher than a floor.
func (c *core) exposedEdges(w *witnesses, floor float32, buffer *[maxEdges]uint8) []uint8 {
	count := uint32(0)
	edges := c.edges
	for i := range edges {
		edge := &edges[i]
		buffer[count%maxEdges] = uint8(i)
		count += uint32(w.isExposed[edge.Left] | w.isExposed[edge.Right])
	}
	for _, witness := range w.points[1:w.count] {
		kept := uint32(0)
		for _, index := range buffer[:count] {
			edge := &c.edges[index]
			buffer[kept%maxEdges] = index
			kept += signBit(floor-heightOver(&c.faces[edge.Left], witness)) | signBit(floor-heightOver(&c.faces[edge.Right], witness))
		}
		count = kept
	}
	return buffer[:count]
}
