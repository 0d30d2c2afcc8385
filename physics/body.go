package physics

import (
	"iter"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// BodyType says what moves a body.
type BodyType uint8

// The types of body.
const (
	Static    = BodyType(state.Static)    // nothing
	Kinematic = BodyType(state.Kinematic) // the velocity that the game gives it
	Dynamic   = BodyType(state.Dynamic)   // gravity, forces, contacts and joints
)

// BodyDef describes a new body.
type BodyDef struct {
	Type     BodyType
	Position geom.Pos // of its origin
	Angle    float32  // rad
	Velocity geom.Vec // m/s, of its origin
	Spin     float32  // rad/s

	LinearDamping  float32  // 1/s
	AngularDamping float32  // 1/s
	GravityScale   Optional // default 1

	// Bullet keeps a fast body from passing through moving bodies, other bullets
	// aside. Every dynamic body is kept from passing through static ones.
	Bullet        bool
	FixedRotation bool
	LockX, LockY  bool // keep its center from moving along an axis of the world
	// Dominance ranks dynamic bodies: in a contact, the higher is not pushed by the lower.
	Dominance uint8
	NoSleep   bool // keeps its island awake
	Disabled  bool // see [Body.SetEnabled]
	// Asleep starts the body asleep, unless it has a velocity or nothing may sleep.
	Asleep   bool
	UserData uint64
}

// CreateBody adds a body. A dynamic one weighs 1 kg and cannot be turned, until it
// has a shape with mass.
func (w *World) CreateBody(def BodyDef) (BodyID, error) {
	id := pool.Next(w.sim.Bodies, &w.sim.FreeBodies.Row)
	return created[BodyID](id, sim.CreateBody.Do(w.sim, sim.CreateBodyArgs{
		ID: id, Position: def.Position, Angle: def.Angle, Velocity: def.Velocity, Spin: def.Spin, Asleep: def.Asleep,
		BodySettings: state.BodySettings{
			Type: state.BodyType(def.Type), LinearDamping: def.LinearDamping, AngularDamping: def.AngularDamping,
			GravityScale: def.GravityScale.Or(1), Bullet: def.Bullet, FixedRotation: def.FixedRotation, LockX: def.LockX, LockY: def.LockY,
			Dominance: def.Dominance, NoSleep: def.NoSleep, Disabled: def.Disabled, UserData: def.UserData,
		},
	}))
}

// Bodies visits the bodies in the order of their slots. The loop may destroy any.
func (w *World) Bodies() iter.Seq[BodyID] {
	return tenants[BodyID](func() []state.Body { return w.sim.Bodies })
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

var noBody state.Body

func (b Body) row() *state.Body { return rowOr(b.w.sim.Bodies, b.id, &noBody) }
func (b Body) on() sim.OnBody   { return sim.OnBody{Body: b.id} }

// Valid reports whether the body exists. It is the one method that the zero Body has.
func (b Body) Valid() bool { return b.w != nil && b.row() != &noBody }

// Destroy removes the body with its shapes, chains and joints, and wakes what it
// touched. Its contacts' ends arrive with the next step.
func (b Body) Destroy() { _ = sim.DestroyBody.Do(b.w.sim, sim.DestroyBodyArgs{Body: b.id}) }

// Position returns where the body's origin is.
func (b Body) Position() geom.Pos { return b.row().Position }

// Angle returns the body's angle in rad, from −π to π.
func (b Body) Angle() float32 { return b.row().Rotation.Angle() }

// Pose returns the body's position and rotation.
func (b Body) Pose() geom.Pose { return b.row().Pose() }

// SetPose teleports the body to a place and an angle in rad, and wakes it and what it touched.
func (b Body) SetPose(position geom.Pos, angle float32) {
	_ = sim.SetPose.Do(b.w.sim, sim.PoseArgs{OnBody: b.on(), Position: position, Angle: angle})
}

// Center returns where the body's center of mass is.
func (b Body) Center() geom.Pos { return b.row().WorldCenter() }

// Awake reports whether steps move the body. A static one is never awake.
func (b Body) Awake() bool { return b.row().Awake() }

// Wake wakes the body and its island, and restarts its wait for sleep.
func (b Body) Wake() { _ = sim.Wake.Do(b.w.sim, sim.WakeArgs{OnBody: b.on()}) }

// Shapes visits the body's shapes in the order of their slots. The loop may
// destroy any.
func (b Body) Shapes() iter.Seq[ShapeID] {
	return func(yield func(ShapeID) bool) {
		s, last := b.w.sim, int32(-1)
		// Once the shape in hand is gone, so is the way to the next: start again.
		for again := true; again && b.Valid(); {
			again = false
			for i := range s.Queries.ShapesOf(b.id.Index) {
				if i <= last {
					continue
				}
				id := pool.IDAt(s.Shapes, i)
				last = i
				if !yield(ShapeID{id}) {
					return
				}
				again = b.w.Shape(ShapeID{id}).Body().id != b.id
				if again {
					break
				}
			}
		}
	}
}

// Joints appends the body's joints to dst, in the order of their slots.
func (b Body) Joints(dst []JointID) []JointID {
	if !b.Valid() {
		return dst
	}
	start, s := len(dst), b.w.sim
	s.Queries.EachJoint(b.id.Index, func(j int32) { dst = append(dst, JointID{pool.IDAt(s.Joints, j)}) })
	slices.SortFunc(dst[start:], func(a, b JointID) int { return a.Index() - b.Index() })
	return dst
}

// DropThrough lets the body fall through the one-way shapes that it touches.
func (b Body) DropThrough() { _ = sim.DropThrough.Do(b.w.sim, sim.DropArgs{OnBody: b.on()}) }
