package character

import "github.com/retrace/retrace/physics/geom3d"

// HasRoom reports whether the head of the character in a slot can rise to a height. It only reads, and is for
// use between steps.
func (mv *Mover) HasRoom(slot int32, height float32) bool {
	p := mv.atRest(slot)
	m := move{mv, &p}
	if height <= m.Height {
		return true
	}
	by := upward(height - m.Height)
	// With the whole skin, a capsule would meet the edges of a wall that it stands beside.
	m.rule.margin = skin / 2
	m.rule.passOneWays = true
	return !m.hasShapeOverhead(by) && (!m.Solid || !m.hasCharacterOverhead(by))
}

// hasShapeOverhead reports whether the character's head would meet a shape along a vector.
func (m move) hasShapeOverhead(by geom3d.Vec) (found bool) {
	m.eachInReach(by, func(n neighbor) {
		_, meets := m.castAt(&n, by)
		found = found || meets
	})
	return found
}

// hasCharacterOverhead reports whether the character's head would meet another solid character along a vector.
func (m move) hasCharacterOverhead(by geom3d.Vec) (found bool) {
	grown := m.bounds(m.start).Union(m.bounds(m.start.Add(by)))
	m.queries.EachCharacterNear(grown, m.filter(), func(shape int32) {
		other := m.atRest(m.state.CharacterOf(m.state.Shapes.At(shape).Body))
		found = found || m.blocks(&other) && m.gapsTo(&other).level < 0 && other.startsAbove(m.progress)
	})
	return found
}
