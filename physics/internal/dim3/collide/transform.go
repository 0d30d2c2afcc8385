package collide

import "github.com/retrace/retrace/physics/geom3d"

// Vec is a direction, or a place relative to a body.
type Vec = geom3d.Vec

// Transform is the pose of body B's center of mass in the frame of body A's.
type Transform struct {
	Position Vec
	Rotation geom3d.Quat
}

// Apply takes a point from B's frame to A's.
func (t Transform) Apply(point Vec) Vec { return t.Rotation.Apply(point).Add(t.Position) }

// Inverse returns the pose of A in the frame of B.
func (t Transform) Inverse() Transform {
	return Transform{Position: t.Rotation.Undo(t.Position).Neg(), Rotation: t.Rotation.Inverse()}
}

// frame is a pose as a matrix, which is quicker to apply than a quaternion. It holds the axes and the
// origin of an inner frame, as an outer one sees them.
type frame struct{ x, y, z, origin Vec }

// unitAxes is the x, y and z axes.
var unitAxes = [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}

func (f *frame) set(q geom3d.Quat, origin Vec) {
	// Each of these is twice the product that it is named for.
	x2, y2, z2 := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float32(q.X*x2), float32(q.Y*y2), float32(q.Z*z2)
	xy, xz, yz := float32(q.X*y2), float32(q.X*z2), float32(q.Y*z2)
	wx, wy, wz := float32(q.W*x2), float32(q.W*y2), float32(q.W*z2)
	f.x = Vec{X: 1 - (yy + zz), Y: xy + wz, Z: xz - wy}
	f.y = Vec{X: xy - wz, Y: 1 - (xx + zz), Z: yz + wx}
	f.z = Vec{X: xz + wy, Y: yz - wx, Z: 1 - (xx + yy)}
	f.origin = origin
}

// setRelative makes f the pose of b's own frame in a's own frame.
func (f *frame) setRelative(a, b *Shape, pose Transform) {
	rotation := pose.Rotation
	origin := pose.Position.Sub(a.origin)
	if b.origin != (Vec{}) {
		origin = origin.Add(rotation.Apply(b.origin))
	}
	if b.rotated {
		rotation = rotation.Mul(b.rotation)
	}
	if a.rotated {
		rotation = a.rotation.Inverse().Mul(rotation)
		origin = a.rotation.Undo(origin)
	}
	f.set(rotation, origin)
}

// setInverse makes f the inverse of another frame.
func (f *frame) setInverse(g *frame) {
	f.x = Vec{X: g.x.X, Y: g.y.X, Z: g.z.X}
	f.y = Vec{X: g.x.Y, Y: g.y.Y, Z: g.z.Y}
	f.z = Vec{X: g.x.Z, Y: g.y.Z, Z: g.z.Z}
	f.origin = g.unrotate(g.origin).Neg()
}

// rotate takes a direction from the inner frame to the outer one.
func (f *frame) rotate(v Vec) Vec {
	return f.x.Scale(v.X).AddScaled(f.y, v.Y).AddScaled(f.z, v.Z)
}

// unrotate takes a direction from the outer frame to the inner one.
func (f *frame) unrotate(v Vec) Vec { return Vec{X: f.x.Dot(v), Y: f.y.Dot(v), Z: f.z.Dot(v)} }

// apply takes a point from the inner frame to the outer one.
func (f *frame) apply(p Vec) Vec {
	return f.x.Scale(p.X).AddScaled(f.y, p.Y).AddScaled(f.z, p.Z).Add(f.origin)
}

// undo takes a point from the outer frame to the inner one.
func (f *frame) undo(p Vec) Vec {
	p = p.Sub(f.origin)
	return Vec{X: f.x.Dot(p), Y: f.y.Dot(p), Z: f.z.Dot(p)}
}
