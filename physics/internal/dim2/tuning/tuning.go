// Package tuning holds the constants of the 2D step, in meters and seconds. Changing one changes
// results, and so calls for a new revision of the solver.
package tuning

// These govern collision.
const (
	// LinearSlop is an overlap that is too small to matter.
	LinearSlop = 0.005
	// SpeculativeDistance is the separation below which two shapes count as touching. Their contact
	// then lets them close that distance and no more.
	SpeculativeDistance = 0.02
	// A shape's fat AABB reaches past it by a margin, which is how far the shape can move before the
	// broad phase has to be told. The margin grows by AABBMarginShare of the shape's size, up to MaxAABBMargin.
	AABBMarginShare = 1.0 / 16
	MaxAABBMargin   = 0.1
	// MinOneWayRise is the least upward part of a normal along which a one-way shape holds.
	MinOneWayRise = 0.5
)

// These govern constraints. Each is soft: it acts as a damped spring of a frequency and a damping ratio.
const (
	ContactHertz        = 30
	ContactDampingRatio = 10
	JointHertz          = 60
	JointDampingRatio   = 2

	// MaxPushSpeed is the fastest that a contact pushes shapes out of overlap, in m/s.
	MaxPushSpeed = 3
	// MaxBlockTerm is the largest term of a 2×2 inverse effective mass that is solved as one block. The
	// determinant of larger ones could overflow a float32.
	MaxBlockTerm = 1e19
)

// These govern motion and sleep.
const (
	// MaxSpeed is the fastest that anything moves, in m/s.
	MaxSpeed = 400
	// MaxRotation is the most that a body rotates in one substep: an eighth of a turn, in radians.
	MaxRotation = 0.785398
	// RestitutionThreshold is the speed, in m/s, below which an impact does not bounce.
	RestitutionThreshold = 1
	// A body is ready to sleep once it has stayed below SleepSpeed, in m/s, for SleepTime.
	SleepSpeed = 0.05
	SleepTime  = 0.5
)
