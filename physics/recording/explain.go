package recording

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// lookAhead is how many steps past a difference are simulated or searched.
const lookAhead = 600

// seek moves both cursors, in instalments so that the work can be cancelled.
func (c *comparer) seek(stepA, stepB uint64) error {
	fresh := c.cursors[0].world == nil
	for i, step := range []uint64{stepA, stepB} {
		for arrived := false; !arrived; {
			var err error
			arrived, err = c.cursors[i].Approach(step, 16)
			if err != nil {
				return fmt.Errorf("%s: %w", sideNames[i], err)
			}
			if err := c.ctx.Err(); err != nil {
				return err
			}
		}
	}
	if fresh {
		c.noteCapacities()
	}
	return nil
}

// explain finds the cause of the difference that the search found.
func (c *comparer) explain() error {
	a := c.runs[0]
	c.Seconds = a.Seconds(c.Step)
	c.Frame, c.Framed = a.frameAt(c.differAt[0])
	if c.Step == c.First {
		return c.blameStart(c.Step, c.Step)
	}
	if err := c.seek(c.Step-1, c.Step-1); err != nil {
		return err
	}
	if c.hashesComparable && !a.source.catalog.Native() {
		c.note("this release does not repeat their solver revision: the step and calls are exact, and the values are a likeness")
	}
	if err := c.blameCalls(); err != nil {
		return err
	}
	// Calls that lead to one state leave only the Step to blame.
	if c.Cause == "" || c.CallA != nil && c.CallA.isStep() && c.CallB != nil && c.CallB.isStep() {
		if blamed, err := c.blameOverflow(); blamed || err != nil {
			return err
		}
	}
	if c.Cause == "" {
		return c.blameEngine()
	}
	c.adviseOnCalls()
	if err := c.noteRefusals(); err != nil || c.Cause == CauseCapacity {
		return err
	}
	if side := c.branchedSide(); side != "" {
		return c.blameBranch(side)
	}
	return c.blameInputs()
}

// blameBranch explains runs that part where one was branched from the other. Their inputs
// may well differ from there on, but cannot be the cause of an edit that came before them.
func (c *comparer) blameBranch(side string) error {
	edited := false
	for i, call := range []*Call{c.CallA, c.CallB} {
		before, err := c.runs[i].callsBeforeInputs(c.Step)
		if err != nil {
			return fmt.Errorf("%s: %w", sideNames[i], err)
		}
		edited = edited || call != nil && c.blamed[i] < before
	}
	if !edited {
		if err := c.blameInputs(); err != nil {
			return err
		}
	}
	c.Advice = fmt.Sprintf("%s was branched at step %d, and this is the first thing that was done differently.", side, c.Step-1)
	return nil
}

// noteRefusals tells of the first call that was refused in each run alone: it may be the one
// that the run seems to lack.
func (c *comparer) noteRefusals() error {
	var calls [2][]Call
	for i, r := range c.runs {
		all, err := r.Calls(c.Step)
		if err != nil {
			return fmt.Errorf("%s: %w", sideNames[i], err)
		}
		calls[i] = slices.DeleteFunc(all, func(call Call) bool { return !isRefused(call) || call.point > c.differAt[i] })
	}
	for i := range calls {
		for _, call := range calls[i] {
			alike := func(other Call) bool { return other.Name == call.Name && other.Refused == call.Refused }
			if slices.ContainsFunc(calls[1-i], alike) {
				continue
			}
			where := ""
			if call.Site() != "" {
				where = " at " + call.Site()
			}
			c.note("in %s, %s was refused%s: %s", sideNames[i], call.Name, where, call.Refused)
			c.blameFullTable(i, call)
			break
		}
	}
	return nil
}

// listObjects lists what differs between the cursors' worlds, with some objects first.
func (c *comparer) listObjects(first []Object) {
	a, b := c.cursors[0].View(), c.cursors[1].View()
	c.Objects = a.Diff(b)
	for i, d := range c.Objects {
		c.Objects[i].Label = cmp.Or(c.runs[0].LabelIn(a, d.Object), c.runs[1].LabelIn(b, d.Object))
	}
	place := func(d ObjectDiff) uint { return uint(slices.Index(first, d.Object)) } // the others last
	slices.SortStableFunc(c.Objects, func(p, q ObjectDiff) int { return cmp.Compare(place(p), place(q)) })
	if c.Parts == 0 {
		c.Parts = differingParts(c.cursors[0].hash(), c.cursors[1].hash())
	}
}

func (c *comparer) blameStart(stepA, stepB uint64) error {
	if err := c.seek(stepA, stepB); err != nil {
		return err
	}
	c.listObjects(nil)
	c.Cause, c.Reason = CauseStart, "the runs differ from the first step that they share"
	switch a, b := c.runs[0], c.runs[1]; {
	case a.First() == a.Last() && b.First() == b.Last():
		c.Reason, c.Advice = "the two states differ", "Record both runs to find the call that made them differ."
	case c.Step == 0:
		c.Advice = "Check that both games build the same level in the same order. A recorder that starts before the level is built shows the call."
	default:
		c.Advice = "They parted earlier: record from an earlier step, or keep more in the flight recorder."
	}
	return nil
}

