// Package controller is the part of a character controller that knows no dimension: the sides and phases
// of touches, the list that a move keeps them in, and the law of a tether. It touches no state.
package controller

import (
	"cmp"
	"slices"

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

// Sides names the sides.
var Sides = &schema.Enum{Suffix: "Side", Names: []string{Ground: "ground", Wall: "wall", Ceiling: "ceiling"}}

// Phase says how a touch compares with the step before.
type Phase uint8

// The phases of a touch.
const (
	Begins Phase = iota
	Lasts
	Ends
)

// Phases names the phases of a touch.
var Phases = &schema.Enum{Internal: true, Names: []string{Begins: "begins", Lasts: "lasts", Ends: "ends"}}

// Touch is a shape that a character has met on one side, and where.
type Touch[Place any] struct {
	Side  Side
	Shape int32
	At    Place
}

// TouchList keeps the first touches in the order of their sides and shapes, whatever order they are added in.
type TouchList[Place any] struct {
	count   int
	touches [MaxTouches]Touch[Place]
}

// Add does nothing if the list has that shape on that side.
func (l *TouchList[Place]) Add(side Side, shape int32, at Place) {
	touch := Touch[Place]{Side: side, Shape: shape, At: at}
	index, has := slices.BinarySearchFunc(l.All(), touch, func(a, b Touch[Place]) int {
		return cmp.Or(cmp.Compare(a.Side, b.Side), cmp.Compare(a.Shape, b.Shape))
	})
	if has || index == MaxTouches {
		return
	}
	copy(l.touches[index+1:], l.touches[index:])
	l.touches[index] = touch
	l.count = min(l.count+1, MaxTouches)
}

// All returns the touches, in order.
func (l *TouchList[Place]) All() []Touch[Place] { return l.touches[:l.count] }
