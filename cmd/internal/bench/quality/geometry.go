package quality

import (
	"iter"

	"github.com/retrace/retrace/physics/geom3d"
)

// convex is all that lies within a radius of a core, which is a point, a segment, a triangle or a polyhedron.
type convex struct {
	vertices []vec
	faces    []plane
	edges    []edge // shared, and never written
	radius   float64
}

// plane is the plane of a face. Its normal points out.
type plane struct {
	normal vec
	offset float64
}

// edge is the numbers of two vertices.
type edge [2]int

var (
	pointEdges    = []edge{{0, 0}}
	segmentEdges  = []edge{{0, 1}}
	triangleEdges = []edge{{0, 1}, {1, 2}, {2, 0}}
)

// unitCube reaches 1 along each axis. The bits of a vertex's number say on which side it is.
var unitCube = convex{
	vertices: []vec{{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
	faces:    []plane{{vec{X: -1}, 1}, {vec{X: 1}, 1}, {vec{Y: -1}, 1}, {vec{Y: 1}, 1}, {vec{Z: -1}, 1}, {vec{Z: 1}, 1}},
	edges:    []edge{{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}},
}

func (c *convex) reset(edges []edge, radius float32) {
	*c = convex{vertices: c.vertices[:0], faces: c.faces[:0], edges: edges, radius: float64(radius)}
}

func (c *convex) setTriangle(first, second, third vec) {
	c.reset(triangleEdges, 0)
	c.vertices = append(c.vertices, first, second, third)
	normal := second.sub(first).cross(third.sub(first)).unit()
	offset := normal.dot(first)
	c.faces = append(c.faces, plane{normal, offset}, plane{normal.scale(-1), -offset})
}

// setPolyhedron makes c a model that is stretched along its axes, and put in a frame. The stretch must turn no face.
func (c *convex) setPolyhedron(model *convex, stretch vec, f frame) {
	stretched := func(v vec) vec { return f.point(vec{v.X * stretch.X, v.Y * stretch.Y, v.Z * stretch.Z}) }
	c.reset(model.edges, 0)
	for _, vertex := range model.vertices {
		c.vertices = append(c.vertices, stretched(vertex))
	}
	for _, face := range model.faces {
		normal := f.direction(face.normal).unit()
		c.faces = append(c.faces, plane{normal, normal.dot(stretched(face.normal.scale(face.offset)))})
	}
}

// boundsIn returns the box around c in the frame of a pose.
func (c *convex) boundsIn(pose geom3d.Pose) geom3d.Bounds {
	around := func(vertex vec) geom3d.Bounds { return boundsOf(widen(pose.ToLocal(geom3d.Pos(vertex)))) }
	bounds := around(c.vertices[0])
	for _, vertex := range c.vertices[1:] {
		bounds = bounds.Union(around(vertex))
	}
	return bounds.Grow(c.radius)
}

func boundsOf(v vec) geom3d.Bounds { return geom3d.Bounds{Min: geom3d.Pos(v), Max: geom3d.Pos(v)} }

// geometryCache keeps hulls and meshes by digest, in their own frames.
type geometryCache struct {
	hulls    map[geom3d.Digest]*convex
	surfaces map[geom3d.Digest]*surface
}

// placeConvex makes c a shape of a body at a pose, or leaves it without vertices if the shape is not convex.
func (g *geometryCache) placeConvex(c *convex, shape geom3d.Shape, pose geom3d.Pose) {
	body := frameOf(pose)
	switch shape := shape.(type) {
	case geom3d.Sphere:
		c.reset(pointEdges, shape.Radius)
		c.vertices = append(c.vertices, body.point(widen(shape.Center)))
	case geom3d.Capsule:
		c.reset(segmentEdges, shape.Radius)
		c.vertices = append(c.vertices, body.point(widen(shape.A)), body.point(widen(shape.B)))
	case geom3d.Cuboid:
		c.setPolyhedron(&unitCube, widen(shape.HalfSize), body.within(shape.Center, shape.Rotation))
	case geom3d.Hull:
		c.setPolyhedron(g.modelOf(shape), vec{1, 1, 1}, body.within(shape.Offset(), shape.Rotation()))
	default:
		c.reset(nil, 0)
	}
}

func (g *geometryCache) modelOf(hull geom3d.Hull) *convex {
	if known := g.hulls[hull.Digest()]; known != nil {
		return known
	}
	model := new(convex)
	for i := range hull.VertexCount() {
		model.vertices = append(model.vertices, widen(hull.Vertex(i)))
	}
	for i := range hull.FaceCount() {
		normal := widen(hull.FaceNormal(i)).unit()
		_, offset := model.span(normal)
		model.faces = append(model.faces, plane{normal, offset})
	}
	for i := range hull.EdgeCount() {
		from, to := hull.Edge(i)
		model.edges = append(model.edges, edge{from, to})
	}
	if g.hulls == nil {
		g.hulls = map[geom3d.Digest]*convex{}
	}
	g.hulls[hull.Digest()] = model
	return model
}

// surface is the triangles of a mesh, in runs that each have a box.
type surface struct{ runs []triangleRun }

type triangleRun struct {
	bounds    geom3d.Bounds
	triangles [][3]vec
}

const runLength = 64

func triangleBounds(corners [3]vec) geom3d.Bounds {
	return boundsOf(corners[0]).Union(boundsOf(corners[1])).Union(boundsOf(corners[2]))
}

func (g *geometryCache) surfaceOf(mesh geom3d.Mesh) *surface {
	if known := g.surfaces[mesh.Digest()]; known != nil {
		return known
	}
	s := new(surface)
	for i := range mesh.TriangleCount() {
		if triangle, ok := mesh.Triangle(i); ok {
			s.add([3]vec{widen(triangle.Vertices[0]), widen(triangle.Vertices[1]), widen(triangle.Vertices[2])})
		}
	}
	if g.surfaces == nil {
		g.surfaces = map[geom3d.Digest]*surface{}
	}
	g.surfaces[mesh.Digest()] = s
	return s
}

func (s *surface) add(corners [3]vec) {
	bounds := triangleBounds(corners)
	if len(s.runs) == 0 || len(s.runs[len(s.runs)-1].triangles) == runLength {
		s.runs = append(s.runs, triangleRun{bounds: bounds})
	}
	run := &s.runs[len(s.runs)-1]
	run.bounds = run.bounds.Union(bounds)
	run.triangles = append(run.triangles, corners)
}

// near yields the triangles whose boxes overlap one.
func (s *surface) near(bounds geom3d.Bounds) iter.Seq[[3]vec] {
	return func(yield func([3]vec) bool) {
		for i := range s.runs {
			run := &s.runs[i]
			if !run.bounds.Overlaps(bounds) {
				continue
			}
			for _, corners := range run.triangles {
				if triangleBounds(corners).Overlaps(bounds) && !yield(corners) {
					return
				}
			}
		}
	}
}
