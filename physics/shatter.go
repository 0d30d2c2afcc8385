package physics

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// ShatterDef describes how a body breaks.
type ShatterDef struct {
	// Pieces are in the body's frame. By default, each solid shape is cut into wedges
	// from its middle, and a round one loses a little of its rim.
	Pieces []geom.Shape
	Speed  float32 // m/s at which the pieces leave the body's center of mass
}

// Shatter replaces a dynamic body by one body for each piece, and returns those. They
// have its settings and its motion, and the material of its first solid shape. Its
// joints are destroyed. If any piece is refused or does not fit, nothing changes.
func (w *World) Shatter(body BodyID, def ShatterDef) ([]BodyID, error) {
	var pieces []state.Geometry
	for _, piece := range def.Pieces {
		geometry, err := geometryOf(piece)
		if err != nil {
			return nil, w.sim.Refuse(sim.Shatter.Name, err)
		}
		pieces = append(pieces, geometry)
	}
	if len(def.Pieces) == 0 {
		for id := range w.Body(body).Shapes() {
			if shape := w.Shape(id); !shape.Sensor() {
				pieces = append(pieces, wedges(shape.Geometry())...)
			}
		}
	}

	args := sim.ShatterArgs{OnBody: w.Body(body).on(), Speed: def.Speed}
	err := sim.Shatter.DoWith(w.sim, args, sim.ShatterTail(pieces))
	if err != nil {
		return nil, err
	}
	ids := make([]BodyID, len(w.sim.Pieces))
	for i, id := range w.sim.Pieces {
		ids[i] = BodyID{id}
	}
	return ids, nil
}

// wedges cuts a shape into a fan of triangles about its middle, or leaves it whole if it is too thin for that.
func wedges(core geom.Core) (pieces []state.Geometry) {
	points := core.Points[:core.Count]
	var middle geom.Vec
	for _, p := range points {
		middle = middle.AddScaled(p, 1/float32(len(points)))
	}
	rim := points
	if core.Radius > 0 {
		rim = inscribedPolygon(points, core.Radius)
	}
	for i, p := range rim {
		next := rim[(i+1)%len(rim)]
		wedge := state.Geometry{Count: 3, Points: [geom.MaxVertices]geom.Vec{middle, p, next}}
		if collide.CheckGeometry(&wedge, false) != nil {
			return []state.Geometry{{Points: core.Points, Count: int32(core.Count), Radius: core.Radius}}
		}
		pieces = append(pieces, wedge)
	}
	return pieces
}

// inscribedPolygon returns the support points of a round shape in eight evenly spaced directions.
func inscribedPolygon(core []geom.Vec, radius float32) (vertices []geom.Vec) {
	for i := range geom.MaxVertices {
		angle := float32((float32(i) + 0.5) * (2 * math.Pi / geom.MaxVertices))
		direction := geom.RotOf(angle).Apply(geom.Vec{X: 1})
		farthest := core[0]
		for _, p := range core {
			if p.Dot(direction) > farthest.Dot(direction) {
				farthest = p
			}
		}
		vertices = append(vertices, farthest.AddScaled(direction, radius))
	}
	return vertices
}
