package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
)

// The calls on a body's mass.
var (
	SetMassData   = declare[MassArgs](13, "SetMassData", engine.Setting("mass", "inertia", "center"), engine.AsStruct())
	ResetMassData = declare[ResetMassArgs](14, "ResetMassData")
)

// MassArgs are the arguments of [SetMassData].
type MassArgs struct {
	OnBody
	Mass    float32  `range:"mass" unit:"kg"`
	Inertia float32  `range:"inertia" unit:"kg·m²"`
	Center  geom.Vec `range:"local" unit:"m"`
}

func (c *MassArgs) check(s *Sim) error {
	if err := checkDynamicBody(s, c.Body); err != nil {
		return err
	}
	switch {
	case c.Mass < limit.MinMass:
		return fault.New(fault.ErrLimit, "mass %v is below the limit of %v", c.Mass, limit.MinMass)
	case c.Inertia != 0 && c.Inertia < limit.MinInertia:
		return fault.New(fault.ErrLimit, "inertia %v is below the limit of %v", c.Inertia, limit.MinInertia)
	}
	return nil
}

func (c *MassArgs) apply(s *Sim) {
	row := s.Bodies.Edit(c.Body.Index)
	oldCenter := row.Center
	row.Mass = c.Mass
	row.Inertia = c.Inertia
	row.Center = c.Center
	row.CustomMass = true
	s.islands.Wake(c.Body.Index)
	s.followMass(c.Body.Index, oldCenter)
}

// ResetMassArgs are the arguments of [ResetMassData].
type ResetMassArgs struct{ OnBody }

func (c *ResetMassArgs) apply(s *Sim) {
	s.Bodies.Edit(c.Body.Index).CustomMass = false
	s.islands.Wake(c.Body.Index)
	s.updateMass(c.Body.Index)
}
