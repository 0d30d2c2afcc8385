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
		g, err := geometryOf(piece)
		if err != nil {
			return nil, w.sim.Refuse(sim.Shatter.Name, err)
		}
		pieces = append(pieces, g)
	}
	for id := range w.Body(body).Shapes() {
		if shape := w.Shape(id); len(def.Pieces) == 0 && !shape.Sensor() {
			pieces = append(pieces, wedges(shape.Geometry())...)
		}
	}
	if err := sim.Shatter.DoWith(w.sim, sim.ShatterArgs{OnBody: w.Body(body).on(), Speed: def.Speed}, sim.ShatterTail(pieces)); err != nil {
		return nil, err
	}
	ids := make([]BodyID, len(w.sim.Pieces))
	for i, id := range w.sim.Pieces {
		ids[i] = BodyID{id}
	}
	return ids, nil
}

// wedges cuts a shape into triangles, or leaves it whole if it is too thin for that.
func wedges(core geom.Core) (pieces []state.Geometry) {
	var rim []geom.Vec
	var middle geom.Vec
	points := core.Points[:core.Count]
	for _, p := range points {
		middle = middle.AddScaled(p, 1/float32(len(points)))
	}
	for i := 0; core.Radius > 0 && i < geom.MaxVertices; i++ {
		out, farthest := geom.RotOf((float32(i)+0.5)*(2*math.Pi/geom.MaxVertices)).Apply(geom.Vec{X: 1}), points[0]
		for _, p := range points {
			if p.Dot(out) > farthest.Dot(out) {
				farthest = p
			}
		}
		rim = append(rim, farthest.AddScaled(out, core.Radius))
	}
	if rim == nil {
		rim = points
	}
	for i, p := range rim {
		g := state.Geometry{Count: 3, Points: [geom.MaxVertices]geom.Vec{middle, p, rim[(i+1)%len(rim)]}}
		if collide.CheckGeometry(&g, false) != nil {
			return []state.Geometry{{Points: core.Points, Count: int32(core.Count), Radius: core.Radius}}
		}
		pieces = append(pieces, g)
	}
	return pieces
}
