package platformer

import (
	"image/color"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// The colors of the sky and the land.
var (
	SkyTop     = color.NRGBA{24, 26, 58, 255}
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
func paintSky(c *art.Canvas, clock float64) {
	near := c.Camera
	area := c.Camera.View
	left := float32(area.Min.X)
	right := float32(area.Max.X)
	top := float32(area.Min.Y)
	bottom := float32(area.Max.Y)
	band := func(y0, y1 float32, from, to color.NRGBA) {
		c.ScreenQuad([4]render.Point{{X: left, Y: y0}, {X: right, Y: y0}, {X: right, Y: y1}, {X: left, Y: y1}}, from, to)
	}
	middle := top + float32(0.36*(bottom-top))
	horizon := top + float32(0.7*(bottom-top))
	band(top, middle, SkyTop, skyMiddle)
	band(middle, horizon, skyMiddle, skyBottom)
	band(horizon, bottom, skyBottom, skyBottom)

	layer := func(share float64) {
		c.SetCamera(render.Camera{
			Center: geom.Pos{X: near.Center.X * share, Y: float64(min(max(near.Center.Y-4, -5), 15)*share) + 0.9}, View: area,
			Zoom: float64(max(area.Dy(), 1)) / 12,
		})
	}
	layer(0.01)
	c.Scatter(0.7, func(x float64, n uint64) {
		c.Dot(geom.Pos{X: x, Y: float64(7.2 * geom.Sqrt(calc.Random(n, 1)))}, 0.7+float32(0.8*calc.Random(n, 2)),
			art.Faded(art.InkBright, 0.8*calc.Random(n, 3)))
	})
	c.Sprite("moon", calc.Upright(geom.Pos{X: -1, Y: 4.4}), 0.8, 0.8)
	layer(0.06)
	c.SetCamera(render.Camera{Center: calc.Offset(c.Camera.Center, float32(clock/8), 0), View: area, Zoom: c.Camera.Zoom})
	c.Scatter(8, func(x float64, n uint64) {
		size := 0.5 + float32(0.4*calc.Random(n, 4))
		c.Sprite("cloud", calc.Upright(geom.Pos{X: x, Y: float64(1.9 + float32(2.2*calc.Random(n, 5)))}), size, size)
	})
	layer(0.1)
	paintRidge(c, color.NRGBA{84, 68, 122, 255}, color.NRGBA{128, 88, 128, 255}, 1.6, func(x float32, n uint64) float32 {
		return float32(0.8*geom.Sin(x/2.7)) + float32(1.3*calc.Random(n, 6)) - 0.9
	})
	layer(0.22)
	paintRidge(c, color.NRGBA{58, 56, 104, 255}, color.NRGBA{88, 70, 114, 255}, 0.25, func(x float32, _ uint64) float32 {
		return float32(0.6*geom.Sin(x/2.3)) + float32(0.25*geom.Sin(x/0.9)) - 1.5
	})
	layer(0.4)
	paintRidge(c, color.NRGBA{36, 44, 80, 255}, color.NRGBA{44, 44, 80, 255}, 0.25, func(x float32, _ uint64) float32 {
		return float32(0.5*geom.Sin(x/3.1+2)) + float32(0.2*geom.Sin(x/1.1)) - 2.4
	})
	c.SetCamera(near)
}

// paintRidge draws hills of a height, from their tops to the bottom of the view.
func paintRidge(c *art.Canvas, top, foot color.NRGBA, step float64, height func(x float32, n uint64) float32) {
	c.Cells(step, func(x float64, n uint64) {
		a := c.Camera.ToScreen(geom.Pos{X: x, Y: float64(height(float32(x), n))})
		b := c.Camera.ToScreen(geom.Pos{X: x + step, Y: float64(height(float32(x+step), n+1))})
		drop := float32(5 * c.Camera.Zoom)
		c.FillBelow(a, b, drop, top, foot)
		c.List.Line(a, b, 1.5, top)
	})
}
