// Package limit holds the range of every quantity, in meters, kilograms and seconds.
// The ranges are the same in every engine.
package limit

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
	Reach        = 1e9
	LocalLength  = 1e5
	MinRadius    = 0.005
	Lifetime     = 1e5

	// Slots is the largest capacity. The kernels address a row of up to 32
	// bytes with 32 bits.
	Slots = 1 << 27
	// Colors is how many sets the constraints are sorted into. No two in a set
	// share a dynamic body.
	Colors = 24
)
