package physics

import (
	"iter"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Side says what a surface is to a character.
type Side uint8

// The sides.
const (
	GroundSide  = Side(controller.Ground)  // it stands on the surface
	WallSide    = Side(controller.Wall)    // the surface is neither of the others
	CeilingSide = Side(controller.Ceiling) // the surface faces down, within 45°
)

// CharacterTouch says that a character touched a shape. Either may have been destroyed since.
type CharacterTouch struct {
	Character CharacterID
	Shape     ShapeID
	Body      BodyID      // of the shape
	Other     CharacterID // the character whose shape it is, or none

	CharacterData       uint64 // the user data of the character's body
	ShapeData, BodyData uint64 // and of what it touched

	Side   Side
	Point  geom.Pos
	Normal geom.Vec // toward the character
	Speed  float32  // m/s at which they were closing
}

func characterTouch(t *state.CharacterTouch) CharacterTouch {
	return CharacterTouch{
		Character: CharacterID{t.Character}, Shape: ShapeID{t.Shape}, Body: BodyID{t.Body}, Other: CharacterID{t.Other},
		CharacterData: t.CharacterData, ShapeData: t.ShapeData, BodyData: t.BodyData,
		Side: Side(t.Side), Point: t.Point, Normal: t.Normal, Speed: t.Speed,
	}
}

// Touches visits what the character ran into in the last step, and what it was then left touching. Ground
// comes first, then walls, then ceilings, each in the order of the shapes' slots. It has the first eight.
func (c Character) Touches() iter.Seq[CharacterTouch] {
	return func(yield func(CharacterTouch) bool) {
		for i := 0; ; i++ {
			// The rows are found afresh in each round, since the caller's loop may change the world.
			rows := state.TouchesOf(c.w.sim.Touches.Rows, c.id.Index)
			if i >= len(rows) || !c.Valid() {
				return
			}
			t := &rows[i]
			if t.Character == c.id && t.Phase != controller.Ends && !yield(characterTouch(t)) {
				return
			}
		}
	}
}

// Touching returns the first of the character's [Character.Touches] on a side, if it has one.
func (c Character) Touching(side Side) (CharacterTouch, bool) {
	for touch := range c.Touches() {
		if touch.Side == side {
			return touch, true
		}
	}
	return CharacterTouch{}, false
}

// CharacterTouchBegins visits the touches of the last step that the step before did not have, with that
// shape and on that side. They come in the order of their characters' slots, and then in that of
// [Character.Touches]. Two characters that meet get one each.
func (w *World) CharacterTouchBegins() iter.Seq[CharacterTouch] {
	return w.characterTouches(controller.Begins)
}

// CharacterTouchEnds visits the touches that the last step no longer had, each as it last was. Every
// begin gets exactly one end.
func (w *World) CharacterTouchEnds() iter.Seq[CharacterTouch] {
	return w.characterTouches(controller.Ends)
}

func (w *World) characterTouches(phase controller.Phase) iter.Seq[CharacterTouch] {
	return func(yield func(CharacterTouch) bool) {
		for i := 0; i < w.sim.Touches.Len(); i++ {
			t := &w.sim.Touches.Rows[i]
			if t.Phase == phase && !t.Silent && !yield(characterTouch(t)) {
				return
			}
		}
	}
}

// Crushed reports whether the last step left the character pressed more than 0.05 m into something,
// with no way out.
func (c Character) Crushed() bool { return c.row().Crushed() }

// CrushEvent says that a shape began to crush a character.
type CrushEvent struct {
	Character CharacterID
	Shape     ShapeID     // what is pressed into the character
	Body      BodyID      // of that shape
	Other     CharacterID // the character whose shape it is, or none
	Against   ShapeID     // what keeps the character from giving way; none if Other is set

	CharacterData       uint64 // the user data of the character's body
	ShapeData, BodyData uint64 // and of what crushes it

	Normal geom.Vec // from the shape to the character
}

// CharacterCrushes visits the characters that are [Character.Crushed] since the last step, in the order of their slots.
func (w *World) CharacterCrushes() iter.Seq[CrushEvent] {
	return func(yield func(CrushEvent) bool) {
		for i := 0; i < w.sim.Crushes.Len(); i++ {
			e := &w.sim.Crushes.Rows[i]
			event := CrushEvent{
				Character: CharacterID{e.Character}, Shape: ShapeID{e.Shape}, Body: BodyID{e.Body}, Other: CharacterID{e.Other},
				Against: ShapeID{e.Against}, CharacterData: e.CharacterData, ShapeData: e.ShapeData, BodyData: e.BodyData, Normal: e.Normal,
			}
			if !yield(event) {
				return
			}
		}
	}
}
