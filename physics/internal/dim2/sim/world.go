package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// The calls on a world's settings.
var (
	SetGravity = declare[GravityArgs](3, "SetGravity").Setting("gravity")
	SetNoSleep = declare[NoSleepArgs](4, "SetNoSleep").Setting("noSleep")
	SetYDown   = declare[YDownArgs](8, "SetYDown")
)

// GravityArgs are the arguments of [SetGravity].
type GravityArgs struct {
	Gravity geom.Vec `range:"acceleration" unit:"m/s²"`
}

func (*GravityArgs) check(*Sim) error { return nil }

func (c *GravityArgs) apply(s *Sim) {
	if c.Gravity != s.World.Row.Gravity {
		s.wakeAll()
	}
	s.World.Row.Gravity = c.Gravity
}

// NoSleepArgs are the arguments of [SetNoSleep].
type NoSleepArgs struct{ NoSleep bool }

func (*NoSleepArgs) check(*Sim) error { return nil }

func (c *NoSleepArgs) apply(s *Sim) {
	if c.NoSleep != s.World.Row.NoSleep {
		s.wakeAll()
	}
	s.World.Row.NoSleep = c.NoSleep
}

// YDownArgs are the arguments of [SetYDown].
type YDownArgs struct{ YDown bool }

func (*YDownArgs) check(s *Sim) error {
	if len(s.Bodies) > 0 {
		return fault.New(fault.ErrInvalid, "up cannot change once there have been bodies")
	}
	return nil
}

func (c *YDownArgs) apply(s *Sim) { s.World.Row.YDown = c.YDown }

func (s *Sim) wakeAll() {
	for i := range s.Bodies {
		s.wake(int32(i))
	}
}
