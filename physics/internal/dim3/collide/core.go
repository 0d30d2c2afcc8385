package collide

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// maxFaces and maxEdges bound a hull's faces and edges, by Euler's formula. Each is a power of two, so
// that masking an index spares its bounds check.
const (
	maxFaces = 2 * hull.MaxVertices
	maxEdges = 4 * hull.MaxVertices
)

// core is what a convex shape or a triangle is without its radius, in the form of a hull. A round
// shape's has only vertices. A triangle's has one face, its front, and no edges.
type core struct {
	vertices []hull.Vec
	faces    []hull.Face
	edges    []hull.Edge
	corners  []uint8
}

// coreBuffer is room for the core of a shape that has no hull.
type coreBuffer struct {
	vertices [8]hull.Vec
	faces    [6]hull.Face
}

// Bit i of the number of a box's vertex is set if the vertex is on the positive side along axis i. Face
// 2i looks along axis i, and face 2i+1 against it.
var (
	boxCorners = [24]uint8{1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3, 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1}
	boxEdges   = [12]hull.Edge{
		{From: 0, To: 1, Left: 3, Right: 5}, {From: 2, To: 3, Left: 5, Right: 2},
		{From: 4, To: 5, Left: 4, Right: 3}, {From: 6, To: 7, Left: 2, Right: 4},
		{From: 0, To: 2, Left: 5, Right: 1}, {From: 1, To: 3, Left: 0, Right: 5},
		{From: 4, To: 6, Left: 1, Right: 4}, {From: 5, To: 7, Left: 4, Right: 0},
		{From: 0, To: 4, Left: 1, Right: 3}, {From: 1, To: 5, Left: 3, Right: 0},
		{From: 2, To: 6, Left: 2, Right: 1}, {From: 3, To: 7, Left: 0, Right: 2},
	}
)

// core returns the core of a convex shape, in its own frame. It may lie in the buffer.
func (s *Shape) core(buffer *coreBuffer) core {
	switch s.Kind {
	case state.Hull:
		return coreOf(s.hull)
	case state.Box:
		buffer.setBox(s.extent)
		return core{buffer.vertices[:], buffer.faces[:], boxEdges[:], boxCorners[:]}
	case state.Capsule:
		buffer.vertices[0] = hull.Vec(s.extent.Neg())
		buffer.vertices[1] = hull.Vec(s.extent)
		return core{vertices: buffer.vertices[:2]}
	}
	buffer.vertices[0] = hull.Vec{}
	return core{vertices: buffer.vertices[:1]}
}

func coreOf(h *hull.Hull) core { return core{h.Vertices, h.Faces, h.Edges, h.Corners} }

func (b *coreBuffer) setBox(half Vec) {
	x, y, z := half.X, half.Y, half.Z
	b.vertices[0] = hull.Vec{X: -x, Y: -y, Z: -z}
	b.vertices[1] = hull.Vec{X: x, Y: -y, Z: -z}
	b.vertices[2] = hull.Vec{X: -x, Y: y, Z: -z}
	b.vertices[3] = hull.Vec{X: x, Y: y, Z: -z}
	b.vertices[4] = hull.Vec{X: -x, Y: -y, Z: z}
	b.vertices[5] = hull.Vec{X: x, Y: -y, Z: z}
	b.vertices[6] = hull.Vec{X: -x, Y: y, Z: z}
	b.vertices[7] = hull.Vec{X: x, Y: y, Z: z}
	b.faces[0] = hull.Face{Normal: hull.Vec{X: 1}, Distance: x, First: 0, Count: 4}
	b.faces[1] = hull.Face{Normal: hull.Vec{X: -1}, Distance: x, First: 4, Count: 4}
	b.faces[2] = hull.Face{Normal: hull.Vec{Y: 1}, Distance: y, First: 8, Count: 4}
	b.faces[3] = hull.Face{Normal: hull.Vec{Y: -1}, Distance: y, First: 12, Count: 4}
	b.faces[4] = hull.Face{Normal: hull.Vec{Z: 1}, Distance: z, First: 16, Count: 4}
	b.faces[5] = hull.Face{Normal: hull.Vec{Z: -1}, Distance: z, First: 20, Count: 4}
}

