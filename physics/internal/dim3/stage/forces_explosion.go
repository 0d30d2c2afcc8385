package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Explosion pushes shapes away from a place.
type Explosion struct {
	Position geom3d.Pos
	Mask     uint64  // the categories that it pushes
	Radius   float32 // m, within which it has its full strength
	Falloff  float32 // m, over which it then fades to nothing
	Impulse  float32 // N·s for each square meter that faces it
}

func (e *Explosion) reach() float32 { return e.Radius + e.Falloff }

// impulseOn returns the impulse on something that shows an area, at a distance within reach.
func (e *Explosion) impulseOn(area, distance float32) float32 {
	full := float32(e.Impulse * area)
	if distance > e.Radius {
		share := (e.reach() - distance) / (e.reach() - e.Radius)
		return float32(full * share)
	}
	return full
}

// Explode applies an explosion's impulses.
func (f *Forces) Explode(e *Explosion) {
	bounds := geom3d.Bounds{Min: e.Position, Max: e.Position}.Grow(float64(e.reach()))
	f.inBlast.Clear()
	f.queries.EachNear(bounds, &state.Surface{Category: math.MaxUint64, Mask: e.Mask}, f.inBlast.Add)
	for shape := range f.inBlast.All() {
		f.blastShape(e, shape)
	}
}

// blastShape pushes a shape at its point that is closest to the explosion, or at its centroid if the
// explosion is inside it.
func (f *Forces) blastShape(e *Explosion, shape int32) {
	row := f.state.Shapes.At(shape)
	character, isPushable := f.pushableOf(row.Body)
	if row.Sensor || !takesForce(f.state.Bodies.At(row.Body)) && !isPushable {
		return
	}
	collider := f.shapes.Collider(shape)
	origin, rotation := f.shapes.toLocal(shape, e.Position)
	closest, isNear := collider.ClosestToPoint(origin, e.reach())
	if !isNear || closest.Separation > e.reach() {
		return
	}
	if closest.Separation <= 0 {
		closest.Point = collider.Centroid
		closest.Normal = origin.Sub(collider.Centroid).Unit()
	}
	strength := e.impulseOn(collider.ProjectedArea(closest.Normal), closest.Separation)
	impulse := state.Saturate(rotation.Apply(closest.Normal).Scale(-strength), limit.Impulse)
	if isPushable {
		f.state.Characters.Edit(character).ApplyImpulse(impulse)
	} else {
		f.ApplyImpulse(row.Body, impulse, rotation.Apply(closest.Point))
	}
}