// blameEngine explains a step whose calls, made here on the state before it, give both
// runs the same result.
func (c *comparer) blameEngine() error {
	c.Cause, c.Reason = CauseEngine, "the same state and calls gave another result"
	if !c.hashesComparable {
		c.Reason = "the same calls gave another result under another solver revision, at this keyframe or since the one before"
		c.Advice = "Both players need the same minor release of Retrace."
		c.listObjects(nil)
		return nil
	}
	a, b := c.runs[0].Info(), c.runs[1].Info()
	verify := "Run the retrace verify of Retrace " + a.Engine // this release would refuse the files
	if a.Native {
		verify = "This machine agrees with " + c.agreeingSide() + ". Run retrace verify"
	}
	c.Advice = fmt.Sprintf("%s on both machines (A: %s, %s kernels; B: %s, %s kernels). "+
		"If it passes on both, the game used the world from two goroutines at once. If not, report it with both files.",
		verify, a.Target, a.Kernel, b.Target, b.Kernel)
	if sizes := c.capacities(c.spec().StepCapacity); !a.Native && sizes[0] != sizes[1] {
		// A likeness need not run out of contacts at the step at which the real run did.
		c.Advice = fmt.Sprintf("Check first whether Step returned ErrCapacity: Capacity.%s is %d in A, and %d in B. %s",
			c.spec().StepCapacity, sizes[0], sizes[1], c.Advice)
	}
	// No replay here can show the other machine's state, but its next keyframe does.
	for step := c.Step; step <= min(c.Step+lookAhead, c.Last); step++ {
		if c.sharedKeyframe(step) {
			c.note("the objects are compared at step %d, the next keyframe of both runs", step)
			if err := c.seek(step, step); err != nil {
				return err
			}
			c.listObjects(nil)
			break
		}
	}
	return nil
}

// agreeingSide returns the run whose stored hash this machine has just reached, or "neither".
func (c *comparer) agreeingSide() string {
	for i, r := range c.runs {
		if stored, _ := r.hash(c.differAt[i]); stored == c.cursors[0].hash() {
			return sideNames[i]
		}
	}
	return "neither"
}

// blameInputs looks behind calls that differ for inputs that do. Those of an earlier
// frame had no effect on the state, and get only a note.
func (c *comparer) blameInputs() error {
	thisFrame := true
	for step := c.Step; step > c.First && c.Step-step < lookAhead; step-- {
		if step < c.Step {
			frame, ok := c.runs[0].Frame(step)
			thisFrame = thisFrame && c.Framed && ok && frame == c.Frame
		}
		a, b, err := c.differingInputs(step)
		switch {
		case err != nil:
			return err
		case a == nil:
			continue
		case !thisFrame:
			c.note("the inputs of player %d differ at step %d, where the states still agree", a.Player, step)
			return nil
		}
		c.InputA, c.InputB = a, b
		c.Cause, c.Reason = CauseInputs, fmt.Sprintf("the games had different inputs for player %d", a.Player)
		c.Advice = "Look at how inputs are sent and confirmed: one was lost, late, or guessed and never corrected."
		return nil
	}
	return nil
}

// differingInputs compares the last inputs of a step, of the players that both runs have.
// Those that came after the difference are left out.
func (c *comparer) differingInputs(step uint64) (a, b *Input, err error) {
	var inputs [2][]Input
	last := [2]map[int]*Input{{}, {}}
	for i, r := range c.runs {
		inputs[i], err = r.inputsUntil(step, c.differAt[i])
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", sideNames[i], err)
		}
		for j, in := range inputs[i] {
			last[i][in.Player] = &inputs[i][j]
		}
	}
	for _, in := range inputs[0] {
		a, b = last[0][in.Player], last[1][in.Player]
		if b != nil && !bytes.Equal(a.Data, b.Data) {
			return a, b, nil
		}
	}
	return nil, nil, nil
}

// traceSpread finds how the difference spreads.
func (c *comparer) traceSpread() error {
	const millimetre = 1e-3
	if !c.hashesComparable || c.Step > c.Last {
		return nil
	}
	seen, lastDiffering := c.Parts, c.Step-1
	for step := c.Step; step <= c.Last; step++ {
		parts, _ := c.storedDiff(step)
		for p := range physics.PartCount {
			if (parts &^ seen).Has(p) {
				c.Spread = append(c.Spread, Spread{p, step})
			}
		}
		seen |= parts
		if parts != 0 {
			lastDiffering = step
		}
	}
	if lastDiffering != c.Last {
		c.Rejoined = lastDiffering + 1
	}
	if c.Cause == CauseEngine || !c.runs[0].source.catalog.Native() {
		return nil
	}
	for step := max(c.Step, 1); step < min(c.Step+lookAhead, c.Last+1, lastDiffering+1); step++ {
		if err := c.seek(step, step); err != nil {
			return err
		}
		if c.cursors[0].View().Gap(c.cursors[1].View()) >= millimetre {
			c.Apart = step
			break
		}
	}
	return nil
}

// callsUntil returns a run's calls on the way to a step that were not refused, up to a point.
func (c *comparer) callsUntil(side int, step uint64, until history.ID) ([]Call, error) {
	calls, err := c.runs[side].Calls(step)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sideNames[side], err)
	}
	return slices.DeleteFunc(calls, func(call Call) bool { return isRefused(call) || call.point > until }), nil
}

func (c *comparer) sameCalls(step uint64) (bool, error) {
	var keys [2][]string
	for i, r := range c.runs {
		calls, err := c.callsUntil(i, step, r.line.End)
		if err != nil {
			return false, err
		}
		keys[i] = keysOf(calls)
	}
	return slices.Equal(keys[0], keys[1]), nil
}
