package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/controller"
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
	if err := a.characters.ClaimBody(i, c.Body); err != nil {
		return err
	}

	b := a.state.Bodies.At(c.Body)
	upright := b.Rotation == geom.NoRot() && b.Spin == 0
	if b.Type != state.Kinematic || !upright || b.Asleep || !b.NoSleep {
		return fmt.Errorf("its body, %d, is not kinematic, upright and ever awake", c.Body)
	}
	for _, shape := range [...]pool.ID{c.Ground, c.Jaws[0].Shape, c.Jaws[1].Shape} {
		if !shape.IsNoneOrWasIssued(a.state.Shapes.Len()) {
			return consistency.ErrNeverIssued
		}
	}
	return nil
}

// checkCharacterShape checks a shape that is on a character's body, and notes if that is its solid one.
func (a *Auditor) checkCharacterShape(s *state.Shape) error {
	if s.Chain != 0 {
		return errors.New("it is a character's, and is a link of a chain")
	}
	if s.Sensor {
		return nil
	}
	character, err := a.characters.ClaimShape(s.Body)
	if err != nil {
		return err
	}
	c := a.state.Characters.At(character)
	up := a.state.World.Row.Up()
	stands := isStandingCapsule(&s.Geometry, up)
	if c.Box {
		stands = isStandingBox(&s.Geometry, up)
	}
	if !stands {
		return errors.New("it is a character's, and is not the capsule or box that stands on its origin")
	}
	if _, height := s.CharacterSize(); c.Height != 0 && !canHaveHeight(&s.Geometry, c.Height) {
		return fmt.Errorf("it is %v high, and its character %v", height, c.Height)
	}
	return nil
}

// canHaveHeight reports whether a character's shape can have been made for a height. A capsule that
// is nearly a circle is stored as one, and any may be rounded.
func canHaveHeight(g *state.Geometry, height float32) bool {
	_, stored := g.CharacterSize()
	return height >= 2*max(g.Radius, limit.MinRadius) && geom.Abs(height-stored) <= 2*geom.MinEdge+float32(1e-6*stored)
}

func isCharacterRadius(radius float32) bool {
	return radius >= limit.MinRadius && radius <= limit.LocalLength/2
}

func isStandingCapsule(g *state.Geometry, up geom.Vec) bool {
	upright := g.Count == 1 || g.Count == 2 && g.Points[1].X == 0 && g.Points[1].Dot(up) > g.Radius
	return upright && g.Points[0] == up.Scale(g.Radius) && isCharacterRadius(g.Radius)
}

func isStandingBox(g *state.Geometry, up geom.Vec) bool {
	radius, height := g.CharacterSize()
	return isCharacterRadius(radius) && *g == state.StandingBox(radius, height, up)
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
	touches := a.state.Touches.Rows
	t := &touches[i]
	if i > 0 && touches[i-1].Character.Index > t.Character.Index {
		return errors.New("it is out of the order of the characters")
	}
	// The ends come after a character's other touches.
	if t.Phase != controller.Ends && i >= controller.MaxTouches && touches[i-controller.MaxTouches].Character.Index == t.Character.Index {
		return fmt.Errorf("its character has more than %d touches", controller.MaxTouches)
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
