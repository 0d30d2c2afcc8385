package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The rotation from a joint's frame on A to its frame on B is a twist about x, and then a swing about
// an axis across x. The functions here take those two frames in the world.

// Angle returns a joint's twist, or 0 if its kind has no use for one. The frames give it only within one
// turn. A revolute joint has the whole turns that bring it nearest to where the last step left it.
func Angle(j *state.Joint, a, b geom3d.Quat) float64 {
	switch j.Kind {
	case state.Revolute:
		wrapped := float64(twist(a, b)) - float64(j.ReferenceAngle)
		return wrapped + wholeTurns(j.Angle-wrapped)
	case state.Spherical, state.SixAxis:
		return float64(twist(a, b))
	default:
		return 0
	}
}

// wholeTurns returns the multiple of 2π that is nearest to an angle.
func wholeTurns(angle float64) float64 {
	const maxTurns = 1e15 // past this, a float64 has lost count anyway
	return float64(2 * math.Pi * scalar.Clamp(math.Floor(angle/(2*math.Pi)+0.5), -maxTurns, maxTurns))
}

func twist(a, b geom3d.Quat) float32 {
	q := a.Inverse().Mul(b)
	if q.W < 0 {
		return float32(2 * geom.Atan2(-q.X, -q.W))
	}
	return float32(2 * geom.Atan2(q.X, geom.Abs(q.W)))
}

// Swing returns the swing as a rotation vector in frame A.
func Swing(a, b geom3d.Quat) geom3d.Vec {
	x := geom3d.Vec{X: 1}
	return geom3d.RotationBetween(x, a.Undo(b.Apply(x))).RotationVector()
}

// SteeringAngle returns how far the x of frame B has turned about the y of frame A.
func SteeringAngle(a, b geom3d.Quat) float32 {
	axle := a.Undo(b.Apply(geom3d.Vec{X: 1}))
	return geom.Atan2(-axle.Z, axle.X)
}

// TrackAngle adds a step's turning to a joint's angle, once the kernels have stored it.
func TrackAngle(j *state.Joint) {
	if j.Kind == state.Revolute || j.Kind == state.Gear {
		j.Angle += float64(j.Turned)
		j.Turned = 0
	}
}
