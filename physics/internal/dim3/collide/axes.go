package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
)

// This file finds the axis along which two polytopes are farthest apart, or overlap least.
//
// That axis is the normal of a face, or is across an edge of each. Two edges count only if their arcs
// cross on the Gauss map, and their separation then needs no other vertex (Gregorius, "The Separating
// Axis Test between Convex Polyhedra", 2013).
//
// Even so, two hulls of 32 vertices have 120 faces and 8,100 pairs of edges. Nearly all of those are
// ruled out by witnesses. A witness is any point of the other polytope, and no face separates by more
// than the witness's height over it. An edge's axes lie between the normals of its two faces, so if a
// witness is deeper than some depth under both, they all overlap by more than that. A witness near the
// contact leaves a handful of faces and edges, and the answer is still exact.

// axisKind says what makes an axis. The numbers are stored, as part of [Result.Axis].
type axisKind uint8

const (
	noAxis axisKind = iota
	faceOfA
	faceOfB
	edgePair
)

// axis is a direction along which two polytopes have been measured.
type axis struct {
	kind axisKind
	// For a face these are that face, and the other polytope's deepest vertex. For edges they are the edges.
	ofA, ofB   uint8
	separation float32
	normal     Vec // from A to B, in A's frame
}

// polytopePair is two polytopes, each in its own frame.
type polytopePair struct {
	a, b core
	bInA frame
}

// measureFaceOfA returns the axis of one of A's faces.
func (p *polytopePair) measureFaceOfA(index uint8) axis {
	face := &p.a.faces[index]
	deepest := p.b.support(p.bInA.unrotate(Vec(face.Normal).Neg()))
	return axis{faceOfA, index, deepest, heightOver(face, p.bInA.apply(p.b.vertex(deepest))), Vec(face.Normal)}
}

// measureFaceOfB returns the axis of one of B's faces.
func (p *polytopePair) measureFaceOfB(index uint8) axis {
	face := &p.b.faces[index]
	normal := p.bInA.rotate(Vec(face.Normal).Neg())
	deepest := p.a.support(normal)
	return axis{faceOfB, deepest, index, heightOver(face, p.bInA.undo(p.a.vertex(deepest))), normal}
}

// placedEdge is an edge of B, in A's frame.
type placedEdge struct {
	segment
	left, right Vec // the normals of its faces
}

func (p *polytopePair) placeEdgeOfB(index uint8, placed *placedEdge) {
	edge := p.b.edges[index]
	start := p.b.vertex(edge.From)
	placed.start = p.bInA.apply(start)
	placed.span = p.bInA.rotate(p.b.vertex(edge.To).Sub(start))
	placed.left = p.bInA.rotate(p.b.normal(edge.Left))
	placed.right = p.bInA.rotate(p.b.normal(edge.Right))
}

func (c *core) segmentOf(edge hull.Edge) segment {
	return segmentBetween(c.vertex(edge.From), c.vertex(edge.To))
}

// measureEdges returns the axis across an edge of A and one of B, if their arcs cross.
func (p *polytopePair) measureEdges(ofA hull.Edge, b *placedEdge) (normal Vec, separation float32, cross bool) {
	// minSquaredSine leaves out edges so nearly parallel that their axis would be mostly rounding.
	const minSquaredSine = 1e-8
	left, right := p.a.normal(ofA.Left), p.a.normal(ofA.Right)
	leftOfA, rightOfA := left.Dot(b.span), right.Dot(b.span)
	if signBit(leftOfA) == signBit(rightOfA) {
		return Vec{}, 0, false
	}
	a := p.a.segmentOf(ofA)
	leftOfB, rightOfB := b.left.Dot(a.span), b.right.Dot(a.span)
	// The second test tells arcs that cross from those whose circles cross on opposite sides of the sphere.
	if signBit(leftOfB) == signBit(rightOfB) || signBit(leftOfB) != signBit(leftOfA) {
		return Vec{}, 0, false
	}

	// This is the point of A's arc that is at right angles to B's edge. Unlike a cross product of the
	// edges it cannot leave that arc, however it is rounded.
	normal = left.Scale(geom.Abs(rightOfA)).AddScaled(right, geom.Abs(leftOfA))
	squared := normal.Dot(normal)
	if squared <= float32(minSquaredSine*b.span.Dot(b.span))+1e-30 {
		return Vec{}, 0, false
	}
	normal = normal.Scale(1 / geom.Sqrt(squared))
	return normal, normal.Dot(b.start.Sub(a.start)), true
}

// measureDirection returns the separation along any unit direction, and the vertices that decide it.
func (p *polytopePair) measureDirection(direction Vec) axis {
	ofA := p.a.support(direction)
	ofB := p.b.support(p.bInA.unrotate(direction.Neg()))
	return axis{noAxis, ofA, ofB, direction.Dot(p.bInA.apply(p.b.vertex(ofB)).Sub(p.a.vertex(ofA))), direction}
}

// axisSearch is the search for the best axes of two polytopes.
type axisSearch struct {
	// enough is a separation at which the search may stop.
	enough float32
	// grazing is the separation above which a face is wanted even if it is not the best. It is not positive.
	grazing float32
	// floor is the separation at or below which a face is of no interest.
	floor float32

	faceA, faceB, edges axis // the best of each kind, if any was of interest
	grazed              [6]axis
	grazedCount         int
}

