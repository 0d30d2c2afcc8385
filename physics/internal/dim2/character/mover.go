// Package character moves a world's characters. A character is a capsule that is not solved: it is
// cast through the world and slides along what it meets, up slopes and steps and on moving ground.
//
// The package reads the shapes through package stage. It writes the characters and their bodies,
// and pushes the dynamic bodies that they walk into or stand on.
package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Mover is the stage of a step that moves the characters. It has no scratch of its own.
type Mover struct {
	state      *state.State
	shapes     *stage.ShapeCache
	bodies     *stage.BodyCache
	broadPhase *stage.BroadPhase
	forces     *stage.Forces
}

// NewMover returns the mover of a world.
func NewMover(st *state.State, shapes *stage.ShapeCache, bodies *stage.BodyCache, broadPhase *stage.BroadPhase, forces *stage.Forces) *Mover {
	return &Mover{state: st, shapes: shapes, bodies: bodies, broadPhase: broadPhase, forces: forces}
}

// MoveCharacters runs once the bodies have moved, and takes the characters in slot order.
func (mv *Mover) MoveCharacters(dt float32) {
	for i := range int32(mv.state.Characters.Len()) {
		if mv.state.Characters.At(i).Live() {
			mv.moveCharacter(mv.state.Characters.Edit(i), dt)
		}
	}
	mv.broadPhase.RefitCharacters()
}

func (mv *Mover) moveCharacter(c *state.Character, dt float32) {
	m := move{
		Mover:     mv,
		Character: c,
		dt:        dt,
		capsule:   mv.capsuleOf(c),
		up:        mv.state.World.Row.Up(),
		maxSlope:  geom.RotOf(c.MaxSlope),
		position:  mv.state.Bodies.At(c.Body).Position,
		ignored:   noBody,
	}
	m.run()
	enlarged := mv.bodies.MoveCharacter(c.Body, m.position, c.GroundVelocity)
	if enlarged {
		mv.broadPhase.MoveCharacter(m.capsule)
	}
}

// capsuleOf returns the one shape of a character's body.
func (mv *Mover) capsuleOf(c *state.Character) (capsule int32) {
	for shape := range mv.shapes.Of(c.Body) {
		capsule = shape
	}
	return capsule
}
