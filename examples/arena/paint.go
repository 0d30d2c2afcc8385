package main

import (
	"image"
	"image/color"

	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// The palette.
var (
	zenith  = color.NRGBA{27, 24, 66, 255}
	dusk    = color.NRGBA{104, 58, 124, 255}
	horizon = color.NRGBA{226, 118, 128, 255}
	moon    = color.NRGBA{255, 232, 204, 255}
	ink     = color.NRGBA{20, 18, 38, 255}
	stone   = color.NRGBA{38, 36, 68, 255}
	brick   = color.NRGBA{50, 48, 86, 255}
	moss    = color.NRGBA{92, 190, 160, 255}
	wood    = color.NRGBA{206, 144, 92, 255}
	frost   = color.NRGBA{176, 226, 250, 255}
	steel   = color.NRGBA{134, 140, 176, 255}
	flame   = color.NRGBA{255, 172, 64, 255}
	alarm   = color.NRGBA{255, 72, 72, 255}
	white   = color.NRGBA{255, 250, 240, 255}

	teams = [rules.MaxPlayers]struct {
		name  string
		color color.NRGBA
	}{
		{"Coral", color.NRGBA{255, 108, 116, 255}},
		{"Sky", color.NRGBA{92, 184, 255, 255}},
		{"Gold", color.NRGBA{255, 210, 84, 255}},
		{"Lime", color.NRGBA{150, 228, 98, 255}},
	}
)

func faded(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(255 * geom.Clamp(opacity, 0, 1))
	return c
}

// painter draws into a list, in meters.
type painter struct {
	list   *render.List
	camera render.Camera
}

// shape fills all within a radius of a convex polygon, a line or a point.
func (p painter) shape(c color.NRGBA, radius float32, corners ...geom.Pos) {
	p.paint(render.Paint{Fill: c}, radius, corners...)
}

func (p painter) paint(paint render.Paint, radius float32, corners ...geom.Pos) {
	var points [geom.MaxVertices]render.Point
	for i, corner := range corners {
		points[i] = p.camera.ToScreen(corner)
	}
	p.list.Shape(points[:len(corners)], p.pixels(radius), paint)
}

func (p painter) ring(c color.NRGBA, radius, thickness float32, center geom.Pos) {
	p.paint(render.Paint{Edge: c, Width: p.pixels(thickness)}, radius, center)
}

// box fills a rectangle whose corners are rounded.
func (p painter) box(c color.NRGBA, center geom.Pos, halfWidth, halfHeight, rounding float32) {
	x := halfWidth - rounding
	y := halfHeight - rounding
	p.shape(c, rounding, offset(center, -x, -y), offset(center, x, -y), offset(center, x, y), offset(center, -x, y))
}

// glow is a disc that fades from its center to nothing.
func (p painter) glow(c color.NRGBA, radius float32, center geom.Pos) {
	const sides = 24
	first := uint32(len(p.list.Vertices))
	p.list.Vertices = append(p.list.Vertices, render.Vertex{At: p.camera.ToScreen(center), Color: c})
	for i := range uint32(sides) {
		rim := center.Add(geom.RotOf(fullTurn * float32(i) / sides).Apply(geom.Vec{X: radius}))
		p.list.Vertices = append(p.list.Vertices, render.Vertex{At: p.camera.ToScreen(rim)})
		p.list.Indices = append(p.list.Indices, first, first+1+i, first+1+(i+1)%sides)
	}
}

// gradient fills the view between two heights.
func (p painter) gradient(top, bottom color.NRGBA, topY, bottomY float64) {
	const bands = 48
	from := p.camera.ToScreen(geom.Pos{Y: topY}).Y
	span := p.camera.ToScreen(geom.Pos{Y: bottomY}).Y - from
	edge := func(band int) int { return int(from + span*float32(band)/bands) }
	for band := range bands {
		p.list.Rect(image.Rect(0, edge(band), width, edge(band+1)), render.Mix(top, bottom, float32(band)/bands))
	}
}

func (p painter) pixels(meters float32) float32 { return meters * float32(p.camera.Zoom) }

const fullTurn = 6.2831853 // rad

func offset(from geom.Pos, x, y float32) geom.Pos { return from.Add(geom.Vec{X: x, Y: y}) }
