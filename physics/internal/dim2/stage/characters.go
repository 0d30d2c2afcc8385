package stage

import "github.com/retrace/retrace/physics/geom"

// This file has what the stages do for package character.

// SolidOf returns the one shape of a character's body that is not a sensor.
func (q *Queries) SolidOf(body int32) (solid int32) {
	for shape := range q.shapes.Of(body) {
		if !q.shapes.sensors.Has(shape) {
			solid = shape
		}
	}
	return solid
}

// QueryExceptCharacters visits, in no fixed order, the shapes whose fat AABBs may overlap some bounds,
// but for the solid shapes of characters.
func (bp *BroadPhase) QueryExceptCharacters(bounds geom.Bounds, visit func(shape int32)) {
	bp.static.Query(bounds, visit)
	bp.moving.Query(bounds, visit)
}

// QueryCharacters visits the shapes that [BroadPhase.QueryExceptCharacters] leaves out.
func (bp *BroadPhase) QueryCharacters(bounds geom.Bounds, visit func(shape int32)) {
	bp.characters.Query(bounds, visit)
}

// MoveCharacter ends a step for a character's body, which the solver does not move. It reports
// whether one of the body's shapes has a new fat AABB.
func (bc *BodyCache) MoveCharacter(body int32, position geom.Pos, velocity geom.Vec) (enlarged bool) {
	row := bc.state.Bodies.Edit(body)
	bc.env.DeltaPositions[body].Linear = position.Sub(row.Position)
	row.Position = position
	row.Velocity = velocity
	bc.Update(body)
	return bc.enlargeAABBs(body)
}

// MoveCharacter follows the fat AABBs of a character's body. [BroadPhase.RefitCharacters] must follow.
func (bp *BroadPhase) MoveCharacter(body int32) {
	for shape := range bp.shapes.Of(body) {
		if row := bp.state.Shapes.At(shape); row.Sensor {
			bp.moving.Move(shape, row.FatAABB)
		} else {
			bp.characters.MoveAsEdit(shape, row.FatAABB)
		}
	}
}

// RefitCharacters readies the trees for queries, once all the characters have moved.
func (bp *BroadPhase) RefitCharacters() {
	bp.characters.Refit()
	bp.moving.Refit()
}

// DestroyContactsWith removes the contacts between a shape and a body, and wakes what they held up.
func (t *Touches) DestroyContactsWith(shape, body int32) {
	t.contacts.eachOfShape(shape, func(contact int32) {
		if info := &t.env.ContactInfos[contact]; info.BodyA == body || info.BodyB == body {
			t.destroy(contact)
		}
	})
}
