package character

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file keeps solid characters out of each other. They meet as the boxes around them, so heads are flat.
//
// Where two began the step decides whether one is above the other, or they are side by side.
//
//   - Moves run from the lowest character up. So a head is ground that has already moved, like a platform.
//   - A move does not see the characters beside and above it. Once all have run, two that have come too near
//     each other get fences, which take from each in proportion to how far it came. They then run again.
//
// A fence only ever tightens, to the least that any pair asks for. So the order of the pairs cannot matter,
// and neither a slot nor a direction is favored.

const (
	// maxRounds is how often the crowd is run at most. A stop takes a round to pass from one character to the next.
	maxRounds = 64
	// partingSpeed is how fast, in m/s, characters that are in each other step apart.
	partingSpeed = 2
)

// fenceSide is a direction in which a character can be fenced in.
type fenceSide uint8

const (
	left fenceSide = iota
	right
	top
	fenceSides
)

// sideToward returns the side that a level direction points to.
func sideToward(direction geom.Vec) fenceSide {
	if direction.X < 0 {
		return left
	}
	return right
}

func (p *progress) direction(side fenceSide) geom.Vec {
	return [...]geom.Vec{left: {X: -1}, right: {X: 1}, top: p.up}[side]
}

// fence is how far another character lets a move go to one side.
type fence struct {
	isSet    bool
	firm     bool    // the other cannot give way, so this fence overrules the opposite one
	distance float32 // from the start; below 0, it pushes
	pace     float32 // the other's speed along x
	shape    int32   // the other's
}

// member is what a move keeps, from one round to the next, of its place in the crowd.
type member struct {
	inCrowd bool
	fences  [fenceSides]fence
	pinned  [fenceSides]bool // its last run could not keep behind that fence
	parting int32            // how many more characters it begins in on its left than on its right

	due       bool // it has to run in the next round
	ran       bool // it has run in this round
	overHeads bool // it may come down on another, and so runs in every round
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
				m.eachNearby(geom.Vec{}, m.keepApartFrom)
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
			m.eachNearby(geom.Vec{}, m.partFrom)
		}
	}
	upward := int(mv.state.World.Row.Up().Y)
	slices.SortFunc(mv.crowd, func(a, b int32) int {
		return cmp.Or(upward*cmp.Compare(mv.moves[a].start.Y, mv.moves[b].start.Y), cmp.Compare(a, b))
	})
}

func (m move) runInCrowd() {
	m.restart(m.state.Characters.At(m.slot))
	m.run()
	gone := m.gone()
	m.crowdTravel = max(m.crowdTravel, geom.Abs(gone.X), geom.Abs(gone.Y))
	for side := range fenceSides {
		m.pinned[side] = m.fences[side].isSet && m.advanced(side) > m.fences[side].distance+slack/2
	}
}

// blocks reports whether another character, which has a shape, is solid to this solid one.
func (m move) blocks(shape int32, other *state.Character) bool {
	return shape != m.shape && other.Solid && m.canMeet(shape)
}

// eachNearby visits, in no fixed order, the characters that block this one and may have come near its way so
// far, or on along a vector. The broad phase still has them where they started.
func (m move) eachNearby(by geom.Vec, visit func(other move)) {
	way := m.bounds(m.start).Union(m.bounds(m.position)).Union(m.bounds(m.position.Add(by)))
	way = way.Grow(float64(m.crowdTravel + 2*skin))
	m.broadPhase.QueryCharacters(way, func(shape int32) {
		if m.bodyOf(shape).Disabled {
			return
		}
		if other := m.moveOf(shape); m.blocks(shape, &other.Character) && other.bounds(other.start).Overlaps(way) {
			visit(other)
		}
	})
}

// gaps is how far apart the boxes of two characters are on each axis. Below 0, they overlap on it.
type gaps struct{ level, upright float32 }

// gapsAt returns the gaps to another character, given the offset from these feet to the other's.
func (p *progress) gapsAt(other *progress, offset geom.Vec) gaps {
	rise := offset.Dot(p.up)
	return gaps{level: geom.Abs(offset.X) - (p.radius + other.radius), upright: max(rise-p.height, -rise-other.height)}
}

func (p *progress) gapsTo(other *progress) gaps {
	return p.gapsAt(other, other.position.Sub(p.position))
}

// startsAbove reports whether the character began the step higher than another's head. If they overlap, up
// has to be the shorter way out.
func (p *progress) startsAbove(other *progress) bool {
	offset := other.start.Sub(p.start)
	gap := p.gapsAt(other, offset)
	return -offset.Dot(p.up) > other.height/2 && gap.upright >= min(gap.level, 0)
}

// heightOver returns how far the character's feet are above another's head.
func (p *progress) heightOver(other *progress) float32 {
	return p.position.Sub(other.position).Dot(p.up) - other.height
}

// advanced returns how far the character has come toward a side in this step.
func (p *progress) advanced(side fenceSide) float32 { return p.gone().Dot(p.direction(side)) }

// partFrom has the character step away from another that it starts in.
func (m move) partFrom(other move) {
	if m.gapsTo(other.progress).level < 0 && !m.startsAbove(other.progress) && !other.startsAbove(m.progress) {
		m.parting += int32(cmp.Compare(m.start.X, other.start.X))
	}
}

// keepApartFrom fences in this character and another, if their moves have brought them too near.
func (m move) keepApartFrom(other move) {
	switch {
	case m.startsAbove(other.progress):
		other.keepBelow(m)
	case other.startsAbove(m.progress):
		m.keepBelow(other)
	case m.start.X < other.start.X:
		m.keepLeftOf(other)
	case other.start.X < m.start.X:
		other.keepLeftOf(m)
	}
}

