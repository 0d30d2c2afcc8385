package scenes

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

var (
	skyTop     = color.NRGBA{24, 26, 58, 255}
	skyMiddle  = color.NRGBA{64, 58, 116, 255}
	skyBottom  = color.NRGBA{206, 128, 132, 255}
	earthTop   = color.NRGBA{88, 62, 66, 255}
	earthDeep  = color.NRGBA{40, 30, 44, 255}
	earthEdge  = color.NRGBA{116, 84, 80, 255}
	grass      = color.NRGBA{79, 174, 120, 255}
	grassLight = color.NRGBA{140, 220, 140, 255}
)

// paintSky draws what is far away. It is laid out for a view 12 m high, whatever the
// zoom, and each layer slides by less the farther it is.
func paintSky(c *canvas, clock float64) {
	near, area := c.Camera, c.Camera.View
	left, right, top, bottom := float32(area.Min.X), float32(area.Max.X), float32(area.Min.Y), float32(area.Max.Y)
	band := func(y0, y1 float32, from, to color.NRGBA) {
		c.quad([4]render.Point{{X: left, Y: y0}, {X: right, Y: y0}, {X: right, Y: y1}, {X: left, Y: y1}}, from, to)
	}
	middle, horizon := top+float32(0.36*(bottom-top)), top+float32(0.7*(bottom-top))
	band(top, middle, skyTop, skyMiddle)
	band(middle, horizon, skyMiddle, skyBottom)
	band(horizon, bottom, skyBottom, skyBottom)

	layer := func(share float64) {
		c.look(render.Camera{
			Center: geom.Pos{X: near.Center.X * share, Y: float64(min(max(near.Center.Y-4, -5), 15)*share) + 0.9}, View: area,
			Zoom: float64(max(area.Dy(), 1)) / 12,
		})
	}
	layer(0.01)
	c.scatter(0.7, func(x float64, n uint64) {
		c.dot(geom.Pos{X: x, Y: float64(7.2 * geom.Sqrt(roll(n, 1)))}, 0.7+float32(0.8*roll(n, 2)), faded(inkBright, 0.8*roll(n, 3)))
	})
	c.sprite("moon", upright(geom.Pos{X: -1, Y: 4.4}), 0.8, 0.8)
	layer(0.06)
	c.look(render.Camera{Center: off(c.Camera.Center, float32(clock/8), 0), View: area, Zoom: c.Camera.Zoom})
	c.scatter(8, func(x float64, n uint64) {
		size := 0.5 + float32(0.4*roll(n, 4))
		c.sprite("cloud", upright(geom.Pos{X: x, Y: float64(1.9 + float32(2.2*roll(n, 5)))}), size, size)
	})
	layer(0.1)
	c.ridge(color.NRGBA{84, 68, 122, 255}, color.NRGBA{128, 88, 128, 255}, 1.6, func(x float32, n uint64) float32 {
		return float32(0.8*geom.Sin(x/2.7)) + float32(1.3*roll(n, 6)) - 0.9
	})
	layer(0.22)
	c.ridge(color.NRGBA{58, 56, 104, 255}, color.NRGBA{88, 70, 114, 255}, 0.25, func(x float32, _ uint64) float32 {
		return float32(0.6*geom.Sin(x/2.3)) + float32(0.25*geom.Sin(x/0.9)) - 1.5
	})
	layer(0.4)
	c.ridge(color.NRGBA{36, 44, 80, 255}, color.NRGBA{44, 44, 80, 255}, 0.25, func(x float32, _ uint64) float32 {
		return float32(0.5*geom.Sin(x/3.1+2)) + float32(0.2*geom.Sin(x/1.1)) - 2.4
	})
	c.look(near)
}

// cells visits the cells of a width that are in or next to the view, with a number for each.
func (c *canvas) cells(width float64, visit func(x float64, n uint64)) {
	const far = 1e6 // m, beyond which the user has panned out of the game
	first := math.Floor(min(max(c.seen.Min.X, -far), far)/width) - 1
	for i := first; i < first+min(float64((c.seen.Max.X-c.seen.Min.X)/width)+3, 1000); i++ {
		visit(float64(i*width), uint64(int64(i)))
	}
}

// scatter visits one random place in each cell.
func (c *canvas) scatter(width float64, visit func(x float64, n uint64)) {
	c.cells(width, func(x float64, n uint64) { visit(x+float64(width*float64(roll(n, 0))), n) })
}

// ridge draws hills of a height, from their tops to the bottom of the view.
func (c *canvas) ridge(top, foot color.NRGBA, step float64, height func(x float32, n uint64) float32) {
	c.cells(step, func(x float64, n uint64) {
		a := c.Camera.ToScreen(geom.Pos{X: x, Y: float64(height(float32(x), n))})
		b := c.Camera.ToScreen(geom.Pos{X: x + step, Y: float64(height(float32(x+step), n+1))})
		drop := float32(5 * c.Camera.Zoom)
		c.column(a, b, drop, top, foot)
		c.list.Line(a, b, 1.5, top)
	})
}

// column fills the view below a line, shading from one color to another over some pixels.
func (c *canvas) column(a, b render.Point, drop float32, top, deep color.NRGBA) {
	underA, underB := render.Point{X: a.X, Y: a.Y + drop}, render.Point{X: b.X, Y: b.Y + drop}
	bottom := max(float32(c.Camera.View.Max.Y), underA.Y, underB.Y)
	c.quad([4]render.Point{a, b, underB, underA}, top, deep)
	c.quad([4]render.Point{underA, underB, {X: b.X, Y: bottom}, {X: a.X, Y: bottom}}, deep, deep)
}

// paintGround draws the earth under a line that runs from wall to wall.
func paintGround(c *canvas, line []geom.Vec) {
	const beyond = 200 // m of earth past each end
	at := func(i int) geom.Pos {
		switch i {
		case -1:
			return off(geom.Pos{}.Add(line[0]), -beyond, 0)
		case len(line):
			return off(geom.Pos{}.Add(line[i-1]), beyond, 0)
		}
		return geom.Pos{}.Add(line[i])
	}
	each := func(visit func(a, b geom.Pos)) {
		for i := -1; i < len(line); i++ {
			if a, b := at(i), at(i+1); b.X > c.seen.Min.X-1 && a.X < c.seen.Max.X+1 {
				visit(a, b)
			}
		}
	}
	each(func(a, b geom.Pos) { paintSoil(c, a, b) })
	each(func(a, b geom.Pos) {
		if a.X == b.X { // a cliff, whose face ends under the grass
			side := geom.Clamp(b.Sub(a).Y, -0.1, 0.1)
			c.hull(0.1, render.Paint{Fill: earthTop}, off(a, side, -0.2), off(b, side, -0.2))
		}
	})
	each(func(a, b geom.Pos) { paintTurf(c, a, b) })
}
