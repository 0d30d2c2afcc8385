package kit3d

import (
	"image/color"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit/role"
)

// Cell returns the cell (x, y, z).
func Cell(x, y, z int) geom3d.Cell { return geom3d.Cell{X: x, Y: y, Z: z} }

// Voxels creates a body with an empty grid.
func (b *Builder) Voxels(body physics3d.BodyDef, grid physics3d.VoxelsDef, material physics3d.ShapeDef) physics3d.ShapeID {
	id, err := b.World.CreateVoxels(b.Body(body, material), grid, material)
	b.Check(err)
	return id
}

// Paint returns the payload that shows as a color in a grid whose role is [role.Painted]. It has five bits of each of red,
// green and blue, and leaves the highest bit to the scene. Black would be an empty cell.
func Paint(r, g, b uint8) uint16 { return uint16(r>>3)<<10 | uint16(g>>3)<<5 | uint16(b>>3) }

// ColorOfCell returns the color of a payload in a shape with some user data, if that is [role.Painted].
func ColorOfCell(userData uint64, payload int) (color.NRGBA, bool) {
	channel := func(shift int) uint8 { return uint8(payload >> shift & 31 * 255 / 31) }
	return color.NRGBA{channel(10), channel(5), channel(0), 255}, userData == role.Painted
}
