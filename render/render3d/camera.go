package render3d

import (
	"image"
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// The range of [Camera.Distance], in meters.
const (
	MinDistance = 0.01
	MaxDistance = 1e7
)

const (
	defaultFieldOfView = 40 * math.Pi / 180
	nearShare          = 0.01 // of the distance: what is nearer than this is cut away
)

// Camera looks at a target from a distance, with +y up the screen. A number that is out of range
// counts as the nearest that is in it, and methods ignore arguments that are not finite.
//
// A place's depth is how far it is ahead of the eye, along the line of sight.
type Camera struct {
	Target geom3d.Pos // the place shown in the middle of View
	// Distance is from the eye to the target. It also sets the scale of the picture: shadows are
	// sharpest around the target, and what is within a hundredth of it from the eye is cut away.
	Distance float64
	// Yaw is the angle by which the eye has gone round the target, from the +z side towards +x.
	Yaw float64
	// Pitch is the angle by which the eye is above the target, up to ±π/2.
	Pitch float64
	// FieldOfView is the angle from the top of View to its bottom, from 0.01 to 2.5. 0 means 40°.
	FieldOfView float64
	View        image.Rectangle // pixels
}

// Fit returns a camera that shows all of b, from the front, a little to the right and above.
func Fit(b geom3d.Bounds, view image.Rectangle) Camera {
	c := Camera{Distance: 10, Yaw: 0.5, Pitch: 0.36, View: view}
	c.Fit(b)
	return c
}

// Fit moves the camera without turning it, so that b is as large as fits in the view.
func (c *Camera) Fit(b geom3d.Bounds) {
	low, high := space.Vec(b.Min), space.Vec(b.Max)
	if !low.Finite() || !high.Finite() {
		return
	}
	center := low.Scale(0.5).AddScaled(high, 0.5)
	halfSize := high.Sub(center).Abs().Min(space.Vec{X: MaxDistance, Y: MaxDistance, Z: MaxDistance})
	axes := c.axes()
	// standBack returns how far behind the center the eye must be for the box to fit along one axis of the screen.
	standBack := func(axis space.Vec, pixels int) float64 {
		slope := float64(max(pixels, 1)) / 2 / c.focal()
		sides := axis.AddScaled(axes.Z, -slope).Abs().Add(axis.AddScaled(axes.Z, slope).Abs())
		return sides.Dot(halfSize) / (2 * slope)
	}
	clearOfNearPlane := axes.Z.Abs().Dot(halfSize) / (1 - 2*nearShare)
	distance := max(standBack(axes.X, c.View.Dx()), standBack(axes.Y, c.View.Dy()), clearOfNearPlane)
	c.Distance = space.Clamp(distance, MinDistance, MaxDistance)
	right := centering(halfSize, axes.X, axes.Z, c.Distance)
	up := centering(halfSize, axes.Y, axes.Z, c.Distance)
	c.Target = geom3d.Pos(center.AddScaled(axes.X, right).AddScaled(axes.Y, up))
}

// centering returns how far an eye at a distance from a box must move along an axis of the screen, for
// the box to reach equally far to both sides. Perspective makes its nearer side reach farther.
func centering(halfSize, axis, forward space.Vec, distance float64) float64 {
	high := axis.Abs().Dot(halfSize)
	low := -high
	for range 40 {
		move := (low + high) / 2
		least, most := math.Inf(1), math.Inf(-1)
		for i := range 8 {
			corner := halfSize.Mul(space.Vec{X: float64(i&1*2 - 1), Y: float64(i&2 - 1), Z: float64(i&4/2 - 1)})
			slope := (corner.Dot(axis) - move) / (corner.Dot(forward) + distance)
			least = min(least, slope)
			most = max(most, slope)
		}
		if least+most > 0 {
			low = move
		} else {
			high = move
		}
	}
	return (low + high) / 2
}

// Eye returns the place that the camera looks from.
func (c Camera) Eye() geom3d.Pos { return geom3d.Pos(c.target().AddScaled(c.axes().Z, -c.distance())) }

// Depth returns a place's depth. It is negative behind the eye.
func (c Camera) Depth(p geom3d.Pos) float64 { return c.fromEye(p).Z }

// PixelsPerMeter returns how large things are drawn at a depth.
func (c Camera) PixelsPerMeter(depth float64) float64 { return c.focal() / max(depth, c.near()) }

// ToScreen returns where a place is drawn, which may be outside the view. It reports false for a place
// that is behind the eye, or so near that it is cut away.
func (c Camera) ToScreen(p geom3d.Pos) (at render.Point, ok bool) {
	const farOut = 1e9 // pixels
	seen := c.fromEye(p)
	if !seen.Finite() || seen.Z < c.near() {
		return render.Point{}, false
	}
	x, y := c.middle()
	scale := c.focal() / seen.Z
	return render.Point{
		X: float32(space.Clamp(x+seen.X*scale, -farOut, farOut)),
		Y: float32(space.Clamp(y-seen.Y*scale, -farOut, farOut)),
	}, true
}

// ToWorld returns the place at a depth that is drawn at a point.
func (c Camera) ToWorld(at render.Point, depth float64) geom3d.Pos {
	return geom3d.Pos(space.Vec(c.Eye()).AddScaled(c.ray(at), depth))
}

// Ray returns the eye, and the unit vector from it to whatever is drawn at a point.
func (c Camera) Ray(at render.Point) (origin geom3d.Pos, direction geom3d.Vec) {
	return c.Eye(), c.ray(at).Unit().Narrow()
}

// Orbit adds to the yaw and the pitch. It turns the camera about a pivot, which stays where it is on
// the screen: the target, or the place under the pointer.
func (c *Camera) Orbit(pivot geom3d.Pos, yaw, pitch float64) {
	before := c.axes()
	offset := before.Undo(c.target().Sub(space.Vec(pivot)))
	if !offset.Finite() || !finite(yaw) || !finite(pitch) {
		return
	}
	c.Yaw = math.Remainder(c.yaw()+yaw, 2*math.Pi)
	c.Pitch = space.Clamp(c.pitch()+pitch, -math.Pi/2, math.Pi/2)
	after := c.axes()
	c.moveTo(space.Vec(pivot).Add(after.Apply(offset)))
}

// Pan moves what is at a depth right by dx and down by dy pixels.
func (c *Camera) Pan(dx, dy float32, depth float64) {
	if !finite(depth) {
		return
	}
	axes := c.axes()
	meters := 1 / c.PixelsPerMeter(depth)
	c.moveTo(c.target().AddScaled(axes.X, -float64(dx)*meters).AddScaled(axes.Y, float64(dy)*meters))
}

// ZoomAt moves towards a place until it looks larger by a factor, keeping it where it is on the screen.
func (c *Camera) ZoomAt(p geom3d.Pos, factor float64) {
	offset := c.target().Sub(space.Vec(p))
	if !offset.Finite() || !finite(factor) || factor <= 0 {
		return
	}
	distance := space.Clamp(c.distance()/factor, MinDistance, MaxDistance)
	c.moveTo(space.Vec(p).AddScaled(offset, distance/c.distance()))
	c.Distance = distance
}

// Follow moves the target towards a place, for a frame that lasts some seconds. It closes 63% of the
// gap in each lag, in seconds, at any frame rate. With no lag it goes there at once.
func (c *Camera) Follow(p geom3d.Pos, seconds, lag float64) {
	if !finite(seconds) || !finite(lag) {
		return
	}
	left := 0.0 // the share of the gap
	if lag > 0 {
		left = math.Exp(-max(seconds, 0) / lag)
	}
	c.moveTo(space.Vec(p).Lerp(c.target(), left))
}

func (c *Camera) moveTo(target space.Vec) {
	if target.Finite() {
		c.Target = geom3d.Pos(target)
	}
}

func finite(v float64) bool { return v*0 == 0 }

// finiteOrZero returns v, or 0 if that is not finite.
func finiteOrZero(v float64) float64 {
	if finite(v) {
		return v
	}
	return 0
}

// The next methods return the camera's fields, held to their ranges.

func (c Camera) target() space.Vec {
	return space.Vec{X: finiteOrZero(c.Target.X), Y: finiteOrZero(c.Target.Y), Z: finiteOrZero(c.Target.Z)}
}

func (c Camera) distance() float64 { return space.Clamp(c.Distance, MinDistance, MaxDistance) }
func (c Camera) yaw() float64      { return finiteOrZero(c.Yaw) }
func (c Camera) pitch() float64    { return space.Clamp(finiteOrZero(c.Pitch), -math.Pi/2, math.Pi/2) }

// near returns the least depth that is drawn.
func (c Camera) near() float64 { return nearShare * c.distance() }

// focal returns the pixels across a meter at a depth of a meter.
func (c Camera) focal() float64 {
	angle := defaultFieldOfView
	if c.FieldOfView != 0 {
		angle = space.Clamp(c.FieldOfView, 0.01, 2.5)
	}
	return float64(max(c.View.Dy(), 1)) / 2 / math.Tan(angle/2)
}

// axes returns the camera's right, up and forward.
func (c Camera) axes() space.Mat {
	sinYaw, cosYaw := math.Sincos(c.yaw())
	sinPitch, cosPitch := math.Sincos(c.pitch())
	return space.Mat{
		X: space.Vec{X: cosYaw, Z: -sinYaw},
		Y: space.Vec{X: -sinYaw * sinPitch, Y: cosPitch, Z: -cosYaw * sinPitch},
		Z: space.Vec{X: -sinYaw * cosPitch, Y: -sinPitch, Z: -cosYaw * cosPitch},
	}
}

// fromEye returns how far a place is right of the eye, above it and ahead of it.
func (c Camera) fromEye(p geom3d.Pos) space.Vec {
	axes := c.axes()
	return axes.Undo(space.Vec(p).Sub(c.target())).Add(space.Vec{Z: c.distance()})
}

func (c Camera) middle() (x, y float64) {
	return (float64(c.View.Min.X) + float64(c.View.Max.X)) / 2, (float64(c.View.Min.Y) + float64(c.View.Max.Y)) / 2
}

// ray returns the way from the eye to the place at a depth of 1 that is drawn at a point.
func (c Camera) ray(at render.Point) space.Vec {
	x, y := c.middle()
	axes := c.axes()
	right := finiteOrZero(float64(at.X) - x)
	up := finiteOrZero(y - float64(at.Y))
	return axes.Apply(space.Vec{X: right / c.focal(), Y: up / c.focal(), Z: 1})
}

// lens returns the projection onto a part of the view.
func (c Camera) lens(part image.Rectangle) space.Lens {
	l := space.Lens{Width: part.Dx(), Height: part.Dy(), Focal: c.focal(), Near: c.near()}
	// A lens has the centers of pixels at whole coordinates, and the screen has their corners there.
	x, y := c.middle()
	l.Middle.X = x - float64(part.Min.X) - 0.5
	l.Middle.Y = y - float64(part.Min.Y) - 0.5
	l.Aim(c.axes())
	return l
}
