package sim

import (
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// This file has what the calls on bodies and shapes do about characters.

// checkNotCharacter refuses the body of a character.
func checkNotCharacter(s *Sim, body pool.ID) error {
	if b := pool.Find(s.Bodies.Rows, body); b != nil && b.Character {
		return fault.New(fault.ErrInvalid, "body %d is a character's: change it through the character", body.Index)
	}
	return nil
}

// checkCarrier refuses a body that does not exist, and a second solid shape for a character's.
func checkCarrier(s *Sim, body pool.ID, sensor bool) error {
	switch b := pool.Find(s.Bodies.Rows, body); {
	case b == nil || !b.Character:
		return checkBody(s, body)
	case !sensor:
		return fault.New(fault.ErrInvalid, "body %d is a character's: any further shape on it must be a sensor", body.Index)
	}
	return nil
}

// checkNotCharacterShape refuses the solid shape of a character.
func checkNotCharacterShape(s *Sim, shape pool.ID) error {
	if row := pool.Find(s.Shapes.Rows, shape); row != nil && !row.Sensor && s.Bodies.At(row.Body).Character {
		return fault.New(fault.ErrInvalid, "shape %d is a character's capsule or box", shape.Index)
	}
	return nil
}

// checkSensorFlag refuses to change whether a shape of a character is a sensor.
func checkSensorFlag(s *Sim, shape pool.ID, sensor bool) error {
	row := pool.Find(s.Shapes.Rows, shape)
	switch {
	case row == nil || row.Sensor == sensor || !s.Bodies.At(row.Body).Character:
		return nil
	case sensor:
		return checkNotCharacterShape(s, shape)
	}
	return checkCarrier(s, pool.IDAt(s.Bodies.Rows, row.Body), sensor)
}

// checkOwner refuses an owner that is given and does not exist.
func checkOwner(s *Sim, owner pool.ID) error {
	if owner == (pool.ID{}) {
		return nil
	}
	return engine.CheckLive(s.Characters.Rows, owner, "character")
}

// setOwner lets a shape pass through a character, or through none.
func (s *Sim) setOwner(shape int32, character pool.ID) {
	owner := int32(state.NoOwner)
	if character != (pool.ID{}) {
		owner = s.Characters.At(character.Index).Body
	}
	if s.OwnerOf(shape) == owner {
		return
	}
	s.touches.DestroyContactsWith(shape, owner)
	s.SetOwner(shape, owner)
	s.broadPhase.MarkUnpaired(shape)
}

// removeCharacter removes the character of a body that is being removed, if it has one.
func (s *Sim) removeCharacter(body int32) {
	if !s.Bodies.At(body).Character {
		return
	}
	pool.Remove(&s.Characters, &s.FreeCharacters.Row, s.CharacterOf(body))
	for i := int32(s.Ownerships.Len()) - 1; i >= 0; i-- {
		if row := s.Ownerships.At(i); row.Owner == body {
			s.SetOwner(row.Shape, state.NoOwner)
		}
	}
}

// forgetPlace follows the teleport of a body. Its character, and those that stand on it, lose their ground.
func (s *Sim) forgetPlace(body int32) {
	for i := range int32(s.Characters.Len()) {
		c := s.Characters.At(i)
		ground := pool.Find(s.Shapes.Rows, c.Ground)
		if c.Live() && c.Body == body {
			s.Characters.Edit(i).ForgetPlace()
		} else if ground != nil && ground.Body == body {
			s.Characters.Edit(i).Support = state.Support{}
		}
	}
}
