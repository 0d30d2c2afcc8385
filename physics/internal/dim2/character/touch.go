package character

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file reports what the characters touched in a step, and which of them it began to crush.

// touchGap is the widest gap at which a character touches something.
const touchGap = 1.25 * skin

// touch is a shape that a character has met on one side.
type touch struct {
	side   state.Side
	shape  int32
	point  geom.Pos
	normal geom.Vec
}

// touchList keeps the first touches in the order of their sides and shapes, whatever order they are added in.
type touchList struct {
	count int
	all   [state.MaxTouches]touch
}

// add does nothing if the list has that shape on that side.
func (l *touchList) add(t touch) {
	at, has := slices.BinarySearchFunc(l.all[:l.count], t, func(a, b touch) int {
		return cmp.Or(cmp.Compare(a.side, b.side), cmp.Compare(a.shape, b.shape))
	})
	if has || at == len(l.all) {
		return
	}
	copy(l.all[at+1:], l.all[at:])
	l.all[at] = t
	l.count = min(l.count+1, len(l.all))
}

// sideFacing returns what a surface is to the character, given that it is not its ground.
func (m move) sideFacing(normal geom.Vec) state.Side {
	if normal.Dot(m.up) < -minCeilingDrop {
		return state.Ceiling
	}
	return state.Wall
}

// noteTouch keeps an obstacle that the character has run into. Other characters are left to [move.touchCharacter].
func (m move) noteTouch(hit obstacle, side state.Side) {
	if !m.bodyOf(hit.shape).Character {
		m.touches.add(touch{side: side, shape: hit.shape, point: hit.point, normal: hit.normal})
	}
}

// feelAround adds what the character touches where its move has ended.
func (m move) feelAround() {
	if m.Ground != (pool.ID{}) {
		m.touches.add(touch{side: state.Ground, shape: m.Ground.Index, point: m.groundPoint, normal: m.Normal})
	}
	m.eachInReach(geom.Vec{}, m.touchShape)
	if m.Solid {
		m.eachNearby(geom.Vec{}, m.touchCharacter)
	}
}

func (m move) touchShape(n neighbor) {
	grounded := m.Ground != pool.ID{}
	if grounded && n.shape == m.Ground.Index || m.Box && m.isOffCorner(n.shape) {
		return
	}
	o, touching := m.overlapWith(&n)
	if !touching || o.gap > touchGap || m.fallsPast(n.shape, o.normal) {
		return
	}
	hit := m.obstacleOf(&n, o)
	switch isGround := m.canStandOn(hit); {
	case isGround && grounded && (!n.row.OneWay || o.gap > 0):
		hit.normal = hit.surfaceNormal
		m.noteTouch(hit, state.Ground)
	case !isGround && !n.row.OneWay:
		m.noteTouch(hit, m.sideFacing(hit.normal))
	}
}

// isOffCorner reports whether a shape is clear of the character on both axes, as the next tile of its floor is.
func (m move) isOffCorner(shape int32) bool {
	aabb := m.shapes.AABB(shape)
	return !aabb.Overlaps(m.path(geom.Vec{X: slack})) && !aabb.Overlaps(m.path(geom.Vec{Y: slack}))
}