// witnesses is some points of one polytope in the other's frame, and the first one's height over each of
// the other's faces.
type witnesses struct {
	count   int
	points  [4]Vec
	heights [maxFaces]float32
}

// run searches from a witness in B, given in A's frame, and from a lower bound on the separation. The
// centroid is A's. Unless it finds enough separation, it finds a face of each polytope.
func (s *axisSearch) run(p *polytopePair, inB Vec, lowerBound float32, centroidA Vec) {
	s.faceA.separation = -far
	s.faceB.separation = -far
	s.edges.separation = -far
	s.floor = -far
	s.raiseFloor(lowerBound)

	var ofB, ofA witnesses
	ofB.add(inB)
	s.searchFaces(p, faceOfA, &ofB)
	if s.faceA.separation > s.enough {
		return
	}
	ofA.add(p.bInA.undo(p.a.pullInside(inB, centroidA, &ofB.heights)))
	s.searchFaces(p, faceOfB, &ofA)
	if s.faceB.separation > s.enough {
		return
	}
	s.searchEdges(p, &ofB, &ofA)
}

// best returns the greatest separation that was found.
func (s *axisSearch) best() float32 {
	return greater(s.edges.separation, greater(s.faceA.separation, s.faceB.separation))
}

// choose returns the best axis. A's face wins over B's, and a face over edges, unless it is worse by a
// margin. That keeps rounding from changing the roles.
func (s *axisSearch) choose(margin float32) *axis {
	switch {
	case s.edges.separation > greater(s.faceA.separation, s.faceB.separation)+margin:
		return &s.edges
	case s.faceB.separation > s.faceA.separation+margin:
		return &s.faceB
	}
	return &s.faceA
}

// raiseFloor notes that some axis separates by so much. Faces that are nearly as good stay of interest,
// since they win a near tie.
func (s *axisSearch) raiseFloor(separation float32) {
	s.floor = greater(s.floor, lesser(separation-2*tolerance, s.grazing))
}

func (w *witnesses) add(point Vec) {
	if w.count < len(w.points) {
		w.points[w.count] = point
		w.count++
	}
}

// pullInside returns the point of a polytope that is nearest to p on the way from there to its
// centroid. The heights are those of p over its faces.
func (c *core) pullInside(p, centroid Vec, heights *[maxFaces]float32) Vec {
	var pull float32
	for i := range c.faces {
		if height := heights[i%maxFaces]; height > 0 {
			pull = greater(pull, share(height, height-heightOver(&c.faces[i], centroid)))
		}
	}
	return p.Lerp(centroid, pull)
}

// searchFaces measures those faces of one polytope that the other's witnesses leave, the most
// promising first. The deepest vertex under each face is another witness.
func (s *axisSearch) searchFaces(p *polytopePair, kind axisKind, w *witnesses) {
	faces, best := p.a.faces, &s.faceA
	if kind == faceOfB {
		faces, best = p.b.faces, &s.faceB
	}

	var candidates [maxFaces]uint8
	var bounds [maxFaces]float32
	count := uint32(0)
	witness, floor := w.points[0], s.floor
	for i := range faces {
		height := heightOver(&faces[i], witness)
		w.heights[i%maxFaces] = height
		candidates[count%maxFaces] = uint8(i)
		count += signBit(floor - height)
	}
	if count == 0 {
		candidates[0] = highest(w.heights[:len(faces)])
		count = 1
	}
	for i := range count {
		bounds[i] = w.heights[candidates[i]]
	}

	for count > 0 {
		next := highest(bounds[:count])
		var measured axis
		if kind == faceOfA {
			measured = p.measureFaceOfA(candidates[next])
			witness = p.bInA.apply(p.b.vertex(measured.ofB))
		} else {
			measured = p.measureFaceOfB(candidates[next])
			witness = p.bInA.undo(p.a.vertex(measured.ofA))
		}
		if measured.separation > best.separation {
			*best = measured
		}
		if measured.separation > s.enough {
			return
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
	toBeat := greater(s.faceA.separation, s.faceB.separation)
	floor := lesser(greater(toBeat, s.floor), 0) - tolerance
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
		s.edges.separation = p.measureDirection(s.edges.normal).separation
	}
}

// exposedEdges returns the edges that have, for each witness, a face over which it is higher than a floor.
func (c *core) exposedEdges(w *witnesses, floor float32, buffer *[maxEdges]uint8) []uint8 {
	count := uint32(0)
	for i, edge := range c.edges {
		buffer[count%maxEdges] = uint8(i)
		count += signBit(floor-w.heights[edge.Left%maxFaces]) | signBit(floor-w.heights[edge.Right%maxFaces])
	}
	for _, witness := range w.points[1:w.count] {
		kept := uint32(0)
		for _, index := range buffer[:count] {
			edge := c.edges[index]
			buffer[kept%maxEdges] = index
			kept += signBit(floor-heightOver(&c.faces[edge.Left], witness)) | signBit(floor-heightOver(&c.faces[edge.Right], witness))
		}
		count = kept
	}
	return buffer[:count]
}
