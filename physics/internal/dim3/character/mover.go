// Package character moves a 3D world's characters. A character is a capsule or a box that is not solved: it
// is cast through the world and slides along what it meets, up slopes and steps and on moving ground. Up is +y.
//
// A step first works out each character's [move] on a copy of its row, against a world that stands still.
// Only then does it write them all. So no character gains by its slot, and a move can be tried again.
//
//   - move.go has the order of one move. Its parts are in ground.go, walk.go, fly.go, overlap.go and tether.go.
//   - cast.go finds what is in a character's way, and room.go whether it can grow.
//   - crowd.go keeps solid characters out of each other, by their footprints and with fences.
//   - push.go has what characters do to dynamic bodies, and knockback.go what those do to them.
//   - touch.go reports what they touched, and what crushes them.
//
// The package reads the shapes through package stage. It writes the characters, their bodies and events, and
// the reactions of the joints that they hang from. It pushes the dynamic bodies that they walk into or stand on.
package character

import (
	"unsafe"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/dim3/stage"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// Mover is the stage of a step that moves the characters. Its scratch lasts for one step.
type Mover struct {
	state     *state.State
	shapes    *stage.ShapeCache
	bodies    *stage.BodyCache
	joints    *stage.JointSet
	queries   *stage.Queries
	forces    *stage.Forces
	finalizer *stage.Finalizer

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
	queries *stage.Queries, forces *stage.Forces, finalizer *stage.Finalizer,
) *Mover {
	characters := int(st.Capacity.Characters)
	return &Mover{
		state: st, shapes: shapes, bodies: bodies, joints: joints, queries: queries, forces: forces, finalizer: finalizer,

		moves:       make([]progress, 0, characters),
		moveOfBody:  make([]int32, st.Capacity.Bodies),
		crowd:       make([]int32, 0, characters),
		pushes:      make([]push, 0, maxPushes*characters),
		lastTouches: make([]state.CharacterTouch, 0, controller.MaxTouches*characters),
	}
}

// HoldBodies keeps the characters' bodies where they are while the others move. It runs after the solver.
func (mv *Mover) HoldBodies() {
	for i := range mv.state.Characters.Rows {
		if c := &mv.state.Characters.Rows[i]; mv.isEnabled(c) {
			mv.bodies.HoldStill(c.Body)
		}
	}
}

// MoveCharacters runs once the bodies have moved.
func (mv *Mover) MoveCharacters(dt float32) {
	if mv.state.Characters.Len() == 0 {
		return
	}
	mv.listMoves(dt)
	mv.runMoves()
	for pass := 0; pass < maxHoldLength && mv.updateHolders(); pass++ {
		mv.restartMoves()
		mv.runMoves()
	}
	mv.reportTouches()
	mv.pushBodies()
	for i := range mv.moves {
		p := &mv.moves[i]
		*mv.state.Characters.Edit(p.slot) = p.Character
		mv.finalizer.MoveCharacter(p.Body, p.position, p.GroundVelocity)
	}
	mv.finalizer.EndCharacters()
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
			mv.moves = append(mv.moves, mv.atRest(slot))
			mv.moves[len(mv.moves)-1].dt = dt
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
func (mv *Mover) velocityAt(body int32, at geom3d.Pos) geom3d.Vec {
	row := mv.state.Bodies.At(body)
	return heldToSpeed(row.Velocity.Add(row.Spin.Cross(at.Sub(mv.bodies.Center(body)))))
}

func heldToSpeed(v geom3d.Vec) geom3d.Vec { return state.Saturate(v, tuning.MaxSpeed) }