// touchCharacter adds another solid character, if it touches this one, and finds whether it crushes it.
func (m move) touchCharacter(other move) {
	gap := m.gapsTo(other.progress)
	if max(gap.level, gap.upright) > touchGap {
		return
	}
	var t touch
	var crushes bool
	switch {
	case gap.level < 0 && m.startsAbove(other.progress):
		t = touch{side: state.Ground, point: m.headOf(other, 0).point, normal: m.up}
		crushes = other.pinned[top] && gap.upright < -crushDepth
	case gap.level < 0 && other.startsAbove(m.progress):
		t = touch{side: state.Ceiling, point: other.headOf(m, 0).point, normal: m.up.Neg()}
		crushes = m.pinned[top] && gap.upright < -crushDepth
	case gap.upright < 0 && other.start.X != m.start.X:
		side := sideToward(other.start.Sub(m.start))
		rise := other.position.Sub(m.position).Dot(m.up)
		middle := (max(rise, 0) + min(rise+other.height, m.height)) / 2
		point := m.position.Add(m.direction(side).Scale(m.radius).AddScaled(m.up, middle))
		t = touch{side: state.Wall, point: point, normal: m.direction(side).Neg()}
		crushes = m.pinned[side] && other.pinned[left+right-side] && gap.level < -crushDepth
	default:
		return
	}
	t.shape = other.shape
	m.touches.add(t)
	// The world's shapes come before other characters, and then the lowest slot.
	if first := m.Jaws[0].Shape.Index; crushes && (!m.Crushed() || m.bodyOf(first).Character && t.shape < first) {
		m.Jaws = [2]state.Jaw{m.jaw(t.shape, t.normal)}
	}
}

// reportTouches replaces the last step's touches, and reports the new crushes.
func (mv *Mover) reportTouches() {
	table := &mv.state.Touches
	mv.lastTouches = mv.lastTouches[:0]
	for _, t := range table.Rows {
		if t.Phase != state.TouchEnds {
			mv.lastTouches = append(mv.lastTouches, t)
		}
	}
	table.Truncate(0)

	next := 0 // among the moves
	for slot := range int32(mv.state.Characters.Len()) {
		last := state.TouchesOf(mv.lastTouches, slot)
		if next < len(mv.moves) && mv.moves[next].slot == slot {
			mv.move(next).report(last)
			next++
		}
		for _, t := range last {
			if t.Phase == state.TouchEnds {
				continue
			}
			t.Phase = state.TouchEnds
			table.Add(t)
		}
	}
}

// report writes the character's touches and any new crush. Those of its last touches that go on
// are struck off, by marking them as ended.
func (m move) report(last []state.CharacterTouch) {
	m.feelAround()
	for _, t := range m.touches.all[:m.touches.count] {
		row := state.CharacterTouch{
			Encounter: m.encounter(t.shape, t.normal),
			Point:     t.point,
			Speed:     m.closingSpeed(t),
			Side:      t.side,
			Silent:    m.state.Shapes.At(t.shape).NoEvents || m.state.Shapes.At(m.shape).NoEvents,
		}
		for i := range last {
			if old := &last[i]; old.Character == row.Character && old.Shape == row.Shape && old.Side == row.Side {
				row.Phase = state.TouchLasts
				row.Silent = old.Silent
				old.Phase = state.TouchEnds
			}
		}
		m.state.Touches.Add(row)
	}
	if m.Crushed() && !m.state.Characters.At(m.slot).Crushed() {
		m.state.Crushes.Add(state.Crush{Encounter: m.encounter(m.Jaws[0].Shape.Index, m.Jaws[0].Normal), Against: m.Jaws[1].Shape})
	}
}

func (m move) closingSpeed(t touch) float32 {
	var velocity geom.Vec
	if m.bodyOf(t.shape).Character {
		velocity = m.moveOf(t.shape).approach
	} else {
		velocity = m.velocityAt(m.state.Shapes.At(t.shape).Body, t.point)
	}
	return geom.Clamp(velocity.Sub(m.approach).Dot(t.normal), 0, limit.Speed)
}

func (m move) encounter(shape int32, normal geom.Vec) state.Encounter {
	st := m.state
	row, body := st.Shapes.At(shape), m.bodyOf(shape)
	e := state.Encounter{
		Character:     pool.IDAt(st.Characters.Rows, m.slot),
		Shape:         pool.IDAt(st.Shapes.Rows, shape),
		Body:          pool.IDAt(st.Bodies.Rows, row.Body),
		CharacterData: st.Bodies.At(m.Body).UserData,
		ShapeData:     row.UserData,
		BodyData:      body.UserData,
		Normal:        state.Saturate(normal, 1),
	}
	if body.Character {
		e.Other = pool.IDAt(st.Characters.Rows, m.moveOf(shape).slot)
	}
	return e
}
