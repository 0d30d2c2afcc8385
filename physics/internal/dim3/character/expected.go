package character

import "github.com/retrace/retrace/physics/geom3d"

// ExpectedVelocity returns how a character is likely to move in the coming step. It moves only after the solver has run,
// so soft bodies go by this.
func (mv *Mover) ExpectedVelocity(slot int32) geom3d.Vec {
	c := mv.state.Characters.At(slot)
	if !mv.isEnabled(c) {
		return geom3d.Vec{}
	}
	return heldToSpeed(c.GroundVelocity.Add(mv.freePart(slot, c.Knockback.Add(c.Velocity))))
}
