package enginetest

import (
	"bytes"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// In a small world, a write that leaves no mark mostly shares its page with one that does. So this
// clause gives each row a page of its own, and looks after every single call.

// markChecker is a listener that takes the place of a world's tracker.
type markChecker struct {
	world
	stores *schema.Stores
	marks  []schema.Marks // by table
	before [][]byte       // by table: its rows before the running call
}

func (w world) checkMarks() {
	c := &markChecker{world: w, stores: w.core.Simulation.Stores()}
	for i := range c.stores.Model.Tables {
		c.marks = append(c.marks, schema.NewMarks(c.capacity(i), 1))
		c.before = append(c.before, nil)
		c.stores.At(i).Track(c.marks[i])
	}
	w.core.Listen(c)
}

func (c *markChecker) capacity(table int) int {
	return int(c.stores.Model.Tables[table].MaxRows(&c.stores.Capacities))
}

func (c *markChecker) Before() {
	for i := range c.marks {
		c.marks[i].Clear(c.capacity(i))
		c.before[i] = append(c.before[i][:0], c.stores.At(i).Bytes()...)
	}
}

func (c *markChecker) After(call tape.Record) {
	for i, table := range c.stores.Model.Tables {
		before, after := c.before[i], c.stores.At(i).Bytes()
		if table.Single || bytes.Equal(before, after) {
			continue
		}
		table.PageRows = 1
		marked := slices.Collect(c.marks[i].Pages(c.capacity(i)))
		for row := range int32(max(len(before), len(after)) / table.Layout.Size) {
			_, isMarked := slices.BinarySearch(marked, row)
			if !isMarked && !bytes.Equal(table.Page(before, row), table.Page(after, row)) {
				c.suite.Fatalf("walk %d, step %d: %s has changed %s[%d] without a mark",
					c.seed, c.StepCount(), c.core.Spec.Calls.Numbered(call.Op).Name, table.Name, row)
			}
		}
	}
}

func (*markChecker) Refused(string, error) {}

func (s suite) everyWriteLeavesAMark() {
	for seed := range s.Walks {
		w := s.walk(seed)
		w.checkMarks()
		w.frames(300)
		halfway := w.snapshot()
		w.frames(300)
		w.restore(halfway)
	}
}
