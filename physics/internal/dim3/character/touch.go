package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// This file reports what the characters touched in a step, and which of them it began to crush.

const (
	// touchGap is the widest gap at which a character touches something.
	touchGap = 1.25 * skin
	// minCeilingDrop is the least downward part of the normal of a ceiling that stops a jump.
	minCeilingDrop = 0.7
)

// sideFacing returns what a surface is to a character, given that it is not its ground.
func sideFacing(normal geom3d.Vec) controller.Side {
	if normal.Y < -minCeilingDrop {
		return controller.Ceiling
	}
	return controller.Wall
}

// noteTouch keeps an obstacle that the character has run into. Other characters are left to [move.touchCharacter].
func (m move) noteTouch(hit *obstacle, side controller.Side) {
	if !m.bodyOf(hit.shape).Character {
		m.touches.Add(side, hit.shape, hit.spot)
	}
}

// feelAround adds what the character touches where its move has ended.
func (m move) feelAround() {
	if m.Grounded() {
		m.touches.Add(controller.Ground, m.Ground.Index, m.footing)
	}
	m.eachInReach(geom3d.Vec{}, m.touchPiece)
	if m.Solid {
		m.eachNearby(geom3d.Vec{}, m.touchCharacter)
	}
}

func (m move) touchPiece(n neighbor) {
	if m.Grounded() && n.shape == m.Ground.Index && n.piece.IsWhole() {
		return
	}
	at, touching := m.closestOn(&n)
	if !touching || at.Separation > touchGap || m.Box && n.piece.IsOffCorner(m.collider(), n.pose, at.Separation) {
		return
	}
	hit := m.obstacleAt(&n, &at)
	switch isGround := m.canStandOn(&hit); {
	case m.fallsPast(n.shape, hit.normal):
	case isGround && m.Grounded() && (!n.row.OneWay || at.Separation > 0):
		hit.normal = hit.surfaceNormal
		m.noteTouch(&hit, controller.Ground)
	case !isGround && !n.row.OneWay && !m.isOverLip(&hit):
		m.noteTouch(&hit, sideFacing(hit.normal))
	}
}

// isOverLip reports whether an obstacle is where the character stands. On the lip of a step in a mesh, it touches
// the riser's triangle at that place too.
func (m move) isOverLip(hit *obstacle) bool {
	return m.Grounded() && hit.shape == m.Ground.Index && hit.point.Sub(m.footing.point).Len() < skin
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
	switch toward := m.startGapsTo(other.progress).toward; {
	case gap.level < 0 && m.startsAbove(other.progress):
		side = controller.Ground
		at = m.headOf(other, 0).spot
		crushes = other.isPinnedAgainst(m.progress) && gap.upright < -crushDepth
	case gap.level < 0 && other.startsAbove(m.progress):
		side = controller.Ceiling
		at = spot{point: other.headOf(m, 0).point, normal: up.Neg()}
		crushes = m.isPinnedAgainst(other.progress) && gap.upright < -crushDepth
	case gap.upright < 0 && toward != (geom3d.Vec{}):
		offset := other.position.Sub(m.position)
		middle := float32(0.5 * (max(offset.Y, 0) + min(offset.Y+other.Height, m.Height)))
		side = controller.Wall
		at = spot{point: m.position.Add(m.footprint().nearest(offset).Add(upward(middle))), normal: toward.Neg()}
		crushes = m.isPinnedAgainst(other.progress) && other.isPinnedAgainst(m.progress) && gap.level < -crushDepth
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
	mv.state.Crushes.Truncate(0)

	next := 0 // among the moves
	for slot := range int32(mv.state.Characters.Len()) {
		last := state.TouchesOf(mv.lastTouches, slot)
		if next < len(mv.moves) && mv.moves[next].slot == slot {
			mv.move(next).report(last)
			next++
		}
		for _, t := range last {
			if t.Phase != controller.Ends {
				t.Phase = controller.Ends
				table.Add(t)
			}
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
			Speed:     m.closingSpeed(t.Shape, &t.At),
			Triangle:  t.At.triangle,
			Material:  t.At.material,
			Side:      t.Side,
			Silent:    m.state.Shapes.At(t.Shape).NoEvents || m.state.Shapes.At(m.shape).NoEvents,
		}
		if cells := m.queries.Cells(t.Shape); cells != nil {
			row.Cell = state.StruckCell{StoredCell: t.At.cell.Stored(), Payload: cells.Payload(t.At.cell)}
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

func (m move) closingSpeed(shape int32, at *spot) float32 {
	var velocity geom3d.Vec
	if m.bodyOf(shape).Character {
		velocity = m.moveOf(shape).approach
	} else {
		velocity = m.velocityAt(m.state.Shapes.At(shape).Body, at.point)
	}
	return geom.Clamp(velocity.Sub(m.approach).Dot(at.normal), 0, limit.Speed)
}

func (m move) encounter(shape int32, normal geom3d.Vec) state.Encounter {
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
