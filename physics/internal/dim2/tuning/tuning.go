// Package tuning holds the constants of the 2D step, in metres and seconds. Changing one
// changes results, and so the solver's revision.
package tuning

// Collision.
const (
	LinearSlop          = 0.005 // overlap that is too small to matter
	SpeculativeDistance = 0.02  // shapes this close are touching
	AABBMargin          = 0.1   // how far a shape moves before the broad phase hears of it
)

// The softness of constraints.
const (
	ContactHertz        = 30
	ContactDampingRatio = 10
	MaxPushSpeed        = 3 // the fastest push out of overlap
	JointHertz          = 60
	JointDampingRatio   = 2

	// MaxBlockTerm is the largest effective-mass term of a 2×2 block.
	MaxBlockTerm = 1e19
)

// Motion and sleep.
const (
	MaxSpeed             = 400
	MaxRotation          = 0.785398 // radians in one substep
	RestitutionThreshold = 1        // slower impacts do not bounce
	SleepSpeed           = 0.05
	SleepTime            = 0.5
)
