package inspect

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
)

// A 3D rotation is shown as three angles in degrees. From no rotation, a body turns by its yaw about
// y, then by its pitch about its own x, and last by its roll about its own z.
var (
	eulerNames       = [3]string{"yaw", "pitch", "roll"}
	quaternionFields = []string{"rotation.x", "rotation.y", "rotation.z", "rotation.w"}
)

const degree = math.Pi / 180

// eulerAngle derives one of the three angles, to a hundredth of a degree.
func eulerAngle(index int) derivation {
	return derivation{eulerNames[index], "°", quaternionFields, func(q []float64) float64 {
		return math.Round(100*eulerAngles(q)[index])/100 + 0 // Adding 0 takes the sign off a negative zero.
	}}
}

// eulerAngles returns the yaw, the pitch and the roll of a quaternion's x, y, z and w. At a pitch of ±90°
// yaw and roll are about one axis, and the yaw then has it all.
func eulerAngles(q []float64) [3]float64 {
	x, y, z, w := q[0], q[1], q[2], q[3]
	// These are entries of the rotation's matrix, each times the square of the quaternion's length.
	sinPitch := 2 * (w*x - y*z)
	sinYaw, cosYaw := 2*(x*z+w*y), w*w-x*x-y*y+z*z
	sinRoll, cosRoll := 2*(x*y+w*z), w*w-x*x+y*y-z*z
	cosPitch := math.Hypot(sinYaw, cosYaw)
	if cosPitch < 1e-5 {
		sinYaw, cosYaw = 2*(w*y-x*z), w*w+x*x-y*y-z*z
		sinRoll, cosRoll = 0, 1
	}
	return [3]float64{
		math.Atan2(sinYaw, cosYaw) / degree, math.Atan2(sinPitch, cosPitch) / degree, math.Atan2(sinRoll, cosRoll) / degree,
	}
}

// rotationOf is the inverse of [eulerAngles].
func rotationOf(angles [3]float64) geom3d.Quat {
	rotation := geom3d.NoRot()
	for i, axis := range [3]geom3d.Vec{{Y: 1}, {X: 1}, {Z: 1}} {
		rotation = rotation.Mul(geom3d.AxisAngle(axis, float32(math.Remainder(angles[i], 360)*degree)))
	}
	return rotation
}
