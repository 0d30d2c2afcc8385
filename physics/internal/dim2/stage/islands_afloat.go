package stage

import "github.com/retrace/retrace/physics/geom"

// keepDriftingAwake keeps a body awake for as long as a current, however slow, carries it along. It runs before the solver.
func (is *Islands) keepDriftingAwake(body int32, flow geom.Vec, dt float32) {
	drift := float32(is.state.Bodies.At(body).Velocity.Dot(flow.Unit()) * dt)
	if makesProgress(drift, flow.Len(), dt) {
		is.Wake(body)
	}
}
