package scenes2d

import (
	"cmp"
	"image/color"
	"math/bits"
	"slices"
	"sync"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
)

// A domino collides as its edge. To show its pips, every box is drawn with depth: its
// front is the shape itself, and its sides recede up and to the right.

// recede is how far on the screen, in meters, the back of a small domino is from its front.
var recede = geom.Vec{X: 0.46, Y: 0.26}

// facet is one receding side of a box.
type facet struct {
	from, to geom.Pos // its front edge
	depth    geom.Vec
	normal   geom.Vec
	ink      color.NRGBA
	pips     [2]int // on each half of a domino's face, or zeros
}

// facetBuffers keeps the list of facets from being allocated in every frame.
var facetBuffers = sync.Pool{New: func() any { return new([]facet) }}

func paintDominoes(c *art.Canvas) {
	c.Backdrop(art.Stop{Y: 17, Color: art.RGB(0x12142c)}, art.Stop{Y: 7, Color: art.RGB(0x252856)},
		art.Stop{Y: 1.6, Color: art.RGB(0x3a3068)},
		art.Stop{Y: 1.6, Color: art.RGB(0x2c2040)}, art.Stop{Y: 0, Color: art.RGB(0x644458)})
	c.Glow(calc.Pos(0, 8), geom.Vec{X: 17, Y: 9}, art.Faded(art.RGB(0x6c78e0), 0.22))
	c.Cells(2, func(x float64, _ uint64) {
		c.Line(geom.Pos{X: x}, geom.Pos{X: x}.Add(recede.Scale(1.6/recede.Y)), 1, art.Faded(art.Night, 0.25))
	})

	paintGarland(c)

	buffer := facetBuffers.Get().(*[]facet)
	defer facetBuffers.Put(buffer)
	facets := (*buffer)[:0]
	for shape, body := range c.Shapes {
		pose := c.Pose(shape.Body())
		switch {
		case isFloor(shape, body):
		case body.Type() == physics.Static:
			paintDominoShelf(c, shape, pose)
		default:
			if body.UserData() == role.Domino && body.Awake() {
				motion := min(geom.Abs(body.Spin()), 1)
				c.RoundGlow(pose.Position, 1.4*heightOf(shape), art.Faded(dominoColor(shape, body), calc.Lerp(0.05, 0.24, motion)))
			}
			facets = appendFacets(facets, shape, pose, dominoColor(shape, body))
		}
	}
	*buffer = facets
	slices.SortStableFunc(facets, backToFront)
	for _, f := range facets {
		f.paint(c)
	}
	for shape, body := range c.Shapes {
		core := shape.Geometry()
		pose := c.Pose(shape.Body())
		switch {
		case isFloor(shape, body):
			paintStageFront(c)
		case body.Type() == physics.Static:
			c.Shape(core, pose, art.Flat(art.Darker(art.Timber, 0.3)))
		case core.Radius > 0:
			c.PlainShape(shape)
		default:
			ink := dominoColor(shape, body)
			c.Shape(core, pose, art.Flat(art.Darker(ink, 0.5))) // This shows as a seam where two lie together.
			c.Shape(core, pose, render.Paint{Fill: art.Lighter(ink, 0.25), Edge: art.Faded(ink, 0), Width: 0.6})
		}
	}
}

func isFloor(shape physics.Shape, body physics.Body) bool {
	return body.Type() == physics.Static && shape.Bounds().Min.Y < 0
}

// heightOf returns the height of a box when it stands upright.
func heightOf(box physics.Shape) float32 { return 2 * geom.Abs(box.Geometry().Points[0].Y) }

// dominoColor returns the color of a body, which is bright only while it is awake.
func dominoColor(shape physics.Shape, body physics.Body) color.NRGBA {
	ink, _ := role.Tint(shape.UserData())
	if body.Awake() {
		return ink
	}
	// Squaring each channel keeps a dim color rich, where mixing in black would muddy it.
	deepen := func(channel uint8) uint8 { return uint8(int(channel) * int(channel) / 390) }
	return color.NRGBA{deepen(ink.R), deepen(ink.G), deepen(ink.B), 255}
}

// paintStageFront draws the panelled front of the floor, under its lip.
func paintStageFront(c *art.Canvas) {
	const width = 4 // m of a panel
	left, right := geom.Pos{X: c.Visible.Min.X}, geom.Pos{X: c.Visible.Max.X}
	c.FillBelow(c.Camera.ToScreen(left), c.Camera.ToScreen(right), 5*float32(c.Camera.Zoom), art.RGB(0x3a2840), art.RGB(0x1a1424))
	c.Cells(width, func(x float64, _ uint64) {
		c.RoundedBox(calc.Bounds(x+0.3, -3.6, x+width-0.3, -0.8), 0.15,
			render.Paint{Fill: art.Faded(art.Night, 0.25), Edge: art.Faded(art.Timber, 0.18), Width: 1})
	})
	c.Gradient(calc.Bounds(left.X, -0.3, right.X, 0), art.RGB(0x8c6260), art.RGB(0x4c3446))
}

