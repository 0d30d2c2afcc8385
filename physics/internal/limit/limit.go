// Package limit holds the range of every quantity and the engine's tuning
// constants, in metres, kilograms and seconds.
package limit

import "github.com/retrace/retrace/physics/geom"

// The ranges. Inside them, no product in a step leaves float32. Package physics
// exports and documents them.
const (
	Speed        = 1e5
	Acceleration = 1e6
	GravityScale = 1e3
	Rate         = 1e6
	Coefficient  = 1e3
	Density      = 1e6
	MinMass      = 1e-9
	Mass         = 1e12
	MinInertia   = 1e-12
	Inertia      = 1e24
	Force        = 1e20
	Impulse      = 1e15
	MinTimeStep  = 1e-6
	TimeStep     = 10
	Substeps     = 64
	Angle        = 1e5
	MinRatio     = 1e-3
	Ratio        = 1e3
	MinPitch     = 1e-3
	Reach        = geom.MaxOffset
	LocalLength  = 1e5
	MinRadius    = 0.005
	Lifetime     = 1e5

	// Slots is the largest capacity. The kernels address a row of up to 32
	// bytes with 32 bits.
	Slots = 1 << 27
	// CoupledTerm is the largest effective-mass term of a 2×2 block.
	CoupledTerm = 1e19
)

// The tuning. Changing one changes results, and so the solver's revision.
const (
	Slop        = 0.005 // overlap that is too small to matter
	Speculative = 0.02  // shapes this close are touching
	Margin      = 0.1   // how far a shape moves before the broad phase hears of it

	ContactHertz   = 30
	ContactDamping = 10
	PushSpeed      = 3 // fastest push out of overlap
	JointHertz     = 60
	JointDamping   = 2

	SpeedCap    = 400
	TurnCap     = 0.785398 // radians in one substep
	BounceSpeed = 1        // slower impacts do not bounce
	SleepSpeed  = 0.05
	SleepTime   = 0.5

	// Colours is how many sets the constraints are sorted into. No two in a set
	// share a dynamic body.
	Colours = 24
)
