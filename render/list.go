package render

import (
	"image"
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render/internal/islands"
)

// List is a display list: triangles in the order they are painted, and labels
// above them all. Edges fade out over one pixel, so a back end needs no
// antialiasing of its own. Once a list has grown, refilling it does not allocate.
type List struct {
	Clip     image.Rectangle // nothing is drawn outside it
	Bitmap   Bitmap          // under the triangles, or nil
	Vertices []Vertex
	Indices  []uint32 // into Vertices, three for each triangle
	Labels   []Label

	// The rest is scratch space, which is kept so that a frame does not allocate.
	outline []Point
	miters  []geom.Vec
	liquids [maxLiquids]liquid
	grid    densityGrid

	contacts []physics.Contact
	islands  islands.Sets
	fonts    Fonts
	captions []image.Rectangle // the texts of figures, so that none covers another
}

// Vertex is a corner of a triangle. Colors are interpolated between corners
// after they are multiplied by their alpha.
type Vertex struct {
	At    Point
	Color color.NRGBA
}

// Label is one line of text.
type Label struct {
	At    Point // the left end of the baseline
	Text  string
	Font  Font
	Color color.NRGBA
}

// Paint says how a shape is colored. The zero value draws nothing.
type Paint struct {
	Fill  color.NRGBA
	Edge  color.NRGBA
	Width float32 // of the edge in pixels, which lies inside the shape; 0 for none
}

// blurred returns the color of a shape that is too small to show its edge.
func (p Paint) blurred() color.NRGBA { return Mix(p.Fill, p.Edge, 0.55) }

// Reset empties the list and sets its clip.
func (l *List) Reset(clip image.Rectangle) {
	l.Clip = clip
	l.Bitmap = nil
	l.Vertices = l.Vertices[:0]
	l.Indices = l.Indices[:0]
	l.Labels = l.Labels[:0]
	l.captions = l.captions[:0]
}

// Text adds a label whose baseline starts at a point.
func (l *List) Text(at Point, text string, f Font, c color.NRGBA) {
	l.Labels = append(l.Labels, Label{at, text, f, c})
}

// Rect fills whole pixels.
func (l *List) Rect(r image.Rectangle, c color.NRGBA) {
	if r.Empty() {
		return
	}
	x0, y0, x1, y1 := float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)
	first := len(l.Vertices)
	l.Vertices = append(l.Vertices,
		Vertex{Point{x0, y0}, c}, Vertex{Point{x1, y0}, c}, Vertex{Point{x1, y1}, c}, Vertex{Point{x0, y1}, c})
	l.fan(first, 4)
}

// Line draws a line of a width in pixels, with square ends.
func (l *List) Line(a, b Point, width float32, c color.NRGBA) {
	side := geom.Vec(b).Sub(geom.Vec(a)).Unit().Left().Scale(max(width, 1) / 2)
	if side == (geom.Vec{}) {
		return
	}
	corners := [4]Point{a.add(side), b.add(side), b.add(side.Neg()), a.add(side.Neg())}
	l.setMiters(corners[:])
	l.fan(l.ring(corners[:], min(0.5, a.distance(b)/2), c), 4)
	l.band(corners[:], -0.5, withAlpha(c, 0))
}

// Shape draws everything within a radius, in pixels, of a convex polygon: one
// point gives a disc and two a capsule. The points may go round either way.
func (l *List) Shape(points []Point, radius float32, p Paint) {
	if radius > 0 && len(points) > 0 {
		points = l.inflate(points, radius)
	}
	if len(points) < 3 {
		return
	}
	depth := l.setMiters(points)
	if !(depth > 0) {
		return
	}
	switch {
	case p.Width == 0:
		l.fan(l.ring(points, min(0.5, depth), p.Fill), len(points))
		p.Edge = p.Fill
	case depth < 2*p.Width && p.Fill.A > 0:
		// The shape is too small for an edge to show. Fading out early leaves a dark seam
		// between neighbors instead, and takes a third of the triangles.
		c := p.blurred()
		l.fan(l.ring(points, min(speckCore, depth), c), len(points))
		l.band(points, -speckRim, withAlpha(c, 0))
		return
	default:
		first := l.ring(points, min(p.Width+0.5, 2*depth), p.Fill)
		if p.Fill.A > 0 {
			l.fan(first, len(points))
		}
		if p.Width > 1 && depth > p.Width-0.5 {
			l.band(points, p.Width-0.5, p.Edge)
		}
		l.band(points, min(0.5, depth), p.Edge)
	}
	l.band(points, -0.5, withAlpha(p.Edge, 0))
}

