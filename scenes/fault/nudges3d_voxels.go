package fault

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// voxelNudges changes by one the payload of a cell on the surface of each chunk. It prefers large grids.
func voxelNudges(w *physics3d.World) (nudges []nudge3D) {
	for id := range w.Shapes() {
		for chunk := range w.Voxels(id).Geometry().Chunks() {
			cell, found := surfaceCellOf(chunk)
			if !found {
				continue
			}
			nudges = append(nudges, nudge3D{
				apply: func(w *physics3d.World) {
					cells := w.Voxels(id)
					_ = cells.Set(cell, max(cells.Payload(cell)^1, 2)) // A cell that is solid needs no room.
				},
				persists: func(a, b *physics3d.World) bool { return a.Voxels(id).Payload(cell) != b.Voxels(id).Payload(cell) },
				priority: float32(w.Voxels(id).Count()),
			})
		}
	}
	return nudges
}

// surfaceCellOf returns a solid cell of a chunk whose lower side is open, if there is one.
func surfaceCellOf(chunk geom3d.Chunk) (geom3d.Cell, bool) {
	for face := range chunk.Faces() {
		if face.Normal.Y < 0 {
			return chunk.Corner().Add(face.Corners[0]), true
		}
	}
	return geom3d.Cell{}, false
}
