package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file reports what the characters touched in a step, and which of them it began to crush.

const (
	// touchGap is the widest gap at which a character touches something.
	touchGap = 1.25 * skin
	// minCeilingDrop is the least downward part of the normal of a ceiling that stops a jump.
	minCeilingDrop = 0.7
)

// sideFacing returns what a surface is to the character, given that it is not its ground.
func (m move) sideFacing(normal geom.Vec) controller.Side {
	if normal.Dot(m.up) < -minCeilingDrop {
		return controller.Ceiling
	}
	return controller.Wall
}

// noteTouch keeps an obstacle that the character has run into. Other characters are left to [move.touchCharacter].
func (m move) noteTouch(hit obstacle, side controller.Side) {
	if !m.bodyOf(hit.shape).Character {
		m.touches.Add(side, hit.shape, spot{hit.point, hit.normal})
	}
}

// feelAround adds what the character touches where its move has ended.
func (m move) feelAround() {
	if m.Grounded() {
		m.touches.Add(controller.Ground, m.Ground.Index, spot{m.groundPoint, m.Normal})
	}
	m.eachInReach(geom.Vec{}, m.touchShape)
	if m.Solid {
		m.eachNearby(geom.Vec{}, m.touchCharacter)
	}
}

func (m move) touchShape(n neighbor) {
	grounded := m.Grounded()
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
		m.noteTouch(hit, controller.Ground)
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
	var side controller.Side
	var at spot
	var crushes bool
	switch {
	case gap.level < 0 && m.startsAbove(other.progress):
		side = controller.Ground
		at = spot{point: m.headOf(other, 0).point, normal: m.up}
		crushes = other.pinned[top] && gap.upright < -crushDepth
	case gap.level < 0 && other.startsAbove(m.progress):
		side = controller.Ceiling
		at = spot{point: other.headOf(m, 0).point, normal: m.up.Neg()}
		crushes = m.pinned[top] && gap.upright < -crushDepth
	case gap.upright < 0 && other.start.X != m.start.X:
		toward := sideToward(other.start.Sub(m.start))
		rise := other.position.Sub(m.position).Dot(m.up)
		middle := (max(rise, 0) + min(rise+other.height, m.height)) / 2
		point := m.position.Add(m.direction(toward).Scale(m.radius).AddScaled(m.up, middle))
		side = controller.Wall
		at = spot{point: point, normal: m.direction(toward).Neg()}
		crushes = m.pinned[toward] && other.pinned[left+right-toward] && gap.level < -crushDepth
	default:
		return
	}
	m.touches.Add(side, other.shape, at)
	// The world's shapes come before other characters, and then the lowest slot.
	if first := m.Jaws[0].Shape.Index; crushes && (!m.Crushed() || m.bodyOf(first).Character && other.shape < first) {
		m.Jaws = [2]state.Jaw{m.jaw(other.shape, at.normal)}
	}
}

// reportTouches replaces the last step's touches, and reports the new crushes.
func (mv *Mover) reportTouches() {
	table := &mv.state.Touches
	mv.lastTouches = mv.lastTouches[:0]
	for _, t := range table.Rows {
		if t.Phase != controller.Ends {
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
			if t.Phase == controller.Ends {
				continue
			}
			t.Phase = controller.Ends
			table.Add(t)
		}
	}
}

// report writes the character's touches and any new crush. Those of its last touches that go on
// are struck off, by marking them as ended.
func (m move) report(last []state.CharacterTouch) {
	m.feelAround()
	for _, t := range m.touches.All() {
		row := state.CharacterTouch{
			Encounter: m.encounter(t.Shape, t.At.normal),
			Point:     t.At.point,
			Speed:     m.closingSpeed(t),
			Side:      t.Side,
			Silent:    m.state.Shapes.At(t.Shape).NoEvents || m.state.Shapes.At(m.shape).NoEvents,
		}
		for i := range last {
			if old := &last[i]; old.Character == row.Character && old.Shape == row.Shape && old.Side == row.Side {
				row.Phase = controller.Lasts
				row.Silent = old.Silent
				old.Phase = controller.Ends
			}
		}
		m.state.Touches.Add(row)
	}
	if m.Crushed() && !m.state.Characters.At(m.slot).Crushed() {
		m.state.Crushes.Add(state.Crush{Encounter: m.encounter(m.Jaws[0].Shape.Index, m.Jaws[0].Normal), Against: m.Jaws[1].Shape})
	}
}

func (m move) closingSpeed(t controller.Touch[spot]) float32 {
	var velocity geom.Vec
	if m.bodyOf(t.Shape).Character {
		velocity = m.moveOf(t.Shape).approach
	} else {
		velocity = m.velocityAt(m.state.Shapes.At(t.Shape).Body, t.At.point)
	}
	return geom.Clamp(velocity.Sub(m.approach).Dot(t.At.normal), 0, limit.Speed)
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
