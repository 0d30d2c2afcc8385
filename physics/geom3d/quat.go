package geom3d

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// Quat is a rotation, as a unit quaternion. The zero value means no rotation.
type Quat struct{ X, Y, Z, W float32 }

// NoRot returns the rotation that changes nothing.
func NoRot() Quat { return Quat{W: 1} }

// AxisAngle returns the rotation by an angle about an axis of any length. About no axis, it is [NoRot].
func AxisAngle(axis Vec, angle float32) Quat {
	unit := axis.Unit()
	if unit == (Vec{}) {
		return NoRot()
	}
	sin, cos := geom.SinCos(angle / 2)
	unit = unit.Scale(sin)
	return Quat{unit.X, unit.Y, unit.Z, cos}
}

// RotationBetween returns the shortest rotation that turns one direction into another. They may be of any
// length. If either is zero, it is [NoRot].
func RotationBetween(from, to Vec) Quat {
	// In float32, the axis of directions that are nearly opposite would be mostly rounding.
	a := point.Vec(from).Wide().Unit()
	b := point.Vec(to).Wide().Unit()
	axis := a.Cross(b)
	cosine := a.Dot(b)
	if cosine < 0 && axis.Len() < 1e-7 {
		across, _ := Vec(a.Narrow()).Tangents() // they are opposite, so any axis across them will do
		return Quat{across.X, across.Y, across.Z, 0}
	}
	v := axis.Narrow()
	return Quat{v.X, v.Y, v.Z, float32(1 + cosine)}.Unit()
}

func (q Quat) orNoRot() Quat {
	// W goes first, since it is seldom 0.
	if q.W == 0 && q.vector() == (Vec{}) {
		return NoRot()
	}
	return q
}

func (q Quat) vector() Vec { return Vec{q.X, q.Y, q.Z} }

// RotationVector returns the rotation's axis, with its angle as the length. That is at most π.
func (q Quat) RotationVector() Vec {
	sin := q.vector().Len()
	if sin < 1e-15 {
		return Vec{}
	}
	scale := 2 * geom.Atan2(sin, geom.Abs(q.W)) / sin
	if q.W < 0 {
		scale = -scale
	}
	return q.vector().Scale(scale)
}

// Angle returns by how much q turns, from 0 to π.
func (q Quat) Angle() float32 { return 2 * geom.Atan2(q.vector().Len(), geom.Abs(q.W)) }

// Apply returns v rotated by q.
func (q Quat) Apply(v Vec) Vec {
	half := q.vector().Cross(v)
	twice := half.Add(half)
	return v.AddScaled(twice, q.W).Add(q.vector().Cross(twice))
}

// Undo returns v rotated by the inverse of q.
func (q Quat) Undo(v Vec) Vec { return q.Inverse().Apply(v) }

// Inverse returns the rotation that takes q back.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Mul returns the rotation by r and then by q.
func (q Quat) Mul(r Quat) Quat {
	q, r = q.orNoRot(), r.orNoRot()
	v := r.vector().Scale(q.W).AddScaled(q.vector(), r.W).Add(q.vector().Cross(r.vector()))
	return Quat{v.X, v.Y, v.Z, float32(q.W*r.W) - q.vector().Dot(r.vector())}
}

// Dot returns the dot product of two quaternions. It is ±1 if they are the same rotation.
func (q Quat) Dot(r Quat) float32 { return q.vector().Dot(r.vector()) + float32(q.W*r.W) }

func (q Quat) scale(s float32) Quat {
	return Quat{float32(q.X * s), float32(q.Y * s), float32(q.Z * s), float32(q.W * s)}
}

// Unit returns q with its rounding drift removed. The zero value becomes [NoRot].
func (q Quat) Unit() Quat {
	if max(geom.Abs(q.X), geom.Abs(q.Y), geom.Abs(q.Z), geom.Abs(q.W)) > 1e18 {
		q = q.scale(0x1p-70) // or its square would overflow
	}
	length := geom.Sqrt(q.Dot(q))
	if length < 1e-15 {
		return NoRot()
	}
	return q.scale(1 / length)
}

// Lerp returns a rotation that is about the share t of the short way from q to r.
func (q Quat) Lerp(r Quat, t float32) Quat {
	q, r = q.orNoRot(), r.orNoRot()
	if q.Dot(r) < 0 {
		r = r.scale(-1)
	}
	v := q.vector().Lerp(r.vector(), t)
	return Quat{v.X, v.Y, v.Z, q.W + float32((r.W-q.W)*t)}.Unit()
}

// Matrix returns the matrix that turns vectors as q does. Its columns are where the axes go.
func (q Quat) Matrix() Mat3 {
	twice := q.vector().Add(q.vector())
	// Each of these is twice the product that it is named for.
	xx, yy, zz := float32(q.X*twice.X), float32(q.Y*twice.Y), float32(q.Z*twice.Z)
	xy, xz, yz := float32(q.X*twice.Y), float32(q.X*twice.Z), float32(q.Y*twice.Z)
	wx, wy, wz := float32(q.W*twice.X), float32(q.W*twice.Y), float32(q.W*twice.Z)
	return Mat3{
		{1 - (yy + zz), xy - wz, xz + wy},
		{xy + wz, 1 - (xx + zz), yz - wx},
		{xz - wy, yz + wx, 1 - (xx + yy)},
	}
}

// Pose is a place and a rotation.
type Pose struct {
	Position Pos
	Rotation Quat
}

// ToWorld returns the place of a point that is given in the pose's frame.
func (p Pose) ToWorld(local Vec) Pos { return p.Position.Add(p.Rotation.Apply(local)) }

// ToLocal returns a place in the pose's frame.
func (p Pose) ToLocal(world Pos) Vec { return p.Rotation.Undo(world.Sub(p.Position)) }
