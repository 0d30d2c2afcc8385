package hull

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// polygon is a face in the making.
type polygon struct {
	corners []uint8    // counter-clockwise from outside
	normal  point.Wide // of unit length
}

// corner returns corner i, counting on past the last.
func (p *polygon) corner(i int) uint8 { return p.corners[i%len(p.corners)] }

// edgeTable gives, by the ends of a directed edge, the face on its left.
type edgeTable [MaxVertices][MaxVertices]uint8

func facesByEdge(polygons []polygon) (table edgeTable) {
	for f, face := range polygons {
		for i, from := range face.corners {
			table[from][face.corner(i+1)] = uint8(f)
		}
	}
	return table
}

// minMergeCosine keeps a narrow bevel out of the face beside it, if they differ by more than about 1°.
const minMergeCosine = 0.9998

// mergeTriangles joins the triangles that lie in one plane, within the cloud's tolerance, into convex faces.
// Each face starts at its lowest vertex, and they are in the order of their corners.
func mergeTriangles(c *cloud, triangles []triangle) []polygon {
	m := newMerger(c.points, triangles)
	// On a surface that curves very gently, merging can tilt a face past its neighbor. Then it is tried again more
	// strictly. With no tolerance the faces are those of the exact hull, which need no check.
	for _, share := range [...]float64{1, 1.0 / 4, 1.0 / 16, 1.0 / 64} {
		polygons := m.merge(float64(share * c.tolerance))
		if isConvex(c.points, polygons, c.tolerance) {
			return polygons
		}
	}
	return m.merge(0)
}

// merger grows faces from the triangles of a hull.
type merger struct {
	points         []Vec
	triangles      []polygon // the largest first, since their planes are the best known
	triangleLeftOf edgeTable

	tolerance float64
	isTaken   [MaxFaces]bool
	edgesAt   [MaxVertices]int // by vertex, how many of its edges are not inside a face
}

func newMerger(points []Vec, triangles []triangle) *merger {
	m := &merger{points: points, triangles: make([]polygon, len(triangles))}
	for i, t := range triangles {
		m.triangles[i] = polygon{
			corners: []uint8{uint8(t[0]), uint8(t[1]), uint8(t[2])},
			normal:  point.Normal(points[t[0]], points[t[1]], points[t[2]]),
		}
	}
	slices.SortStableFunc(m.triangles, func(a, b polygon) int { return cmp.Compare(squared(b.normal), squared(a.normal)) })
	for i := range m.triangles {
		m.triangles[i].normal = m.triangles[i].normal.Unit()
	}
	m.triangleLeftOf = facesByEdge(m.triangles)
	return m
}

func (m *merger) merge(tolerance float64) []polygon {
	m.tolerance = tolerance
	clear(m.isTaken[:])
	clear(m.edgesAt[:])
	for _, t := range m.triangles {
		for _, corner := range t.corners {
			m.edgesAt[corner]++
		}
	}
	polygons := make([]polygon, 0, len(m.triangles))
	for seed := range m.triangles {
		if !m.isTaken[seed] {
			polygons = append(polygons, m.finish(m.grow(seed)))
		}
	}
	slices.SortFunc(polygons, func(a, b polygon) int { return slices.Compare(a.corners, b.corners) })
	return polygons
}

// grow returns the corners of a triangle, with those of all that can be joined to it.
func (m *merger) grow(seed int) []uint8 {
	m.isTaken[seed] = true
	face := polygon{corners: slices.Clone(m.triangles[seed].corners), normal: m.triangles[seed].normal}
	plane := point.PlaneThrough(m.points[face.corners[0]], m.points[face.corners[1]], m.points[face.corners[2]])
	for edge := 0; edge < len(face.corners); {
		from := face.corner(edge)
		to := face.corner(edge + 1)
		neighbor := m.triangleLeftOf[to][from]
		t := &m.triangles[neighbor]
		tip := t.corner(slices.Index(t.corners, from) + 1)

		// The first corner is always one of the seed's.
		height := face.normal.Dot(m.points[face.corners[0]].To(m.points[tip]))
		isNearlyLevel := m.tolerance > 0 && height >= -m.tolerance && face.normal.Dot(t.normal) >= minMergeCosine
		isLevel := isNearlyLevel || plane.Side(m.points[tip]) == 0
		if m.isTaken[neighbor] || !isLevel || !m.canInsert(&face, edge, tip) {
			edge++
			continue
		}
		m.isTaken[neighbor] = true
		m.edgesAt[from]--
		m.edgesAt[to]--
		face.corners = slices.Insert(face.corners, edge+1, tip)
	}
	return face.corners
}

// canInsert reports whether a face stays convex with a new corner in one of its edges, and each end of
// that edge still has three faces.
func (m *merger) canInsert(face *polygon, edge int, tip uint8) bool {
	before := face.corner(edge + len(face.corners) - 1)
	from := face.corner(edge)
	to := face.corner(edge + 1)
	after := face.corner(edge + 2)
	turnsLeft := func(a, b, c uint8) bool {
		return point.Normal(m.points[a], m.points[b], m.points[c]).Dot(face.normal) > 0
	}
	return m.edgesAt[from] > 3 && m.edgesAt[to] > 3 && !slices.Contains(face.corners, tip) &&
		turnsLeft(before, from, tip) && turnsLeft(tip, to, after)
}

// finish turns some corners so that the lowest is first, and fits a plane to them by summing their triangles' normals.
func (m *merger) finish(corners []uint8) polygon {
	lowest := slices.Index(corners, slices.Min(corners))
	corners = slices.Concat(corners[lowest:], corners[:lowest])
	var normal point.Wide
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(point.Normal(m.points[corners[0]], m.points[corners[i-1]], m.points[corners[i]]))
	}
	return polygon{corners: corners, normal: normal.Unit()}
}

// isConvex reports whether every edge is a ridge, and no point is more than twice the tolerance in front of any
// corner of a face.
func isConvex(points []Vec, polygons []polygon, tolerance float64) bool {
	faceLeftOf := facesByEdge(polygons)
	for _, face := range polygons {
		origin := points[face.corners[0]]
		lowest := 0.0
		for i, from := range face.corners {
			to := face.corner(i + 1)
			right := polygons[faceLeftOf[to][from]]
			if face.normal.Cross(right.normal).Dot(points[from].To(points[to])) <= 0 {
				return false
			}
			lowest = min(lowest, face.normal.Dot(origin.To(points[from])))
		}
		for _, p := range points {
			if face.normal.Dot(origin.To(p))-lowest > 2*tolerance {
				return false
			}
		}
	}
	return true
}
