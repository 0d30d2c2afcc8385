package sim

import (
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file has what the calls on bodies and shapes do about characters.

// checkCarrier refuses a body that does not exist, and a second solid shape for a character's.
func checkCarrier(s *Sim, body pool.ID, sensor bool) error {
	if b := pool.Find(s.Bodies.Rows, body); b != nil && b.Character && !sensor {
		return fault.New(fault.ErrInvalid, "body %d is a character's: any further shape on it must be a sensor", body.Index)
	}
	return engine.CheckLive(s.Bodies.Rows, body, "body")
}

// checkOwner refuses an owner that is given and does not exist.
func checkOwner(s *Sim, owner pool.ID) error {
	if owner == (pool.ID{}) {
		return nil
	}
	return engine.CheckLive(s.Characters.Rows, owner, "character")
}

// ownerField returns a character, or none, as [state.Shape.Owner] holds it.
func (s *Sim) ownerField(owner pool.ID) int32 {
	if owner == (pool.ID{}) {
		return 0
	}
	return s.Characters.At(owner.Index).Body + 1
}

// setOwner lets a shape pass through a character, or through none.
func (s *Sim) setOwner(shape int32, character pool.ID) {
	owner := s.ownerField(character)
	if s.Shapes.At(shape).Owner == owner {
		return
	}
	if owner != 0 {
		s.touches.DestroyContactsWith(shape, owner-1)
	}
	s.Shapes.Edit(shape).Owner = owner
	s.broadPhase.MarkUnpaired(shape)
}

// removeCharacter removes the character of a body that is being removed, if it has one.
func (s *Sim) removeCharacter(body int32) {
	if !s.Bodies.At(body).Character {
		return
	}
	pool.Remove(&s.Characters, &s.FreeCharacters.Row, s.CharacterOf(body))
	for shape := range int32(s.Shapes.Len()) {
		if s.Shapes.At(shape).IsOwnedBy(body) {
			s.Shapes.Edit(shape).Owner = 0
		}
	}
}

// forgetPlace follows the teleport of a body. Its character, and those that stand on it, lose their ground.
func (s *Sim) forgetPlace(body int32) {
	for i := range int32(s.Characters.Len()) {
		c := s.Characters.At(i)
		ground := pool.Find(s.Shapes.Rows, c.Ground)
		standsOnBody := ground != nil && ground.Body == body
		if c.Live() && c.Body == body {
			s.Characters.Edit(i).ForgetPlace()
		} else if standsOnBody {
			s.Characters.Edit(i).Support = state.Support{}
		}
	}
}
