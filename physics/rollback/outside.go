package rollback

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/callsite"
)

// OutsideChangeError says that the game changed the world between two calls of [Session.Advance],
// and not in [Config.Step]. Other peers know nothing of such a change, and a rollback undoes it.
// The session goes on, with the world as it was changed.
//
// Changes before the first frame and after the confirmed end do not count. Nor do calls that
// leave the world as it was, such as steps into the future that a restore takes back.
type OutsideChangeError struct {
	Frame int    // the one that the world stood after
	Call  string // the first that changed it, such as "SetVelocity"
	// Sites is the game's lines that made the call, innermost first, such as "game/menu.go:88".
	// It is empty if they are not known.
	Sites []string
	Parts physics.PartSet // what all the calls changed
}

func (e *OutsideChangeError) Error() string {
	by := e.Call
	if len(e.Sites) > 0 {
		by += " at " + e.Sites[0]
	}
	return fmt.Sprintf("the world was changed outside Step after frame %d, in %v, by %s: send the change as an input, and make it in Step",
		e.Frame, e.Parts, by)
}

// LastOutsideChange returns the latest change to the world outside [Config.Step] that a call of
// [Session.Advance] has found, whether or not it returned that. It is nil if there was none.
func (s *Session[I]) LastOutsideChange() *OutsideChangeError { return s.lastOutsideChange }

// findOutsideChange starts a tick. It returns the change since the last one, if that is an error.
func (s *Session[I]) findOutsideChange() error {
	t := s.timeline
	change := s.outside.stop(t.frame)
	if change == nil {
		return nil
	}
	s.lastOutsideChange = change
	// A session that cannot roll back keeps the change, so a game may well mean it.
	canRollBack := t.Window > 0 && s.net.hasPlayingPeer()
	if canRollBack || s.net.follower != nil || t.FailOnOutsideChange {
		return change
	}
	return nil
}

// watchOutside ends a tick.
func (s *Session[I]) watchOutside() {
	s.outside.watching = s.timeline.frame > 0 && !s.net.ended && s.net.err == nil
}

// outsideWatcher listens to a world between two ticks. It takes no hash unless a call is made.
type outsideWatcher struct {
	world         physics.AnyWorld
	stopListening func()
	watching      bool

	called bool              // a call has been made since the last tick
	before physics.HashParts // of the world before that call

	changed bool // a call has made the world differ, and no restore has undone that
	op      tape.Op
	stack   callsite.Stack
}

func (w *outsideWatcher) Before() {
	if w.watching && !w.called {
		w.called = true
		w.before = w.world.HashParts()
	}
}

func (w *outsideWatcher) After(call tape.Record) {
	if !w.watching || w.changed && call.Op != engine.Restore.Op {
		return
	}
	wasChanged := w.changed
	w.changed = w.world.HashParts() != w.before
	if w.changed && !wasChanged {
		w.op = call.Op
		w.stack.Capture()
	}
}

func (*outsideWatcher) Refused(string, error) {}

// stop ends the watch, and returns what has changed during it, or nil.
func (w *outsideWatcher) stop(frame int) (change *OutsideChangeError) {
	var parts physics.PartSet
	if w.changed {
		parts = w.before.Diff(w.world.HashParts())
	}
	if parts != 0 {
		call := engine.CoreOf(w.world).Spec.Calls.Numbered(w.op)
		change = &OutsideChangeError{Frame: frame, Call: call.Name, Sites: w.stack.Lines(), Parts: parts}
	}
	w.watching = false
	w.called = false
	w.changed = false
	return change
}
