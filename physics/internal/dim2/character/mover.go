// Package character moves a world's characters. A character is a capsule or a box that is not solved: it
// is cast through the world and slides along what it meets, up slopes and steps and on moving ground.
//
// A step first works out each character's [move] on a copy of its row, against a world that stands still.
// Only then does it write them all. So no character gains by its slot, and a move can be tried again.
//
//   - move.go has the order of one move. Its parts are in ground.go, walk.go, fly.go, overlap.go and tether.go.
//   - cast.go finds what is in a character's way, and room.go whether it can grow.
//   - crowd.go keeps solid characters out of each other.
//   - push.go has what characters do to dynamic bodies, and knockback.go what those do to them.
//   - touch.go reports what they touched, and what crushes them.
//
// The package reads the shapes through package stage. It writes the characters, their bodies and events, and
// the reactions of the joints that they hang from. It pushes the dynamic bodies that they walk into or stand on.
package character

import (
	"unsafe"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Mover is the stage of a step that moves the characters. Its scratch lasts for one step.
type Mover struct {
	state      *state.State
	shapes     *stage.ShapeCache
	bodies     *stage.BodyCache
	joints     *stage.JointSet
	broadPhase *stage.BroadPhase
	queries    *stage.Queries
	forces     *stage.Forces

	moves       []progress // of the enabled characters, in slot order
	moveOfBody  []int32    // by body: the index in moves, for the bodies of those characters
	crowd       []int32    // the solid ones among the moves, from the lowest up
	crowdTravel float32    // the most that any of those has gone along an axis
	pushes      []push
	lastTouches []state.CharacterTouch // those of the step before, without the ends
}

// ScratchBytes is what a mover reserves for each character.
const ScratchBytes = int64(unsafe.Sizeof(progress{}) + 4 + maxPushes*unsafe.Sizeof(push{}) + controller.MaxTouches*unsafe.Sizeof(state.CharacterTouch{}))

// NewMover returns the mover of a world.
func NewMover(st *state.State, shapes *stage.ShapeCache, bodies *stage.BodyCache, joints *stage.JointSet,
	broadPhase *stage.BroadPhase, queries *stage.Queries, forces *stage.Forces,
) *Mover {
	characters := int(st.Capacity.Characters)
	return &Mover{
		state: st, shapes: shapes, bodies: bodies, joints: joints, broadPhase: broadPhase, queries: queries, forces: forces,

		moves:       make([]progress, 0, characters),
		moveOfBody:  make([]int32, st.Capacity.Bodies),
		crowd:       make([]int32, 0, characters),
		pushes:      make([]push, 0, maxPushes*characters),
		lastTouches: make([]state.CharacterTouch, 0, controller.MaxTouches*characters),
	}
}

// MoveCharacters runs once the bodies have moved.
func (mv *Mover) MoveCharacters(dt float32) {
	mv.listMoves(dt)
	mv.runMoves()
	for pass := 0; pass < maxHoldLength && mv.updateHolders(); pass++ {
		mv.restartMoves()
		mv.runMoves()
	}
	mv.reportTouches()
	mv.pushBodies()
	for i := range mv.moves {
		mv.move(i).commit()
	}
	mv.broadPhase.RefitCharacters()
}

func (mv *Mover) runMoves() {
	for i := range mv.moves {
		if m := mv.move(i); !m.Solid {
			m.run()
		}
	}
	mv.moveCrowd()
}

func (mv *Mover) restartMoves() {
	for i := range mv.moves {
		p := &mv.moves[i]
		p.member = member{}
		p.restart(mv.state.Characters.At(p.slot))
	}
}

func (mv *Mover) isEnabled(c *state.Character) bool {
	return c.Live() && !mv.state.Bodies.At(c.Body).Disabled
}

// listMoves starts a move for each enabled character.
func (mv *Mover) listMoves(dt float32) {
	mv.moves = mv.moves[:0]
	for slot := range int32(mv.state.Characters.Len()) {
		if c := mv.state.Characters.At(slot); mv.isEnabled(c) {
			mv.moveOfBody[c.Body] = int32(len(mv.moves))
			mv.moves = append(mv.moves, mv.atRest(c))
			p := &mv.moves[len(mv.moves)-1]
			p.slot = slot
			p.dt = dt
		}
	}
}

func (mv *Mover) move(i int) move { return move{mv, &mv.moves[i]} }

// moveOf returns the move of the enabled character that has a shape.
func (mv *Mover) moveOf(shape int32) move {
	return mv.move(int(mv.moveOfBody[mv.state.Shapes.At(shape).Body]))
}

// bodyOf returns the body of a shape.
func (mv *Mover) bodyOf(shape int32) *state.Body {
	return mv.state.Bodies.At(mv.state.Shapes.At(shape).Body)
}

// velocityAt returns the velocity of a body's point that is at a place.
func (mv *Mover) velocityAt(body int32, at geom.Pos) geom.Vec {
	row := mv.state.Bodies.At(body)
	arm := at.Sub(mv.bodies.Center(body))
	return heldToSpeed(row.Velocity.AddScaled(arm.Left(), row.Spin))
}

// commit writes a move's result to the state.
func (m move) commit() {
	*m.state.Characters.Edit(m.slot) = m.Character
	enlarged := m.bodies.MoveCharacter(m.Body, m.position, m.GroundVelocity)
	if enlarged {
		m.broadPhase.MoveCharacter(m.Body)
	}
}

func heldToSpeed(v geom.Vec) geom.Vec { return state.Saturate(v, tuning.MaxSpeed) }
