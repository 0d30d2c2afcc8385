package physics

import "github.com/retrace/retrace/physics/internal/core/limit"

// The ranges of the engine's numbers. A call with a number outside its range gets
// [ErrLimit]. What the engine computes itself is held to the range instead.
// docs/reference/limits.md gives their values.
const (
	MaxSpeed        = limit.Speed        // m/s on each axis, and rad/s
	MaxAcceleration = limit.Acceleration // m/s² of gravity on each axis
	MaxGravityScale = limit.GravityScale // either way
	MaxRate         = limit.Rate         // 1/s of damping, Hz of springs, and the drag of air and water
	MaxCoefficient  = limit.Coefficient  // friction, damping ratios and the strengths of particles
	MaxRestitution  = 1                  // more is [ErrInvalid]
	MaxDensity      = limit.Density      // kg/m²
	MinMass         = limit.MinMass      // kg
	MaxMass         = limit.Mass         // kg
	MinInertia      = limit.MinInertia   // kg·m²
	MaxInertia      = limit.Inertia      // kg·m²
	MaxForce        = limit.Force        // N on each axis, and N·m
	MaxImpulse      = limit.Impulse      // N·s on each axis
	MinTimeStep     = limit.MinTimeStep  // s
	MaxTimeStep     = limit.TimeStep     // s
	MaxSubsteps     = limit.Substeps     // in one step
	MaxAngle        = limit.Angle        // rad, of a joint's limits and reference
	MinRatio        = limit.MinRatio     // of gears and pulleys, either way
	MaxRatio        = limit.Ratio
	MinPitch        = limit.MinPitch    // rad between a ratchet's teeth, either way
	MaxReach        = limit.Reach       // m, of a joint's length
	MaxLocalLength  = limit.LocalLength // m, of anything measured from a body's origin
	MinRadius       = limit.MinRadius   // m, of a circle or a particle
	MaxLifetime     = limit.Lifetime    // s, of a particle
	MaxCapacity     = limit.Slots       // of each field of [Capacity]
)
