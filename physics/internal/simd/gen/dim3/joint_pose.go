package dim3

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// prepareArms stores the arms from the centers of mass to the anchors.
func (j *joint) prepareArms() {
	for _, side := range sides {
		arm := zeroVec(j.Program)
		if side == "B" || !j.form.isHeldByWorld {
			anchor := j.GatherVec3("Joints", j.index, "Anchor"+side)
			arm = j.rotations[side].Rotate(anchor.Minus(j.GatherVec3("Bodies", j.bodies[side], "Center")))
		}
		j.StoreVec3("StartArm"+side, arm)
	}
}

// prepareAnchors stores a lanes.Anchors.
func (j *joint) prepareAnchors() {
	j.prepareArms()
	j.StoreVec3("StartOffset", centerOffset(j.Program, j.bodies["A"], j.bodies["B"]))
}

// startFrame returns how the joint's frame on a body lies in the world.
func (j *joint) startFrame(side string) lang.Quat {
	return j.rotations[side].Times(j.GatherQuat("Joints", j.index, "Frame"+side)).Normalize()
}

// prepareFrames stores a lanes.Frames.
func (j *joint) prepareFrames() {
	for _, side := range sides {
		j.StoreQuat("StartFrame"+side, j.startFrame(side))
	}
}

func (j *joint) prepareAnchorsAndFrames() {
	j.prepareAnchors()
	j.prepareFrames()
}

// pose is how far a joint's bodies have moved since the step began. A side is "A" or "B". What a
// form does not ask for is not gathered.
type pose struct {
	*joint
	isStart bool
	turns   map[string]lang.Quat
}

func (at *pose) isUnmoved(side string) bool {
	return at.isStart || (side == "A" && at.form.isHeldByWorld)
}

// turn returns the delta rotation of a body that has moved.
func (at *pose) turn(side string) lang.Quat {
	if _, isGathered := at.turns[side]; !isGathered {
		at.turns[side] = at.GatherQuat("DeltaRotations", at.Load(side), "Rotation")
	}
	return at.turns[side]
}

// turned returns a vector that was fixed in a body when the step began.
func (at *pose) turned(side, field string) vec {
	if at.isUnmoved(side) {
		return at.LoadVec3(field)
	}
	return at.turn(side).Rotate(at.LoadVec3(field))
}

// turnedFrame does the same for a frame.
func (at *pose) turnedFrame(side, field string) lang.Quat {
	if at.isUnmoved(side) {
		return at.LoadQuat(field)
	}
	return at.turn(side).Times(at.LoadQuat(field))
}

// delta returns a body's delta position.
func (at *pose) delta(side string) motion {
	if at.isUnmoved(side) {
		return motion{zeroVec(at.Program), zeroVec(at.Program)}
	}
	return gatherMotion(at.Program, "DeltaPositions", at.Load(side))
}

// anchors returns the two arms, and the vector from anchor A to anchor B.
func (at *pose) anchors() (armA, armB, separation vec) {
	armA = at.turned("A", "StartArmA")
	armB = at.turned("B", "StartArmB")
	offset := at.LoadVec3("StartOffset").Plus(at.delta("B").linear.Minus(at.delta("A").linear))
	return armA, armB, offset.Plus(armB).Minus(armA)
}

// updatePoint stores the geometry of a lanes.Point.
func (at *pose) updatePoint() {
	armA, armB, separation := at.anchors()
	at.StoreVec3("ArmA", armA)
	at.StoreVec3("ArmB", armB)
	at.StoreVec3("Separation", separation)
}

// updateOffsets stores the three rows of where anchor B is in frame A. Because that frame turns,
// A's arm reaches all the way to anchor B. With n one of its axes:
//
//	C = d·n
//	Ċ = n·(vB + wB×rB − vA − wA×(rA + d))
func (at *pose) updateOffsets(f frames) {
	armA, armB, separation := at.anchors()
	armToB := armA.Plus(separation).Clamp(limit.Reach)
	for i, axis := range []vec{f.axesA.X, f.axesA.Y, f.axesA.Z} {
		at.storeLinearRow(along[i], axis, armToB, armB, separation.Dot(axis))
	}
}
