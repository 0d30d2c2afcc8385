package kit3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
)

// glassCategory is the category of the shapes that the pointer passes through.
const glassCategory uint64 = 1 << 63

var (
	// Glass is the filter of a shape that bodies hit and the pointer does not, such as a fence.
	Glass = physics3d.Filter{Category: glassCategory}
	// Opaque is the filter of a query that passes through [Glass].
	Opaque = physics3d.Filter{Mask: ^glassCategory}
)

// pointerReach is how far from the eye the pointer finds shapes, in meters.
const pointerReach = 5000

// Pointed returns where a ray first meets a shape.
func Pointed(w *physics3d.World, ray kit.Ray) (physics3d.CastHit, bool) {
	if ray.Direction == (geom3d.Vec{}) {
		return physics3d.CastHit{}, false
	}
	return w.CastRay(ray.Origin, ray.Direction.Unit().Scale(pointerReach), Opaque)
}

// Draggable returns where a drag that started along a ray would take hold of a body.
func Draggable(w *physics3d.World, ray kit.Ray) (physics3d.CastHit, bool) {
	hit, ok := Pointed(w, ray)
	_, isHidden := PointedSoft(w, ray)
	return hit, ok && !isHidden && w.Body(hit.Body).Type() == physics3d.Dynamic
}

// Grabs reports whether an input's ray meets something [Grabbable].
func (*Form) Grabs(w physics.AnyWorld, in kit.Input) bool {
	return Grabbable(w.(*physics3d.World), in.Ray)
}

// Target returns the place that a ray aims at: where it meets a shape or a soft body, or else where it passes
// the middle of the view. It reports false for a ray that points at nothing near the scene.
func (v View) Target(w *physics3d.World, ray kit.Ray) (geom3d.Pos, bool) {
	if hit, ok := PointedSoft(w, ray); ok {
		return hit.Point, true
	}
	if hit, ok := Pointed(w, ray); ok {
		return hit.Point, true
	}
	if !v.faces(ray) {
		return geom3d.Pos{}, false
	}
	direction := ray.Direction.Unit()
	depth := max(v.Center().Sub(ray.Origin).Dot(direction), 0)
	return ray.Origin.Add(direction.Scale(depth)), true
}

// faces reports whether a ray has a direction, and starts within the pointer's reach of the view.
func (v View) faces(ray kit.Ray) bool {
	return ray.Direction != (geom3d.Vec{}) && v.Bounds.Grow(pointerReach).ContainsPoint(ray.Origin)
}

// Center returns the middle of what the view shows.
func (v View) Center() geom3d.Pos {
	return v.Bounds.Min.Add(v.Bounds.Max.Sub(v.Bounds.Min).Scale(0.5))
}

// RayTo returns a ray to a place from about where the view is seen from. It is for scripts, which
// cannot use the camera, since that does not give the same bits on every machine.
func (v View) RayTo(place geom3d.Pos) kit.Ray {
	turn := geom3d.AxisAngle(AxisY, v.Yaw).Mul(geom3d.AxisAngle(AxisX, -v.Pitch))
	distance := v.Bounds.Max.Sub(v.Bounds.Min).Len()
	return kit.RayThrough(v.Center().Add(turn.Apply(Vec(0, 0, distance))), place)
}

// Press returns the input that presses some buttons with the pointer on a place.
func (v View) Press(buttons kit.Buttons, place geom3d.Pos) kit.Input {
	return kit.Input{Held: buttons, Pressed: buttons, Ray: v.RayTo(place)}
}

// DragAlong returns the input for a step of a drag that takes what is seen at one place on its
// first step, pulls it evenly to another, and lets go on its last. At other steps it does nothing.
func (v View) DragAlong(step, first, last uint64, from, to geom3d.Pos) kit.Input {
	switch {
	case step < first || step > last:
		return kit.Input{}
	case step == first:
		return kit.Input{Drag: kit.DragStart, Ray: v.RayTo(from)}
	case step == last:
		return kit.Input{Drag: kit.DragEnd}
	}
	share := float32(step-first) / float32(last-first)
	return kit.Input{Drag: kit.DragMove, Ray: v.RayTo(from.Add(to.Sub(from).Scale(share)))}
}
