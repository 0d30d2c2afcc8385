package render3d

import (
	"image/color"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/setup"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Palette returns the color of the voxels that have a payload, or of the triangles of a mesh or a height field that have
// a material. Its alpha is ignored.
type Palette func(material int) color.NRGBA

// ColoredShape is [List.Shape] with the colors of a palette in place of the paint's Fill, whose alpha still counts. The palette is
// asked before it returns. A shape that has neither materials nor payloads keeps the Fill, and so does any with a nil palette.
func (l *List) ColoredShape(shape geom3d.Shape, pose geom3d.Pose, p Paint, palette Palette, id uint64) {
	if voxels, isGrid := shape.(geom3d.Voxels); isGrid {
		l.voxels(voxels, pose, p, palette, id)
		return
	}
	added := len(l.items)
	l.Shape(shape, pose, p, id)
	if palette == nil || added == len(l.items) || l.items[added].Surface == nil {
		return
	}
	first := len(l.colors)
	for material := range l.items[added].Surface.Materials {
		l.colors = append(l.colors, palette(material))
	}
	l.items[added].Colors = l.colors[first:]
}

// voxels adds an item for each chunk of a grid that has a surface.
func (l *List) voxels(v geom3d.Voxels, pose geom3d.Pose, p Paint, palette Palette, id uint64) {
	size := float64(v.CellSize())
	grid := setup.Item{Kind: setup.Chunk, Origin: space.Vec(pose.Position), Axes: space.Rotation(pose.Rotation), Size: space.Vec{X: size}}
	place(&grid, v.Offset(), v.Rotation())
	for chunk := range v.Chunks() {
		it := grid
		// No digest of a hull or a mesh has so many zeros.
		it.Chunk = l.models.find(geom3d.Digest{chunk.Key(), 1}, func() prepared { return prepared{chunk: model.NewChunk(chunk)} }).chunk
		if it.Chunk == nil {
			continue
		}
		corner := chunk.Corner()
		moveBy(&it, it.Chunk.Center.Add(space.Vec{X: float64(corner.X), Y: float64(corner.Y), Z: float64(corner.Z)}).Scale(size))
		if palette != nil {
			first := len(l.colors)
			for _, payload := range it.Chunk.Payloads {
				l.colors = append(l.colors, palette(int(payload)))
			}
			it.Colors = l.colors[first:]
		}
		l.add(&it, p, id)
	}
}
