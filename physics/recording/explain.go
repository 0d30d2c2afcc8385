package recording

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

// lookAhead is how many steps past a difference are simulated or searched.
const lookAhead = 600

// explain finds the cause of the difference that the search found. It starts from the calls.
// If they differ, a full table, a branch or an input may lie behind that. If not, the Step is
// to blame: it ran out of room, or gave another result.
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
		c.note("this release does not repeat their solver revision: the step and calls are exact, and the values are an approximation")
	}
	if err := c.blameCalls(); err != nil {
		return err
	}
	callsAgree := c.Cause == ""
	bothBlameStep := c.CallA != nil && c.CallA.isStep() && c.CallB != nil && c.CallB.isStep()
	if callsAgree || bothBlameStep {
		blamed, err := c.blameOverflow()
		if blamed || err != nil {
			return err
		}
	}
	if callsAgree {
		return c.blameEngine()
	}
	if !c.blameSavedState() {
		c.adviseOnCalls()
	}
	if err := c.noteRefusals(); err != nil {
		return err
	}
	if c.Cause == CauseCapacity {
		return nil
	}
	if side := c.branchedSide(); side != "" {
		return c.blameBranch(side)
	}
	return c.blameInputs()
}

// culprit returns CallA or CallB.
func (c *comparer) culprit(side int) *Call { return [2]*Call{c.CallA, c.CallB}[side] }

// branchedSide returns the name of the run that was branched just before the step that differs, or "".
func (c *comparer) branchedSide() string {
	for i, r := range c.runs {
		if r.Marks(c.Step-1)&MarkBranch != 0 {
			return sideNames[i]
		}
	}
	return ""
}

// blameBranch explains runs that part where one was branched from the other. Their inputs
// may well differ from there on, but cannot be the cause of an edit that came before them.
func (c *comparer) blameBranch(branched string) error {
	edited := false
	for side, r := range c.runs {
		beforeInputs, err := r.callsBeforeInputs(c.Step)
		if err != nil {
			return fmt.Errorf("%s: %w", sideNames[side], err)
		}
		if c.culprit(side) != nil && c.candidates[side] < beforeInputs {
			edited = true
		}
	}
	if !edited {
		if err := c.blameInputs(); err != nil {
			return err
		}
	}
	c.Advice = fmt.Sprintf("%s was branched at step %d, and this is the first thing that was done differently.", branched, c.Step-1)
	return nil
}

// noteRefusals tells of the first call that was refused in each run alone: it may be the one
// that the run seems to lack.
func (c *comparer) noteRefusals() error {
	var refusals [2][]Call
	for side, r := range c.runs {
		calls, err := r.Calls(c.Step)
		if err != nil {
			return fmt.Errorf("%s: %w", sideNames[side], err)
		}
		refusals[side] = slices.DeleteFunc(calls, func(call Call) bool { return !isRefused(call) || call.point > c.differAt[side] })
	}
	for side := range refusals {
		for _, call := range refusals[side] {
			alike := func(other Call) bool { return other.Name == call.Name && other.Refused == call.Refused }
			if slices.ContainsFunc(refusals[otherSide(side)], alike) {
				continue
			}
			where := ""
			if call.Site() != "" {
				where = " at " + call.Site()
			}
			c.note("in %s, %s was refused%s: %s", sideNames[side], call.Name, where, call.Refused)
			c.blameFullTable(side, call)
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
		c.Objects[i].Label = cmp.Or(d.Label, c.runs[0].LabelIn(a, d.Object), c.runs[1].LabelIn(b, d.Object))
	}
	place := func(d ObjectDiff) int {
		if i := slices.Index(first, d.Object); i >= 0 {
			return i
		}
		return len(first)
	}
	slices.SortStableFunc(c.Objects, func(p, q ObjectDiff) int { return cmp.Compare(place(p), place(q)) })
	if c.Parts == 0 {
		c.Parts = differingParts(c.cursors[0].hash(), c.cursors[1].hash())
	}
}

// blameStart explains runs that differ before any call that both have recorded.
func (c *comparer) blameStart(stepA, stepB uint64) error {
	if err := c.seek(stepA, stepB); err != nil {
		return err
	}
	c.listObjects(nil)
	c.Cause = CauseStart
	c.Reason = "the runs differ from the first step that they share"
	switch {
	case c.areSingleStates():
		c.Reason = "the two states differ"
		c.Advice = "Record both runs to find the call that made them differ."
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
	c.Cause = CauseEngine
	c.Reason = "the same state and calls gave another result"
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
		// An approximation need not run out of contacts at the step at which the real run did.
		c.Advice = fmt.Sprintf("Check first whether Step returned ErrCapacity: Capacity.%s is %d in A, and %d in B. %s",
			c.spec().StepCapacity, sizes[0], sizes[1], c.Advice)
	}
	return c.listObjectsAtNextKeyframe()
}

// listObjectsAtNextKeyframe shows the other machine's state, which no replay here can reach.
func (c *comparer) listObjectsAtNextKeyframe() error {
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
	sameFrame := true
	for step := c.Step; step > c.First && c.Step-step < lookAhead; step-- {
		if step < c.Step {
			frame, marked := c.runs[0].Frame(step)
			sameFrame = sameFrame && c.Framed && marked && frame == c.Frame
		}
		a, b, err := c.differingInputs(step)
		if err != nil {
			return err
		}
		if a == nil {
			continue
		}
		if !sameFrame {
			c.note("the inputs of player %d differ at step %d, where the states still agree", a.Player, step)
			return nil
		}
		c.InputA = a
		c.InputB = b
		c.Cause = CauseInputs
		c.Reason = fmt.Sprintf("the games had different inputs for player %d", a.Player)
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
