package recording

// This file finds the call to blame, once the search has found the first step that differs.
// Both runs are in one state before that step, and each has a list of calls that leads to it.
//
// The first place at which the lists differ may be innocent: a call may change nothing, and two
// calls may give the same state in either order. So the calls are made again, and the hashes
// of the two worlds say which difference lasts. For example:
//
//	   A                             B
//	0  ApplyImpulse(ball, {1, 0})    SetSpin(wheel, 2)
//	1  SetSpin(wheel, 2)             ApplyImpulse(ball, {1, 0})
//	2  SetSpin(wheel, 3)             ApplyImpulse(ball, {4, 0})
//	3  Step                          SetSpin(wheel, 3)
//	4                                Step
//
// [findDivergence] makes one call that changes the state in each world, and compares the hashes:
//
//   - After A0 and B0 they differ, so those two calls become the candidates.
//   - After A1 and B1 they agree again. The swap did no harm, and the candidates are dropped.
//   - After A2 and B2 they differ, and they go on differing to the end. These candidates stand.
//
// [chooseCulprits] then asks of each candidate whether the other run makes it too:
//
//   - B makes A2 later, as B3. So A2 is matched, and is only out of line.
//   - A never makes B2. So B2 is unmatched, and is the culprit.
//
// The report reads "B made a call that A did not", with the line of the game that B2 stores.
// Last, both worlds go back to the step before, and make their calls up to the culprit: A0 and
// A1, and B0 to B2. They then differ in just what it did, which is the ball's velocity.

import (
	"context"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/record/history"
)

// blameCalls finds the first call after which the states differ and stay different. The
// cursors are at the step before. It sets no cause if the calls lead to the same state.
func (c *comparer) blameCalls() error {
	var replays [2]*stepReplay
	for side, cursor := range c.cursors {
		calls, err := c.callsUntil(side, c.Step, c.differAt[side])
		if err != nil {
			return err
		}
		cursor.keepSeekSnapshot(cursor.at) // it will come back here
		replays[side] = &stepReplay{cursor: cursor, calls: calls, keys: keysOf(calls)}
	}
	a, b := replays[0], replays[1]

	// Stored hashes say what a call did only if this engine can replay it to the same bits.
	exact := c.hashesComparable && c.runs[0].source.catalog.Native()
	if !exact && slices.Equal(a.keys, b.keys) {
		return c.seek(c.Step, c.Step)
	}
	if err := b.cursor.takeStateOf(a.cursor); err != nil {
		return fmt.Errorf("the runs cannot be replayed from one state: %w", err)
	}
	diverged := findDivergence(c.ctx, a, b)
	if !diverged && !exact {
		// With no hashes to say that it mattered, any difference in the calls counts.
		divergeAtFirstDifference(a, b)
		diverged = true
	}
	for side, replay := range replays {
		if replay.err != nil {
			return fmt.Errorf("%s: step %d: %w", sideNames[side], c.Step, replay.err)
		}
	}
	if err := c.ctx.Err(); err != nil || !diverged {
		return err
	}

	c.reordered = chooseCulprits(a, b)
	c.candidates = [2]int{a.candidate, b.candidate}
	c.CallA = a.culprit
	c.CallB = b.culprit
	c.Cause = CauseCalls
	c.Reason = c.reasonForCalls()
	return c.listEffectOfCulprits(a, b)
}

func (c *comparer) reasonForCalls() string {
	switch {
	case c.reordered:
		return "the games made the same calls in a different order"
	case c.CallB == nil:
		return "A made a call that B did not"
	case c.CallA == nil:
		return "B made a call that A did not"
	}
	return "the games made different calls"
}

// listEffectOfCulprits lists the objects that differ just after the culprits, before later
// calls and the solver spread the difference.
func (c *comparer) listEffectOfCulprits(a, b *stepReplay) error {
	if err := c.seek(c.Step-1, c.Step-1); err != nil {
		return err
	}
	var named []Object
	for _, replay := range []*stepReplay{a, b} {
		replay.next = 0
		for replay.next < replay.callsToShow() {
			replay.advance()
		}
		if call := replay.culprit; call != nil {
			named = append(named, call.Objects()...)
			c.Frame, c.Framed = call.run.frameAt(call.point)
		}
	}
	c.listObjects(named)
	return nil
}

// findDivergence makes both lists of calls, and reports whether the states differ at the end.
// If so, the replays' split and candidate say where the states were last the same.
func findDivergence(ctx context.Context, a, b *stepReplay) (diverged bool) {
	for (!a.done() || !b.done()) && ctx.Err() == nil {
		sameCall := !a.done() && !b.done() && a.keys[a.next] == b.keys[b.next]
		if sameCall && !diverged {
			a.advance()
			b.advance()
			continue
		}
		for _, replay := range []*stepReplay{a, b} {
			from := replay.next
			changer := replay.advanceToChange()
			if !diverged {
				replay.split = from
				replay.candidate = changer
			}
		}
		diverged = a.cursor.hash() != b.cursor.hash()
	}
	return diverged
}

// divergeAtFirstDifference takes the first calls that are not the same as the candidates.
func divergeAtFirstDifference(a, b *stepReplay) {
	common := 0
	for common < min(len(a.keys), len(b.keys)) && a.keys[common] == b.keys[common] {
		common++
	}
	for _, replay := range []*stepReplay{a, b} {
		replay.split = common
		replay.candidate = common
	}
}

