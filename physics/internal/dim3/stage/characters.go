package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// This file has what the stages do for package character.

// SolidOf returns the one shape of a character's body that is not a sensor.
func (q *Queries) SolidOf(body int32) int32 {
	for shape := range q.shapes.Of(body) {
		if !q.state.Shapes.At(shape).Sensor {
			return shape
		}
	}
	return -1
}

// CanMeet reports whether the solid shape of a character can meet a shape that passes its filter.
func (q *Queries) CanMeet(own, shape int32) bool {
	row := q.state.Shapes.At(shape)
	return !row.Sensor && !q.state.EitherOwnsTheOther(own, shape) && !q.joints.forbidsContact(q.state.Shapes.At(own).Body, row.Body)
}

// EachCharacterNear is [Queries.EachNear] for the solid shapes of characters alone.
func (q *Queries) EachCharacterNear(bounds geom3d.Bounds, filter *state.Surface, visit func(shape int32)) {
	q.broadPhase.moving.Query(bounds, func(shape int32) {
		row := q.state.Shapes.At(shape)
		isCharacter := q.state.Bodies.At(row.Body).Character && !row.Sensor
		if isCharacter && q.state.PassesFilter(shape, filter) && q.shapes.AABB(shape).Overlaps(bounds) {
			visit(shape)
		}
	})
}

// HoldStill takes back the deltas that the solver has given a character's body.
func (bc *BodyCache) HoldStill(body int32) {
	bc.env.DeltaPositions[body] = lanes.Motion{}
	bc.env.DeltaRotations[body] = lanes.DeltaRotation{Rotation: geom3d.NoRot()}
}

// MobilityAt returns how much speed along a unit direction a point of a dynamic body gains from a unit of
// impulse that way. The arm leads to the point from the center of mass.
func (bc *BodyCache) MobilityAt(body int32, arm, direction geom3d.Vec) float32 {
	lever := arm.Cross(direction)
	return bc.env.Inertias[body].InvMass + max(bc.spinFrom(body, lever).Dot(lever), 0)
}

// MoveCharacter ends a step for a character's body. [Finalizer.EndCharacters] must follow.
func (f *Finalizer) MoveCharacter(body int32, position geom3d.Pos, velocity geom3d.Vec) {
	row := f.state.Bodies.Edit(body)
	f.env.DeltaPositions[body].Linear = position.Sub(row.Position)
	row.Position = position
	row.Velocity = velocity
	f.bodies.followPose(body, row)
	enlarged := f.bodies.enlargeAABBs(body)
	if enlarged {
		f.broadPhase.moveBody(body)
	}
}

// EndCharacters readies the broad phase for queries, once all the characters have moved.
func (f *Finalizer) EndCharacters() { f.broadPhase.moving.Refit() }

// DestroyContactsWith removes the contacts between a shape and a body, and wakes what they held up.
func (t *Touches) DestroyContactsWith(shape, body int32) {
	t.contacts.markLeaders(shape, func(other int32) bool { return t.state.Shapes.At(other).Body == body })
	t.contacts.drainPending(t.destroy)
}

// pushableOf returns the slot of the character that moves a body, if explosions push that.
func (f *Forces) pushableOf(body int32) (character int32, found bool) {
	if !f.state.Bodies.At(body).Character {
		return 0, false
	}
	character = f.state.CharacterOf(body)
	return character, f.state.Characters.At(character).Pushable
}
