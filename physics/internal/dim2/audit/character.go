package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// checkCharacter also claims the character's body, so that no second character can.
func (a *Auditor) checkCharacter(i int32) error {
	c := a.state.Characters.At(i)
	if !c.Live() {
		return nil
	}
	if int(c.Body) >= a.state.Bodies.Len() || !a.bodiesWithoutCharacter.Has(c.Body) {
		return fmt.Errorf("body %d is not its own", c.Body)
	}
	a.bodiesWithoutCharacter.Remove(c.Body)

	b := a.state.Bodies.At(c.Body)
	upright := b.Rotation == geom.NoRot() && b.Spin == 0
	if b.Type != state.Kinematic || !upright || !b.Awake() || !b.NoSleep {
		return fmt.Errorf("its body, %d, is not kinematic, upright and ever awake", c.Body)
	}
	if c.Ground != (pool.ID{}) && !wasIssued(c.Ground, a.state.Shapes.Len()) {
		return errNeverIssued
	}
	return nil
}

func (a *Auditor) checkNoBodyLacksCharacter() error {
	if body, found := a.bodiesWithoutCharacter.First(); found {
		return fmt.Errorf("none moves body %d", body)
	}
	return nil
}

// checkCharacterShape checks a shape that is on a character's body, and notes that the body has one.
func (a *Auditor) checkCharacterShape(s *state.Shape) error {
	up := a.state.World.Row.Up()
	upright := s.Count == 1 || s.Count == 2 && s.Points[1].X == 0 && s.Points[1].Dot(up) > s.Radius
	standsOnOrigin := s.Points[0] == up.Scale(s.Radius)
	radiusInRange := s.Radius >= limit.MinRadius && s.Radius <= limit.LocalLength/2
	solid := !s.Sensor && s.Chain == 0
	if a.characterBodiesWithShape.Has(s.Body) || !upright || !standsOnOrigin || !radiusInRange || !solid {
		return errors.New("it is a character's, and is a second shape or is not a solid capsule that stands on its origin")
	}
	a.characterBodiesWithShape.Add(s.Body)
	return nil
}

func (a *Auditor) checkCharacterHasShape(i int32) error {
	c := a.state.Characters.At(i)
	if c.Live() && !a.characterBodiesWithShape.Has(c.Body) {
		return fmt.Errorf("body %d has no shape", c.Body)
	}
	return nil
}
