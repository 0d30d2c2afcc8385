package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// HasRoom reports whether a character's head can rise to a height. It only reads, and is for use between steps.
func (mv *Mover) HasRoom(c *state.Character, height float32) bool {
	p := mv.atRest(c)
	m := move{mv, &p}
	growth := height - m.height
	if growth <= 0 {
		return true
	}
	by := m.up.Scale(growth)
	// With the whole skin, a capsule would meet the seams of a wall that it stands beside.
	m.rule.margin = skin / 2
	m.rule.passOneWays = true
	return !m.hasShapeOverhead(by) && (!c.Solid || !m.hasCharacterOverhead(by))
}

// hasShapeOverhead reports whether the character's head would meet a shape along a vector.
func (m move) hasShapeOverhead(by geom.Vec) (found bool) {
	m.eachInReach(by, func(n neighbor) {
		_, meets := m.castAt(&n, by)
		found = found || meets
	})
	return found
}

// hasCharacterOverhead reports whether the character's head would meet another solid character along a vector.
func (m move) hasCharacterOverhead(by geom.Vec) (found bool) {
	grown := m.bounds(m.start).Union(m.bounds(m.start.Add(by)))
	m.broadPhase.QueryCharacters(grown, func(shape int32) {
		if shape == m.shape || !m.shapes.AABB(shape).Overlaps(grown) {
			return
		}
		c := m.state.Characters.At(m.state.CharacterOf(m.state.Shapes.At(shape).Body))
		other := m.atRest(c)
		found = found || m.blocks(shape, c) && other.startsAbove(m.progress)
	})
	return found
}
