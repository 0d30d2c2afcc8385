// Package tuning holds the constants of the 2D step, in metres and seconds. Changing one
// changes results, and so the solver's revision.
package tuning

// Collision.
const (
	Slop        = 0.005 // overlap that is too small to matter
	Speculative = 0.02  // shapes this close are touching
	Margin      = 0.1   // how far a shape moves before the broad phase hears of it
)

// The softness of constraints.
const (
	ContactHertz   = 30
	ContactDamping = 10
	PushSpeed      = 3 // the fastest push out of overlap
	JointHertz     = 60
	JointDamping   = 2

	// CoupledTerm is the largest effective-mass term of a 2×2 block.
	CoupledTerm = 1e19
)

// Motion and sleep.
const (
	SpeedCap    = 400
	TurnCap     = 0.785398 // radians in one substep
	BounceSpeed = 1        // slower impacts do not bounce
	SleepSpeed  = 0.05
	SleepTime   = 0.5
)
