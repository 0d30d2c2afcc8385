package stage

import (
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Coloring hands out the colors of contacts and joints. Two constraints of one color share no dynamic
// body, so the solver may take them at once. One that finds no color free gets the overflow color, 0.
type Coloring struct {
	state *state.State

	masks constraint.ColorMasks
}

// NewColoring returns the coloring of a state that has no constraints.
func NewColoring(st *state.State) *Coloring {
	return &Coloring{state: st, masks: make(constraint.ColorMasks, st.Capacity.Bodies)}
}

// pick takes a color that is free on both bodies.
func (c *Coloring) pick(a, b int32) uint8 {
	return c.masks.Pick(c.state.DynamicOrFixed(a), c.state.DynamicOrFixed(b))
}

// take marks the color that a stored constraint already has.
func (c *Coloring) take(a, b int32, color uint8) {
	c.masks.Take(c.state.DynamicOrFixed(a), c.state.DynamicOrFixed(b), color)
}

// release frees a color. A body that is not dynamic has taken none, so the types of the two do not matter.
func (c *Coloring) release(a, b int32, color uint8) { c.masks.Release(a, b, color) }
