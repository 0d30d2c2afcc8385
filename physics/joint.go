package physics

import (
	"iter"
	"reflect"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// CreateJoint adds a joint. It wakes the bodies, unless both are asleep or static.
func (w *World) CreateJoint(def JointDef) (JointID, error) {
	if isNilDef(def) {
		return JointID{}, w.sim.Refuse("CreateJoint", fault.New(ErrInvalid, "the def is nil"))
	}
	args := def.call(w)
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
func (j Joint) WorldAnchors() (a, b geom.Pos) {
	row := j.row()
	bodyA, bodyB := j.Bodies()
	a = row.Target
	if bodyA != (BodyID{}) {
		a = j.w.Body(bodyA).Pose().ToWorld(row.AnchorA)
	}
	return a, j.w.Body(bodyB).Pose().ToWorld(row.AnchorB)
}

// Angle returns the joint's angle with its whole turns, in rad, or 0 for a kind that has
// no reference angle.
func (j Joint) Angle() float32 {
	row := j.row()
	if !joint.Has(row.Kind, joint.ReferenceAngle) {
		return 0
	}
	bodies := j.w.sim.Bodies.Rows
	return float32(joint.Angle(row, bodies[row.BodyA].Rotation, bodies[row.BodyB].Rotation))
}

// Axis returns the direction in the world that a prismatic or wheel joint slides along.
func (j Joint) Axis() geom.Vec {
	a, _ := j.Bodies()
	return j.w.Body(a).Pose().Rotation.Apply(j.row().Axis)
}

// Translation returns how far anchor B is from anchor A in m: along the axis, if the joint
// has one.
func (j Joint) Translation() float32 {
	a, b := j.WorldAnchors()
	if joint.Has(j.row().Kind, joint.Axis) {
		return b.Sub(a).Dot(j.Axis())
	}
	return b.Sub(a).Len()
}

// ReactionForce returns the force that the joint put on body B's anchor as the last step
// ended, in N.
func (j Joint) ReactionForce() geom.Vec {
	force, _ := joint.Reaction(j.row(), j.w.sim.World.Row.Substep)
	return force
}

// ReactionTorque returns the torque that the joint put on body B besides, in N·m.
func (j Joint) ReactionTorque() float32 {
	_, torque := joint.Reaction(j.row(), j.w.sim.World.Row.Substep)
	return torque
}
