package consistency

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/bitset"
)

// Characters checks that a body which is marked as a character's has one character, and one solid shape. An audit
// gives it the bodies, then the characters, and then the shapes.
type Characters struct {
	unclaimed bitset.Set // the marked bodies that no character has been found for
	shapeless bitset.Set // the bodies of characters that no solid shape has been found for
	byBody    []int32    // the character of each
}

// NewCharacters returns the checks for states with at most so many bodies.
func NewCharacters(bodies int) Characters {
	return Characters{unclaimed: bitset.New(bodies), shapeless: bitset.New(bodies), byBody: make([]int32, bodies)}
}

// Reset forgets the last state.
func (c *Characters) Reset() {
	c.unclaimed.Clear()
	c.shapeless.Clear()
}

// MarkBody notes a body that says it is a character's.
func (c *Characters) MarkBody(body int32) { c.unclaimed.Add(body) }

// ClaimBody gives a character the body that it names, which must be marked and not yet be another's.
func (c *Characters) ClaimBody(character, body int32) error {
	if int(body) >= len(c.byBody) || !c.unclaimed.Has(body) {
		return fmt.Errorf("body %d is not its own", body)
	}
	c.unclaimed.Remove(body)
	c.shapeless.Add(body)
	c.byBody[body] = character
	return nil
}

// CheckAllClaimed checks that each marked body has a character.
func (c *Characters) CheckAllClaimed(first *FirstError) {
	if body, found := c.unclaimed.First(); found {
		first.Table("Characters", fmt.Errorf("none moves body %d", body))
	}
}

// ClaimShape notes a solid shape on a marked body, which must be its only one, and returns the body's character.
func (c *Characters) ClaimShape(body int32) (character int32, err error) {
	if !c.shapeless.Has(body) {
		return 0, errors.New("it is a second solid shape of a character")
	}
	c.shapeless.Remove(body)
	return c.byBody[body], nil
}

// CheckAllHaveShapes checks that each character has a solid shape.
func (c *Characters) CheckAllHaveShapes(first *FirstError) {
	if body, found := c.shapeless.First(); found {
		first.Row("Characters", c.byBody[body], fmt.Errorf("body %d has no solid shape", body))
	}
}
