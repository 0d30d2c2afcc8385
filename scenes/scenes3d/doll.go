package scenes3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// doll is the bodies of a ragdoll, in the order of [bones].
type doll [len(bones)]physics3d.BodyID

// bone is a part of a doll that stands at the origin and faces +x, and its joint to its parent.
type bone struct {
	parent int // its index, or −1 for the root
	shape  geom3d.Capsule
	pivot  geom3d.Vec

	// A ball joint has a cone, and twists by up to its limits about its axis. A hinge has no
	// cone, and bends between its limits about its axis.
	axis         geom3d.Vec
	cone         float32
	lower, upper float32
}

func capsule(a, b geom3d.Vec, radius float32) geom3d.Capsule {
	return geom3d.Capsule{A: a, B: b, Radius: radius}
}

// The indexes of the bones that others hang from.
const (
	pelvis = iota
	chest
	head
	leftThigh
	rightThigh
	leftArm
	rightArm
)

var bones = [...]bone{
	{parent: -1, shape: capsule(vec(0, 0.98, -0.06), vec(0, 0.98, 0.06), 0.125)},
	{pelvis, capsule(vec(0, 1.2, 0), vec(0, 1.35, 0), 0.155), vec(0, 1.07, 0), kit3d.AxisY, 0.6, -0.5, 0.5},
	{chest, capsule(vec(0, 1.63, 0), vec(0, 1.67, 0), 0.115), vec(0, 1.52, 0), kit3d.AxisY, 0.6, -0.9, 0.9},
	thigh(-1), thigh(1), upperArm(-1), upperArm(1),
	shin(leftThigh, -1), shin(rightThigh, 1), forearm(leftArm, -1), forearm(rightArm, 1),
}

// Each of these returns a limb on a side, which is −1 for the left and 1 for the right.

func thigh(side float32) bone {
	z := 0.1 * side
	return bone{pelvis, capsule(vec(0, 0.84, z), vec(0, 0.55, z), 0.085), vec(0, 0.92, z), kit3d.AxisY, 1.1, -0.4, 0.4}
}

func shin(parent int, side float32) bone {
	z := 0.1 * side
	return bone{parent, capsule(vec(0, 0.44, z), vec(0, 0.07, z), 0.07), vec(0, 0.5, z), kit3d.AxisZ, 0, -2.3, 0}
}

// The arms are held out to the sides, in the middle of the shoulders' cones.
func upperArm(side float32) bone {
	shape := capsule(vec(0, 1.41, 0.2*side), vec(0, 1.41, 0.42*side), 0.062)
	return bone{chest, shape, vec(0, 1.41, 0.17*side), kit3d.AxisZ, 1.4, -0.8, 0.8}
}

func forearm(parent int, side float32) bone {
	shape := capsule(vec(0, 1.41, 0.5*side), vec(0, 1.41, 0.76*side), 0.052)
	return bone{parent, shape, vec(0, 1.41, 0.46*side), vec(0, side, 0), 0, 0, 2.3}
}

// buildDoll creates a doll with its feet at a pose. Every body has its origin there, so a bone's
// points serve in the frames of both it and its parent.
func buildDoll(b *kit3d.Builder, feet geom3d.Pose, hue uint64) (d doll) {
	const friction = 1.5 // N·m in each joint
	for i, bone := range bones {
		material := physics3d.ShapeDef{Density: physics.Some(1000), Friction: physics.Some(0.4), RollingResistance: 0.05, UserData: hue}
		if i == head {
			material.UserData = role.Chalk
		}
		d[i] = b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: feet.Position, Rotation: feet.Rotation}, material, bone.shape)
		switch {
		case bone.parent < 0:
		case bone.cone > 0:
			b.Joint(physics3d.SphericalDef{
				A: d[bone.parent], B: d[i], AnchorA: bone.pivot, AnchorB: bone.pivot, Axis: bone.axis,
				ConeLimit: true, ConeAngle: bone.cone, Limit: true, Lower: bone.lower, Upper: bone.upper, FrictionTorque: friction,
			})
		default:
			b.Joint(physics3d.RevoluteDef{
				A: d[bone.parent], B: d[i], AnchorA: bone.pivot, AnchorB: bone.pivot, Axis: bone.axis,
				Limit: true, Lower: bone.lower, Upper: bone.upper, Motor: true, MaxTorque: friction,
			})
		}
	}
	return d
}
