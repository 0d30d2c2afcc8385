package recording

import (
	"fmt"

	"github.com/retrace/retrace/physics"
)

// Comparison is where two runs differ, over the steps that they share.
type Comparison struct {
	First, Last uint64
	differences []physics.PartSet
}

// Compare lines two runs up by step number and compares their hash parts, without
// simulating. It fails if they share no step.
func Compare(a, b *Run) (Comparison, error) {
	c := Comparison{First: max(a.First(), b.First()), Last: min(a.Last(), b.Last())}
	if c.First > c.Last {
		return Comparison{}, fmt.Errorf("the runs share no step: one has steps %d to %d, and the other %d to %d",
			a.First(), a.Last(), b.First(), b.Last())
	}
	c.differences = make([]physics.PartSet, c.Last-c.First+1)
	for i := range c.differences {
		step := c.First + uint64(i)
		c.differences[i] = a.at(step).parts.Diff(b.at(step).parts)
	}
	return c, nil
}

// At returns the parts that differ at a step: none, for a step that is not shared.
func (c Comparison) At(step uint64) physics.PartSet {
	if step < c.First || step-c.First >= uint64(len(c.differences)) {
		return 0
	}
	return c.differences[step-c.First]
}

// Divergence returns the first step at which the runs differ, and in which parts.
func (c Comparison) Divergence() (step uint64, parts physics.PartSet, found bool) {
	for i, parts := range c.differences {
		if parts != 0 {
			return c.First + uint64(i), parts, true
		}
	}
	return 0, 0, false
}
