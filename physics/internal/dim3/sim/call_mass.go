package sim

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/inertia"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The calls on a body's mass.
var (
	SetMassData   = declare[MassArgs](13, "SetMassData", engine.Setting("mass", "inertia", "center"), engine.AsStruct())
	ResetMassData = declare[ResetMassArgs](14, "ResetMassData")
)

// MassArgs are the arguments of [SetMassData].
type MassArgs struct {
	OnBody
	Mass    float32       `range:"mass" unit:"kg"`
	Inertia state.Inertia `unit:"kg·m²"`
	Center  geom3d.Vec    `range:"local" unit:"m"`
}

func (c *MassArgs) check(s *Sim) error {
	if err := checkDynamicBody(s, c.Body); err != nil {
		return err
	}
	var massErr error
	if c.Mass < limit.MinMass {
		massErr = fault.New(fault.ErrLimit, "mass %v is below the limit of %v", c.Mass, limit.MinMass)
	}
	return fault.Worst(massErr, checkInertia(&c.Inertia))
}

// checkInertia holds each principal moment to its range, or to 0.
func checkInertia(tensor *state.Inertia) (err error) {
	const rounding = 1.001 // what a body's own mass data may be past a limit by, once it is stored
	for _, moment := range inertia.Diagonalize(inertia.TensorOf(tensor)).Moments {
		switch {
		case moment < 0:
			return fault.New(fault.ErrInvalid, "the inertia has a principal moment below 0, %.4g", moment)
		case moment != 0 && moment < limit.MinInertia/2:
			err = fault.New(fault.ErrLimit, "the inertia's principal moment %.4g is below the limit of %v", moment, limit.MinInertia)
		case moment > rounding*limit.Inertia:
			err = fault.New(fault.ErrLimit, "the inertia's principal moment %.4g is above the limit of %v", moment, limit.Inertia)
		}
	}
	return err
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
