package sim

import (
	"math"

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
	SetParticleVelocity = declare[ParticleVelocityArgs](104, "Particle.SetVelocity", engine.Setting("velocity"))
	SetParticleLifetime = declare[ParticleLifetimeArgs](105, "Particle.SetLifetime", engine.Setting("lifetime"))
	SetParticleData     = declare[ParticleDataArgs](106, "Particle.SetUserData", engine.Setting("userData"))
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
	return engine.CheckLive(s.Particles.Rows, c.Particle, "particle")
}

func (c *OnParticle) row(s *Sim) *state.Particle { return s.Particles.Edit(c.Particle.Index) }

// CreateParticleArgs are the arguments of [CreateParticle].
type CreateParticleArgs struct {
	ID pool.ID `ref:"particle"`
	state.ParticleSettings
}

func (c *CreateParticleArgs) check(s *Sim) error {
	return engine.CheckCreate(s.Particles.Rows, &s.FreeParticles.Row, c.ID, "Particles")
}

func (c *CreateParticleArgs) apply(s *Sim) { s.particles.Add(c.ParticleSettings) }

// FillArgs are the arguments of [FillParticles].
type FillArgs struct {
	ID pool.ID `ref:"particle"` // of the first
	state.ParticleSettings
	state.Geometry
}

func (c *FillArgs) lattice(s *Sim) fluid.Lattice {
	return fluid.NewLattice(&c.Geometry, s.Fluid.Row.Radius)
}

func (c *FillArgs) check(s *Sim) error {
	if geometryLayout.Check(schema.BytesOf(&c.Geometry)) != nil {
		return nil // the check of the call's fields has already found what is wrong
	}
	if err := collide.CheckGeometry(&c.Geometry, false); err != nil {
		return err
	}
	lattice := c.lattice(s)
	capacity := cap(s.Particles.Rows)
	count := min(lattice.Count(capacity), math.MaxInt32-capacity) // so that the total fits a 32-bit int
	if count == 0 {
		return nil
	}
	if err := engine.CheckRoom(s.Particles.Rows, &s.FreeParticles.Row, count, "Particles"); err != nil {
		return err
	}
	return engine.CheckCreate(s.Particles.Rows, &s.FreeParticles.Row, c.ID, "Particles")
}

func (c *FillArgs) apply(s *Sim) {
	lattice := c.lattice(s)
	s.particles.Fill(&lattice, c.ParticleSettings)
}

// DestroyParticleArgs are the arguments of [DestroyParticle].
type DestroyParticleArgs struct{ OnParticle }

func (c *DestroyParticleArgs) apply(s *Sim) { s.particles.Remove(c.Particle.Index) }

// ParticleVelocityArgs are the arguments of [SetParticleVelocity].
type ParticleVelocityArgs struct {
	OnParticle
	Velocity geom.Vec `range:"speed" unit:"m/s"`
}

func (c *ParticleVelocityArgs) apply(s *Sim) { c.row(s).Velocity = c.Velocity }

// ParticleLifetimeArgs are the arguments of [SetParticleLifetime].
type ParticleLifetimeArgs struct {
	OnParticle
	Lifetime float32 `range:"lifetime" unit:"s"`
	_        uint32
}

func (c *ParticleLifetimeArgs) apply(s *Sim) { c.row(s).Lifetime = c.Lifetime }

// ParticleDataArgs are the arguments of [SetParticleData].
type ParticleDataArgs struct {
	OnParticle
	UserData uint64
}

func (c *ParticleDataArgs) apply(s *Sim) { c.row(s).UserData = c.UserData }
