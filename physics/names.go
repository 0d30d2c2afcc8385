package physics

import (
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// String reads like "dynamic".
func (t BodyType) String() string { return state.BodyTypes.Text(uint64(t)) }

// String reads like "revolute".
func (k JointKind) String() string { return state.JointKinds.Text(uint64(k)) }

// String reads like "water" or "viscous|tensile".
func (k ParticleKind) String() string { return state.ParticleKinds.Text(uint64(k)) }

// String reads like "wall".
func (s Side) String() string { return controller.Sides.Text(uint64(s)) }
