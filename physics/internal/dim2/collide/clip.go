package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file finds a manifold's points, once the separating axis test has chosen the reference edge.
//
// The incident edge is the edge of the other shape that faces the reference edge most squarely. It is
// clipped to the strip that lies over the reference edge, and the two ends that remain are the contact
// points. That is Sutherland–Hodgman clipping, reduced to one segment and two planes.
//
// The work is done in edge space, where the reference edge runs from the origin along +X and its
// normal is +Y. The strip is then 0 ≤ X ≤ length, and Y is the distance between the cores.

// edgePair is a reference edge and its incident edge.
type edgePair struct {
	ref, inc *Convex
	// These are the vertices at the ends of each edge. Edges that face each other run in opposite
	// directions, so the incident edge's are listed last first, and both lists run along +X.
	refVertices, incVertices [2]int
	incRotation              geom.Rot    // in ref's frame
	length                   float32     // of the reference edge
	incident                 [2]geom.Vec // the incident edge's ends, in edge space
}

// set finds the incident edge for an edge of ref. The incident shape's vertices and rotation are in
// ref's frame.
func (e *edgePair) set(ref, inc *Convex, refEdge int, incPoints []geom.Vec, incRotation geom.Rot) {
	normal := ref.Normals[refEdge]
	normalInInc := incRotation.Undo(normal)
	incEdge := 0
	lowestDot := float32(math.MaxFloat32)
	for i, candidate := range inc.Normals[:inc.Count] {
		if dot := candidate.Dot(normalInInc); dot < lowestDot {
			incEdge = i
			lowestDot = dot
		}
	}

	e.ref, e.inc = ref, inc
	e.incRotation = incRotation
	e.refVertices = [2]int{refEdge, ref.next(refEdge)}
	e.incVertices = [2]int{inc.next(incEdge), incEdge}

	origin := ref.Points[refEdge]
	tangent := normal.Left()
	e.length = ref.Points[e.refVertices[1]].Sub(origin).Dot(tangent)
	for end, vertex := range e.incVertices {
		offset := incPoints[vertex].Sub(origin)
		e.incident[end] = geom.Vec{X: offset.Dot(tangent), Y: offset.Dot(normal)}
	}
}

// grazing reports whether the edges lie over each other only at their very ends, if at all.
func (e *edgePair) grazing() bool {
	shorter := min(e.length, e.incident[1].X-e.incident[0].X)
	margin := min(GrazeDepth, float32(0.25*shorter))
	return e.incident[1].X < margin || e.incident[0].X > e.length-margin
}

// vertexPair is a vertex of the reference shape and one of the incident shape.
type vertexPair struct {
	refVertex, incVertex int
	offset               geom.Vec // from the first to the second, in the reference shape's frame
}

// nearestVertices returns the vertices at which the two edges are nearest. It finds none if the
// nearest point of either edge is between its ends.
func (e *edgePair) nearestVertices() (pair vertexPair, found bool) {
	// The lower end of the incident edge must be outside the strip. It picks the reference edge's end.
	incEnd := 0
	if e.incident[1].Y < e.incident[0].Y {
		incEnd = 1
	}
	refEnd := 0
	var refPoint geom.Vec
	switch x := e.incident[incEnd].X; {
	case x > e.length:
		refEnd = 1
		refPoint.X = e.length
	case x >= 0:
		return vertexPair{}, false
	}

	// That end of the reference edge must in turn lie past an end of the incident edge.
	incEdge := e.incident[1-incEnd].Sub(e.incident[incEnd])
	switch along := refPoint.Sub(e.incident[incEnd]).Dot(incEdge); {
	case along >= incEdge.Dot(incEdge):
		incEnd = 1 - incEnd
	case along > 0:
		return vertexPair{}, false
	}

	// Edges that are as good as face to face are held better by two points. This has a known fault:
	// it does not ask whether the incident edge is steep, and clipping a steep one can lose its low end.
	offset := e.incident[incEnd].Sub(refPoint)
	entersStrip := e.incident[1].X > 0 && e.incident[0].X < e.length
	if entersStrip && offset.Len()-offset.Y < tolerance {
		return vertexPair{}, false
	}

	normal := e.ref.Normals[e.refVertices[0]]
	return vertexPair{
		refVertex: e.refVertices[refEnd],
		incVertex: e.incVertices[incEnd],
		offset:    normal.Scale(offset.Y).AddScaled(normal.Left(), offset.X),
	}, true
}

// clip makes a point at each end of the part of the incident edge that lies over the reference edge.
func (m *Manifold) clip(e *edgePair) {
	start, end := e.incident[0], e.incident[1]
	if end.X < -tolerance || start.X > e.length+tolerance {
		m.Separation = tuning.SpeculativeDistance
		m.Slack = 0
		return
	}

	// The fractions are along the incident edge. One that stands on end is kept whole.
	fractions := [2]float32{0, 1}
	if span := end.X - start.X; span > 1e-6 {
		fractions[0] = geom.Clamp(-start.X/span, 0, 1)
		fractions[1] = geom.Clamp((e.length-start.X)/span, 0, 1)
	}
	var separations [2]float32
	for i, t := range fractions {
		height := start.Y + float32(t*(end.Y-start.Y))
		separations[i] = height - e.ref.Radius - e.inc.Radius
	}
	m.Separation = min(separations[0], separations[1])
	if m.Separation > tuning.SpeculativeDistance {
		// The part that was clipped away may be nearer, so this separation allows no drift.
		m.Slack = minSlack
		return
	}

	// Both points are kept, however far off one is: a fast rotation can bring it down within the step.
	m.setReferenceEdge(e.ref, e.inc, e.refVertices[0])
	m.Count = 2
	for i, t := range fractions {
		m.Points[i] = e.inc.Points[e.incVertices[0]].Lerp(e.inc.Points[e.incVertices[1]], t)
		m.Features[i] = m.feature(e.refVertices[i], e.incVertices[i])
	}
}
