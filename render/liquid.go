package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/geom"
)

// drop is a particle on the screen.
type drop struct {
	at    Point
	froth float32 // 0 to 1
}

// field joins drops into a liquid. Each adds a bump to a grid over the screen, and the
// liquid is where the sum is above a level. Its outline is found cell by cell.
type field struct {
	origin        Point
	cell          float32 // pixels
	columns, rows int
	nodes         []node // row by row; those on the border stay dry
}

type node struct {
	weight, froth float32
	depth         float32 // about how many cells lie between it and the surface above
	vertex        uint32
}

const wetLevel = 0.55

func (n *node) wet() bool { return n.weight > wetLevel }

// gather fills the grid from drops of a radius in pixels.
func (f *field) gather(drops []drop, radius, scale float32, view image.Rectangle) {
	f.cell = geom.Clamp(0.9*radius, 2.5*scale, 10*scale)
	// A bump spans a few cells however small its drop, and is the lower for it.
	reach := max(2.5*radius, 1.6*f.cell)
	height := 2.5 * radius / reach

	low, high := drops[0].at, drops[0].at
	for _, d := range drops {
		low, high = Point{min(low.X, d.at.X), min(low.Y, d.at.Y)}, Point{max(high.X, d.at.X), max(high.Y, d.at.Y)}
	}
	// The nodes stay put on the screen as the liquid moves, or its still parts would shimmer.
	span := func(low, high float32, from, to int) (origin float32, count int) {
		first := float32(math.Floor(float64(max(low-reach, float32(from))/f.cell))) - 2
		return first * f.cell, max(int(min(high+reach, float32(to))/f.cell-first)+4, 0)
	}
	f.origin.X, f.columns = span(low.X, high.X, view.Min.X, view.Max.X)
	f.origin.Y, f.rows = span(low.Y, high.Y, view.Min.Y, view.Max.Y)
	f.nodes = slices.Grow(f.nodes[:0], f.columns*f.rows)[:f.columns*f.rows]
	clear(f.nodes)

	perCell := 1 / f.cell
	reach *= perCell
	perReach2 := 1 / (reach * reach)
	for _, d := range drops {
		at := d.at.sub(f.origin).Scale(perCell)
		left, right := max(int(at.X-reach)+1, 1), min(int(at.X+reach), f.columns-2)
		for y := max(int(at.Y-reach)+1, 1); y <= min(int(at.Y+reach), f.rows-2) && left <= right; y++ {
			dx, dy := float32(left)-at.X, float32(y)-at.Y
			rest, row := 1-dy*dy*perReach2, f.nodes[y*f.columns+left:y*f.columns+right+1]
			for i := range row {
				bump := rest - dx*dx*perReach2
				bump = (bump + geom.Abs(bump)) * (height / 2) // 0 where it is below 0, with no branch
				row[i].weight += bump * bump
				row[i].froth += bump * bump * d.froth
				dx++
			}
		}
	}
}

func (f *field) at(x, y int) Point {
	return Point{f.origin.X + float32(x)*f.cell, f.origin.Y + float32(y)*f.cell}
}

// paint adds the liquid to a list. It darkens with depth, and whitens with froth.
func (f *field) paint(l *List, s stuff, scale float32) {
	const shades = 64
	var ramp [shades]color.NRGBA
	for i := range ramp {
		ramp[i] = Mix(s.deep, s.shallow, float32(i)/(shades-1))
	}
	halfDark := 45 * scale / f.cell // cells
	for y := 1; y < f.rows; y++ {
		above, row := f.nodes[(y-1)*f.columns:][:f.columns], f.nodes[y*f.columns:][:f.columns]
		for x := 1; x < f.columns; x++ {
			if n := &row[x]; n.wet() {
				n.depth, n.vertex = (above[x-1].depth+above[x].depth+above[x+1].depth)/3+1, uint32(len(l.Vertices))
				c := ramp[int((shades-1)*halfDark/(halfDark+n.depth))]
				if n.froth > 0.02*n.weight {
					c = Mix(c, foam, 0.6*n.froth/n.weight)
				}
				l.Vertices = append(l.Vertices, Vertex{f.at(x, y), c})
			}
		}
	}
	for y := 1; y < f.rows; y++ {
		above, row := f.nodes[(y-1)*f.columns:][:f.columns], f.nodes[y*f.columns:][:f.columns]
		for x := 1; x < f.columns; x++ {
			switch a, b, c, d := &above[x-1], &above[x], &row[x], &row[x-1]; {
			case a.wet() && b.wet() && c.wet() && d.wet():
				l.Indices = append(l.Indices, a.vertex, b.vertex, c.vertex, a.vertex, c.vertex, d.vertex)
			case a.wet() || b.wet() || c.wet() || d.wet():
				l.shore([4]*node{a, b, c, d}, [4]Point{f.at(x-1, y-1), f.at(x, y-1), f.at(x, y), f.at(x-1, y)}, scale)
			}
		}
	}
}

// shore fills the wet part of a cell, whose corners go clockwise, and outlines it: the
// more brightly, the more the outline faces up.
func (l *List) shore(nodes [4]*node, corners [4]Point, scale float32) {
	var outline [6]Vertex
	var leaves [6]bool // the outline runs from here through the cell
	count := 0
	for i, from := range nodes {
		to := nodes[(i+1)%4]
		if from.wet() {
			outline[count] = l.Vertices[from.vertex]
			count++
		}
		if from.wet() != to.wet() {
			wet := to
			leaves[count] = from.wet()
			if from.wet() {
				wet = from
			}
			share := (wetLevel - from.weight) / (to.weight - from.weight)
			outline[count] = Vertex{corners[i].add(corners[(i+1)%4].sub(corners[i]).Scale(share)), l.Vertices[wet.vertex].Color}
			count++
		}
	}
	l.Vertices = append(l.Vertices, outline[:count]...)
	l.fan(len(l.Vertices)-count, count)
	for i, from := range outline[:count] {
		if to := outline[(i+1)%count]; leaves[i] {
			way := to.At.sub(from.At).Unit()
			over := way.Scale(0.3)
			l.Line(from.At.add(over.Neg()), to.At.add(over), 1.5*scale, withAlpha(Mix(from.Color, foam, 0.35+0.3*way.X), 255))
		}
	}
}