func (c *core) isPolytope() bool { return len(c.edges) > 0 }

func (c *core) vertex(i uint8) Vec { return Vec(c.vertices[i]) }

func (c *core) normal(face uint8) Vec { return Vec(c.faces[face].Normal) }

// cornersOf returns the vertices of a face, counter-clockwise from outside.
func (c *core) cornersOf(face uint8) []uint8 {
	f := &c.faces[face]
	return c.corners[f.First:][:f.Count]
}

// heightOver returns how far a point is in front of a face's plane.
func heightOver(face *hull.Face, p Vec) float32 { return Vec(face.Normal).Dot(p) - face.Distance }

// support returns the vertex that lies farthest along a direction.
//
// Which vertex leads changes unpredictably, so the loop has no branch. It measures from the first
// vertex, which makes the greatest distance at least 0. Such a float also has the greatest bits, and
// the vertex's number rides along below them.
func (c *core) support(direction Vec) uint8 {
	vertices := c.vertices
	base := direction.Dot(Vec(vertices[0]))
	var best int64
	for i := 1; i < len(vertices); i++ {
		ahead := direction.Dot(Vec(vertices[i])) - base
		best = max(best, int64(int32(math.Float32bits(ahead)))<<8|int64(i))
	}
	return uint8(best)
}

// reach returns how far the core reaches along a direction.
func (c *core) reach(direction Vec) float32 { return direction.Dot(c.vertex(c.support(direction))) }

// verticesBelow returns a bit for each vertex that lies less far along a direction than a limit.
func (c *core) verticesBelow(direction Vec, limit float32) (below uint64) {
	vertices := c.vertices
	for i := len(vertices) - 1; i >= 0; i-- {
		below += below + uint64(signBit(direction.Dot(Vec(vertices[i]))-limit))
	}
	return below
}

// highestFace returns the face over which the lower of two points is highest, and that height.
func highestFace(faces []hull.Face, a, b Vec) (face uint8, height float32) {
	height = -far
	for i := range faces {
		if ofA := heightOver(&faces[i], a); ofA > height {
			if lower := scalar.Min(ofA, heightOver(&faces[i], b)); lower > height {
				face, height = uint8(i), lower
			}
		}
	}
	return face, height
}

// isWellInside reports whether a point lies over a face, and farther than a margin from each of its sides.
func (c *core) isWellInside(face uint8, p Vec, margin float32) bool {
	normal := c.normal(face)
	corners := c.cornersOf(face)
	from := c.vertex(corners[len(corners)-1])
	for _, corner := range corners {
		to := c.vertex(corner)
		outward := to.Sub(from).Cross(normal)
		inside := outward.Dot(from.Sub(p))
		if inside < 0 || float32(inside*inside) < float32(float32(margin*margin)*outward.Dot(outward)) {
			return false
		}
		from = to
	}
	return true
}

// faceToward returns the face at a polytope's vertex whose normal is nearest to a direction.
func (c *core) faceToward(vertex uint8, direction Vec) (face uint8) {
	best := float32(-far)
	edges := c.edges
	for i := range edges {
		edge := &edges[i]
		if edge.From != vertex && edge.To != vertex {
			continue
		}
		// Each face at the vertex is on the left of one edge, looking away from the vertex.
		candidate := edge.Left
		if edge.To == vertex {
			candidate = edge.Right
		}
		if alignment := c.normal(candidate).Dot(direction); alignment > best {
			face = candidate
			best = alignment
		}
	}
	return face
}

// faceAtEdge returns that one of an edge's two faces whose normal is nearer to a direction, and the
// cosine of the angle between them.
func (c *core) faceAtEdge(edge hull.Edge, direction Vec) (face uint8, alignment float32) {
	left, right := c.normal(edge.Left).Dot(direction), c.normal(edge.Right).Dot(direction)
	if left >= right {
		return edge.Left, left
	}
	return edge.Right, right
}
