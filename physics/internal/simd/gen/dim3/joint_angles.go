package dim3

import (
	"math"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// The rotation q from a joint's frame on A to its frame on B is a twist about x, and then a swing
// about an axis across x.

// arctangent returns the angle of the point (x, y), from −π to π, to within 4e-7. Symmetries
// bring the tangent t within ±tan(π/8), where the series t − t³/3 + t⁵/5 − … needs eight terms.
func arctangent(y, x value) value {
	p := x.Program()
	zero := p.Constant(0)
	width, height := x.Abs(), y.Abs()
	less, more := width.AtMost(height), width.AtLeast(height)
	isNearDiagonal := more.Times(p.Constant(math.Sqrt2 - 1)).Below(less)
	rise := isNearDiagonal.Choose(less.Minus(more), less)
	run := isNearDiagonal.Choose(less.Plus(more), more)
	t := rise.Over(run.AtLeast(p.Constant(1e-30)))

	// The floor changes no result, and spares the processor its slow work on subnormal numbers.
	size := t.Abs().AtLeast(p.Constant(1e-6))
	squared := size.Times(size)
	series := p.Constant(1.0 / 15)
	for power := 13.0; power > 0; power -= 2 {
		series = p.Constant(1 / power).Minus(series.Times(squared))
	}
	angle := series.Times(t).Plus(isNearDiagonal.Choose(p.Constant(math.Pi/4), zero))
	angle = width.Below(height).Choose(p.Constant(math.Pi/2).Minus(angle), angle)
	angle = x.Below(zero).Choose(p.Constant(math.Pi).Minus(angle), angle)
	return y.Below(zero).Choose(angle.Negate(), angle)
}

// wrapped brings an angle within ±3π to one within ±π.
func wrapped(angle value) value {
	p := angle.Program()
	turn := p.Constant(2 * math.Pi)
	angle = p.Constant(math.Pi).Below(angle).Choose(angle.Minus(turn), angle)
	return angle.Below(p.Constant(-math.Pi)).Choose(angle.Plus(turn), angle)
}

// doubled returns 2·x, with the sign that it would have in the quaternion, of q and −q, that turns the short way.
func doubled(x value, q lang.Quat) value {
	p := x.Program()
	return x.Times(q.W.Below(p.Constant(0)).Choose(p.Constant(-2), p.Constant(2)))
}

// rotationVector returns the axis of q, with its angle as the length.
func rotationVector(q lang.Quat) vec {
	sin := q.Vector.Length().AtLeast(q.W.Program().Constant(1e-15))
	return q.Vector.Times(doubled(arctangent(sin, q.W.Abs()).Over(sin), q))
}

// twistOf returns the angle of the twist, from −π to π.
func twistOf(q lang.Quat) value { return doubled(arctangent(q.Vector.X, q.W.Abs()), q) }

// frames is a joint's two frames in the world.
type frames struct {
	relative lang.Quat // q
	b        lang.Quat
	axesA    lang.Mat3
	xB       vec
}

func (at *pose) frames() frames {
	a, b := at.turnedFrame("A", "StartFrameA"), at.turnedFrame("B", "StartFrameB")
	return frames{relative: a.Conjugate().Times(b), b: b, axesA: a.Matrix(), xB: b.Matrix().X}
}

// maxLever bounds the Jacobians of twist and swing, which grow without bound as the swing nears π.
const maxLever = 10

// storeTwist stores the row of the twist:
//
//	Ċ = (wB − wA)·(xA + xB) / (1 + xA·xB)
func (j *joint) storeTwist(r row, f frames) {
	one := j.Constant(1)
	divisor := one.Plus(f.axesA.X.Dot(f.xB)).AtLeast(j.Constant(2.0 / (maxLever * maxLever)))
	j.storeAngularRow(r, f.axesA.X.Plus(f.xB).Times(one.Over(divisor)), twistOf(f.relative))
}

// swing is the rotation that takes xA to xB.
type swing struct {
	angle, sin value
	y, z       value // of its unit axis, in frame A
	axis       vec   // in the world
}

func (j *joint) swingOf(f frames) (s swing) {
	y, z := f.xB.Dot(f.axesA.Z).Negate(), f.xB.Dot(f.axesA.Y)
	least := j.Constant(1e-10)
	length := y.Times(y).Plus(z.Times(z)).Sqrt()
	s.sin = length.AtLeast(least)
	s.angle = arctangent(s.sin, f.xB.Dot(f.axesA.X))
	inverse := j.Constant(1).Over(s.sin)
	s.y = length.Below(least).Choose(j.Constant(1), y.Times(inverse))
	s.z = length.Below(least).Choose(j.Constant(0), z.Times(inverse))
	s.axis = f.axesA.Y.Times(s.y).Plus(f.axesA.Z.Times(s.z))
	return s
}

// storeSwing stores the rows of the y and z of the swing's rotation vector θ·a. That vector grows
// along a, and turns across it:
//
//	along:   (wB − wA)·a
//	across:  (wB − wA)·(xB×a) · θ / sin θ
func (j *joint) storeSwing(aboutY, aboutZ row, f frames) {
	s := j.swingOf(f)
	across := f.xB.Cross(s.axis).Times(s.angle.Over(s.sin).AtMost(j.Constant(maxLever)))
	j.storeAngularRow(aboutY, s.axis.Times(s.y).Minus(across.Times(s.z)), s.angle.Times(s.y))
	j.storeAngularRow(aboutZ, s.axis.Times(s.z).Plus(across.Times(s.y)), s.angle.Times(s.z))
}

// storeAlignment stores three rows that hold frame B on frame A. C is the rotation vector of q where
// that is small, and Ċ is wB − wA, both in frame A.
func (j *joint) storeAlignment(f frames) {
	q := f.relative
	errors := componentsOf(q.Vector.Times(doubled(j.Constant(1), q)))
	for i, axis := range []vec{f.axesA.X, f.axesA.Y, f.axesA.Z} {
		j.storeAngularRow(about[i], axis, errors[i])
	}
}
