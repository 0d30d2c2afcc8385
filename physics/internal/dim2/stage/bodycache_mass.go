package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// DefaultMass is what a dynamic body weighs when its shapes weigh nothing, in kg.
const DefaultMass = 1

// ComputeMass gives a body's row the mass data that its type and its shapes call for, unless the game
// has set that. The caller brings the caches up to date.
func (bc *BodyCache) ComputeMass(body int32) {
	row := bc.state.Bodies.Edit(body)
	if row.Type == state.Dynamic && row.CustomMass {
		return
	}
	row.Mass = 0
	row.Inertia = 0
	row.Center = geom.Vec{}
	row.CustomMass = false
	if row.Type != state.Dynamic {
		return
	}

	var total collide.MassData
	for shape := range bc.shapes.Of(body) {
		part := bc.state.Shapes.At(shape)
		total = total.Add(collide.MassOf(&part.Geometry, part.Density))
	}
	row.Mass = DefaultMass
	if total.Mass > 0 {
		row.Mass = float32(max(limit.MinMass, min(total.Mass, limit.Mass)))
		row.Inertia = float32(max(limit.MinInertia, min(total.Inertia, limit.Inertia)))
		const roundingError = 1e-7 // m: a center that is this near the origin is left on it
		if center := state.Saturate(total.Center.Sub(geom.Pos{}), limit.LocalLength); center.Len() > roundingError {
			row.Center = center
		}
	}
}
