package rollback

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/checkpoint"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// This file is the timeline's side of following: loading a state, and running frames that need no guess.

// follow is [Session.play] for a follower.
func (s *Session[I]) follow() (err error) {
	t, n := s.timeline, s.net
	if d := n.follower.download; d != nil && d.isComplete() {
		if err := s.load(d); err != nil {
			n.fail(fmt.Errorf("the state of frame %d, from player %d: %w", d.offer.Frame, n.follower.view.Local.first(), err))
			return nil
		}
	}
	for range s.framesDue() {
		if n.follower == nil || n.ended || n.backlogged() {
			break
		}
		n.dealFrame()
		n.fail(t.step())
		if n.err != nil {
			return err
		}
		s.tookFrame = true
		err = errors.Join(err, s.confirm())
		n.passFrame()
	}
	if !s.tookFrame && n.started && !n.ended {
		s.stats.Waits++
	}
	return err
}

// framesDue returns how many frames a follower should run in this tick. A spectator keeps a few in hand,
// so that it runs one in each tick however they arrive, and hurries the more the further it lags beyond that.
func (s *Session[I]) framesDue() int {
	const slack, framesPerExtra = 2, 4
	t, n := s.timeline, s.net
	waiting := n.history.last - t.frame
	due := t.mostFramesInATick()
	if !n.rejoins {
		due = min(due, 1+max(waiting-t.Delay-slack, 0)/framesPerExtra)
	}
	return min(due, waiting)
}

// mostFramesInATick bounds catching up by what the game allows a rollback to cost.
func (t *timeline[I]) mostFramesInATick() int { return max(t.Window, 2) }

// hurryThroughLeadIn runs more frames in this tick, if the local players have just got their seats back and the others are ahead.
func (s *Session[I]) hurryThroughLeadIn() (err error) {
	t, n := s.timeline, s.net
	for range t.mostFramesInATick() - 1 {
		isBehind := t.frame < min(t.inputs.lastCompleteFrame(), n.lastLocalInput()-t.Delay)
		if !isBehind || !n.isLeadingIn(n.local.first(), n.lastLocalInput()) || t.ends || n.backlogged() {
			break
		}
		n.leaveOnError(t.step())
		if n.err != nil {
			break
		}
		err = errors.Join(err, s.confirm())
	}
	return err
}

// load puts the game in a state that has come whole.
func (s *Session[I]) load(d *download) error {
	t, n, o := s.timeline, s.net, &d.offer
	state, err := unpack(o, d.packed)
	switch {
	case err != nil:
		return err
	case t.Load == nil && len(state.game) > 0:
		return fault.New(physics.ErrInvalid, "it has %d bytes from Save, and Load is nil", len(state.game))
	case o.Frame > 0:
		if err := t.restoreWholeState(state, o.Hash); err != nil {
			return err
		}
		t.resumeAfter(int(o.Frame), o.Ends)
	case !t.HashSave: // the world is the players' already, but nothing says that the rest of the game is
		if err := t.loadGame(state.game); err != nil {
			return err
		}
	}
	n.resumeAt(o)
	s.checked[n.checks.last%streamLength] = frameEnd{frame: t.frame, step: t.AnyWorld.StepCount()}
	return nil
}

// keepWholeState stores the present state in t.kept.
func (t *timeline[I]) keepWholeState() (err error) {
	t.kept.world = t.core.SnapshotInto(t.kept.world)
	switch {
	case t.HashSave: // the frame has just called Save
		t.kept.game = append(t.kept.game[:0], t.saved...)
	case t.Save != nil:
		t.kept.game, err = t.Save(t.kept.game[:0])
	}
	if err != nil {
		return fmt.Errorf("the game's Save, after frame %d: %w", t.frame, err)
	}
	return nil
}

// restoreWholeState loads an untrusted state. Unless its world is sound and has the hash, the game stays as it was.
func (t *timeline[I]) restoreWholeState(state wholeState, hash physics.HashParts) error {
	var before checkpoint.Checkpoint
	t.core.SaveCheckpoint(&before)
	defer before.Release()
	if err := t.core.Restore(state.world); err != nil {
		return err
	}
	err := t.verifyRestored(state, hash)
	if err == nil {
		err = t.loadGame(state.game)
	}
	if err != nil {
		return errors.Join(err, t.core.RestoreCheckpoint(&before))
	}
	t.saved = append(t.saved[:0], t.gameData()...)
	return nil
}

// loadGame hands the game what a player's Save returned.
func (t *timeline[I]) loadGame(saved []byte) error {
	if t.Load == nil {
		return nil
	}
	if err := t.Load(saved); err != nil {
		return fmt.Errorf("the game's Load: %w", err)
	}
	return nil
}

func (t *timeline[I]) verifyRestored(state wholeState, hash physics.HashParts) error {
	if parts := t.AnyWorld.HashParts().Diff(hash); parts != 0 {
		return fault.New(physics.ErrFormat, "it differs in %v from the hash that the players agreed on", parts)
	}
	if t.HashSave && !bytes.Equal(state.game, t.gameData()) {
		return fault.New(physics.ErrFormat, "its bytes for Load are not those that the players hashed")
	}
	return nil
}

// resumeAfter says that the world has been put at the end of a confirmed frame.
func (t *timeline[I]) resumeAfter(frame int, ends bool) {
	t.frame = frame
	t.confirmed = frame
	t.reached = frame
	t.ends = ends
	t.Recorder.KeepFrom(t.AnyWorld.StepCount())
	t.Recorder.Frame(uint64(frame))
	t.Recorder.Confirm(uint64(frame))
}
