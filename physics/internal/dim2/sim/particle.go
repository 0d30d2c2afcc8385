package sim

import (
	"math"
	"time"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/audit"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls on particles.
var (
	SetFluid            = declare[FluidArgs](100, "SetParticleSettings")
	CreateParticle      = declare[CreateParticleArgs](101, "CreateParticle")
	FillParticles       = declare[FillArgs](102, "FillParticles")
	DestroyParticle     = declare[DestroyParticleArgs](103, "Particle.Destroy")
	SetParticleVelocity = declare[ParticleVelocityArgs](104, "Particle.SetVelocity").Setting("velocity")
	SetParticleLifetime = declare[ParticleLifetimeArgs](105, "Particle.SetLifetime").Setting("lifetime")
	SetParticleData     = declare[ParticleDataArgs](106, "Particle.SetUserData")
)

// FluidArgs are the arguments of [SetFluid].
type FluidArgs struct{ state.Fluid }

// Check verifies the settings before there is a world.
func (c *FluidArgs) Check() error {
	return fault.Worst(SetFluid.Layout.Check(schema.BytesOf(c)), audit.CheckFluid(&c.Fluid))
}

func (c *FluidArgs) check(s *Sim) error {
	if radius := s.Fluid.Row.Radius; radius != 0 && radius != c.Radius {
		return fault.New(fault.ErrInvalid, "radius %v is not the world's, %v", c.Radius, radius)
	}
	return audit.CheckFluid(&c.Fluid)
}

func (c *FluidArgs) apply(s *Sim) { s.Fluid.Row = c.Fluid }

// OnParticle is the first argument of a call on a particle.
type OnParticle struct {
	Particle pool.ID `ref:"particle"`
}

func (c *OnParticle) check(s *Sim) error {
	return engine.CheckLive(s.Particles, c.Particle, "particle")
}

// CreateParticleArgs are the arguments of [CreateParticle].
type CreateParticleArgs struct {
	ID pool.ID `ref:"particle"`
	state.ParticleSettings
}

func (c *CreateParticleArgs) check(s *Sim) error {
	return engine.CheckCreate(s.Particles, &s.FreeParticles.Row, c.ID, "Particles")
}

func (c *CreateParticleArgs) apply(s *Sim) {
	pool.Add(&s.Particles, &s.FreeParticles.Row, state.Particle{ParticleSettings: c.ParticleSettings})
}

// FillArgs are the arguments of [FillParticles].
type FillArgs struct {
	ID pool.ID `ref:"particle"` // of the first
	state.ParticleSettings
	state.Geometry
}

var geometryLayout = schema.Of[state.Geometry](state.Vocabulary)

func (c *FillArgs) lattice(s *Sim) fluid.Lattice {
	return fluid.NewLattice(&c.Geometry, s.Fluid.Row.Radius)
}

func (c *FillArgs) check(s *Sim) error {
	if geometryLayout.Check(schema.BytesOf(&c.Geometry)) != nil {
		return nil // the call's own fields are checked first, and say what is wrong
	}
	if err := collide.CheckGeometry(&c.Geometry, false); err != nil {
		return err
	}
	lattice := c.lattice(s)
	count := min(lattice.Count(cap(s.Particles)), math.MaxInt32-cap(s.Particles))
	if err := engine.CheckRoom(s.Particles, &s.FreeParticles.Row, count, "Particles"); err != nil || count == 0 {
		return err
	}
	return engine.CheckCreate(s.Particles, &s.FreeParticles.Row, c.ID, "Particles")
}

// apply ties each particle of a soft body to the one before it in its row, and to two
// in the row below.
func (c *FillArgs) apply(s *Sim) {
	type site struct {
		fluid.Site
		slot int32
	}
	tie := func(a, b int32, side int) {
		s.Particles[a].Neighbors[side], s.Particles[b].Neighbors[state.Opposite(side)] = b+1, a+1
	}
	none := site{fluid.Site{Row: -2}, -1}
	last, rowStart, below := none, none, none
	lattice := c.lattice(s)
	for at := range lattice.Sites() {
		drop := c.ParticleSettings
		drop.Position = c.Position.Add(at.Offset)
		now := site{at, pool.Add(&s.Particles, &s.FreeParticles.Row, state.Particle{ParticleSettings: drop})}
		if c.Kind&state.SoftBody == 0 {
			continue
		}
		if now.Row != last.Row {
			below, rowStart = rowStart, now
		} else if now.Column == last.Column+2 {
			tie(last.slot, now.slot, 0)
		}
		for last = now; below.Row == now.Row-1 && below.Column <= now.Column+1; {
			if below.Column == now.Column+1 {
				tie(below.slot, now.slot, 2)
				break
			} else if below.Column == now.Column-1 {
				tie(below.slot, now.slot, 1)
			}
			below.Column += 2
			below.slot = s.Particles[below.slot].Neighbors[0] - 1
			if below.slot < 0 {
				below = none
			}
		}
	}
}

// DestroyParticleArgs are the arguments of [DestroyParticle].
type DestroyParticleArgs struct{ OnParticle }

func (c *DestroyParticleArgs) apply(s *Sim) { s.removeParticle(c.Particle.Index) }

func (s *Sim) removeParticle(i int32) {
	for side, tie := range s.Particles[i].Neighbors {
		if tie != 0 {
			s.Particles[tie-1].Neighbors[state.Opposite(side)] = 0
		}
	}
	pool.Remove(s.Particles, &s.FreeParticles.Row, i)
}

// ParticleVelocityArgs are the arguments of [SetParticleVelocity].
type ParticleVelocityArgs struct {
	OnParticle
	Velocity geom.Vec `range:"speed" unit:"m/s"`
}

func (c *ParticleVelocityArgs) apply(s *Sim) { s.Particles[c.Particle.Index].Velocity = c.Velocity }

// ParticleLifetimeArgs are the arguments of [SetParticleLifetime].
type ParticleLifetimeArgs struct {
	OnParticle
	Lifetime float32 `range:"lifetime" unit:"s"`
	_        uint32
}

func (c *ParticleLifetimeArgs) apply(s *Sim) { s.Particles[c.Particle.Index].Lifetime = c.Lifetime }

// ParticleDataArgs are the arguments of [SetParticleData].
type ParticleDataArgs struct {
	OnParticle
	UserData uint64
}

func (c *ParticleDataArgs) apply(s *Sim) { s.Particles[c.Particle.Index].UserData = c.UserData }

func (s *Sim) hasParticles() bool { return pool.Count(s.Particles, &s.FreeParticles.Row) > 0 }

// beginParticles finds what each particle may meet, and wakes that.
func (s *Sim) beginParticles(substeps int32) {
	if s.hasParticles() {
		s.fluid.Begin(s.State, s.dt/float32(substeps), int(substeps), s.wake)
	}
}

// flowWater is the water's part of a substep. The particles' time is not the solver's.
func (s *Sim) flowWater() {
	s.fluid.Drags.Substep(&s.env)
	if !s.hasParticles() {
		return
	}
	start := time.Now()
	s.fluid.Substep()
	took := time.Since(start)
	s.Timings.Particles, s.Timings.Solve = s.Timings.Particles+took, s.Timings.Solve-took
}

// endParticles runs once the bodies have moved, and ends the particles whose time is up.
func (s *Sim) endParticles() {
	if !s.hasParticles() || !s.fluid.End(s.wake) {
		return
	}
	for i := range s.Particles {
		if p := &s.Particles[i]; p.Lifetime > s.dt {
			p.Lifetime -= s.dt
		} else if p.Lifetime > 0 {
			s.removeParticle(int32(i))
		}
	}
}
