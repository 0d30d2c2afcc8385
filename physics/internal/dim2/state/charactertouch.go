package state

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// MaxTouches is the most touches that a character has in one step.
const MaxTouches = 8

// Side says what a surface is to a character.
type Side uint8

// The sides.
const (
	Ground Side = iota
	Wall
	Ceiling
)

// TouchSides names the sides.
var TouchSides = &schema.Enum{Suffix: "Side", Names: []string{Ground: "ground", Wall: "wall", Ceiling: "ceiling"}}

// TouchPhase says how a touch compares with the step before.
type TouchPhase uint8

// The phases of a touch.
const (
	TouchBegins TouchPhase = iota
	TouchLasts
	TouchEnds
)

// TouchPhases names the phases of a touch.
var TouchPhases = &schema.Enum{Internal: true, Names: []string{TouchBegins: "begins", TouchLasts: "lasts", TouchEnds: "ends"}}

// Encounter is a character and a shape that it has met. It carries what a game needs, because they may be
// gone when it is read.
type Encounter struct {
	Character pool.ID `ref:"character"`
	Shape     pool.ID `ref:"shape"`
	Body      pool.ID `ref:"body"`
	Other     pool.ID `ref:"character"` // the character whose shape that is, or none

	CharacterData, ShapeData, BodyData uint64

	Normal geom.Vec `range:"unit"` // toward the character
}

// CharacterTouch says that a character touched a shape in the last step, or ceased to.
type CharacterTouch struct {
	Encounter
	Point  geom.Pos   `range:"finite" unit:"m"`
	Speed  float32    `range:"speed" unit:"m/s"` // at which they were closing
	Side   Side       `enum:"side"`
	Phase  TouchPhase `enum:"touchPhase"`
	Silent bool       // one of the shapes had its events off when the touch began
	_      uint8
}

// Crush says that the last step began to crush a character.
type Crush struct {
	Encounter
	Against pool.ID `ref:"shape"` // what kept the character from giving way, or none
}

// TouchesOf returns the rows of a character's slot, from a list that is in the order of those slots.
func TouchesOf(touches []CharacterTouch, character int32) []CharacterTouch {
	bySlot := func(t CharacterTouch, slot int32) int { return cmp.Compare(t.Character.Index, slot) }
	first, _ := slices.BinarySearchFunc(touches, character, bySlot)
	end := first
	for end < len(touches) && touches[end].Character.Index == character {
		end++
	}
	return touches[first:end]
}
