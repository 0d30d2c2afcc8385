package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Explosion pushes shapes and particles away from a place.
type Explosion struct {
	Position geom.Pos
	Mask     uint64  // the categories that it pushes
	Radius   float32 // m, within which it has its full strength
	Falloff  float32 // m, over which it then fades to nothing
	Impulse  float32 // N·s for each meter of width that faces it
}

func (e *Explosion) reach() float32 { return e.Radius + e.Falloff }

// impulseOn returns the impulse on something of a width, at a distance within reach.
func (e *Explosion) impulseOn(width, distance float32) float32 {
	full := float32(e.Impulse * width)
	if distance > e.Radius {
		share := (e.reach() - distance) / (e.reach() - e.Radius)
		return float32(full * share)
	}
	return full
}

// Explode applies an explosion's impulses.
func (f *Forces) Explode(e *Explosion) {
	bounds := geom.Bounds{Min: e.Position, Max: e.Position}.Grow(float64(e.reach()))
	f.inBlast.Clear()
	f.queries.EachNear(bounds, &state.Surface{Category: math.MaxUint64, Mask: e.Mask}, f.inBlast.Add)
	for shape := range f.inBlast.All() {
		f.blastShape(e, shape)
	}
	f.blastParticles(e)
}

// blastShape pushes a shape at its point that is closest to the explosion, or at its centroid if the
// explosion is inside it.
func (f *Forces) blastShape(e *Explosion, shape int32) {
	row := f.state.Shapes.At(shape)
	convex := f.shapes.Convex(shape)
	origin, rotation := f.shapes.toLocal(shape, e.Position)
	closest := convex.ClosestToPoint(origin)
	if row.Sensor || closest.Separation > e.reach() {
		return
	}
	if closest.Separation <= 0 {
		closest.Point = convex.Centroid
		closest.Normal = origin.Sub(convex.Centroid).Unit()
	}
	strength := e.impulseOn(convex.Width(closest.Normal), closest.Separation)
	impulse := state.Saturate(rotation.Apply(closest.Normal).Scale(-strength), limit.Impulse)
	if !f.state.Bodies.At(row.Body).Character {
		f.ApplyImpulse(row.Body, impulse, rotation.Apply(closest.Point))
	} else if character := f.state.CharacterOf(row.Body); f.state.Characters.At(character).Pushable {
		f.state.Characters.Edit(character).ApplyImpulse(impulse)
	}
}

func (f *Forces) blastParticles(e *Explosion) {
	radius := f.state.Fluid.Row.Radius
	mass := fluid.ParticleMass(&f.state.Fluid.Row)
	for i := range int32(f.state.Particles.Len()) {
		p := f.state.Particles.At(i)
		away := p.Position.Sub(e.Position)
		distance := away.Len() - radius
		if p.Category&e.Mask != 0 && distance <= e.reach() {
			speed := e.impulseOn(2*radius, distance) / mass
			f.state.Particles.Edit(i).Velocity = state.Saturate(p.Velocity.AddScaled(away.Unit(), speed), limit.Speed)
		}
	}
}
