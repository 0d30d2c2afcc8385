package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file mends ghost contacts: those with a corner that is not a corner of the surface.
//
// Where two polygons make one slope, each has a corner in it, and so may a third that is buried
// below. Seen alone, such a corner stands in the way of whatever slides toward it. A chain knows
// its neighbors beforehand. A polygon is given them here, for a contact at a corner that they cover:
//
//   - If neither edge at the corner is in the open, the corner is buried, and the contact is dropped.
//   - If no neighbor reaches in front of the contact's plane, the corner is real, as on a crest.
//   - Otherwise the contact is made again on an open edge, or dropped if the visitor is not over one.

const (
	// flushTolerance is how far, in meters, a point may be from a line and still lie in it.
	flushTolerance = 2 * tolerance
	// maxSeamDepth is how far, in meters, a visitor may have sunk and still be helped over a seam.
	maxSeamDepth = 0.1
	// minFaceOnCosine is that of the largest tilt, about 8°, at which two edges still lie face to face.
	minFaceOnCosine = 0.99
	// maxNeighbors is the most polygons around one that are searched. With more, no seam is mended,
	// as a search of only some would depend on their order.
	maxNeighbors = 24
)

// SharpEdged reports whether c is a polygon that has no radius.
func (c *Convex) SharpEdged() bool { return c.Count > 2 && c.Radius == 0 }

// Seam is a polygon among others that make one surface with it, and a shape that touches it.
type Seam struct {
	Ground    *Convex
	Visitor   *Convex
	Pose      Transform // of the visitor, in the ground's frame
	GroundIsB bool      // in the manifold

	neighbors [maxNeighbors]*Convex
	count     int // of the neighbors that were added, which may be more than fit
}

// AddNeighbor adds a sharp-edged polygon that is in the ground's frame. Their order does not matter.
func (s *Seam) AddNeighbor(neighbor *Convex) {
	if s.count < maxNeighbors {
		s.neighbors[s.count] = neighbor
	}
	s.count++
}

// Mend keeps, replaces or empties the manifold of the ground and the visitor.
func (s *Seam) Mend(m *Manifold) {
	maxDepth := min(maxSeamDepth, float32(0.5*s.Visitor.Inradius))
	if s.count == 0 || s.count > maxNeighbors || m.Separation < -maxDepth {
		return
	}
	vertex, found := s.coveredCorner(m, maxDepth)
	if !found {
		return
	}
	corner := s.Ground.Points[vertex]
	normal := m.Normal
	if m.Flipped != s.GroundIsB {
		normal = s.Pose.Rotation.Apply(normal).Neg()
	}

	var best Manifold
	for _, edge := range [...]int{s.Ground.previous(vertex), vertex} {
		if !s.isOpen(edge, edge == vertex) {
			continue
		}
		faceOn := m.Count == 2 && normal.Dot(s.Ground.Normals[edge]) > minFaceOnCosine
		if faceOn || !s.reachesPast(corner, normal) {
			return
		}
		onEdge := s.collideEdge(edge, corner)
		if onEdge.Count > 0 && onEdge.Separation >= -maxDepth && (best.Count == 0 || onEdge.Separation > best.Separation) {
			best = onEdge
		}
	}
	*m = best
}

// coveredCorner returns the ground's vertex that is nearest to a manifold's points, if it is within
// a distance and a neighbor covers it. There is none if the manifold also has a point in the open,
// away from any such vertex.
func (s *Seam) coveredCorner(m *Manifold, within float32) (vertex int, found bool) {
	nearest := within
	for _, p := range m.Points[:m.Count] {
		onGround, separation := s.onGround(m, p)
		if separation > tuning.SpeculativeDistance+flushTolerance {
			continue
		}
		i, distance := s.Ground.nearestVertex(onGround)
		if !s.covers(onGround, flushTolerance) && (distance >= within || !s.covers(s.Ground.Points[i], flushTolerance)) {
			return 0, false
		}
		if distance < nearest {
			vertex = i
			nearest = distance
			found = true
		}
	}
	return vertex, found && s.covers(s.Ground.Points[vertex], flushTolerance)
}

