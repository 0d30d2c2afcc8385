package character

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
)

// This file keeps solid characters out of each other.
//
// Where two began the step decides whether one is above the other, or they are side by side, and in which direction.
//
//   - Moves run from the lowest character up. So a head is ground that has already moved, like a platform.
//   - A move does not see the characters beside and above it. Once all have run, two that have come too near
//     each other get fences, which take from each in proportion to how far it came. They then run again, and
//     slide along those as along walls.
//
// A fence only ever tightens, and only by its own pair. So the order of the pairs cannot matter,
// and neither a slot nor a direction is favored.

const (
	// maxRounds is how often the crowd is run at most. A stop takes a round to pass from one character to the next.
	maxRounds = 64
	// partingSpeed is how fast, in m/s, characters that are in each other step apart.
	partingSpeed = 2
	// partingScale turns unit vectors into whole numbers, whose sum is the same in any order.
	partingScale = 1024
)

// member is what a move keeps, from one round to the next, of its place in the crowd.
type member struct {
	inCrowd bool
	fences  fenceList
	// These are the sum of the directions away from the characters that it begins in.
	partingX, partingZ int64

	due       bool // it has to run in the next round
	ran       bool // it has run in this round
	overHeads bool // it may come down on another, and so runs in every round
}

// parting returns the direction in which the character steps out of others, or zero.
func (m *member) parting() geom3d.Vec {
	return geom3d.Vec{X: float32(m.partingX), Z: float32(m.partingZ)}.Unit()
}

// moveCrowd runs the moves of the solid characters, until they agree.
func (mv *Mover) moveCrowd() {
	mv.listCrowd()
	for round, unsettled := 0, true; unsettled && round < maxRounds; round++ {
		for _, i := range mv.crowd {
			m := mv.move(int(i))
			m.ran = m.due || m.overHeads
			m.due = false
			if m.ran {
				m.runInCrowd()
			}
		}
		for _, i := range mv.crowd {
			if m := mv.move(int(i)); m.ran {
				m.eachNearby(geom3d.Vec{}, m.keepApartFrom)
			}
		}
		unsettled = slices.ContainsFunc(mv.crowd, func(i int32) bool { return mv.moves[i].due })
	}
}

// listCrowd lists the solid characters from the lowest up. Those at one height do not see each other's moves.
func (mv *Mover) listCrowd() {
	mv.crowd = mv.crowd[:0]
	mv.crowdTravel = 0
	for i := range mv.moves {
		if m := mv.move(i); m.Solid {
			mv.crowd = append(mv.crowd, int32(i))
			m.inCrowd = true
			m.due = true
			m.eachNearby(geom3d.Vec{}, m.partFrom)
		}
	}
	slices.SortFunc(mv.crowd, func(a, b int32) int {
		return cmp.Or(cmp.Compare(mv.moves[a].start.Y, mv.moves[b].start.Y), cmp.Compare(a, b))
	})
}

func (m move) runInCrowd() {
	m.restart(m.state.Characters.At(m.slot))
	m.run()
	gone := m.gone()
	m.crowdTravel = max(m.crowdTravel, geom.Abs(gone.X), geom.Abs(gone.Y), geom.Abs(gone.Z))
	for i := range m.fences.all() {
		f := &m.fences.fences[i]
		f.pinned = m.roomBefore(f) < -slack/2
	}
}

// blocks reports whether another character, which passes its filter, is solid to this solid one.
func (m move) blocks(other *progress) bool {
	return other.shape != m.shape && other.Solid && m.queries.CanMeet(m.shape, other.shape)
}

// eachNearby visits, in no fixed order, the characters that block this one and may have come near its way so
// far, or on along a vector. The broad phase still has them where they started.
func (m move) eachNearby(by geom3d.Vec, visit func(other move)) {
	way := m.bounds(m.start).Union(m.bounds(m.position)).Union(m.bounds(m.position.Add(by)))
	m.queries.EachCharacterNear(way.Grow(float64(m.crowdTravel+2*skin)), m.filter(), func(shape int32) {
		if other := m.moveOf(shape); m.blocks(other.progress) {
			visit(other)
		}
	})
}

// partFrom has the character step away from another that it starts in.
func (m move) partFrom(other move) {
	gap := m.startGapsTo(other.progress)
	if gap.level < 0 && !m.startsAbove(other.progress) && !other.startsAbove(m.progress) {
		away := gap.toward.Scale(-partingScale)
		m.partingX += int64(away.X)
		m.partingZ += int64(away.Z)
	}
}

// keepApartFrom fences in this character and another, if their moves have brought them too near.
func (m move) keepApartFrom(other move) {
	switch {
	case m.startsAbove(other.progress):
		other.keepBelow(m)
	case other.startsAbove(m.progress):
		m.keepBelow(other)
	default:
		m.keepBeside(other)
	}
}

