package recording

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/capacity"
)

// spec returns the engine of both runs.
func (c *comparer) spec() *engine.Spec { return c.runs[0].source.catalog.Spec() }

// capacities returns one capacity, such as "Bodies", of each cursor's world. Both are 0 if the
// engine has none of that name.
func (c *comparer) capacities(name string) (sizes [2]int32) {
	kind, known := capacity.Named(c.spec().Model, "Capacity."+name)
	if !known {
		return sizes
	}
	return [2]int32{c.cursors[0].core.Capacities()[kind], c.cursors[1].core.Capacities()[kind]}
}

func (c *comparer) noteCapacities() {
	const maxListed = 3 // two different games differ in all of them
	var texts []string
	for _, name := range capacity.Chosen(c.spec().Model) {
		if sizes := c.capacities(name); sizes[0] != sizes[1] {
			texts = append(texts, fmt.Sprintf("%s %d in A and %d in B", name, sizes[0], sizes[1]))
		}
	}
	if texts != nil {
		c.note("the worlds have different capacities: %s", listText(texts, maxListed))
	}
}

// blameCapacity makes a capacity the cause, if it ran out in a run and the two worlds have
// different sizes of it. It reports whether it did.
func (c *comparer) blameCapacity(name string, ranOut [2]bool, need int) bool {
	sizes := c.capacities(name)
	if sizes[0] == sizes[1] || ranOut == [2]bool{} {
		return false
	}
	where := "both runs"
	if ranOut[0] != ranOut[1] {
		where = sideNames[slices.Index(ranOut[:], true)]
	}
	c.Cause = CauseCapacity
	c.Reason = fmt.Sprintf("Capacity.%v ran out in %s: A has %d, and B has %d", name, where, sizes[0], sizes[1])
	c.Advice = fmt.Sprintf("Give both worlds the same WorldDef.Capacity, with room to spare: this step needed %v of %d or more. "+
		"Do not ignore the ErrCapacity that says so.", name, need)
	return true
}

// blameOverflow finds a Step that gave two results because it ran out of room, as for contacts or fragments.
func (c *comparer) blameOverflow() (blamed bool, err error) {
	if c.cursors[0].core.Capacities() == c.cursors[1].core.Capacities() || !c.hashesComparable || c.Step > c.Last {
		return false, nil
	}
	if err := c.seek(c.Step-1, c.Step-1); err != nil {
		return false, err
	}
	var ranOut [2]bool
	name, need := c.spec().StepCapacity, 0
	for i, cursor := range c.cursors {
		// A seek could jump to a keyframe, which does not say whether its step overflowed.
		for cursor.Step() < c.Step {
			_, ok := cursor.NextCall()
			if !ok {
				return false, cursor.Err()
			}
		}
		if overflow, ok := errors.AsType[*fault.Capacity](cursor.core.Simulation.Overflow()); ok {
			ranOut[i] = true
			name = strings.TrimPrefix(overflow.Name, "Capacity.")
			need = max(need, overflow.Need)
		}
	}
	blamed = c.blameCapacity(name, ranOut, need)
	if !blamed {
		return false, nil
	}
	c.CallA = nil
	c.CallB = nil
	c.listObjects(nil)
	return true, nil
}

// blameFullTable looks at a call that was refused in one run only. It is the cause if the
// other run had room for it, and that is where they parted.
func (c *comparer) blameFullTable(side int, refusal Call) {
	made := c.culprit(otherSide(side))
	shortage, ok := capacity.ParseShortage(refusal.Refused)
	if !ok || made == nil || made.Name != refusal.Name {
		return
	}
	if name, isCapacity := strings.CutPrefix(shortage.Name, "Capacity."); isCapacity {
		c.blameCapacity(name, [2]bool{side == 0, side == 1}, shortage.Need)
	}
}
