package physics3d

import (
	"iter"
	"math"
	"reflect"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/joint"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// CreateJoint adds a joint. It wakes the bodies, unless both are asleep or static.
func (w *World) CreateJoint(def JointDef) (JointID, error) {
	if isNilDef(def) {
		return JointID{}, w.sim.Refuse("CreateJoint", fault.New(fault.ErrInvalid, "the def is nil"))
	}
	args := def.call(w)
	if args.Kind == state.Wheel && math.IsNaN(float64(args.FrameA.W)) {
		return JointID{}, w.sim.Refuse("CreateJoint", fault.New(fault.ErrInvalid, "a wheel's Axle and Axis must be finite, and not parallel"))
	}
	args.ID = pool.Next(w.sim.Joints.Rows, &w.sim.FreeJoints.Row)
	return created[JointID](args.ID, sim.CreateJoint.Do(w.sim, args))
}

// isNilDef reports whether def is nil, or is a nil pointer to a def.
func isNilDef(def JointDef) bool {
	v := reflect.ValueOf(def)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// Joints visits the joints in the order of their slots. The loop may destroy any.
func (w *World) Joints() iter.Seq[JointID] {
	return liveIDs[JointID](func() []state.Joint { return w.sim.Joints.Rows })
}

// Joint is a joint's getters and setters.
type Joint struct {
	w  *World
	id pool.ID
}

// Joint returns the getters and setters of a joint.
func (w *World) Joint(id JointID) Joint { return Joint{w, id.id} }

// noJoint is what the getters read for an id that is stale.
var noJoint state.Joint

func (j Joint) row() *state.Joint { return rowOr(j.w.sim.Joints.Rows, j.id, &noJoint) }
func (j Joint) on() sim.OnJoint   { return sim.OnJoint{Joint: j.id} }

// Valid reports whether the joint exists. It is the one method that the zero Joint has.
func (j Joint) Valid() bool { return j.w != nil && j.row() != &noJoint }

// Destroy removes the joint, and wakes its bodies.
func (j Joint) Destroy() { _ = sim.DestroyJoint.Do(j.w.sim, sim.DestroyJointArgs{OnJoint: j.on()}) }

// Kind returns what the joint does.
func (j Joint) Kind() JointKind { return JointKind(j.row().Kind) }

// Bodies returns the joint's two bodies. A mouse joint has only b.
func (j Joint) Bodies() (a, b BodyID) {
	row := j.row()
	switch {
	case !j.Valid():
		return BodyID{}, BodyID{}
	case joint.Has(row.Kind, joint.Target):
		return BodyID{}, j.w.bodyAt(row.BodyB)
	default:
		return j.w.bodyAt(row.BodyA), j.w.bodyAt(row.BodyB)
	}
}

// WorldAnchors returns where the joint's two ends are. For a mouse joint, a is the target.
func (j Joint) WorldAnchors() (a, b geom3d.Pos) {
	row := j.row()
	bodyA, bodyB := j.Bodies()
	a = row.Target
	if bodyA != (BodyID{}) {
		a = j.w.Body(bodyA).Pose().ToWorld(row.AnchorA)
	}
	return a, j.w.Body(bodyB).Pose().ToWorld(row.AnchorB)
}

// WorldFrames returns the rotations from the joint's axes to the world's, as each body holds them.
func (j Joint) WorldFrames() (a, b geom3d.Quat) {
	if !j.Valid() {
		return a, b
	}
	row, bodies := j.row(), j.w.sim.Bodies.Rows
	return bodies[row.BodyA].Rotation.Mul(row.FrameA), bodies[row.BodyB].Rotation.Mul(row.FrameB)
}

// Angle returns how far B has twisted about the joint's axis, in rad. A revolute joint counts whole
// turns, a spherical or six-axis joint gives −π to π, and other kinds give 0.
func (j Joint) Angle() float32 {
	a, b := j.WorldFrames()
	return float32(joint.Angle(j.row(), a, b))
}

// Swing returns how far B's axis leans from A's, as a rotation vector in the joint's axes on A. Its
// length is the angle that a cone limits, and its x is 0.
func (j Joint) Swing() geom3d.Vec {
	if !joint.Has(j.row().Kind, joint.Frames) {
		return geom3d.Vec{}
	}
	return joint.Swing(j.WorldFrames())
}

// SteeringAngle returns how far a wheel has turned about its suspension, in rad.
func (j Joint) SteeringAngle() float32 {
	if !joint.Has(j.row().Kind, joint.Steering) {
		return 0
	}
	return joint.SteeringAngle(j.WorldFrames())
}

// Axis returns the Axis of the joint's def as a direction in the world, or zero for a kind that has none.
func (j Joint) Axis() geom3d.Vec {
	a, _ := j.WorldFrames()
	return a.Apply(joint.AxisOf(j.row().Kind))
}

// Displacement returns where anchor B is from anchor A, in m along the joint's axes on A.
func (j Joint) Displacement() geom3d.Vec {
	a, b := j.WorldAnchors()
	frame, _ := j.WorldFrames()
	return frame.Undo(b.Sub(a))
}

// Translation returns how far anchor B is from anchor A in m: along the axis, if the joint
// slides along one.
func (j Joint) Translation() float32 {
	a, b := j.WorldAnchors()
	if joint.Has(j.row().Kind, joint.Slides) {
		return b.Sub(a).Dot(j.Axis())
	}
	return b.Sub(a).Len()
}

// ReactionForce returns the force that the joint put on body B's anchor as the last step
// ended, in N.
func (j Joint) ReactionForce() geom3d.Vec {
	force, _ := joint.Reaction(j.row(), j.w.sim.World.Row.Substep)
	return force
}

// ReactionTorque returns the torque that the joint put on body B besides, in N·m.
func (j Joint) ReactionTorque() geom3d.Vec {
	_, torque := joint.Reaction(j.row(), j.w.sim.World.Row.Substep)
	return torque
}
