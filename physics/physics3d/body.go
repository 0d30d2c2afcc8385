package physics3d

import (
	"iter"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Bodies visits the bodies in the order of their slots. The loop may destroy any.
func (w *World) Bodies() iter.Seq[BodyID] {
	return liveIDs[BodyID](func() []state.Body { return w.sim.Bodies.Rows })
}

// Body is a body's getters and setters. It is an id and its world, so it is cheap
// to make and to copy.
//
// A velocity, spin, force, torque or impulse wakes the body, unless it is zero.
type Body struct {
	w  *World
	id pool.ID
}

// Body returns the getters and setters of a body.
func (w *World) Body(id BodyID) Body { return Body{w, id.id} }

// noBody is what the getters of a body that does not exist read.
var noBody state.Body

func (b Body) row() *state.Body { return rowOr(b.w.sim.Bodies.Rows, b.id, &noBody) }
func (b Body) on() sim.OnBody   { return sim.OnBody{Body: b.id} }

// Valid reports whether the body exists. It is the one method that the zero Body has.
func (b Body) Valid() bool { return b.w != nil && b.row() != &noBody }

// Destroy removes the body with its shapes, joints, vehicle and character, and wakes what it
// touched. Its contacts' ends arrive with the next step.
func (b Body) Destroy() { _ = sim.DestroyBody.Do(b.w.sim, sim.DestroyBodyArgs{Body: b.id}) }

// Position returns where the body's origin is.
func (b Body) Position() geom3d.Pos { return b.row().Position }

// Rotation returns how the body is turned.
func (b Body) Rotation() geom3d.Quat { return b.row().Rotation }

// Pose returns the body's position and rotation.
func (b Body) Pose() geom3d.Pose { return b.row().Pose() }

// SetPose teleports the body to a place and a rotation, and wakes it and what it touched. The rotation need
// not have unit length, and its zero value means none.
func (b Body) SetPose(position geom3d.Pos, rotation geom3d.Quat) {
	_ = sim.SetPose.Do(b.w.sim, sim.PoseArgs{OnBody: b.on(), Position: position, Rotation: rotation})
}

// Center returns where the body's center of mass is.
func (b Body) Center() geom3d.Pos { return b.row().WorldCenter() }

// Awake reports whether steps move the body. A static one is never awake.
func (b Body) Awake() bool { return b.row().Awake() }

// Wake wakes the body and its island, and restarts its wait for sleep.
func (b Body) Wake() { _ = sim.Wake.Do(b.w.sim, sim.WakeArgs{OnBody: b.on()}) }

// Shapes visits the body's shapes in the order of their slots. The loop may
// destroy any.
func (b Body) Shapes() iter.Seq[ShapeID] {
	return func(yield func(ShapeID) bool) {
		s := b.w.sim
		last := int32(-1)
		// Once the shape in hand is gone, so is the way to the next. The search then starts again,
		// and skips the shapes up to the last that it gave.
	search:
		for b.Valid() {
			for shape := range s.Queries.ShapesOf(b.id.Index) {
				if shape <= last {
					continue
				}
				last = shape
				id := b.w.shapeAt(shape)
				more := yield(id)
				if !more {
					return
				}
				if b.w.Shape(id).Body().id != b.id {
					continue search
				}
			}
			return
		}
	}
}

// Joints appends the body's joints to dst, in the order of their slots.
func (b Body) Joints(dst []JointID) []JointID {
	if !b.Valid() {
		return dst
	}
	start := len(dst)
	s := b.w.sim
	s.Queries.EachJoint(b.id.Index, func(j int32) { dst = append(dst, JointID{pool.IDAt(s.Joints.Rows, j)}) })
	slices.SortFunc(dst[start:], func(a, b JointID) int { return a.Index() - b.Index() })
	return dst
}