// chooseCulprits sets the culprit of one replay or both. It reports whether the runs made the
// same calls in another order.
func chooseCulprits(a, b *stepReplay) (reordered bool) {
	guiltyA := a.candidateIsUnmatched(b)
	guiltyB := b.candidateIsUnmatched(a)
	if guiltyA && guiltyB {
		// An extra call may change the arguments of the call after it, which is then unmatched
		// too. If just one candidate is extra, the other is not to blame.
		extraA := a.candidateIsExtra(b)
		extraB := b.candidateIsExtra(a)
		if extraA != extraB {
			guiltyA = extraA
			guiltyB = extraB
		}
	}
	switch {
	case guiltyA && guiltyB: // each made a call of its own, such as one with other arguments
		a.blameCandidate()
		b.blameCandidate()
		return false
	case guiltyA:
		a.blameCandidate()
		return b.blameCounterpart(a)
	case guiltyB:
		b.blameCandidate()
		return a.blameCounterpart(b)
	default: // each run makes the other's candidate too, but later
		a.blameCandidate()
		b.blameCandidate()
		return true
	}
}

// stepReplay makes the calls of one run's step, one by one.
type stepReplay struct {
	cursor *Cursor
	calls  []Call
	keys   []string // of calls: see keysOf
	next   int      // the index of the next call to make
	err    error    // of the first call that failed

	// split is the index of the first call after the states were last the same. candidate is
	// that of the first from there that changed the state, or len(calls) if none did.
	split, candidate int

	culprit         *Call // one of calls, or nil
	candidateBlamed bool  // the culprit is the candidate, and not a counterpart
}

func (r *stepReplay) done() bool         { return r.next == len(r.calls) }
func (r *stepReplay) hasCandidate() bool { return r.candidate < len(r.calls) }

func (r *stepReplay) advance() {
	r.cursor.at = history.None
	if r.err == nil {
		r.err = r.cursor.apply(r.calls[r.next])
	}
	r.next++
}

// advanceToChange makes calls until one changes the state. It returns the index of that call,
// or len(r.calls) if none does.
func (r *stepReplay) advanceToChange() int {
	before := r.cursor.hash()
	for !r.done() {
		r.advance()
		if r.cursor.hash() != before {
			return r.next - 1
		}
	}
	return len(r.calls)
}

// candidateIsUnmatched reports whether, from the split on, this run makes its candidate more
// often than the other run makes the very same call.
func (r *stepReplay) candidateIsUnmatched(other *stepReplay) bool {
	if !r.hasCandidate() {
		return false
	}
	key := r.keys[r.candidate]
	return countKey(r.keys[r.split:], key) > countKey(other.keys[other.split:], key)
}

// candidateIsExtra reports whether this run makes more calls like its candidate than the other
// does: calls with its name and its objects, whatever their other arguments.
func (r *stepReplay) candidateIsExtra(other *stepReplay) bool {
	name := r.calls[r.candidate].Name
	objects := r.calls[r.candidate].Objects()
	countAlike := func(calls []Call) (count int) {
		for _, call := range calls {
			if call.Name == name && slices.Equal(call.Objects(), objects) {
				count++
			}
		}
		return count
	}
	return countAlike(r.calls) > countAlike(other.calls)
}

func (r *stepReplay) blameCandidate() {
	if r.hasCandidate() {
		r.culprit = &r.calls[r.candidate]
		r.candidateBlamed = true
	}
}

// blameCounterpart looks for this run's version of the guilty run's culprit, to show beside it.
// It reports whether that is the very same call. If there is none, this run has no culprit.
func (r *stepReplay) blameCounterpart(guilty *stepReplay) (reordered bool) {
	// This run may have made the same call before the split, where it changed nothing.
	key := guilty.keys[guilty.candidate]
	if countKey(r.keys, key) == countKey(guilty.keys, key) {
		r.culprit = &r.calls[slices.Index(r.keys, key)]
		return true
	}
	// Or it made that kind of call with arguments that changed nothing.
	for i := r.split; i < r.candidate; i++ {
		unmatched := countKey(r.keys, r.keys[i]) > countKey(guilty.keys, r.keys[i])
		if unmatched && r.calls[i].Name == guilty.culprit.Name {
			r.culprit = &r.calls[i]
		}
	}
	return false
}

// callsToShow returns how many calls to make so that the world shows what the culprits did.
// That is all before the candidate, and the candidate too if it is this run's culprit.
func (r *stepReplay) callsToShow() int {
	if r.candidateBlamed {
		return r.candidate + 1
	}
	return r.candidate
}

// keysOf returns a text for each call that is equal for equal calls, whichever release wrote them.
func keysOf(calls []Call) []string {
	keys := make([]string, len(calls))
	for i := range calls {
		keys[i] = calls[i].Name + "\x00" + string(comparableBody(&calls[i]))
	}
	return keys
}

// comparableBody returns a call's arguments in this release's layout. A restore has the hash of its state.
func comparableBody(call *Call) []byte {
	if call.isRestore() {
		parts, _ := call.run.hash(call.point)
		return fmt.Append(nil, parts)
	}
	record, err := call.record()
	if err != nil {
		return call.body // this release does not know the call
	}
	return record.Body
}

func countKey(keys []string, key string) (count int) {
	for _, k := range keys {
		if k == key {
			count++
		}
	}
	return count
}
