package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file hangs characters from joints. A joint to a dynamic body is the solver's, and moves only that body.
// One to a static or kinematic body is a tether if it is a distance, revolute or weld joint, and moves the character.
// Between two characters, such a joint is the tether of its body B: A holds B, and is not slowed by it.

// maxHoldLength is the longest row of characters, each held by the one before, that follows its leader within a step.
const maxHoldLength = 4

// holder is a character as those that it holds see it. It changes only between two runs of all the moves,
// so their order does not matter.
type holder struct {
	feet     geom.Pos
	velocity geom.Vec
}

// updateHolders notes where the moves have led the characters that hold others. It reports whether
// that is news, in which case the moves have to run again.
func (mv *Mover) updateHolders() (changed bool) {
	for i := range mv.moves {
		p := &mv.moves[i]
		if !p.holdsCharacter {
			continue
		}
		now := holder{feet: p.position, velocity: heldToSpeed(p.worldVelocity())}
		changed = changed || now != p.asHolder
		p.asHolder = now
	}
	return changed
}

func isTetherKind(kind state.JointKind) bool {
	return kind == state.Distance || kind == state.Revolute || kind == state.Weld
}

// tether is a joint as its character sees it.
type tether struct {
	controller.Tether
	anchor        geom.Vec // from the character's feet
	pivot         geom.Pos // the other end
	pivotVelocity geom.Vec
}

// tetherOf returns the tether that a joint of the character makes, if it makes one.
func (m move) tetherOf(j *state.Joint) (t tether, found bool) {
	other, anchor, otherAnchor := j.BodyA, j.AnchorB, j.AnchorA
	if other == m.Body {
		other, anchor, otherAnchor = j.BodyB, j.AnchorA, j.AnchorB
	}
	row := m.state.Bodies.At(other)
	holdsOther := row.Type == state.Dynamic || row.Character && j.BodyA == m.Body
	if !isTetherKind(j.Kind) || holdsOther || row.Disabled {
		return tether{}, false
	}
	t.anchor = anchor
	if row.Character {
		leader := &m.moves[m.moveOfBody[other]].asHolder
		t.pivot = leader.feet.Add(otherAnchor)
		t.pivotVelocity = leader.velocity
	} else {
		t.pivot = row.Pose().ToWorld(otherAnchor)
		t.pivotVelocity = m.velocityAt(other, t.pivot)
	}
	if j.Kind == state.Distance {
		t.Tether = controller.Tether{
			Length: j.Length, Hertz: j.Spring.Hertz, DampingRatio: j.Spring.DampingRatio, Limit: j.Limit, Lower: j.Lower, Upper: j.Upper,
		}
	}
	return t, true
}

// holdToTethers returns what the character's tethers leave of its way, and gives each joint its reaction.
func (m move) holdToTethers(by geom.Vec, grounded bool) geom.Vec {
	m.joints.EachOfBody(m.Body, func(i int32) {
		t, found := m.tetherOf(m.state.Joints.At(i))
		if !found {
			return
		}
		if !grounded {
			// A swing is all the character's own, whatever began it.
			m.Velocity = heldToSpeed(m.worldVelocity())
			m.GroundVelocity = geom.Vec{}
			m.Knockback = 0
		}
		shift, change := t.correct(m.position.Add(by), m.worldVelocity(), m.dt)
		by = state.Saturate(by.Add(shift), float32(tuning.MaxSpeed*m.dt))
		m.Velocity = heldToSpeed(m.Velocity.Add(change))
		m.setReaction(m.state.Joints.Edit(i), change)
	})
	return by
}

// correct returns the changes of position and of velocity that hold a character to the tether, given where its
// feet would end the step.
func (t *tether) correct(feet geom.Pos, velocity geom.Vec, dt float32) (shift, change geom.Vec) {
	offset := feet.Add(t.anchor).Sub(t.pivot)
	velocity = velocity.Sub(t.pivotVelocity)
	if t.Pins() {
		return offset.Neg(), velocity.Neg()
	}
	outward := offset.Unit()
	length := offset.Len()
	speed := velocity.Dot(outward)
	newLength, newSpeed := t.Hold(length, speed, dt)
	return outward.Scale(newLength - length), heldToSpeed(outward.Scale(newSpeed - speed))
}

// setReaction records that a joint has changed the character's velocity, as the solver would for one substep.
func (m move) setReaction(j *state.Joint, change geom.Vec) {
	impulse := state.Saturate(change.Scale(float32(m.Mass*m.state.World.Row.Substep)/m.dt), limit.Impulse)
	if j.BodyA == m.Body {
		impulse = impulse.Neg()
	}
	if j.Kind == state.Distance {
		j.Reaction = impulse
	} else {
		j.Impulse = impulse
	}
}
