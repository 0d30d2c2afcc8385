package platformer

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// buriedThings are the sprites that lie in the soil. Stones are the most common.
var buriedThings = [...]string{"stone", "stone", "stone", "stones", "stones", "stones", "amethyst", "opal", "fossil", "bone"}

// paintSoil fills the view under one stretch of the surface, which runs from left to right.
func paintSoil(c *art.Canvas, a, b geom.Pos) {
	if b.X <= a.X {
		return
	}
	c.FillBelow(c.Camera.ToScreen(a), c.Camera.ToScreen(b), 0, earthDeep, earthDeep)
	const closeEnough = 8 // pixels a meter
	if c.Camera.Zoom < closeEnough {
		return
	}
	span := b.Sub(a)
	surface := func(x float64) float32 { return calc.Lerp(float32(a.Y), float32(b.Y), float32(x-a.X)/span.X) }
	paintSeams(c, a.X, b.X, surface)

	const cell = 1.7 // m
	lowest := math.Floor(max(c.Visible.Min.Y, -60) / cell)
	c.Cells(cell, func(left float64, n uint64) {
		for row := lowest - 1; float64(row*cell) < min(c.Visible.Max.Y, max(a.Y, b.Y)); row++ {
			random := func(k uint64) float32 { return calc.Random(n, 8*uint64(int64(row))+k) }
			x := left + float64(calc.Lerp(0.3, cell-0.3, random(0)))
			y := float32(row*cell) + calc.Lerp(0.3, cell-0.3, random(1))
			if x < a.X+0.45 || x > b.X-0.45 || y > surface(x)-1.1 || random(2) < 0.3 {
				continue
			}
			size := calc.Lerp(0.7, 1.15, random(3))
			pose := geom.Pose{Position: calc.Pos(float32(x), y), Rotation: geom.RotOf(calc.Lerp(-0.6, 0.6, random(4)))}
			c.Sprite(buriedThings[int(random(5)*float32(len(buriedThings)))], pose, size, size)
		}
	})
	c.Scatter(1.9, func(x float64, n uint64) {
		if x > a.X+0.4 && x < b.X-0.4 {
			c.Sprite("roots", calc.Upright(calc.Pos(float32(x), surface(x)-0.25)), calc.Lerp(-1, 1, float32(n%2)),
				calc.Lerp(0.6, 1.2, calc.Random(n, 1)))
		}
	})
}

// paintSeams draws the wavy layers of the soil between two places along x. They lie level
// through the whole land, and are cut off at the surface.
func paintSeams(c *art.Canvas, left, right float64, surface func(x float64) float32) {
	const step, spacing = 0.5, 2.1 // m
	lowest := int(math.Floor(min(max(c.Visible.Min.Y, -60), 60)/spacing)) - 1
	c.Cells(step, func(x float64, _ uint64) {
		x0, x1 := max(x, left), min(x+step, right)
		if x0 >= x1 {
			return
		}
		for seam := lowest; float32(seam-1)*spacing < min(float32(c.Visible.Max.Y), surface(x0)); seam++ {
			at := func(x float64, drop float32) geom.Pos {
				ripple := float32(0.28*geom.Sin(float32(x/1.7)+float32(2*seam))) + float32(0.1*geom.Sin(float32(x/0.6)+float32(seam)))
				return calc.Pos(float32(x), min(float32(float32(seam)*spacing)+ripple-drop, surface(x)))
			}
			ink := render.Mix(earthDeep, earthEdge, calc.Lerp(0.25, 0.6, calc.Random(3, uint64(seam))))
			c.Quad(at(x0, 0), at(x1, 0), at(x1, 1.5), at(x0, 1.5), ink, render.Mix(earthDeep, ink, 0.35))
			c.Line(at(x0, 0), at(x1, 0), 1, ink)
		}
		top0, top1 := calc.Pos(float32(x0), surface(x0)), calc.Pos(float32(x1), surface(x1))
		c.Quad(top0, top1, calc.Offset(top1, 0, -0.9), calc.Offset(top0, 0, -0.9), earthEdge, art.Faded(earthEdge, 0))
	})
}

// paintTurf draws the grass on one stretch of the surface, with a fringe that hangs from it.
func paintTurf(c *art.Canvas, a, b geom.Pos) {
	if b.X <= a.X {
		return
	}
	span := b.Sub(a)
	if c.Camera.Zoom >= 12 {
		c.Cells(0.3, func(x float64, n uint64) {
			if x > a.X+0.1 && x < b.X-0.1 {
				top := a.Add(span.Scale(float32(x-a.X) / span.X))
				c.Convex(0.15, art.Flat(art.Darker(grass, 0.25)), calc.Offset(top, 0, -0.2),
					calc.Offset(top, 0, calc.Lerp(-0.24, -0.4, calc.Random(n, 1))))
			}
		})
	}
	c.Convex(0.16, art.Flat(grass), calc.Offset(a, 0.06, -0.15), calc.Offset(b, -0.06, -0.15))
	c.Convex(0.05, art.Flat(grassLight), calc.Offset(a, 0.04, -0.04), calc.Offset(b, -0.04, -0.04))
}

// paintGround draws the earth under a line that runs from wall to wall.
func paintGround(c *art.Canvas, line []geom.Vec) {
	const beyond = 200 // m of earth past each end
	at := func(i int) geom.Pos {
		switch i {
		case -1:
			return calc.Offset(geom.Pos{}.Add(line[0]), -beyond, 0)
		case len(line):
			return calc.Offset(geom.Pos{}.Add(line[i-1]), beyond, 0)
		}
		return geom.Pos{}.Add(line[i])
	}
	each := func(visit func(a, b geom.Pos)) {
		for i := -1; i < len(line); i++ {
			if a, b := at(i), at(i+1); b.X > c.Visible.Min.X-1 && a.X < c.Visible.Max.X+1 {
				visit(a, b)
			}
		}
	}
	each(func(a, b geom.Pos) { paintSoil(c, a, b) })
	each(func(a, b geom.Pos) {
		if a.X == b.X { // This is a cliff, whose face ends under the grass.
			side := geom.Clamp(b.Sub(a).Y, -0.1, 0.1)
			c.Convex(0.1, render.Paint{Fill: earthTop}, calc.Offset(a, side, -0.2), calc.Offset(b, side, -0.2))
		}
	})
	each(func(a, b geom.Pos) { paintTurf(c, a, b) })
}