// paintGarland hangs strings of lights along the top of the wall.
func paintGarland(c *art.Canvas) {
	const span, height, sag = 9.0, 15.4, 1.3 // m
	const bulbs = 8                          // in each span
	if c.Camera.Zoom < 4 {
		return
	}
	c.Cells(span, func(left float64, _ uint64) {
		at := func(i int) geom.Pos {
			share := float32(float32(i) / bulbs)
			return calc.Pos(float32(left)+calc.Lerp(-span/2, span/2, share), calc.Lerp(height, height-sag, 4*share*(1-share)))
		}
		for i := range bulbs {
			ink := role.HueColors[(i*5)%role.HueCount]
			bulb := calc.Offset(at(i), 0, -0.16)
			c.Line(at(i), at(i+1), 1.25, art.RGB(0x4a4a78))
			c.RoundGlow(bulb, 0.9, art.Faded(ink, 0.4))
			c.Convex(0.11, art.Flat(art.Lighter(ink, 0.45)), bulb)
		}
	})
}

// paintDominoShelf draws the top of a shelf or a ramp, and the brackets that hold it.
func paintDominoShelf(c *art.Canvas, shape physics.Shape, pose geom.Pose) {
	depth := recede.Scale(1.35)
	halfLength := geom.Abs(shape.Geometry().Points[0].X)
	brackets := 1 + int(halfLength/2.5)
	for i := range brackets {
		front := pose.ToWorld(geom.Vec{X: calc.Lerp(-halfLength, halfLength, (float32(i)+0.5)/float32(brackets))})
		back := front.Add(depth)
		c.Convex(0.05, art.Flat(art.Darker(art.Timber, 0.6)), front, back, calc.Offset(back, 0, -1.1))
	}
	var room [geom.MaxVertices]facet
	for _, f := range appendFacets(room[:0], shape, pose, art.Darker(art.Timber, 0.1)) {
		f.depth = depth
		f.paint(c)
	}
}

// appendFacets adds the sides of a polygon that can be seen.
func appendFacets(facets []facet, shape physics.Shape, pose geom.Pose, ink color.NRGBA) []facet {
	const smallDomino = 1.5 // m high
	core := shape.Geometry()
	if core.Count < 3 {
		return facets
	}
	for i := range core.Count {
		f := facet{from: pose.ToWorld(core.Points[i]), to: pose.ToWorld(core.Points[(i+1)%core.Count]), depth: recede, ink: ink}
		edge := f.to.Sub(f.from)
		f.normal = edge.Unit().Right()
		if role.IsHue(shape.UserData()) {
			height := heightOf(shape)
			f.depth = recede.Scale(height / smallDomino)
			if edge.Len() > height/2 {
				number := uint64(shape.Body().Index())
				f.pips = [2]int{1 + int(6*calc.Random(number, 0)), 1 + int(6*calc.Random(number, 1))}
			}
		}
		if f.normal.Dot(recede) > 0 {
			facets = append(facets, f)
		}
	}
	return facets
}

// backToFront orders the facets of a row of leaning dominoes. One that faces left is hidden
// by its neighbor on the left, and one that faces right by its neighbor on the right.
func backToFront(a, b facet) int {
	const beyond = 1000 // m, which puts those that face right last
	key := func(f facet) float64 {
		if f.normal.X < 0 {
			return -f.from.X
		}
		return beyond + f.from.X
	}
	return cmp.Compare(key(a), key(b))
}

// pipPlaces says for each count which places of a 3 by 3 grid have a pip.
var pipPlaces = [7]uint16{0, 0b000_010_000, 0b100_000_001, 0b100_010_001, 0b101_000_101, 0b101_010_101, 0b101_101_101}

func (f facet) paint(c *art.Canvas) {
	ink := art.Darker(f.ink, calc.Lerp(0.24, 0, max(f.normal.Y, 0)))
	edge := f.to.Sub(f.from)
	at := func(along, deep float32) geom.Pos { return f.from.Add(edge.Scale(along).AddScaled(f.depth, deep)) }
	c.Convex(0, art.Flat(ink), at(0, 0), at(1, 0), at(1, 1), at(0, 1))

	// Pips are left out where the face is too small, or too nearly edge on, to show them.
	breadth := f.depth.Dot(f.normal) * float32(c.Camera.Zoom)
	if f.pips[0] == 0 || breadth < 4 {
		return
	}
	pip := art.Darker(ink, 0.75)
	c.Line(at(0.5, 0.12), at(0.5, 0.88), 1, art.Faded(pip, 0.7))
	for half, count := range f.pips {
		for places := pipPlaces[count]; places != 0; places &= places - 1 {
			place := bits.TrailingZeros16(places)
			along := calc.Lerp(0.11, 0.25, float32(place/3)) + float32(0.5*float32(half))
			deep := calc.Lerp(0.25, 0.5, float32(place%3))
			var rim [8]geom.Pos
			for i := range rim {
				out := geom.RotOf(0.785 * float32(i)).Apply(geom.Vec{X: 1})
				rim[i] = at(along+float32(0.048*out.X), deep+float32(0.11*out.Y))
			}
			c.Convex(0, art.Flat(pip), rim[:]...)
		}
	}
}
