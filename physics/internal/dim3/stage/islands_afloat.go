package stage

import "github.com/retrace/retrace/physics/geom3d"

// The methods here run before the solver, for an awake body that is in a volume.

// keepDriftingAwake keeps a body awake for as long as a current, however slow, carries it along.
func (is *Islands) keepDriftingAwake(body int32, flow geom3d.Vec, dt float32) {
	drift := float32(is.state.Bodies.At(body).Velocity.Dot(flow.Unit()) * dt)
	if makesProgress(drift, flow.Len(), dt) {
		is.Wake(body)
	}
}

// keepBobbingAwake has a body that the water bears come nearer to rest than others must. It moves slowly, so
// it would fall asleep at the top of a bob, or half way to the bottom.
func (is *Islands) keepBobbingAwake(body int32) {
	const share = 0.1 // of its sleep speed
	row := is.state.Bodies.At(body)
	speed := row.Velocity.Len() + is.bodies.extents[body].arc(row.Rotation.Undo(row.Spin))
	if speed > float32(share*row.SleepSpeed) {
		is.Wake(body)
	}
}
