package scenes

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// buriedThings are the sprites that lie in the soil. Stones are the most common.
var buriedThings = [...]string{"stone", "stone", "stone", "stones", "stones", "stones", "amethyst", "opal", "fossil", "bone"}

// paintSoil fills the view under one stretch of the surface, which runs from left to right.
func paintSoil(c *canvas, a, b geom.Pos) {
	if b.X <= a.X {
		return
	}
	c.column(c.Camera.ToScreen(a), c.Camera.ToScreen(b), 0, earthDeep, earthDeep)
	const closeEnough = 8 // pixels a metre
	if c.Camera.Zoom < closeEnough {
		return
	}
	span := b.Sub(a)
	surface := func(x float64) float32 { return between(float32(a.Y), float32(b.Y), float32(x-a.X)/span.X) }
	paintSeams(c, a.X, b.X, surface)

	const cell = 1.7 // m
	lowest := math.Floor(max(c.seen.Min.Y, -60) / cell)
	c.cells(cell, func(left float64, n uint64) {
		for row := lowest - 1; float64(row*cell) < min(c.seen.Max.Y, max(a.Y, b.Y)); row++ {
			dice := func(k uint64) float32 { return roll(n, 8*uint64(int64(row))+k) }
			x := left + float64(between(0.3, cell-0.3, dice(0)))
			y := float32(row*cell) + between(0.3, cell-0.3, dice(1))
			if x < a.X+0.45 || x > b.X-0.45 || y > surface(x)-1.1 || dice(2) < 0.3 {
				continue
			}
			size := between(0.7, 1.15, dice(3))
			pose := geom.Pose{Position: spot(float32(x), y), Rotation: geom.RotOf(between(-0.6, 0.6, dice(4)))}
			c.sprite(buriedThings[int(dice(5)*float32(len(buriedThings)))], pose, size, size)
		}
	})
	c.scatter(1.9, func(x float64, n uint64) {
		if x > a.X+0.4 && x < b.X-0.4 {
			c.sprite("roots", upright(spot(float32(x), surface(x)-0.25)), between(-1, 1, float32(n%2)), between(0.6, 1.2, roll(n, 1)))
		}
	})
}

// paintSeams draws the wavy layers of the soil between two places along x. They lie level
// through the whole land, and are cut off at the surface.
func paintSeams(c *canvas, left, right float64, surface func(x float64) float32) {
	const step, spacing = 0.5, 2.1 // m
	lowest := int(math.Floor(min(max(c.seen.Min.Y, -60), 60)/spacing)) - 1
	c.cells(step, func(x float64, _ uint64) {
		x0, x1 := max(x, left), min(x+step, right)
		if x0 >= x1 {
			return
		}
		for seam := lowest; float32(seam-1)*spacing < min(float32(c.seen.Max.Y), surface(x0)); seam++ {
			at := func(x float64, drop float32) geom.Pos {
				ripple := float32(0.28*geom.Sin(float32(x/1.7)+float32(2*seam))) + float32(0.1*geom.Sin(float32(x/0.6)+float32(seam)))
				return spot(float32(x), min(float32(float32(seam)*spacing)+ripple-drop, surface(x)))
			}
			ink := render.Mix(earthDeep, earthEdge, between(0.25, 0.6, roll(3, uint64(seam))))
			c.sweep(at(x0, 0), at(x1, 0), at(x1, 1.5), at(x0, 1.5), ink, render.Mix(earthDeep, ink, 0.35))
			c.line(at(x0, 0), at(x1, 0), 1, ink)
		}
		top0, top1 := spot(float32(x0), surface(x0)), spot(float32(x1), surface(x1))
		c.sweep(top0, top1, off(top1, 0, -0.9), off(top0, 0, -0.9), earthEdge, faded(earthEdge, 0))
	})
}

// paintTurf draws the grass on one stretch of the surface, with a fringe that hangs from it.
func paintTurf(c *canvas, a, b geom.Pos) {
	if b.X <= a.X {
		return
	}
	span := b.Sub(a)
	if c.Camera.Zoom >= 12 {
		c.cells(0.3, func(x float64, n uint64) {
			if x > a.X+0.1 && x < b.X-0.1 {
				top := a.Add(span.Scale(float32(x-a.X) / span.X))
				c.hull(0.15, flat(darker(grass, 0.25)), off(top, 0, -0.2), off(top, 0, between(-0.24, -0.4, roll(n, 1))))
			}
		})
	}
	c.hull(0.16, flat(grass), off(a, 0.06, -0.15), off(b, -0.06, -0.15))
	c.hull(0.05, flat(grassLight), off(a, 0.04, -0.04), off(b, -0.04, -0.04))
}
