package sim

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/dim3/stage"
)

// The calls on the whole world.
var (
	SetGravity = declare[GravityArgs](3, "SetGravity", engine.Setting("gravity"))
	SetNoSleep = declare[NoSleepArgs](4, "SetNoSleep", engine.Setting("noSleep"))
	Explode    = declare[ExplodeArgs](7, "Explode")
)

// GravityArgs are the arguments of [SetGravity].
type GravityArgs struct {
	Gravity geom3d.Vec `range:"acceleration" unit:"m/s²"`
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

// ExplodeArgs are the arguments of [Explode].
type ExplodeArgs struct {
	Position geom3d.Pos `range:"finite" unit:"m"`
	Mask     uint64     `default:"all"`
	Radius   float32    `range:"radius" unit:"m"`
	Falloff  float32    `range:"radius" unit:"m"`
	Impulse  float32    `range:"impulse" unit:"N·s/m²"`
	_        uint32
}

func (*ExplodeArgs) check(*Sim) error { return nil }

func (c *ExplodeArgs) apply(s *Sim) {
	s.explode(&stage.Explosion{Position: c.Position, Mask: c.Mask, Radius: c.Radius, Falloff: c.Falloff, Impulse: c.Impulse})
}

// explode strikes the bodies and the soft bodies that a blast reaches.
func (s *Sim) explode(blast *stage.Explosion) {
	s.forces.Explode(blast)
	s.SoftStage.Explode(blast)
}
