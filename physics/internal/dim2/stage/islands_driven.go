package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
)

// A body that is slower than the speed of sleep would be stopped for good. That is wrong for one
// that a motor or a conveyor drives slowly on purpose. So such a body stays awake for as
// long as it gets anywhere, and may sleep once it has stalled.

// makesProgress reports whether something that is driven at a speed has moved in a step by more
// than the solver's noise.
func makesProgress(moved, drivenAt, dt float32) bool {
	const noise = 1e-3 // m/s or rad/s
	leastSpeed := min(float32(0.25*geom.Abs(drivenAt)), noise)
	return drivenAt != 0 && geom.Abs(moved) > leastSpeed*dt
}

// KeepDrivenAwake must run once the bodies have moved, and before anything else has been woken.
func (is *Islands) KeepDrivenAwake(dt float32) {
	for i := range is.joints.motorized.All() {
		j := is.state.Joints.At(i)
		if is.joints.awake.Has(i) && makesProgress(joint.MotorTravel(is.env, j), j.MotorSpeed, dt) {
			is.WakeJoint(j)
		}
	}
	for contact := range is.contacts.conveying.All() {
		info := &is.env.ContactInfos[contact]
		for _, body := range [...]int32{info.BodyA, info.BodyB} {
			if makesProgress(is.bodies.Translation(body).Len(), info.Conveyor, dt) {
				is.Wake(body)
			}
		}
	}
}
