package dim2

import "github.com/retrace/retrace/physics/internal/simd/gen/lang"

// prepareArms stores the arms from the centers of mass to the anchors.
func (j *joint) prepareArms() {
	anchors := j.Gather("Joints", j.index, "AnchorA.X", "AnchorA.Y", "AnchorB.X", "AnchorB.Y")
	arm := func(body jointEnd, anchor lang.Vec) lang.Vec {
		return body.rotation.Rotate(anchor.Minus(j.GatherVec("Bodies", body.index, "Center")))
	}
	if j.form.isHeldByWorld {
		j.StoreVec("StartArmA", j.stillness().linear)
	} else {
		j.StoreVec("StartArmA", arm(j.a, lang.Vec{X: anchors[0], Y: anchors[1]}))
	}
	j.StoreVec("StartArmB", arm(j.b, lang.Vec{X: anchors[2], Y: anchors[3]}))
}

// prepareAnchors stores a lanes.Anchors.
func (j *joint) prepareAnchors() {
	j.prepareArms()
	j.StoreVec("StartOffset", centerOffset(j.Program, j.a.index, j.b.index))
}

// pose is how far a joint's bodies have moved since the step began. A side is "A" or "B". What a
// form does not ask for is not gathered.
type pose struct {
	*joint
	isStart   bool
	rotations map[string]lang.Vec
	deltas    map[string]motion
}

func (at *pose) isUnmoved(side string) bool {
	return at.isStart || (side == "A" && at.form.isHeldByWorld)
}

// turned returns a vector that was fixed in a body when the step began.
func (at *pose) turned(side, field string) lang.Vec {
	if at.isUnmoved(side) {
		return at.LoadVec(field)
	}
	rotation, isGathered := at.rotations[side]
	if !isGathered {
		gathered := at.Gather("DeltaRotations", at.Load(side), rotationFields...)
		rotation = lang.Vec{X: gathered[0], Y: gathered[1]}
		at.rotations[side] = rotation
	}
	return rotation.Rotate(at.LoadVec(field))
}

// delta returns a body's delta position.
func (at *pose) delta(side string) motion {
	if at.isUnmoved(side) {
		return at.stillness()
	}
	if _, isGathered := at.deltas[side]; !isGathered {
		at.deltas[side] = gatherDeltaPosition(at.Program, at.Load(side))
	}
	return at.deltas[side]
}

// anchors returns the two arms, and the vector from anchor A to anchor B.
func (at *pose) anchors() (armA, armB, separation lang.Vec) {
	armA = at.turned("A", "StartArmA")
	armB = at.turned("B", "StartArmB")
	offset := at.LoadVec("StartOffset").Plus(at.delta("B").linear.Minus(at.delta("A").linear))
	return armA, armB, offset.Plus(armB).Minus(armA)
}
