package state

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Fluid is what all of a world's particles have in common.
type Fluid struct {
	Radius       float32 `range:"radius" unit:"m"`
	Density      float32 `range:"density" unit:"kg/m²"`
	GravityScale float32 `range:"gravityScale"`

	Pressure, Damping, Viscosity, Tension, Powder, Spring, Elastic float32 `range:"coefficient"`
}

// ParticleKind is a set of behaviors. With none, a particle is water.
type ParticleKind uint8

// The behaviors.
const (
	Viscous ParticleKind = 1 << iota
	Tensile
	Powder
	Sprung
	Elastic

	// SoftBody are the kinds that keep a form.
	SoftBody = Sprung | Elastic
)

// ParticleKinds names the behaviors.
var ParticleKinds = &schema.Enum{Flags: true, Suffix: "Particle", Names: []string{
	0: "water", Viscous: "viscous", Tensile: "tensile", Powder: "powder", Sprung: "spring", Elastic: "elastic",
}}

// Sides is how many neighbors a particle has in a filled shape.
const Sides = 6

// ParticleSettings is what the game gives a particle.
type ParticleSettings struct {
	Position geom.Pos `range:"finite" unit:"m"`
	Velocity geom.Vec `range:"speed" unit:"m/s"`
	UserData uint64
	Category uint64 `default:"1"`
	Mask     uint64 `default:"all"`
	Group    int32
	Lifetime float32      `range:"lifetime" unit:"s"` // what is left of it, or 0 for no end
	Kind     ParticleKind `enum:"particleKind"`
	_        [7]uint8
}

// Particle is a drop of fluid, a grain, or a point of a soft body.
type Particle struct {
	pool.Slot
	ParticleSettings
	// Neighbors are the slots, plus 1, of its neighbors in a soft body. At rest, the one on
	// side k lies k sixths of a turn from +x.
	Neighbors    [Sides]int32 `name:"ties" range:"index"`
	MeanPressure float32      `name:"squeeze" range:"fraction"` // a running mean of its pressure
	_            uint32
}

// Opposite returns the side that faces the other way.
func Opposite(side int) int { return (side + Sides/2) % Sides }

// Accepts reports whether the particle's filter lets it meet a shape.
func (p *Particle) Accepts(s *Shape) bool {
	return s.Accepts(&Surface{Category: p.Category, Mask: p.Mask, Group: p.Group})
}
