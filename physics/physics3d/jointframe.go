package physics3d

import (
	"cmp"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
)

// This file works out the frames that a joint stores from the axes of its def. An axis that is not
// finite gives a frame that is not, which the call then refuses.

// orNoRot returns the rotation that a quaternion of any length stands for, as a body's does.
func orNoRot(q geom3d.Quat) geom3d.Quat { return sim.UnitRotation(q) }

// upFor returns the direction against gravity, or +y if there is none, in a body's frame.
func (w *World) upFor(body BodyID) geom3d.Vec {
	return w.Body(body).Rotation().Undo(cmp.Or(w.Gravity().Neg(), geom3d.Vec{Y: 1}))
}

// unitAxis returns an axis at unit length, also one whose square does not fit a float32.
func unitAxis(axis geom3d.Vec) geom3d.Vec {
	size := max(geom.Abs(axis.X), geom.Abs(axis.Y), geom.Abs(axis.Z))
	axis = geom3d.Vec{X: axis.X / size, Y: axis.Y / size, Z: axis.Z / size}
	return axis.Scale(1 / axis.Len())
}

// frameAlong returns a frame whose x lies along an axis.
func frameAlong(axis geom3d.Vec) geom3d.Quat {
	unit := unitAxis(axis)
	if !(unit.Len() > 0) {
		return geom3d.Quat{W: float32(math.NaN())}
	}
	return geom3d.RotationBetween(geom3d.Vec{X: 1}, unit)
}

// wheelFrame returns a frame whose y lies along a suspension, and whose x is as near to an axle as it can be.
// If the two are parallel there is no such frame, and the call refuses the one that is returned.
func wheelFrame(suspension, axle geom3d.Vec) geom3d.Quat {
	quarterTurn := geom3d.RotationBetween(geom3d.Vec{Y: 1}, geom3d.Vec{X: 1})
	frame := frameAlong(suspension).Mul(quarterTurn)
	local := frame.Undo(unitAxis(axle))
	if across := (geom3d.Vec{X: local.X, Z: local.Z}).Len(); !(across > 1e-4) {
		return geom3d.Quat{W: float32(math.NaN())}
	}
	return frame.Mul(geom3d.AxisAngle(geom3d.Vec{Y: 1}, geom.Atan2(-local.Z, local.X))).Unit()
}

// sameFrame returns the frame on body b that agrees with one on body a, as the two stand.
func (w *World) sameFrame(a BodyID, frame geom3d.Quat, b BodyID) geom3d.Quat {
	return w.Body(b).Rotation().Inverse().Mul(w.Body(a).Rotation()).Mul(frame).Unit()
}
