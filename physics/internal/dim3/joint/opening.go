package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Opening returns how far anchor B is from the nearest place that a joint allows it, with the centers of mass of the
// two bodies at some poses. It is zero for a joint that does not hold its anchors rigidly.
func Opening(e *lanes.Env, j *state.Joint, a, b geom3d.Pose) geom3d.Vec {
	offset := b.ToWorld(j.AnchorB.Sub(e.Bodies[j.BodyB].Center)).Sub(a.ToWorld(j.AnchorA.Sub(e.Bodies[j.BodyA].Center)))
	var freedoms [3]state.Freedom
	switch j.Kind {
	case state.Spherical, state.Revolute:
		return offset
	case state.Distance:
		travel := travelOf(j, 0)
		return offset.Unit().Scale(beyond(&travel, offset.Len(), j.Length))
	case state.Weld:
		if j.Spring.Hertz > 0 {
			return geom3d.Vec{}
		}
		return offset
	case state.Prismatic:
		freedoms[0] = travelOf(j, 0)
		freedoms[0].Free = true
	case state.Wheel: // Its x is the axle, and its y the suspension.
		freedoms[1] = travelOf(j, 0)
		freedoms[1].Free = true
	case state.SixAxis:
		freedoms = j.Linear
	default:
		return geom3d.Vec{}
	}
	frame := a.Rotation.Mul(j.FrameA)
	along := frame.Undo(offset)
	return frame.Apply(geom3d.Vec{X: beyond(&freedoms[0], along.X, 0), Y: beyond(&freedoms[1], along.Y, 0), Z: beyond(&freedoms[2], along.Z, 0)})
}

// beyond returns how far a position is past those that an axis allows. If that is locked, it allows only one.
func beyond(f *state.Freedom, position, lockedAt float32) float32 {
	switch {
	case f.IsLocked():
		return position - lockedAt
	case f.Limit:
		return position - geom.Clamp(position, f.Lower, f.Upper)
	}
	return 0
}