// inflate returns the outline at a radius around points, in scratch space.
func (l *List) inflate(points []Point, radius float32) []Point {
	// This many sides keep a circle within about a tenth of a pixel of true.
	perRadian := min(max(7*geom.Sqrt(radius), 8), 256) / (2 * math.Pi)
	winding := float32(1)
	if area(points) < 0 {
		winding = -1
	}
	out := l.outline[:0]
	n := len(points)
	for i, p := range points {
		// Each corner becomes an arc from the normal of one side to that of the next.
		from := geom.Vec{X: 1}
		sweep := float32(2 * math.Pi)
		in := p.sub(points[(i+n-1)%n]).Unit()
		next := points[(i+1)%n].sub(p).Unit()
		isDisc := n == 1 || (n == 2 && in == geom.Vec{})
		if !isDisc {
			from = in.Right().Scale(winding)
			sweep = geom.Abs(geom.Atan2(in.Cross(next), in.Dot(next)))
		}
		sides := int(sweep*perRadian) + 1
		turn := geom.RotOf(winding * sweep / float32(sides))
		for range sides {
			out = append(out, p.add(from.Scale(radius)))
			from = turn.Apply(from)
		}
		if isDisc {
			break
		}
		out = append(out, p.add(from.Scale(radius)))
	}
	l.outline = out
	return out
}

// setMiters finds for each corner the move that takes both its sides one pixel
// inward. It returns area over perimeter, a depth that any convex shape has room for.
func (l *List) setMiters(points []Point) (depth float32) {
	a := area(points)
	winding := float32(1)
	if a < 0 {
		winding = -1
	}
	l.miters = l.miters[:0]
	n := len(points)
	before := points[0].sub(points[n-1]).Unit().Left()
	var perimeter float32
	for i, p := range points {
		side := points[(i+1)%n].sub(p)
		perimeter += side.Len()
		after := side.Unit().Left()
		// The lower bound on the divisor keeps a very sharp corner from growing a long spike.
		l.miters = append(l.miters, before.Add(after).Scale(winding/max(1+before.Dot(after), 0.25)))
		before = after
	}
	return geom.Abs(a) / perimeter
}

// ring adds the outline moved inward by some pixels, and returns its first vertex.
func (l *List) ring(points []Point, inset float32, c color.NRGBA) int {
	first := len(l.Vertices)
	for i, p := range points {
		m := l.miters[i]
		l.Vertices = append(l.Vertices, Vertex{Point{p.X + m.X*inset, p.Y + m.Y*inset}, c})
	}
	return first
}

// band adds a ring, and the triangles between it and the ring before.
func (l *List) band(points []Point, inset float32, c color.NRGBA) {
	n := uint32(len(points))
	outer := uint32(l.ring(points, inset, c))
	inner := outer - n
	for i, j := n-1, uint32(0); j < n; i, j = j, j+1 {
		l.Indices = append(l.Indices, inner+i, outer+i, outer+j, inner+i, outer+j, inner+j)
	}
}

// fan adds the triangles of a convex polygon whose vertices are in a row.
func (l *List) fan(first, count int) {
	for i := first + 2; i < first+count; i++ {
		l.Indices = append(l.Indices, uint32(first), uint32(i-1), uint32(i))
	}
}

// area is signed: positive when the points turn from +x towards +y.
func area(points []Point) float32 {
	var twice float32
	for i := 2; i < len(points); i++ {
		twice += points[i-1].sub(points[0]).Cross(points[i].sub(points[0]))
	}
	return twice / 2
}

func (p Point) add(v geom.Vec) Point     { return Point{p.X + v.X, p.Y + v.Y} }
func (p Point) sub(q Point) geom.Vec     { return geom.Vec{X: p.X - q.X, Y: p.Y - q.Y} }
func (p Point) distance(q Point) float32 { return p.sub(q).Len() }
