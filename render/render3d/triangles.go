package render3d

import (
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/setup"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Triangles adds a surface that may have another form in each frame, such as cloth. It has three indices for each
// triangle, and the list copies what it needs. The id is as for [List.Shape].
//
// Both its sides show, and it is smooth wherever triangles share a vertex and face the same way. It has no coarser
// levels, so use a mesh for what never changes.
func (l *List) Triangles(vertices []geom3d.Pos, indices []uint32, p Paint, id uint64) {
	origin := slices.IndexFunc(vertices, func(v geom3d.Pos) bool { return space.Vec(v).Finite() })
	if origin < 0 {
		return
	}
	if l.deformedUsed == len(l.deformed) {
		l.deformed = append(l.deformed, new(model.Deformed))
	}
	surface := l.deformed[l.deformedUsed]
	it := setup.Item{Kind: setup.Surface, Origin: space.Vec(vertices[origin]), Axes: space.Rotation(geom3d.NoRot()), Surface: &surface.Surface}
	if surface.Set(it.Origin, vertices, indices) {
		l.deformedUsed++
		l.add(&it, p, id)
	}
}
