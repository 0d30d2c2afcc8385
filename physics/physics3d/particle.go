package physics3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Particle is the getters and setters of one particle of a soft body.
type Particle struct {
	soft   SoftBody
	number int
}

// Particle returns the getters and setters of a particle, by its number in the soft body's mesh.
func (s SoftBody) Particle(number int) Particle { return Particle{s, number} }

// noParticle is what the getters read for a particle that does not exist.
var noParticle state.Particle

func (p Particle) row() *state.Particle {
	if !p.Valid() {
		return &noParticle
	}
	return &p.soft.w.sim.ParticlesOf(p.soft.row())[p.number]
}

// on returns the first arguments of a call on the particle. If that does not exist, it refuses the call.
func (p Particle) on(call string) (on sim.OnParticle, exists bool) {
	if err := sim.CheckParticle(p.soft.w.sim, p.soft.id, int64(p.number)); err != nil {
		_ = p.soft.w.sim.Refuse(call, err)
		return on, false
	}
	on.Particle.Index = p.soft.row().First + int32(p.number)
	on.OnSoftBody = p.soft.on()
	return on, true
}

// Valid reports whether the particle exists. It is the one method that the zero Particle has.
func (p Particle) Valid() bool {
	return p.soft.Valid() && uint(p.number) < uint(p.soft.ParticleCount())
}

// Mass returns the particle's part of the soft body's mass, in kg. It goes by how much of the mesh lies around it.
func (p Particle) Mass() float32 {
	if !p.Valid() {
		return 0
	}
	return p.soft.stored().MassOf(p.number)
}

// Position returns where the particle is.
func (p Particle) Position() geom3d.Pos { return p.row().Position }

// SetPosition moves the particle at once, even if it is pinned. To lead it along smoothly, use an [Anchor].
func (p Particle) SetPosition(position geom3d.Pos) {
	if on, exists := p.on(sim.SetParticlePosition.Name); exists {
		_ = sim.SetParticlePosition.Do(p.soft.w.sim, sim.ParticlePositionArgs{OnParticle: on, Position: position})
	}
}

// Velocity returns the particle's velocity, in m/s.
func (p Particle) Velocity() geom3d.Vec { return p.row().Velocity }

// SetVelocity sets the velocity of a particle that is not pinned, in m/s.
func (p Particle) SetVelocity(velocity geom3d.Vec) {
	if on, exists := p.on(sim.SetParticleVelocity.Name); exists {
		_ = sim.SetParticleVelocity.Do(p.soft.w.sim, sim.ParticleVelocityArgs{OnParticle: on, Velocity: velocity})
	}
}

// ApplyImpulse strikes a particle that is not pinned, in N·s.
func (p Particle) ApplyImpulse(impulse geom3d.Vec) {
	if on, exists := p.on(sim.ApplyParticleImpulse.Name); exists {
		_ = sim.ApplyParticleImpulse.Do(p.soft.w.sim, sim.ParticleImpulseArgs{OnParticle: on, Impulse: impulse})
	}
}

// Pinned reports whether the particle is held where it is.
func (p Particle) Pinned() bool { return p.row().Pinned }

// SetPinned holds the particle where it is, against any force, or lets it go.
func (p Particle) SetPinned(pinned bool) {
	if on, exists := p.on(sim.SetPinned.Name); exists {
		_ = sim.SetPinned.Do(p.soft.w.sim, sim.PinnedArgs{OnParticle: on, Pinned: pinned})
	}
}