// keepBelow holds down a character whose head has come up into one that could not be lifted.
func (m move) keepBelow(upper move) {
	if m.gapsTo(upper.progress).level >= 0 {
		return
	}
	excess := skin - upper.heightOver(m.progress)
	if excess <= slack {
		return
	}
	if !upper.ran {
		upper.due = true // It has not seen this move yet.
		return
	}
	m.tighten(top, excess, upper)
}

// keepLeftOf takes back what two characters have come too far toward each other. One that is pinned,
// or is stepping out of a third, pushes the other instead.
func (m move) keepLeftOf(other move) {
	// Two that start in each other may stay so, but get no deeper.
	apart := min(m.radius+other.radius+skin, other.start.Sub(m.start).X)
	excess := apart - other.position.Sub(m.position).X
	if excess <= slack || m.gapsTo(other.progress).upright >= 0 {
		return
	}
	own, theirs := max(m.advanced(right), 0), max(other.advanced(left), 0)
	switch {
	case m.pinned[right] && other.pinned[left]:
		// Neither has room.
	case m.pinned[right], !other.pinned[left] && m.parting > 0 && other.parting >= 0:
		other.tighten(left, excess, m)
		other.fences[left].firm = true
	case other.pinned[left], other.parting < 0 && m.parting <= 0:
		m.tighten(right, excess, other)
		m.fences[right].firm = true
	case own+theirs > 0:
		m.tighten(right, float32(excess*own)/(own+theirs), other)
		other.tighten(left, float32(excess*theirs)/(own+theirs), m)
	}
}

// tighten has the next run stop short of the last by some distance, because of another character.
func (m move) tighten(side fenceSide, shortBy float32, other move) {
	if shortBy <= 0 {
		return
	}
	old := &m.fences[side]
	next := fence{isSet: true, firm: old.firm, distance: m.advanced(side) - shortBy, pace: other.gone().X / m.dt, shape: other.shape}
	if !old.isSet || cmp.Or(cmp.Compare(next.distance, old.distance), cmp.Compare(next.shape, old.shape)) < 0 {
		*old = next
		m.due = true
	}
}

// roomToward returns how much further a fence lets the character go. Below 0, it is past it.
func (p *progress) roomToward(side fenceSide) float32 {
	own := &p.fences[side]
	distance := own.distance
	if side != top {
		opposite := &p.fences[left+right-side]
		switch squeezed := opposite.isSet && distance < -opposite.distance; {
		case squeezed && own.firm == opposite.firm:
			distance = (distance - opposite.distance) / 2
		case squeezed && opposite.firm:
			distance = -opposite.distance
		}
	}
	return distance - p.advanced(side)
}

// castAtCrowd offers the heads and the fences that are along a vector. Fences do not hold against the world's pushes.
func (m move) castAtCrowd(by geom.Vec, offer func(obstacle)) {
	if drop := -by.Dot(m.up); drop > 0 {
		if below, found := m.highestHead(by); found {
			if room := max(m.heightOver(below.progress)-skin, 0); room <= drop {
				offer(m.headOf(below, room/drop))
			}
		}
	}
	for side := range fenceSides {
		direction := m.direction(side)
		toward := by.Dot(direction)
		if !m.fences[side].isSet || toward <= 0 || m.rule.leaving != none {
			continue
		}
		if room := max(m.roomToward(side), 0); room < toward {
			normal := direction.Neg()
			offer(obstacle{shape: m.fences[side].shape, fraction: room / toward, point: m.position, normal: normal, surfaceNormal: normal})
		}
	}
}

// highestHead returns the highest of the characters that are under this one, within a vector. A tie goes
// to the one that is most squarely under it, and then to the lowest slot.
func (m move) highestHead(by geom.Vec) (highest move, found bool) {
	reach := max(-by.Dot(m.up), 0) + skin
	m.eachNearby(by, func(other move) {
		level := m.gapsTo(other.progress).level
		height := m.heightOver(other.progress)
		if level >= 0 || height > reach || !m.startsAbove(other.progress) {
			return
		}
		m.overHeads = true
		if !found || cmp.Or(
			cmp.Compare(height, m.heightOver(highest.progress)),
			cmp.Compare(level, m.gapsTo(highest.progress).level),
			cmp.Compare(other.shape, highest.shape),
		) < 0 {
			highest = other
			found = true
		}
	})
	return highest, found
}

func (m move) headOf(below move, fraction float32) obstacle {
	across := geom.Clamp(m.position.Sub(below.position).X, -below.radius, below.radius)
	point := below.position.Add(geom.Vec{X: across}.AddScaled(m.up, below.height))
	return obstacle{shape: below.shape, fraction: fraction, point: point, normal: m.up, surfaceNormal: m.up}
}

// makeWay walks out of the characters that this one started in, and then back behind any fence that it is
// past. It returns how far that took it.
func (m move) makeWay(grounded bool) float32 {
	before := m.position
	m.walk(float32(float32(cmp.Compare(m.parting, 0))*partingSpeed*m.dt), grounded)
	for _, side := range [...]fenceSide{left, right} {
		if room := m.roomToward(side); m.fences[side].isSet && room < 0 {
			m.walk(m.direction(side).Scale(room).X, grounded)
		}
	}
	return m.position.Sub(before).X
}

// riseOverHeads lifts the character onto a head that has come up under it, unless it is rising faster itself.
func (m move) riseOverHeads() {
	below, found := m.highestHead(geom.Vec{})
	if !found {
		return
	}
	depth := skin - m.heightOver(below.progress)
	if depth < slack/2 {
		return
	}
	m.advance(m.up.Scale(depth))
	if m.worldVelocity().Dot(m.up) <= max(below.worldVelocity().Dot(m.up), 0) || m.Grounded() {
		m.standOn(m.headOf(below, 0))
		m.Velocity.Y = 0
	}
}
