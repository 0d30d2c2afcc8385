package state

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/core/pool"
)

// Encounter is a character and a shape that it has met. It carries what a game needs, because they may be
// gone when it is read.
type Encounter struct {
	Character pool.ID `ref:"character"`
	Shape     pool.ID `ref:"shape"`
	Body      pool.ID `ref:"body"`
	Other     pool.ID `ref:"character"` // the character whose shape that is, or none

	CharacterData, ShapeData, BodyData uint64

	Normal geom3d.Vec `range:"unit"` // toward the character
	_      uint32
}

// CharacterTouch says that a character touched a shape in the last step, or ceased to.
type CharacterTouch struct {
	Encounter
	Point geom3d.Pos `range:"finite" unit:"m"`
	Speed float32    `range:"speed" unit:"m/s"` // at which they were closing
	// Triangle is the number of the triangle that was touched plus 1, or 0 if the shape has none.
	Triangle int32            `range:"index"`
	Material uint8            // of that triangle
	Side     controller.Side  `enum:"side"`
	Phase    controller.Phase `enum:"touchPhase"`
	Silent   bool             // one of the shapes had its events off when the touch began
	Cell     StruckCell
	_        uint32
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
	end, _ := slices.BinarySearchFunc(touches, character+1, bySlot)
	return touches[first:end]
}
