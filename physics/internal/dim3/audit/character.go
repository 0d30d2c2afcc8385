package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// checkCharacters comes between the bodies and the shapes.
func (a *Auditor) checkCharacters(first *consistency.FirstError) {
	s := a.state
	first.Table("Characters", pool.Check(s.Characters.Rows, &s.FreeCharacters.Row))
	first.Rows("Characters", s.Characters.Len(), a.checkCharacter)
	a.characters.CheckAllClaimed(first)
	first.Rows("Touches", s.Touches.Len(), a.checkTouch)
	first.Rows("Crushes", s.Crushes.Len(), a.checkCrush)
}

// checkShapesOfCharacters comes between the shapes and the contacts.
func (a *Auditor) checkShapesOfCharacters(first *consistency.FirstError) {
	a.characters.CheckAllHaveShapes(first)
	first.Rows("Ownerships", a.state.Ownerships.Len(), a.checkOwnership)
}

// checkCharacter also claims the character's body, so that no second character can.
func (a *Auditor) checkCharacter(i int32) error {
	c := a.state.Characters.At(i)
	if !c.Live() {
		return nil
	}
	if err := a.characters.ClaimBody(i, c.Body); err != nil {
		return err
	}
	b := a.state.Bodies.At(c.Body)
	upright := b.Rotation == geom3d.NoRot() && b.Spin == geom3d.Vec{}
	isFree := !b.LockX && !b.LockY && !b.LockZ
	if b.Type != state.Kinematic || !upright || !isFree || b.Asleep || !b.NoSleep {
		return fmt.Errorf("its body, %d, is not kinematic, upright, free and ever awake", c.Body)
	}
	if c.Knockback.Y != 0 {
		return errors.New("its knockback is not level")
	}
	for _, shape := range [...]pool.ID{c.Ground, c.Jaws[0].Shape, c.Jaws[1].Shape} {
		if !shape.IsNoneOrWasIssued(a.state.Shapes.Len()) {
			return consistency.ErrNeverIssued
		}
	}
	return geometry.CheckCharacter(c.CharacterSize)
}

// isCharacterShape reports whether a shape, whose body is live, has to be a character's capsule or box.
func (a *Auditor) isCharacterShape(s *state.Shape) bool {
	return a.state.Bodies.At(s.Body).Character && !s.Sensor
}

// checkCharacterShape also notes that the character has its solid shape.
func (a *Auditor) checkCharacterShape(s *state.Shape) error {
	character, err := a.characters.ClaimShape(s.Body)
	if err != nil {
		return err
	}
	if s.Geometry != a.state.Characters.At(character).Geometry() {
		return errors.New("it is not the capsule or box of its character's size")
	}
	return nil
}

// checkOwnership also has the contacts of a shape with a new owner checked.
func (a *Auditor) checkOwnership(i int32) error {
	s := a.state
	row := s.Ownerships.At(i)
	switch {
	case i > 0 && s.Ownerships.At(i-1).Shape >= row.Shape:
		return errors.New("it is out of the order of the shapes")
	case !pool.LiveAt(s.Shapes.Rows, row.Shape):
		return fmt.Errorf("its shape, %d, is not live", row.Shape)
	case !pool.LiveAt(s.Bodies.Rows, row.Owner) || !s.Bodies.At(row.Owner).Character:
		return fmt.Errorf("its owner, body %d, is not a character's", row.Owner)
	case a.isCharacterShape(s.Shapes.At(row.Shape)):
		return fmt.Errorf("its shape, %d, is a character's capsule or box", row.Shape)
	}
	if a.baseline.State.OwnerOf(row.Shape) != row.Owner {
		a.changedShapes.Add(row.Shape)
	}
	return nil
}

func (a *Auditor) checkEncounter(e *state.Encounter) error {
	s := a.state
	named := e.Character.WasIssued(s.Characters.Len()) && e.Shape.WasIssued(s.Shapes.Len()) && e.Body.WasIssued(s.Bodies.Len())
	if !named || !e.Other.IsNoneOrWasIssued(s.Characters.Len()) {
		return consistency.ErrNeverIssued
	}
	return nil
}

// checkTouch also holds a character's touches to their order and number, so that the next step's fit the table.
func (a *Auditor) checkTouch(i int32) error {
	const most = controller.MaxTouches
	touches := a.state.Touches.Rows
	t := &touches[i]
	if i > 0 && touches[i-1].Character.Index > t.Character.Index {
		return errors.New("it is out of the order of the characters")
	}
	// The ends come after a character's other touches.
	if t.Phase != controller.Ends && i >= most && touches[i-most].Character.Index == t.Character.Index {
		return fmt.Errorf("its character has more than %d touches", most)
	}
	return a.checkEncounter(&t.Encounter)
}

func (a *Auditor) checkCrush(i int32) error {
	crush := a.state.Crushes.At(i)
	if !crush.Against.IsNoneOrWasIssued(a.state.Shapes.Len()) {
		return consistency.ErrNeverIssued
	}
	return a.checkEncounter(&crush.Encounter)
}