func (c *Convex) nearestVertex(point geom.Vec) (vertex int, distance float32) {
	distance = math.MaxFloat32
	for i, p := range c.Points[:c.Count] {
		if d := p.Sub(point).Len(); d < distance {
			vertex = i
			distance = d
		}
	}
	return vertex, distance
}

// onGround returns where on the ground one of a manifold's points is, and the separation there.
func (s *Seam) onGround(m *Manifold, point geom.Vec) (at geom.Vec, separation float32) {
	if groundIsIncident := m.Flipped != s.GroundIsB; groundIsIncident {
		return point, m.Normal.Dot(s.Pose.Inverse().Apply(point)) - m.Plane
	}
	point = s.Pose.Apply(point)
	height := m.Normal.Dot(point) - m.Plane
	return point.AddScaled(m.Normal, -height), height - s.Visitor.Radius
}

// covers reports whether a point is inside a neighbor, or outside one by no more than a margin.
func (s *Seam) covers(point geom.Vec, margin float32) bool {
	for _, neighbor := range s.neighbors[:s.count] {
		if neighbor.holds(point, margin) {
			return true
		}
	}
	return false
}

func (c *Convex) holds(point geom.Vec, margin float32) bool {
	_, distance := c.mostSeparatingEdge([]geom.Vec{point})
	return distance <= margin
}

// isOpen reports whether no neighbor lies against an edge of the ground, near its start or its end.
func (s *Seam) isOpen(edge int, atStart bool) bool {
	const inset = 4 * flushTolerance
	normal := s.Ground.Normals[edge]
	probe := s.Ground.Points[edge].AddScaled(normal.Left(), inset)
	if !atStart {
		probe = s.Ground.Points[s.Ground.next(edge)].AddScaled(normal.Left(), -inset)
	}
	return !s.covers(probe.AddScaled(normal, flushTolerance), 0)
}

// reachesPast reports whether a neighbor that has a corner of the ground reaches in front of a plane through it.
func (s *Seam) reachesPast(corner, normal geom.Vec) bool {
	for _, neighbor := range s.neighbors[:s.count] {
		if !neighbor.holds(corner, flushTolerance) {
			continue
		}
		for _, p := range neighbor.Points[:neighbor.Count] {
			if normal.Dot(p.Sub(corner)) > flushTolerance {
				return true
			}
		}
	}
	return false
}

// collideEdge returns the manifold of the visitor with one edge of the ground, which ends at a covered
// corner. It is empty unless the visitor's lowest vertex is over the edge.
func (s *Seam) collideEdge(edge int, corner geom.Vec) Manifold {
	var buf [geom.MaxVertices]geom.Vec
	points := s.Visitor.transformed(&buf, s.Pose)
	start, normal := s.Ground.Points[edge], s.Ground.Normals[edge]
	lowest := 0
	height := float32(math.MaxFloat32)
	for i, p := range points {
		if h := normal.Dot(p.Sub(start)); h < height {
			lowest = i
			height = h
		}
	}

	// At the foot of a ramp, its line goes on under the floor. So it can stop what is about to arrive.
	margin := float32(flushTolerance)
	if s.reachesPast(corner, normal) {
		margin = 2 * tuning.SpeculativeDistance
	}
	length := normal.Left().Dot(s.Ground.Points[s.Ground.next(edge)].Sub(start))
	first, last := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, p := range points {
		if offset := p.Sub(start); normal.Dot(offset) <= height+flushTolerance {
			first = min(first, normal.Left().Dot(offset))
			last = max(last, normal.Left().Dot(offset))
		}
	}
	separation := height - s.Visitor.Radius
	if last < -margin || first > length+margin || separation > tuning.SpeculativeDistance {
		return Manifold{}
	}

	m := Manifold{Flipped: s.GroundIsB}
	if s.Visitor.Count > 1 && last > 0 && first < length {
		var edges edgePair
		edges.set(s.Ground, s.Visitor, edge, points, s.Pose.Rotation)
		m.clip(&edges)
		return m
	}
	m.setReferenceEdge(s.Ground, s.Visitor, edge)
	m.Count = 1
	m.Points[0] = s.Visitor.Points[lowest]
	m.Separation = separation
	if s.Visitor.Count > 1 {
		m.Features[0] = m.feature(edge, lowest)
	}
	return m
}
