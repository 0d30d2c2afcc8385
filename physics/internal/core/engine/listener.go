package engine

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/core/tape"
)

// Listener follows a world's calls.
type Listener interface {
	// Before is told that a call has passed its checks, and has changed nothing yet.
	Before()
	// After is told of the call once it has run. Its bytes last until After returns. The restore
	// of a checkpoint has none. Like one on a tape, a record may leave out assets.
	After(tape.Record)
	Refused(call string, reason error)
}

// Listen has a listener told of each call, until stop is called.
func (c *Core) Listen(l Listener) (stop func()) {
	c.listeners = append(c.listeners, l)
	return func() {
		c.listeners = slices.DeleteFunc(c.listeners, func(other Listener) bool { return other == l })
	}
}

// tellListeners hands them the call that has just run.
func (c *Core) tellListeners(k *Kind) {
	if len(c.listeners) == 0 {
		return
	}
	// A call that is all tail, such as a restore, is not copied.
	record := tape.Record{Op: k.Op, Body: c.tail, Asset: c.newAssetBytes()}
	if k.Layout.Size > 0 {
		size := k.Layout.Size + len(c.tail)
		c.heard = slices.Grow(c.heard[:0], size)[:size]
		c.encode(k, c.heard)
		record.Body = c.heard
	}
	for _, l := range c.listeners {
		l.After(record)
	}
}

// Snapshots returns a number that each snapshot or checkpoint changes, while anyone listens. It tells a
// recorder which states the game may come back to.
func (c *Core) Snapshots() uint32 { return c.snapshots.Load() }

func (c *Core) countSnapshot() {
	if len(c.listeners) > 0 {
		c.snapshots.Add(1)
	}
}
