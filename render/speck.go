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
// out early leaves a dark seam between neighbours.
const speckCore, speckRim = 0.8, 0.3

var (
	boxTriangles, discTriangles = speckTriangles(4), speckTriangles(len(octagon))

	// octagon has the area of a disc of radius 1.
	octagon = func() (corners [8]geom.Vec) {
		for i := range corners {
			corners[i] = geom.RotOf((float32(i) + 0.5) * math.Pi / 4).Apply(geom.Vec{X: 1.054})
		}
		return corners
	}()
)

func speckTriangles(corners int) []uint32 {
	l, outline := List{miters: make([]geom.Vec, corners)}, make([]Point, corners)
	l.fan(l.ring(outline, 0, color.NRGBA{}), corners)
	l.band(outline, 0, color.NRGBA{})
	return l.Indices
}

// speck draws a disc or a parallelogram that reaches no farther than a size from its
// middle. For any other shape it draws nothing, and reports false.
func (l *List) speck(points []Point, radius, size float32, c color.NRGBA) bool {
	faded := withAlpha(c, 0)
	switch {
	case len(points) == 1 && radius <= size:
		v, core := l.stamp(2*len(octagon), discTriangles), max(radius-speckCore, radius/2)
		for i, out := range octagon {
			v[i], v[i+len(octagon)] = Vertex{points[0].add(out.Scale(core)), c}, Vertex{points[0].add(out.Scale(radius + speckRim)), faded}
		}
		return true
	case len(points) != 4 || radius != 0:
		return false
	}
	x, y := points[1].sub(points[0]).Scale(0.5), points[3].sub(points[0]).Scale(0.5)
	middle, width, height := points[0].add(x).add(y), x.Len(), y.Len()
	if skew := points[2].sub(middle).Sub(x).Sub(y); !(width <= size && height <= size && width*height > 0 && skew.Dot(skew) < 0.01) {
		return false
	}
	v := l.stamp(8, boxTriangles)
	corners := func(v []Vertex, x, y geom.Vec, c color.NRGBA) {
		along, across := x.Add(y), x.Sub(y)
		v[0], v[1] = Vertex{middle.add(along.Neg()), c}, Vertex{middle.add(across), c}
		v[2], v[3] = Vertex{middle.add(along), c}, Vertex{middle.add(across.Neg()), c}
	}
	perWidth, perHeight := 1/width, 1/height
	corners(v[:4], x.Scale(max(1-speckCore*perWidth, 0.5)), y.Scale(max(1-speckCore*perHeight, 0.5)), c)
	corners(v[4:8], x.Scale(1+speckRim*perWidth), y.Scale(1+speckRim*perHeight), faded)
	return true
}

// stamp adds triangles over some new vertices, and returns those to be filled in.
func (l *List) stamp(vertices int, triangles []uint32) []Vertex {
	first, at := len(l.Vertices), len(l.Indices)
	l.Vertices = slices.Grow(l.Vertices, vertices)[:first+vertices]
	l.Indices = slices.Grow(l.Indices, len(triangles))[:at+len(triangles)]
	indices := l.Indices[at:][:len(triangles)]
	for i, corner := range triangles {
		indices[i] = uint32(first) + corner
	}
	return l.Vertices[first:]
}