// keepBelow holds down a character whose head has come up into one that could not be lifted.
func (m move) keepBelow(upper move) {
	excess := skin - upper.heightOver(m.progress)
	if m.gapsTo(upper.progress).level >= 0 || excess <= slack {
		return
	}
	if !upper.ran {
		upper.due = true // It has not seen this move yet.
		return
	}
	m.tighten(upper, up, excess, false)
}

// keepBeside takes back what two characters have come too far toward each other. One that is pinned,
// or is stepping out of a third, pushes the other instead. It does the same for either order of the two.
func (m move) keepBeside(other move) {
	start := m.startGapsTo(other.progress)
	toward, back := start.toward, other.startGapsTo(m.progress).toward
	relative := other.gone().Sub(m.gone())
	// Two that start in each other may stay so, but get no deeper.
	excess := -relative.Dot(toward) - max(start.level-skin, 0)
	if excess <= slack || m.gapsTo(other.progress).upright >= 0 {
		return
	}
	if !m.footprint().plus(other.footprint()).isEntered(other.start.Sub(m.start), relative) {
		return // They pass each other by.
	}
	pinned, otherPinned := m.isPinnedAgainst(other.progress), other.isPinnedAgainst(m.progress)
	own, theirs := max(m.gone().Dot(toward), 0), max(other.gone().Dot(back), 0)
	switch {
	case pinned && otherPinned:
		// Neither has room.
	case pinned, !otherPinned && m.partsThrough(other.progress, toward):
		other.tighten(m, back, excess, true)
	case otherPinned, other.partsThrough(m.progress, back):
		m.tighten(other, toward, excess, true)
	case own+theirs > 0:
		m.tighten(other, toward, float32(excess*own)/(own+theirs), false)
		other.tighten(m, back, float32(excess*theirs)/(own+theirs), false)
	}
}

// partsThrough reports whether the character's way out of others leads toward one that is not coming the other way.
func (p *progress) partsThrough(other *progress, toward geom3d.Vec) bool {
	return p.parting().Dot(toward) > 0 && other.parting().Dot(toward) >= 0
}

// makeWay walks out of the characters that this one started in, and then back behind any fence that it is
// past. It returns how far that took it.
func (m move) makeWay(grounded bool) float32 {
	before := m.position
	m.walk(m.parting().Scale(float32(partingSpeed*m.dt)), grounded)
	m.walk(m.wayBehind(false), grounded)
	m.rule.passFences = true
	m.walk(m.wayBehind(true), grounded)
	m.rule = ordinaryRule
	return level(m.position.Sub(before)).Len()
}

// castAtHeads offers the head that a vector leads down onto.
func (m move) castAtHeads(by geom3d.Vec, offer func(obstacle)) {
	if by.Y >= 0 {
		return
	}
	if below, found := m.highestHead(by); found {
		if room := max(m.heightOver(below.progress)-skin, 0); room <= -by.Y {
			offer(m.headOf(below, room/-by.Y))
		}
	}
}

// highestHead returns the highest of the characters that are under this one, within a vector. A tie goes
// to the one that is most squarely under it, and then to the lowest slot.
func (m move) highestHead(by geom3d.Vec) (highest move, found bool) {
	reach := max(-by.Y, 0) + skin
	m.eachNearby(by, func(other move) {
		gap := m.gapsTo(other.progress).level
		height := m.heightOver(other.progress)
		if gap >= 0 || height > reach || !m.startsAbove(other.progress) {
			return
		}
		m.overHeads = true
		if !found || cmp.Or(
			cmp.Compare(height, m.heightOver(highest.progress)),
			cmp.Compare(gap, m.gapsTo(highest.progress).level),
			cmp.Compare(other.shape, highest.shape),
		) < 0 {
			highest = other
			found = true
		}
	})
	return highest, found
}

func (m move) headOf(below move, fraction float32) obstacle {
	across := below.footprint().nearest(m.position.Sub(below.position))
	point := below.position.Add(across.Add(upward(below.Height)))
	return obstacle{spot: spot{point: point, normal: up}, shape: below.shape, fraction: fraction, surfaceNormal: up}
}

// riseOverHeads lifts the character onto a head that has come up under it, unless it is rising faster itself.
func (m move) riseOverHeads() {
	below, found := m.highestHead(geom3d.Vec{})
	if !found {
		return
	}
	depth := skin - m.heightOver(below.progress)
	if depth < slack/2 {
		return
	}
	m.advance(upward(depth))
	if m.worldVelocity().Y <= max(below.worldVelocity().Y, 0) || m.Grounded() {
		head := m.headOf(below, 0)
		m.standOn(&head)
		m.Velocity.Y = 0
	}
}
