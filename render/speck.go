package render

import (
	"image/color"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/geom"
)

// A speck is a box or a disc only a few pixels wide, as most shapes of a large world are.
// It is a core of one color and a rim that fades, with its triangles from a table.

// How far a speck's core lies inside its outline, and its rim outside, in pixels. Fading
// out early leaves a dark seam between neighbors.
const (
	speckCore = 0.8
	speckRim  = 0.3
)

var (
	boxTriangles  = speckTriangles(4)
	discTriangles = speckTriangles(len(octagon))

	// octagon has the area of a disc of radius 1.
	octagon = func() (corners [8]geom.Vec) {
		for i := range corners {
			corners[i] = geom.RotOf((float32(i) + 0.5) * math.Pi / 4).Apply(geom.Vec{X: 1.054})
		}
		return corners
	}()
)

// speckTriangles returns the indices of a core with some corners, and of the rim around it.
func speckTriangles(corners int) []uint32 {
	l := List{miters: make([]geom.Vec, corners)}
	outline := make([]Point, corners)
	l.fan(l.ring(outline, 0, color.NRGBA{}), corners)
	l.band(outline, 0, color.NRGBA{})
	return l.Indices
}

// speck draws a disc or a parallelogram that reaches no farther than a size from its
// middle. For any other shape it draws nothing, and reports false.
func (l *List) speck(points []Point, radius, size float32, c color.NRGBA) bool {
	switch {
	case len(points) == 1 && radius <= size:
		l.discSpeck(points[0], radius, c)
		return true
	case len(points) == 4 && radius == 0:
		return l.boxSpeck(points, size, c)
	}
	return false
}

func (l *List) discSpeck(center Point, radius float32, c color.NRGBA) {
	vertices := l.reserve(2*len(octagon), discTriangles)
	coreRadius := max(radius-speckCore, radius/2)
	faded := withAlpha(c, 0)
	for i, out := range octagon {
		vertices[i] = Vertex{center.add(out.Scale(coreRadius)), c}
		vertices[i+len(octagon)] = Vertex{center.add(out.Scale(radius + speckRim)), faded}
	}
}

// boxSpeck draws four points if they are a small parallelogram, and reports whether they are.
func (l *List) boxSpeck(points []Point, size float32, c color.NRGBA) bool {
	// These are half of each side.
	x := points[1].sub(points[0]).Scale(0.5)
	y := points[3].sub(points[0]).Scale(0.5)
	width, height := x.Len(), y.Len()
	middle := points[0].add(x).add(y)
	skew := points[2].sub(middle).Sub(x).Sub(y)
	isSmall := width <= size && height <= size && width*height > 0
	isParallelogram := skew.Dot(skew) < 0.01
	if !isSmall || !isParallelogram {
		return false
	}
	setCorners := func(v []Vertex, x, y geom.Vec, c color.NRGBA) {
		along := x.Add(y)
		across := x.Sub(y)
		v[0] = Vertex{middle.add(along.Neg()), c}
		v[1] = Vertex{middle.add(across), c}
		v[2] = Vertex{middle.add(along), c}
		v[3] = Vertex{middle.add(across.Neg()), c}
	}
	vertices := l.reserve(8, boxTriangles)
	perWidth, perHeight := 1/width, 1/height
	setCorners(vertices[:4], x.Scale(max(1-speckCore*perWidth, 0.5)), y.Scale(max(1-speckCore*perHeight, 0.5)), c)
	setCorners(vertices[4:8], x.Scale(1+speckRim*perWidth), y.Scale(1+speckRim*perHeight), withAlpha(c, 0))
	return true
}

// reserve adds triangles over some new vertices, and returns those to be filled in.
func (l *List) reserve(vertices int, triangles []uint32) []Vertex {
	first := len(l.Vertices)
	at := len(l.Indices)
	l.Vertices = slices.Grow(l.Vertices, vertices)[:first+vertices]
	l.Indices = slices.Grow(l.Indices, len(triangles))[:at+len(triangles)]
	indices := l.Indices[at:][:len(triangles)]
	for i, corner := range triangles {
		indices[i] = uint32(first) + corner
	}
	return l.Vertices[first:]
}
