package view3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/draw3d"
)

// volumesAt returns the volumes whose water lies in front of the first of some hits at a point.
func (c *camera) volumesAt(w *physics3d.World, at render.Point, hits []physics3d.CastHit) (found []recording.Object) {
	const farthest = 100_000 // m
	r := c.rayAt(at)
	end := r.Origin.Add(r.Direction.Unit().Scale(farthest))
	if len(hits) > 0 {
		end = hits[0].Point
	}
	for id := range w.Volumes() {
		if crosses(r.Origin, end, draw3d.WaterBounds(w.Volume(id))) {
			found = append(found, recording.ObjectOf(id))
		}
	}
	return found
}

// crosses reports whether a segment passes through the inside of a box.
func crosses(from, to geom3d.Pos, box geom3d.Bounds) bool {
	entry, exit := 0.0, 1.0
	for _, axis := range [...]struct{ from, to, lower, upper float64 }{
		{from.X, to.X, box.Min.X, box.Max.X}, {from.Y, to.Y, box.Min.Y, box.Max.Y}, {from.Z, to.Z, box.Min.Z, box.Max.Z},
	} {
		atLower, atUpper := (axis.lower-axis.from)/(axis.to-axis.from), (axis.upper-axis.from)/(axis.to-axis.from)
		entry = max(entry, min(atLower, atUpper))
		exit = min(exit, max(atLower, atUpper))
	}
	return entry < exit
}

// hasFlow reports whether some water is drawn as moving.
func hasFlow(w *physics3d.World) bool {
	for id := range w.Volumes() {
		if w.Volume(id).Flow() != (geom3d.Vec{}) {
			return true
		}
	}
	return false
}
