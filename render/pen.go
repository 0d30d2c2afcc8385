package render

import (
	"image/color"

	"github.com/retrace/retrace/physics/geom"
)

// The colors of overlays and figures.
var (
	markWhite  = color.NRGBA{226, 230, 238, 255}
	markYellow = color.NRGBA{250, 222, 120, 255}
	markRed    = color.NRGBA{255, 130, 130, 255}
	markViolet = color.NRGBA{186, 160, 250, 255}
	markTeal   = color.NRGBA{96, 208, 200, 255}
	markGreen  = color.NRGBA{170, 226, 110, 255}
	markPink   = color.NRGBA{255, 150, 220, 255}
)

// thinLine is the width of most lines, in points.
const thinLine = 1.25

// pen draws marks at places in the world. Their sizes are in points, which are pixels
// times the style's scale, so they do not grow with the zoom.
type pen struct {
	list   *List
	camera Camera
	scale  float32
}

func newPen(l *List, c Camera, s Style) pen {
	if s.Scale <= 0 {
		s.Scale = 1
	}
	return pen{list: l, camera: c, scale: s.Scale}
}

func (p pen) pixels(points float32) float32 { return points * p.scale }

// clampedPoints returns a length of the world in points, held between two sizes that read well.
func (p pen) clampedPoints(meters, least, most float32) float32 {
	return geom.Clamp(meters*float32(p.camera.Zoom)/p.scale, least, most)
}

// sees reports whether a place is in view, or near enough for a mark on it to be.
func (p pen) sees(place geom.Pos) bool {
	at := p.camera.ToScreen(place)
	view := p.camera.View.Inset(-int(p.pixels(40)))
	withinX := at.X > float32(view.Min.X) && at.X < float32(view.Max.X)
	withinY := at.Y > float32(view.Min.Y) && at.Y < float32(view.Max.Y)
	return withinX && withinY
}

// towards returns the point that is some points from a place, in a direction of the world.
func (p pen) towards(from geom.Pos, direction geom.Vec, points float32) Point {
	return p.camera.ToScreen(from).add(p.camera.direction(direction).Scale(p.pixels(points)))
}

func (p pen) dot(at geom.Pos, radius float32, ink color.NRGBA) {
	if p.sees(at) {
		p.list.Shape([]Point{p.camera.ToScreen(at)}, p.pixels(radius), Paint{Fill: ink})
	}
}

// circle draws the rim of a disc whose radius is in pixels.
func (p pen) circle(at geom.Pos, radius float32, ink color.NRGBA) {
	p.list.Shape([]Point{p.camera.ToScreen(at)}, radius, Paint{Fill: withAlpha(ink, 0), Edge: ink, Width: p.pixels(thinLine)})
}

func (p pen) segment(a, b geom.Pos, ink color.NRGBA) {
	p.list.Line(p.camera.ToScreen(a), p.camera.ToScreen(b), p.pixels(thinLine), ink)
}

// frame draws the sides of a box.
func (p pen) frame(box geom.Bounds, ink color.NRGBA) {
	if !box.Overlaps(p.camera.Visible()) {
		return
	}
	corners := [4]geom.Pos{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	for i, corner := range corners {
		p.segment(corner, corners[(i+1)%4], ink)
	}
}

// arrow draws nothing if it would be too short to show a direction.
func (p pen) arrow(from, to Point, ink color.NRGBA) {
	along := to.sub(from)
	if along.Len() < p.pixels(2) {
		return
	}
	head := along.Unit().Scale(min(p.pixels(6), along.Len()/2))
	neck := to.add(head.Neg())
	side := head.Left().Scale(0.5)
	p.list.Line(from, neck, p.pixels(thinLine), ink)
	p.list.Shape([]Point{to, neck.add(side), neck.add(side.Neg())}, 0, Paint{Fill: ink})
}
