package tuning

// These govern soft bodies.
const (
	// SoftSubsteps is the default of how many substeps they take in each of the rigid bodies'.
	SoftSubsteps    = 4
	MaxSoftSubsteps = 16
	// SoftMargin is the least that a particle may leave its course before its contacts are searched for again.
	SoftMargin = 0.03
	// SoftReach is how far past the way of its fastest particle a soft body looks for shapes in a step.
	SoftReach = 0.1
	// A contact pushes a particle out of overlap at SoftPushRate times the depth, in 1/s, up to SoftPushSpeed, in m/s.
	SoftPushRate  = 30
	SoftPushSpeed = 1
	// SkinDrag is the drag along a cloth or a rope, as a share of the drag across it.
	SkinDrag = 0.15
)
