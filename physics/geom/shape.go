package geom

// MaxVertices is the most corners that a polygon may have.
const MaxVertices = 8

// Shape is a [Circle], [Capsule], [Segment], [Polygon] or [Core], in the frame
// of the body that carries it.
type Shape interface {
	// Core returns the shape in the one form that all shapes share.
	Core() Core
}

// Core is any shape as a convex set of points, inflated by a radius. One point
// makes a circle, two a capsule or segment, and more a polygon.
type Core struct {
	Points [MaxVertices]Vec // counter-clockwise; only the first Count are used
	Count  int
	Radius float32
}

// Core returns c.
func (c Core) Core() Core { return c }

// Circle is a disc.
type Circle struct {
	Center Vec
	Radius float32
}

// Core returns the center, inflated by the radius.
func (c Circle) Core() Core {
	return Core{Points: [MaxVertices]Vec{c.Center}, Count: 1, Radius: c.Radius}
}

// Capsule is everything within Radius of the line from A to B.
type Capsule struct {
	A, B   Vec
	Radius float32
}

// Core returns the two ends, inflated by the radius.
func (c Capsule) Core() Core {
	return Core{Points: [MaxVertices]Vec{c.A, c.B}, Count: 2, Radius: c.Radius}
}

// Segment is a line from A to B that collides on both sides and has no mass.
type Segment struct{ A, B Vec }

// Core returns the two ends.
func (s Segment) Core() Core { return Capsule{A: s.A, B: s.B}.Core() }

// Polygon is a convex polygon. Make one with [Box] or [Hull].
type Polygon struct {
	Vertices [MaxVertices]Vec // counter-clockwise; only the first Count are used
	Count    int
	Radius   float32 // rounds the corners, and moves each side out by as much
}

// Core returns the vertices, inflated by the radius.
func (p Polygon) Core() Core { return Core{Points: p.Vertices, Count: p.Count, Radius: p.Radius} }

// Box returns a rectangle about the origin, from its half width and half height.
func Box(hw, hh float32) Polygon {
	return Polygon{Vertices: [MaxVertices]Vec{{-hw, -hh}, {hw, -hh}, {hw, hh}, {-hw, hh}}, Count: 4}
}

// Rounded returns p inflated by a radius.
func (p Polygon) Rounded(radius float32) Polygon {
	p.Radius = radius
	return p
}

// At returns p turned about the origin by an angle, and then moved by an offset.
func (p Polygon) At(offset Vec, angle float32) Polygon {
	rot := RotOf(angle)
	for i := range min(p.Count, MaxVertices) {
		p.Vertices[i] = rot.Apply(p.Vertices[i]).Add(offset)
	}
	return p
}
