package physics

import (
	"cmp"
	"iter"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// ParticleSettings is what all of a world's particles have in common.
type ParticleSettings struct {
	Radius       float32  // m; default 0.05. At rest, particles lie about two radii apart.
	Density      Optional // kg/m²; default 1, as for a shape
	GravityScale Optional // default 1

	// The strengths multiply the usual force of each kind, and default to 1. Each is held
	// to what a substep can carry stably, which is 1.2 to 5 at 240 substeps a second.
	Pressure  Optional // against being squeezed
	Damping   Optional // of splashing
	Viscosity Optional
	Tension   Optional
	Powder    Optional // the hardness of grains
	Spring    Optional
	Elastic   Optional
}

// resolve fills in the defaults.
func (s ParticleSettings) resolve() sim.FluidArgs {
	return sim.FluidArgs{Fluid: state.Fluid{
		Radius:       cmp.Or(s.Radius, 0.05),
		Density:      s.Density.Or(1),
		GravityScale: s.GravityScale.Or(1),
		Pressure:     s.Pressure.Or(1),
		Damping:      s.Damping.Or(1),
		Viscosity:    s.Viscosity.Or(1),
		Tension:      s.Tension.Or(1),
		Powder:       s.Powder.Or(1),
		Spring:       s.Spring.Or(1),
		Elastic:      s.Elastic.Or(1),
	}}
}

// ParticleKind is a set of behaviors, which combine with |. A behavior acts between
// particles that both have it. All particles press on each other as water does.
type ParticleKind uint8

// The kinds of particle.
const (
	WaterParticle   ParticleKind = 0
	ViscousParticle              = ParticleKind(state.Viscous) // flows slowly, and clings to shapes
	TensileParticle              = ParticleKind(state.Tensile) // draws together into drops
	PowderParticle               = ParticleKind(state.Powder)  // heaps up
	// A shape that is filled with one of these two is a soft body. Springs keep the
	// distances between its neighbors, so it can be creased. An elastic one keeps
	// their directions too, and always returns to its form.
	SpringParticle  = ParticleKind(state.Sprung)
	ElasticParticle = ParticleKind(state.Elastic)
)

// ParticleDef describes a new particle. Particles push dynamic bodies, keep awake those
// that they touch, and never sleep. Wind, volumes, sensors and queries ignore them.
type ParticleDef struct {
	Kind     ParticleKind
	Position geom.Pos
	Velocity geom.Vec // m/s
	Lifetime float32  // s until it is destroyed; default forever
	Filter   Filter   // which shapes it meets. Particles always meet each other.
	UserData uint64
}

// resolve fills in the defaults.
func (d ParticleDef) resolve() state.ParticleSettings {
	filter := d.Filter.surface(state.Material{}, 0)
	return state.ParticleSettings{
		Kind:     state.ParticleKind(d.Kind),
		Position: d.Position,
		Velocity: d.Velocity,
		Lifetime: d.Lifetime,
		UserData: d.UserData,
		Category: filter.Category,
		Mask:     filter.Mask,
		Group:    filter.Group,
	}
}

// CreateParticle adds one particle. Those that start less than two radii apart burst apart.
func (w *World) CreateParticle(def ParticleDef) (ParticleID, error) {
	id := pool.Next(w.sim.Particles.Rows, &w.sim.FreeParticles.Row)
	err := sim.CreateParticle.Do(w.sim, sim.CreateParticleArgs{ID: id, ParticleSettings: def.resolve()})
	return created[ParticleID](id, err)
}

// FillParticles packs a shape, whose origin is at def.Position, with as many particles as
// fit in it, and returns how many that is. If they do not all fit in the world, it adds
// none, and returns [ErrCapacity]. To find them again, give them UserData.
func (w *World) FillParticles(shape geom.Shape, def ParticleDef) (int, error) {
	s := w.sim
	geometry, err := geometryOf(shape)
	if err != nil {
		return 0, s.Refuse(sim.FillParticles.Name, err)
	}
	before := pool.Count(s.Particles.Rows, &s.FreeParticles.Row)
	firstID := pool.Next(s.Particles.Rows, &s.FreeParticles.Row)
	err = sim.FillParticles.Do(s, sim.FillArgs{ID: firstID, ParticleSettings: def.resolve(), Geometry: geometry})
	added := pool.Count(s.Particles.Rows, &s.FreeParticles.Row) - before
	return added, err
}

// ParticleRadius returns the radius of the world's particles, in m.
func (w *World) ParticleRadius() float32 { return w.sim.Fluid.Row.Radius }

// ParticleMass returns what one particle weighs, in kg: the square around it, at the
// particles' density.
func (w *World) ParticleMass() float32 { return fluid.ParticleMass(&w.sim.Fluid.Row) }

// Particles visits the particles in the order of their slots. The loop may destroy any.
func (w *World) Particles() iter.Seq[ParticleID] {
	return liveIDs[ParticleID](func() []state.Particle { return w.sim.Particles.Rows })
}

// ParticlesIn is [World.Particles] for those whose centers lie in a box. It looks at
// every particle.
func (w *World) ParticlesIn(box geom.Bounds) iter.Seq[ParticleID] {
	return func(yield func(ParticleID) bool) {
		for id := range w.Particles() {
			position := w.sim.Particles.At(id.id.Index).Position
			if box.ContainsPoint(position) && !yield(id) {
				return
			}
		}
	}
}

// ParticlePositions appends to dst where each particle is, in the order of [World.Particles].
func (w *World) ParticlePositions(dst []geom.Pos) []geom.Pos {
	for i := range w.sim.Particles.Rows {
		if p := &w.sim.Particles.Rows[i]; p.Live() {
			dst = append(dst, p.Position)
		}
	}
	return dst
}

// Particle is a particle's getters and setters.
type Particle struct {
	w  *World
	id pool.ID
}

// Particle returns the getters and setters of a particle.
func (w *World) Particle(id ParticleID) Particle { return Particle{w, id.id} }

var noParticle state.Particle

func (p Particle) row() *state.Particle { return rowOr(p.w.sim.Particles.Rows, p.id, &noParticle) }
func (p Particle) on() sim.OnParticle   { return sim.OnParticle{Particle: p.id} }

// Valid reports whether the particle exists.
func (p Particle) Valid() bool { return p.w != nil && p.row() != &noParticle }

// Destroy removes the particle. The rest of its soft body holds together around the hole.
func (p Particle) Destroy() {
	_ = sim.DestroyParticle.Do(p.w.sim, sim.DestroyParticleArgs{OnParticle: p.on()})
}

// Kind returns the particle's behaviors.
func (p Particle) Kind() ParticleKind { return ParticleKind(p.row().Kind) }

// Filter returns which shapes the particle meets, with the defaults filled in.
func (p Particle) Filter() Filter {
	row := p.row()
	return Filter{Category: row.Category, Mask: row.Mask, Group: row.Group}
}

// Position returns where the particle's center is.
func (p Particle) Position() geom.Pos { return p.row().Position }

// Velocity returns the particle's velocity, in m/s.
func (p Particle) Velocity() geom.Vec { return p.row().Velocity }

// SetVelocity sets the particle's velocity, in m/s.
func (p Particle) SetVelocity(velocity geom.Vec) {
	_ = sim.SetParticleVelocity.Do(p.w.sim, sim.ParticleVelocityArgs{OnParticle: p.on(), Velocity: velocity})
}

// Lifetime returns the seconds that the particle has left, or 0 if it has no end.
func (p Particle) Lifetime() float32 { return p.row().Lifetime }

// SetLifetime has the particle destroyed by the step that uses up so many seconds. With
// 0, it has no end.
func (p Particle) SetLifetime(seconds float32) {
	_ = sim.SetParticleLifetime.Do(p.w.sim, sim.ParticleLifetimeArgs{OnParticle: p.on(), Lifetime: seconds})
}

// UserData returns the number that the game gave the particle.
func (p Particle) UserData() uint64 { return p.row().UserData }

// SetUserData gives the particle a number of the game's.
func (p Particle) SetUserData(data uint64) {
	_ = sim.SetParticleData.Do(p.w.sim, sim.ParticleDataArgs{OnParticle: p.on(), UserData: data})
}
