package scenes3d

import (
	"sync"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit3d"
)

// This file draws the fort, cell by cell. Its gate looks along +z.

const fortCellSize = 0.25 // m

// These are the corners of the box that holds the fort.
var fortFrom, fortTo = kit3d.Cell(-52, 0, -44), kit3d.Cell(51, 67, 43)

// fortPayloads returns the cells of that box, to be read only.
var fortPayloads = sync.OnceValue(func() []uint16 {
	p := fortPlan(make([]uint16, (fortTo.X-fortFrom.X+1)*(fortTo.Y-fortFrom.Y+1)*(fortTo.Z-fortFrom.Z+1)))
	p.curtainWall()
	for _, x := range []int{-38, 38} {
		for _, z := range []int{-30, 30} {
			p.cornerTower(x, z)
		}
	}
	p.gatehouse()
	p.keep()
	p.watchtower()
	return p
})

// fortPlan is the payloads of the fort's box, along x, then z, then y.
type fortPlan []uint16

// A fabric gives the payload of a cell.
type fabric func(c geom3d.Cell) uint16

func air(geom3d.Cell) uint16 { return 0 }

// bricks returns a fabric of blocks that vary about a color, with every other course shifted by half a block.
func bricks(r, g, b uint8) fabric {
	return func(c geom3d.Cell) uint16 {
		course := c.Y >> 1
		shift := 2 * (course & 1)
		block := uint64((c.X+shift)>>2&255 | (c.Z+shift)>>2&255<<8 | course<<16)
		darker := 8 * uint8(4*calc.Random(3, block))
		return kit3d.Paint(r-darker, g-darker, b-darker)
	}
}

// courses returns a fabric whose layers alternate between a color and a darker one.
func courses(r, g, b uint8) fabric {
	return func(c geom3d.Cell) uint16 {
		darker := uint8(c.Y&1) * 16
		return kit3d.Paint(r-darker, g-darker, b-darker)
	}
}

var (
	granite   = bricks(184, 184, 192)
	sandstone = bricks(232, 208, 168)
	timber    = courses(160, 112, 72)
	tiles     = courses(216, 96, 72)
	slates    = courses(88, 128, 192)
	bunting   = courses(255, 216, 88)
)

// fill draws those cells from one corner up to another, which is left out, that pass a test.
func (p fortPlan) fill(from, end geom3d.Cell, of fabric, wanted func(c geom3d.Cell) bool) {
	columns, rows := fortTo.X-fortFrom.X+1, fortTo.Z-fortFrom.Z+1
	for y := from.Y; y < end.Y; y++ {
		for z := from.Z; z < end.Z; z++ {
			for x := from.X; x < end.X; x++ {
				if c := kit3d.Cell(x, y, z); wanted(c) {
					p[((y-fortFrom.Y)*rows+z-fortFrom.Z)*columns+x-fortFrom.X] = of(c)
				}
			}
		}
	}
}

func (p fortPlan) box(x0, y0, z0, x1, y1, z1 int, of fabric) {
	p.fill(kit3d.Cell(x0, y0, z0), kit3d.Cell(x1, y1, z1), of, func(geom3d.Cell) bool { return true })
}

// drum draws an upright cylinder about a corner of the cells.
func (p fortPlan) drum(x, z, radius, y0, y1 int, of fabric) {
	p.fill(kit3d.Cell(x-radius, y0, z-radius), kit3d.Cell(x+radius, y1, z+radius), of, func(c geom3d.Cell) bool {
		dx, dz := 2*(c.X-x)+1, 2*(c.Z-z)+1
		return dx*dx+dz*dz <= 4*radius*radius
	})
}

// battlements draws a parapet round the rim of a rectangle, with merlons on it.
func (p fortPlan) battlements(x0, z0, x1, z1, y int, of fabric) {
	p.fill(kit3d.Cell(x0, y, z0), kit3d.Cell(x1, y+4, z1), of, func(c geom3d.Cell) bool {
		alongX, alongZ := c.Z == z0 || c.Z == z1-1, c.X == x0 || c.X == x1-1
		return alongX && (c.Y < y+2 || (c.X+1)&2 == 0) || alongZ && (c.Y < y+2 || (c.Z+1)&2 == 0)
	})
}

// spire draws a cone with a flag on it.
func (p fortPlan) spire(x, z, radius, y int, of fabric) {
	for ; radius > 0; radius-- {
		p.drum(x, z, radius, y, y+2, of)
		p.drum(x, z, radius-3, y, y+2, air)
		y += 2
	}
	p.box(x, y, z, x+1, y+5, z+1, timber)
	p.box(x+1, y+2, z, x+5, y+5, z+1, bunting)
}

func (p fortPlan) curtainWall() {
	p.box(-40, 0, -32, 40, 14, 32, granite)
	p.box(-36, 0, -28, 36, 14, 28, air)
	p.battlements(-40, -32, 40, 32, 14, granite)
}

func (p fortPlan) cornerTower(x, z int) {
	p.drum(x, z, 7, 0, 22, granite)
	p.drum(x, z, 8, 22, 26, sandstone)
	p.drum(x, z, 4, 0, 24, air)
	p.box(x-1, 16, z-8, x+1, 20, z+8, air)
	p.box(x-8, 16, z-1, x+8, 20, z+1, air)
	p.spire(x, z, 9, 26, tiles)
}

func (p fortPlan) gatehouse() {
	p.box(-12, 0, 26, 12, 22, 36, sandstone)
	p.battlements(-12, 26, 12, 36, 22, sandstone)
	p.fill(kit3d.Cell(-5, 0, 26), kit3d.Cell(5, 14, 36), air, func(c geom3d.Cell) bool {
		dx, dy := 2*c.X+1, 2*max(c.Y-8, 0)
		return dx*dx+dy*dy <= 100
	})
	// The portcullis is half raised.
	p.fill(kit3d.Cell(-5, 5, 33), kit3d.Cell(5, 14, 34), timber, func(c geom3d.Cell) bool { return c.X&1 == 0 || c.Y%3 == 0 })
	p.box(-9, 16, 34, -7, 20, 36, air)
	p.box(7, 16, 34, 9, 20, 36, air)
}

func (p fortPlan) keep() {
	p.box(-24, 0, -18, 0, 34, 4, sandstone)
	p.box(-21, 0, -15, -3, 32, 1, air)
	p.box(-21, 16, -15, -3, 17, 1, timber)
	p.battlements(-24, -18, 0, 4, 34, sandstone)
	for _, y := range []int{10, 24} {
		for _, offset := range []int{5, 16} {
			p.box(offset-24, y, -18, offset-21, y+5, 4, air)
			p.box(-24, y, offset-19, 0, y+5, offset-16, air)
		}
	}
}

// watchtower draws a tall tower on a slender shaft.
func (p fortPlan) watchtower() {
	const x, z = 14, -6
	p.drum(x, z, 6, 0, 20, granite)
	p.drum(x, z, 4, 20, 38, granite)
	p.drum(x, z, 5, 38, 40, timber)
	p.drum(x, z, 6, 40, 48, sandstone)
	p.drum(x, z, 4, 41, 47, air)
	p.box(x-1, 42, z-6, x+1, 46, z+6, air)
	p.box(x-6, 42, z-1, x+6, 46, z+1, air)
	p.spire(x, z, 7, 48, slates)
	// A footbridge leads to it from the keep.
	p.box(0, 17, z-2, x-5, 18, z+2, timber)
}
