package benchmarks3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// bone is a part of a doll that stands at the origin and faces +z, and its joint to its parent.
type bone struct {
	parent   int // its index, or −1 for the root
	from, to geom3d.Vec
	radius   float32
	pivot    geom3d.Vec

	// A ball joint has a cone, and twists as far as its limit each way about its axis. A hinge has no cone, and
	// bends as far as its limit about its axis. Both are in rad.
	axis        geom3d.Vec
	cone, limit float32
}

// The indexes of the bones that others refer to.
const (
	pelvis = iota
	waist
	belly
	chest
	neck
	head
	leftThigh
	rightThigh
	leftArm
	rightArm
)

// bones has as many parts and joints as Box3D's doll, of about their sizes and with about their freedom. It has that
// doll's posture too: a doll that stood upright over its feet would land like a post, and stay longer on its ring.
var bones = [...]bone{
	backbone(-1, kit3d.Vec(0.07, 1.01, -0.04), 0.13, 0, 0),
	backbone(pelvis, kit3d.Vec(0.06, 1.16, -0.03), 0.12, 1.11, 0.44),
	backbone(waist, kit3d.Vec(0.08, 1.28, -0.04), 0.1, 1.2, 0.44),
	backbone(belly, kit3d.Vec(0.11, 1.44, -0.08), 0.145, 1.32, 0.26),
	{chest, kit3d.Vec(0, 1.59, -0.04), kit3d.Vec(0, 1.65, -0.02), 0.07, kit3d.Vec(0, 1.58, -0.06), kit3d.AxisY, 0.79, 0.26},
	{neck, kit3d.Vec(0, 1.71, 0.02), kit3d.Vec(0, 1.77, 0.01), 0.1, kit3d.Vec(0, 1.66, 0), kit3d.AxisY, 0.26, 0.26},
	thigh(-1), thigh(1), upperArm(-1), upperArm(1),
	shin(leftThigh, -1), shin(rightThigh, 1), forearm(leftArm, -1), forearm(rightArm, 1),
}

// backbone returns a part of the trunk, which lies across the doll, given its right end and the height of its joint.
func backbone(parent int, right geom3d.Vec, radius, pivotY, cone float32) bone {
	left := kit3d.Vec(-right.X, right.Y, right.Z)
	return bone{parent, left, right, radius, kit3d.Vec(0, pivotY, -0.03), kit3d.AxisY, cone, 0.26}
}

// Each of these returns a limb on a side, which is −1 for the left and 1 for the right.

func thigh(side float32) bone {
	hip := kit3d.Vec(0.05*side, 0.99, -0.04)
	return bone{pelvis, kit3d.Vec(0.08*side, 0.95, -0.04), kit3d.Vec(0.09*side, 0.56, -0.03), 0.09, hip, kit3d.AxisX, 0.18, 0.8}
}

func shin(parent int, side float32) bone {
	knee := kit3d.Vec(0.09*side, 0.53, -0.04)
	return bone{parent, knee, kit3d.Vec(0.11*side, 0.11, -0.11), 0.075, knee, kit3d.AxisX, 0, 0.8}
}

func upperArm(side float32) bone {
	shoulder := kit3d.Vec(0.2*side, 1.48, -0.12)
	return bone{chest, shoulder, kit3d.Vec(0.3*side, 1.25, -0.12), 0.075, shoulder, kit3d.Vec(0.4*side, -0.92, 0), 1.05, 0.09}
}

func forearm(parent int, side float32) bone {
	elbow := kit3d.Vec(0.3*side, 1.25, -0.12)
	return bone{parent, elbow, kit3d.Vec(0.41*side, 0.98, -0.02), 0.05, elbow, kit3d.AxisX.Neg(), 0, 1.05}
}

// addDoll creates a doll. Every body has its origin at the feet, so a bone's points serve in the frames of
// both it and its parent. The waists and thighs of a group pass through each other.
func addDoll(b *kit3d.Builder, feet geom3d.Pos, group int32, tag uint64) {
	const friction = 5 // N·m
	spring := physics3d.Spring{Hertz: 1, DampingRatio: 0.7}
	var bodies [len(bones)]physics3d.BodyID
	for i, bone := range bones {
		material := physics3d.ShapeDef{Density: physics.Some(density), RollingResistance: 0.2, UserData: role.Hue(int(group))}
		if i == waist || i == leftThigh || i == rightThigh {
			material.Filter.Group = -1 - group
		}
		def := physics3d.BodyDef{Type: physics3d.Dynamic, Position: feet, UserData: tag}
		bodies[i] = b.Body(def, material, geom3d.Capsule{A: bone.from, B: bone.to, Radius: bone.radius})
		switch {
		case bone.parent < 0:
		case bone.cone > 0:
			b.Joint(physics3d.SphericalDef{
				A: bodies[bone.parent], B: bodies[i], AnchorA: bone.pivot, AnchorB: bone.pivot, Axis: bone.axis, Spring: spring,
				ConeLimit: true, ConeAngle: bone.cone, Limit: true, Lower: -bone.limit, Upper: bone.limit, FrictionTorque: friction,
			})
		default:
			b.Joint(physics3d.RevoluteDef{
				A: bodies[bone.parent], B: bodies[i], AnchorA: bone.pivot, AnchorB: bone.pivot, Axis: bone.axis, Spring: spring,
				Limit: true, Lower: -0.09, Upper: bone.limit, Motor: true, MaxTorque: friction,
			})
		}
	}
}
