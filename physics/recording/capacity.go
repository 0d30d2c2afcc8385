package recording

import (
	"errors"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/bridge"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/capacity"
)

// capacities returns those of the cursors' worlds.
func (c *comparer) capacities() (a, b capacity.Sizes) {
	return capacity.Of(bridge.Sim(c.cursors[0].world).Capacity), capacity.Of(bridge.Sim(c.cursors[1].world).Capacity)
}

func (c *comparer) noteCapacities() {
	const most = 3 // two different games differ in all of them
	a, b := c.capacities()
	var texts []string
	for kind := range capacity.Count {
		if a[kind] != b[kind] {
			texts = append(texts, fmt.Sprintf("%v %d in A and %d in B", kind, a[kind], b[kind]))
		}
	}
	if texts != nil {
		c.note("the worlds have different capacities: %s", listText(texts, most))
	}
}

// blameCapacity says that a capacity ran out in some runs, if the two have different ones.
func (c *comparer) blameCapacity(kind capacity.Kind, ranOut [2]bool, need int) bool {
	a, b := c.capacities()
	if a[kind] == b[kind] || ranOut == [2]bool{} {
		return false
	}
	where := "both runs"
	if ranOut[0] != ranOut[1] {
		where = sides[slices.Index(ranOut[:], true)]
	}
	c.Cause = CauseCapacity
	c.Reason = fmt.Sprintf("Capacity.%v ran out in %s: A has %d, and B has %d", kind, where, a[kind], b[kind])
	c.Advice = fmt.Sprintf("Give both worlds the same WorldDef.Capacity, with room to spare: this step needed %v of %d or more. "+
		"Do not ignore the ErrCapacity that says so.", kind, need)
	return true
}

// blameOverflow finds a Step that gave two results because it had too few contact slots.
func (c *comparer) blameOverflow() (blamed bool, err error) {
	if a, b := c.capacities(); a[capacity.Contacts] == b[capacity.Contacts] || !c.hashes || c.Step > c.Last {
		return false, nil
	}
	if err := c.seek(c.Step-1, c.Step-1); err != nil {
		return false, err
	}
	var ranOut [2]bool
	need := 0
	for i, cursor := range c.cursors {
		// A seek could jump to a keyframe, which does not say whether its step overflowed.
		for cursor.Step() < c.Step {
			if _, ok := cursor.NextCall(); !ok {
				return false, cursor.Err()
			}
		}
		if overflow, ok := errors.AsType[*fault.Capacity](bridge.Sim(cursor.world).Overflow()); ok {
			ranOut[i] = true
			need = max(need, overflow.Need)
		}
	}
	if !c.blameCapacity(capacity.Contacts, ranOut, need) {
		return false, nil
	}
	c.CallA, c.CallB = nil, nil
	c.diff(nil)
	return true, nil
}

// blameFullTable looks at a call that was refused in one run only. It is the cause if the
// other run had room for it, and that is where they parted.
func (c *comparer) blameFullTable(side int, refusal Call) {
	made := [2]*Call{c.CallA, c.CallB}[1-side]
	shortage, ok := capacity.ParseShortage(refusal.Refused)
	if !ok || made == nil || made.Name != refusal.Name {
		return
	}
	if kind, known := capacity.Named(shortage.Name); known {
		c.blameCapacity(kind, [2]bool{side == 0, side == 1}, shortage.Need)
	}
}
