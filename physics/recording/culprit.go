package recording

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/record/history"
)

// keysOf returns text for each call that is equal for equal calls, whatever wrote them.
func keysOf(calls []Call) []string {
	keys := make([]string, len(calls))
	for i := range calls {
		call := &calls[i]
		body := call.body
		if call.isRestore() {
			parts, _ := call.run.hash(call.point)
			body = fmt.Append(nil, parts)
		} else if record, err := call.record(); err == nil {
			body = record.Body
		}
		keys[i] = call.Name + "\x00" + string(body)
	}
	return keys
}

// walker makes the calls of one run's step, one by one.
type walker struct {
	*Cursor
	calls []Call
	keys  []string
	next  int
	err   error
}

func (w *walker) done() bool { return w.next == len(w.calls) }

func (w *walker) advance() {
	w.at = history.None
	if w.err == nil {
		w.err = w.apply(w.calls[w.next])
	}
	w.next++
}

// advanceToChange makes calls until one changes the state, and returns which that was, or
// the number of calls if none does.
func (w *walker) advanceToChange() int {
	for from := w.hash(); !w.done(); {
		w.advance()
		if w.hash() != from {
			return w.next - 1
		}
	}
	return w.next
}

// count returns how often a call is made from one on.
func (w *walker) count(key string, from int) (n int) {
	for _, k := range w.keys[from:] {
		if k == key {
			n++
		}
	}
	return n
}

// outnumbers reports whether one of the calls is made more often on its objects than in
// another run, whatever its other arguments.
func (w *walker) outnumbers(other *walker, call int) bool {
	name, objects := w.calls[call].Name, w.calls[call].Objects()
	count := func(calls []Call) (n int) {
		for _, c := range calls {
			if c.Name == name && slices.Equal(c.Objects(), objects) {
				n++
			}
		}
		return n
	}
	return count(w.calls) > count(other.calls)
}

// parting is where two lists of calls lead to different states.
type parting struct {
	from [2]int // the first calls that were not made in step
	call [2]int // the first that changes the state after that, or the list's length
}

// blameCalls finds the first call after which the states differ and stay different. The
// cursors are at the step before. It sets no cause if the calls lead to the same state.
func (c *comparer) blameCalls() error {
	var walkers [2]*walker
	for i, cursor := range c.cursors {
		calls, err := c.callsUntil(i, c.Step, c.differAt[i])
		if err != nil {
			return err
		}
		cursor.keepSeekSnapshot(cursor.at)
		walkers[i] = &walker{Cursor: cursor, calls: calls, keys: keysOf(calls)}
	}
	a, b := walkers[0], walkers[1]
	// Stored hashes say what a call did only if this engine can replay it to the same bits.
	replayable := c.hashesComparable && c.runs[0].source.catalog.Native()
	if slices.Equal(a.keys, b.keys) && !replayable {
		return c.seek(c.Step, c.Step)
	}
	if a.hash() != b.hash() { // two likenesses from different keyframes
		if err := b.world.Restore(a.core.SnapshotInto(nil)); err != nil {
			return fmt.Errorf("the runs cannot be replayed from one state: %w", err)
		}
		b.seekSnapshots = []seekSnapshot{{b.at, b.core.SnapshotInto(nil), false}}
	}
	p, parted := c.part(a, b)
	if !parted && !replayable {
		// With no hashes to say that it mattered, any difference in the calls counts.
		for p = (parting{}); p.from[0] < min(len(a.keys), len(b.keys)) && a.keys[p.from[0]] == b.keys[p.from[0]]; {
			p.from[0]++
		}
		p.from[1] = p.from[0]
		p.call, parted = p.from, true
	}
	for i, w := range walkers {
		if w.err != nil {
			return fmt.Errorf("%s: step %d: %w", sideNames[i], c.Step, w.err)
		}
	}
	if err := c.ctx.Err(); err != nil || !parted {
		return err
	}
	made := c.name(a, b, p)
	if err := c.seek(c.Step-1, c.Step-1); err != nil {
		return err
	}
	var named []Object
	for i, call := range []*Call{c.CallA, c.CallB} {
		w := walkers[i]
		for w.next = 0; w.next < made[i]; {
			w.advance()
		}
		if call != nil {
			named = append(named, call.Objects()...)
			c.Frame, c.Framed = call.run.frameAt(call.point)
		}
	}
	c.listObjects(named)
	return nil
}

// part makes both lists of calls, and returns where their states last parted. A call that
// changes nothing, or calls that give the same state in either order, are passed over.
func (c *comparer) part(a, b *walker) (p parting, parted bool) {
	for (!a.done() || !b.done()) && c.ctx.Err() == nil {
		if !parted && !a.done() && !b.done() && a.keys[a.next] == b.keys[b.next] {
			a.advance()
			b.advance()
			continue
		}
		here := parting{from: [2]int{a.next, b.next}}
		here.call = [2]int{a.advanceToChange(), b.advanceToChange()}
		if !parted {
			p = here
		}
		parted = a.hash() != b.hash()
	}
	return p, parted
}

// name says which calls are to blame, and returns how many of each list to make in order
// to see what they did.
func (c *comparer) name(a, b *walker, p parting) (made [2]int) {
	c.Cause = CauseCalls
	walkers, blamed := [2]*walker{a, b}, [2]**Call{&c.CallA, &c.CallB}
	var surplus [2]bool
	for i, w := range walkers {
		made[i] = p.call[i]
		if p.call[i] < len(w.calls) {
			key := w.keys[p.call[i]]
			surplus[i] = w.count(key, p.from[i]) > walkers[1-i].count(key, p.from[1-i])
		}
	}
	// An extra call may change the arguments of those that follow it. They are not to blame.
	if surplus[0] && surplus[1] {
		extra := [2]bool{a.outnumbers(b, p.call[0]), b.outnumbers(a, p.call[1])}
		if extra[0] != extra[1] {
			surplus = extra
		}
	}
	reordered := !surplus[0] && !surplus[1]
	for i, w := range walkers {
		if (surplus[i] || reordered) && p.call[i] < len(w.calls) {
			*blamed[i], made[i] = &w.calls[p.call[i]], p.call[i]+1
		}
	}
	for i, w := range walkers {
		if surplus[i] || !surplus[1-i] {
			continue
		}
		// This run may have made the other's call where it changed nothing, or made it with
		// arguments that changed nothing.
		other := walkers[1-i]
		key := other.keys[p.call[1-i]]
		if w.count(key, 0) == other.count(key, 0) {
			*blamed[i], reordered = &w.calls[slices.Index(w.keys, key)], true
		}
		for j := p.from[i]; j < p.call[i] && !reordered; j++ {
			if w.calls[j].Name == (*blamed[1-i]).Name && w.count(w.keys[j], 0) > other.count(w.keys[j], 0) {
				*blamed[i] = &w.calls[j]
			}
		}
	}
	c.reordered = reordered
	c.blamed = p.call
	switch {
	case reordered:
		c.Reason = "the games made the same calls in a different order"
	case c.CallB == nil:
		c.Reason = "A made a call that B did not"
	case c.CallA == nil:
		c.Reason = "B made a call that A did not"
	default:
		c.Reason = "the games made different calls"
	}
	return made
}
