package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// characterClaims is the scratch of the checks that a body which is marked as a character's has one character,
// and one solid shape.
type characterClaims struct {
	unclaimed bitset.Set // the marked bodies that no character has been found for
	shapeless bitset.Set // the bodies of characters that no solid shape has been found for
	byBody    []int32    // the character of each
}

func newCharacterClaims(bodies int) characterClaims {
	return characterClaims{unclaimed: bitset.New(bodies), shapeless: bitset.New(bodies), byBody: make([]int32, bodies)}
}

func (c *characterClaims) reset() {
	c.unclaimed.Clear()
	c.shapeless.Clear()
}

// checkCharacters comes between the bodies and the shapes.
func (a *Auditor) checkCharacters(first *firstError) {
	s := a.state
	first.table("Characters", pool.Check(s.Characters.Rows, &s.FreeCharacters.Row))
	first.rows("Characters", s.Characters.Len(), a.checkCharacter)
	if body, found := a.claims.unclaimed.First(); found {
		first.table("Characters", fmt.Errorf("none moves body %d", body))
	}
	first.rows("Touches", s.Touches.Len(), a.checkTouch)
	first.rows("Crushes", s.Crushes.Len(), a.checkCrush)
}

// checkShapesOfCharacters comes between the shapes and the contacts.
func (a *Auditor) checkShapesOfCharacters(first *firstError) {
	if body, found := a.claims.shapeless.First(); found {
		first.row("Characters", a.claims.byBody[body], fmt.Errorf("body %d has no solid shape", body))
	}
	first.rows("Ownerships", a.state.Ownerships.Len(), a.checkOwnership)
}

// checkCharacter also claims the character's body, so that no second character can.
func (a *Auditor) checkCharacter(i int32) error {
	c := a.state.Characters.At(i)
	if !c.Live() {
		return nil
	}
	if int(c.Body) >= a.state.Bodies.Len() || !a.claims.unclaimed.Has(c.Body) {
		return fmt.Errorf("body %d is not its own", c.Body)
	}
	a.claims.unclaimed.Remove(c.Body)
	a.claims.shapeless.Add(c.Body)
	a.claims.byBody[c.Body] = i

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
		if !isNoneOrWasIssued(shape, a.state.Shapes.Len()) {
			return errNeverIssued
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
	if !a.claims.shapeless.Has(s.Body) {
		return errors.New("it is a second solid shape of a character")
	}
	a.claims.shapeless.Remove(s.Body)
	if s.Geometry != a.state.Characters.At(a.claims.byBody[s.Body]).Geometry() {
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

func isNoneOrWasIssued(id pool.ID, slots int) bool { return id == pool.ID{} || wasIssued(id, slots) }

func (a *Auditor) checkEncounter(e *state.Encounter) error {
	s := a.state
	named := wasIssued(e.Character, s.Characters.Len()) && wasIssued(e.Shape, s.Shapes.Len()) && wasIssued(e.Body, s.Bodies.Len())
	if !named || !isNoneOrWasIssued(e.Other, s.Characters.Len()) {
		return errNeverIssued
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
	if !isNoneOrWasIssued(crush.Against, a.state.Shapes.Len()) {
		return errNeverIssued
	}
	return a.checkEncounter(&crush.Encounter)
}
