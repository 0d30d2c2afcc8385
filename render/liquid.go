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

// densityGrid joins drops into a liquid, as metaballs. Each drop adds a bump to a grid over the
// screen, and the liquid is where the sum is above a level. Marching squares finds its outline.
type densityGrid struct {
	origin        Point
	cell          float32 // pixels
	columns, rows int
	nodes         []node // row by row; those on the border stay dry
}

type node struct {
	weight float32 // the sum of the bumps
	froth  float32 // the same sum, with each bump times its drop's froth
	depth  float32 // about how many cells lie between it and the surface above
	vertex uint32  // its index in the list, if it is wet
}

// surfaceLevel is the weight at the liquid's outline.
const surfaceLevel = 0.55

func (n *node) wet() bool { return n.weight > surfaceLevel }

// gather fills the grid from drops of a radius in pixels.
func (g *densityGrid) gather(drops []drop, radius, scale float32, view image.Rectangle) {
	g.cell = geom.Clamp(0.9*radius, 2.5*scale, 10*scale)
	// A bump spans a few cells however small its drop, and is the lower for it.
	reach := max(2.5*radius, 1.6*g.cell)
	height := 2.5 * radius / reach

	low, high := drops[0].at, drops[0].at
	for _, d := range drops {
		low = Point{min(low.X, d.at.X), min(low.Y, d.at.Y)}
		high = Point{max(high.X, d.at.X), max(high.Y, d.at.Y)}
	}
	// The nodes stay put on the screen as the liquid moves, or its still parts would shimmer.
	span := func(low, high float32, from, to int) (origin float32, count int) {
		first := float32(math.Floor(float64(max(low-reach, float32(from))/g.cell))) - 2
		return first * g.cell, max(int(min(high+reach, float32(to))/g.cell-first)+4, 0)
	}
	g.origin.X, g.columns = span(low.X, high.X, view.Min.X, view.Max.X)
	g.origin.Y, g.rows = span(low.Y, high.Y, view.Min.Y, view.Max.Y)
	g.nodes = slices.Grow(g.nodes[:0], g.columns*g.rows)[:g.columns*g.rows]
	clear(g.nodes)

	perCell := 1 / g.cell
	reach *= perCell
	perReach2 := 1 / (reach * reach)
	for _, d := range drops {
		at := d.at.sub(g.origin).Scale(perCell) // in cells
		left, right := max(int(at.X-reach)+1, 1), min(int(at.X+reach), g.columns-2)
		for y := max(int(at.Y-reach)+1, 1); y <= min(int(at.Y+reach), g.rows-2) && left <= right; y++ {
			dx, dy := float32(left)-at.X, float32(y)-at.Y
			rowPeak := 1 - dy*dy*perReach2
			row := g.nodes[y*g.columns+left : y*g.columns+right+1]
			for i := range row {
				bump := rowPeak - dx*dx*perReach2
				bump = (bump + geom.Abs(bump)) * (height / 2) // This clamps at 0 without a branch.
				row[i].weight += bump * bump
				row[i].froth += bump * bump * d.froth
				dx++
			}
		}
	}
}

func (g *densityGrid) at(x, y int) Point {
	return Point{g.origin.X + float32(x)*g.cell, g.origin.Y + float32(y)*g.cell}
}

// paint adds the liquid to a list. It darkens with depth, and whitens with froth.
func (g *densityGrid) paint(l *List, s liquidColors, scale float32) {
	g.addVertices(l, s, scale)
	g.addTriangles(l, scale)
}

// addVertices adds a vertex for each wet node, from the top down.
func (g *densityGrid) addVertices(l *List, s liquidColors, scale float32) {
	const shades = 64
	var ramp [shades]color.NRGBA
	for i := range ramp {
		ramp[i] = Mix(s.deep, s.shallow, float32(i)/(shades-1))
	}
	halfDark := 45 * scale / g.cell // the depth, in cells, at which the color is halfway to the deep one
	for y := 1; y < g.rows; y++ {
		above := g.nodes[(y-1)*g.columns:][:g.columns]
		row := g.nodes[y*g.columns:][:g.columns]
		for x := 1; x < g.columns; x++ {
			if n := &row[x]; n.wet() {
				n.depth = (above[x-1].depth+above[x].depth+above[x+1].depth)/3 + 1
				n.vertex = uint32(len(l.Vertices))
				c := ramp[int((shades-1)*halfDark/(halfDark+n.depth))]
				if n.froth > 0.02*n.weight {
					c = Mix(c, foam, 0.6*n.froth/n.weight)
				}
				l.Vertices = append(l.Vertices, Vertex{g.at(x, y), c})
			}
		}
	}
}

// addTriangles fills the wet part of each cell.
func (g *densityGrid) addTriangles(l *List, scale float32) {
	for y := 1; y < g.rows; y++ {
		above := g.nodes[(y-1)*g.columns:][:g.columns]
		row := g.nodes[y*g.columns:][:g.columns]
		for x := 1; x < g.columns; x++ {
			switch a, b, c, d := &above[x-1], &above[x], &row[x], &row[x-1]; {
			case a.wet() && b.wet() && c.wet() && d.wet():
				l.Indices = append(l.Indices, a.vertex, b.vertex, c.vertex, a.vertex, c.vertex, d.vertex)
			case a.wet() || b.wet() || c.wet() || d.wet():
				l.edgeCell([4]*node{a, b, c, d}, [4]Point{g.at(x-1, y-1), g.at(x, y-1), g.at(x, y), g.at(x-1, y)}, scale)
			}
		}
	}
}

// edgeCell fills the wet part of a cell, whose corners go clockwise, and outlines it: the
// more brightly, the more the outline faces up.
func (l *List) edgeCell(nodes [4]*node, corners [4]Point, scale float32) {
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
			leaves[count] = from.wet()
			wet := to
			if from.wet() {
				wet = from
			}
			share := (surfaceLevel - from.weight) / (to.weight - from.weight)
			side := corners[(i+1)%4].sub(corners[i])
			outline[count] = Vertex{corners[i].add(side.Scale(share)), l.Vertices[wet.vertex].Color}
			count++
		}
	}
	l.Vertices = append(l.Vertices, outline[:count]...)
	l.fan(len(l.Vertices)-count, count)
	for i, from := range outline[:count] {
		if to := outline[(i+1)%count]; leaves[i] {
			way := to.At.sub(from.At).Unit()
			overlap := way.Scale(0.3)
			ink := withAlpha(Mix(from.Color, foam, 0.35+0.3*way.X), 255)
			l.Line(from.At.add(overlap.Neg()), to.At.add(overlap), 1.5*scale, ink)
		}
	}
}
