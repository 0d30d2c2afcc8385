package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
)

// The calls on the whole world.
var (
	SetGravity = declare[GravityArgs](3, "SetGravity", engine.Setting("gravity"))
	SetNoSleep = declare[NoSleepArgs](4, "SetNoSleep", engine.Setting("noSleep"))
	SetYDown   = declare[YDownArgs](8, "SetYDown")
	Explode    = declare[ExplodeArgs](7, "Explode")
)

// GravityArgs are the arguments of [SetGravity].
type GravityArgs struct {
	Gravity geom.Vec `range:"acceleration" unit:"m/s²"`
}

func (*GravityArgs) check(*Sim) error { return nil }

func (c *GravityArgs) apply(s *Sim) {
	if c.Gravity != s.World.Row.Gravity {
		s.islands.WakeAll()
	}
	s.World.Row.Gravity = c.Gravity
}

// NoSleepArgs are the arguments of [SetNoSleep].
type NoSleepArgs struct{ NoSleep bool }

func (*NoSleepArgs) check(*Sim) error { return nil }

func (c *NoSleepArgs) apply(s *Sim) {
	if c.NoSleep != s.World.Row.NoSleep {
		s.islands.WakeAll()
	}
	s.World.Row.NoSleep = c.NoSleep
}

// YDownArgs are the arguments of [SetYDown].
type YDownArgs struct{ YDown bool }

func (*YDownArgs) check(s *Sim) error {
	if s.Bodies.Len() > 0 {
		return fault.New(fault.ErrInvalid, "up cannot change once there have been bodies")
	}
	return nil
}

func (c *YDownArgs) apply(s *Sim) { s.World.Row.YDown = c.YDown }

// ExplodeArgs are the arguments of [Explode].
type ExplodeArgs struct {
	Position geom.Pos `range:"finite" unit:"m"`
	Mask     uint64   `default:"all"`
	Radius   float32  `range:"radius" unit:"m"`
	Falloff  float32  `range:"radius" unit:"m"`
	Impulse  float32  `range:"impulse" unit:"N·s/m"`
	_        uint32
}

func (*ExplodeArgs) check(*Sim) error { return nil }

func (c *ExplodeArgs) apply(s *Sim) {
	s.forces.Explode(&stage.Explosion{Position: c.Position, Mask: c.Mask, Radius: c.Radius, Falloff: c.Falloff, Impulse: c.Impulse})
}
