package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
)

// This file measures two polytopes along one axis: the normal of a face, or the direction across an edge of
// each. Two edges count only if their arcs cross on the Gauss map, and their separation then needs no other
// vertex (Gregorius, "The Separating Axis Test between Convex Polyhedra", 2013).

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
	// These are the two edges, or else a vertex of each. For a face they are that face, and the other
	// polytope's deepest vertex.
	first, second uint8
	separation    float32
	normal        Vec // from A to B, in A's frame
}

// polytopePair is two polytopes, each in its own frame.
type polytopePair struct {
	a, b       core
	bInA, aInB *frame
	headroom   float32 // see [collision.headroom]
}

// roles returns the polytope that has the faces of a kind, the other one, and its frame in the first's.
func (p *polytopePair) roles(kind axisKind) (reference, incident *core, incidentFrame *frame) {
	if kind == faceOfA {
		return &p.a, &p.b, p.bInA
	}
	return &p.b, &p.a, p.aInB
}

// measureFace makes x the axis of a face. It returns the deepest vertex, in the frame of the face.
func (p *polytopePair) measureFace(kind axisKind, index uint8, x *axis) (deepest Vec) {
	reference, incident, incidentFrame := p.roles(kind)
	face := &reference.faces[index]
	inward := incidentFrame.unrotate(Vec(face.Normal)).Neg()
	vertex := incident.support(inward)
	deepest = incidentFrame.apply(incident.vertex(vertex))
	x.setFace(kind, index, vertex, heightOver(face, deepest), Vec(face.Normal), inward)
	return deepest
}

// setFace makes x the axis of a face, given its normal in its own frame, and the opposite direction in
// the other polytope's.
func (x *axis) setFace(kind axisKind, face, deepest uint8, separation float32, normal, inward Vec) {
	x.kind = kind
	x.first = face
	x.second = deepest
	x.separation = separation
	x.normal = normal
	if kind == faceOfB {
		x.normal = inward
	}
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

// measureDirection makes x the axis along any unit direction.
func (p *polytopePair) measureDirection(direction Vec, x *axis) {
	x.kind = noAxis
	x.first = p.a.support(direction)
	x.second = p.b.support(p.bInA.unrotate(direction.Neg()))
	x.separation = direction.Dot(p.bInA.apply(p.b.vertex(x.second)).Sub(p.a.vertex(x.first)))
	x.normal = direction
}

// witnessInB returns a point of B, in A's frame, that is near where the polytopes meet along an axis.
func (p *polytopePair) witnessInB(x *axis) Vec {
	switch x.kind {
	case faceOfB:
		// The middle of the face is moved toward A's vertex, as far as the face allows.
		corners := p.b.cornersOf(x.first)
		var sum Vec
		for _, corner := range corners {
			sum = sum.Add(p.b.vertex(corner))
		}
		middle := sum.Scale(1 / float32(len(corners)))
		under := p.aInB.apply(p.a.vertex(x.second)).AddScaled(p.b.normal(x.first), -x.separation)
		_, leave, _ := p.b.clipSegment(x.first, middle, under)
		return p.bInA.apply(middle.Lerp(under, leave))
	case edgePair:
		edgeB := p.b.segmentOf(p.b.edges[x.second])
		edgeB = segment{p.bInA.apply(edgeB.start), p.bInA.rotate(edgeB.span)}
		_, onB := nearestFractions(p.a.segmentOf(p.a.edges[x.first]), edgeB)
		return edgeB.at(onB)
	}
	return p.bInA.apply(p.b.vertex(x.second))
}
