package rollback

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/recording"
)

var (
	// ErrRefused is a peer of another version, start state or [Config]. The error's
	// text says which. Both peers get it from [Session.Advance], unless one is a spectator or a returning
	// player, or the other's match has begun: then only the one that came gets it.
	ErrRefused = errors.New("a peer cannot play with this one")
	// ErrClosed is a call of [Session.Advance] after [Session.Close].
	ErrClosed = errors.New("the session is closed")
)

// Session is one peer's part in a game, from one start state to its end. Make one
// with [New], call [Session.Advance] at a fixed rate, and close it.
type Session[I any] struct {
	// A session joins two halves that share only the players' inputs. The timeline runs frames
	// and knows no peers. The network exchanges inputs and hashes, and knows no game.
	timeline *timeline[I]
	net      *network

	stats      Stats
	closed     bool
	tookFrame  bool // in the last tick
	rolledBack int  // frames, in the last tick

	outside           *outsideWatcher
	lastOutsideChange *OutsideChangeError

	// checked is the frames of the recent checks, by the checks' numbers.
	checked [streamLength]frameEnd

	packed [MaxPlayers][MaxInputSize]byte // scratch, for the local inputs
}

// frameEnd is the end of a frame, and the world's step count there.
type frameEnd struct {
	frame int
	step  uint64
}

// New returns a session. It sends nothing until [Session.Advance] is called, and
// takes its first frame when all players have joined.
//
// To change level, close a session that has [Session.Ended], and make another on
// the same transport. Peers need not do so at the same moment.
func New[I any](config Config[I]) (*Session[I], error) {
	s, err := newSession(config)
	if err != nil {
		return nil, fmt.Errorf("rollback.New: %w", err)
	}
	return s, nil
}

func newSession[I any](c Config[I]) (*Session[I], error) {
	if err := c.resolve(); err != nil {
		return nil, err
	}
	local, err := c.localPlayers()
	if err != nil {
		return nil, err
	}
	t, err := newTimeline(c)
	if err != nil {
		return nil, err
	}
	if !c.Rejoin {
		for _, player := range c.Local {
			t.inputs.byPlayer[player].last = c.Delay // the frames before the first input have none
		}
	}
	if c.Spectate {
		t.Recorder.Fact("player", "spectator")
	} else {
		t.Recorder.Fact("player", strconv.Itoa(local.first()))
	}
	shared := settings{
		Engine:     engineHash(t.core.Spec),
		Version:    uint32(xxh3.HashString(c.Version)),
		Input:      uint32(xxh3.HashString(t.codec.Names)),
		Start:      c.AnyWorld.Hash(),
		CheckEvery: uint16(c.CheckEvery),
		Players:    uint8(c.Players),
		HashSave:   c.HashSave,
	}
	s := &Session[I]{timeline: t, outside: &outsideWatcher{world: c.AnyWorld}}
	s.outside.stopListening = t.core.Listen(s.outside)
	options := networkOptions{
		transport: c.Transport, settings: shared, local: local, rejoins: c.Rejoin,
		timeout: c.Timeout, admit: c.Admit, maxStateSize: c.MaxStateSize, transferRate: c.TransferRate,
	}
	s.net = newNetwork(options, t.core, t.inputs, &s.stats)
	if s.net.follower == nil {
		s.net.startIfAllMet()
	}
	return s, nil
}

// Advance is one tick of the session. It reads packets, repeats the frames that ran
// on wrong guesses, takes the next frame, and sends packets. It blocks only to save
// the recording of a desync, and once its buffers have grown it allocates only when a peer arrives.
//
// It is given an input for each of [Config.Local], in that order, and reports
// whether it took them. It does not while it waits for a peer, or after the end:
// keep a press that must not be lost for the next tick. A spectator gives none, and is told whether a frame was run.
//
// A [DesyncError], [ErrRefused], [ErrDropped], a bad state from a player, or an error of [Config.Save]
// or [Config.Load] stops the session, and is returned by every later call too; after the
// last two, the other peers drop this one. Any other error is that of a confirmed
// frame's Step, a bad argument or an [OutsideChangeError], and play goes on. The last is returned
// only by a session that can roll back, unless [Config.FailOnOutsideChange] is set.
func (s *Session[I]) Advance(local ...I) (taken bool, err error) {
	t, n := s.timeline, s.net
	t.effects = t.effects[:0]
	s.tookFrame = false
	s.rolledBack = 0
	if s.closed {
		return false, ErrClosed
	}
	if len(local) != len(t.Local) {
		return false, fault.New(physics.ErrInvalid, "Advance: %d inputs were given for %d local players", len(local), len(t.Local))
	}
	outsideErr := s.findOutsideChange()
	n.receive()
	switch {
	case n.err != nil:
	case n.follower == nil:
		taken, err = s.play(local)
	default:
		err = s.follow()
		taken = t.Spectate && s.tookFrame
	}
	t.followMovedEffects()
	n.compareChecks()
	if n.err == nil && n.mismatch.found() {
		n.fail(s.desync())
	}
	s.keepUncheckedSteps()
	if n.err == nil {
		s.shareState()
	}
	// A stopped session still sends, so that the others learn why.
	n.send()
	s.watchOutside()
	if n.err != nil {
		return taken, n.err
	}
	if outsideErr != nil {
		return taken, errors.Join(outsideErr, err)
	}
	return taken, err
}

// play corrects wrong guesses, and then takes the local inputs and the next frame if it may.
func (s *Session[I]) play(local []I) (taken bool, err error) {
	t, n := s.timeline, s.net
	s.rollBack()
	if n.err != nil {
		return false, nil
	}
	err = s.confirm()
	if t.ends || !n.started {
		return false, err
	}
	n.leaveOnError(s.keepStart())
	if n.err != nil {
		return false, err
	}
	if t.Window > 0 && n.shouldRest() {
		n.rest()
		return false, err
	}
	taken, inputErr := s.takeInputs(local)
	hasLocalInput := t.frame < n.lastLocalInput() && inputErr == nil
	if hasLocalInput && !t.windowIsFull() && !n.backlogged() {
		n.leaveOnError(t.saveAndStep())
		s.tookFrame = n.err == nil
	} else {
		s.stats.Waits++
	}
	if n.err != nil { // the frame may lack what Save should have added, so it must not be checked
		return taken, nil
	}
	n.flags &^= flagInputBound
	if t.Window == 0 || t.windowIsFull() {
		n.flags |= flagInputBound
	}
	confirmErr := s.confirm()
	hurryErr := s.hurryThroughLeadIn()
	return taken, errors.Join(err, inputErr, confirmErr, hurryErr)
}

// rollBack repeats the frames from the first that ran on a wrong guess, if one did.
func (s *Session[I]) rollBack() {
	from := s.timeline.firstWrongFrame()
	if from == 0 {
		return
	}
	depth := s.timeline.frame - from + 1
	s.rolledBack = depth
	s.stats.Rollbacks++
	s.stats.Repeated += depth
	s.stats.MaxDepth = max(s.stats.MaxDepth, depth)
	s.net.leaveOnError(s.timeline.repeat(from))
}

// takeInputs adds the local inputs to their streams, unless the next frame has had its own.
func (s *Session[I]) takeInputs(local []I) (bool, error) {
	t, n := s.timeline, s.net
	if n.lastLocalInput() > t.frame+t.Delay {
		return false, nil
	}
	// No stream grows until all the inputs have been accepted.
	for i := range local {
		if err := t.pack(s.packed[i][:t.codec.Size], local[i]); err != nil {
			return false, fmt.Errorf("Advance: %w", err)
		}
	}
	s.bridgeLongerDelay()
	forGuests := n.marksFor(n.lastLocalInput() + 1)
	for i, player := range t.Local {
		var m marks
		if player == n.local.first() {
			m = forGuests
		}
		copy(t.inputs.add(player, m), s.packed[i][:])
	}
	t.keepAt = n.sharing.frame
	n.extendHistory()
	return true, nil
}

// confirm makes final the frames that have run on real inputs alone.
func (s *Session[I]) confirm() (err error) {
	t := s.timeline
	for t.confirmed < min(t.frame, t.inputs.lastCompleteFrame()) {
		err = errors.Join(err, t.confirm())
		slot := t.slot(t.confirmed)
		s.net.ranOut |= slot.ranOut
		if t.isChecked(t.confirmed) {
			s.net.addCheck(t.confirmed, slot)
			s.checked[s.net.checks.last%streamLength] = frameEnd{frame: t.confirmed, step: slot.step}
		}
	}
	if s.net.confirmed != t.confirmed {
		s.net.confirmed = t.confirmed
		t.Recorder.Confirm(uint64(t.confirmed))
	}
	return err
}

// Frame returns the frame that the world stands after, or 0 before the first.
func (s *Session[I]) Frame() int { return s.timeline.frame }

// Alpha returns how far to blend from the frame before to the present one, given how far
// the game's clock is through the tick. That is the same number, but 1 if the last
// [Session.Advance] took no frame: the picture then holds still, and does not show the last
// frame's motion again in every tick.
func (s *Session[I]) Alpha(ofTick float32) float32 {
	if s.tookFrame {
		return ofTick
	}
	return 1
}

// RolledBack returns how many frames the last [Session.Advance] took back and ran again, or 0 if
// it did not roll back.
func (s *Session[I]) RolledBack() int { return s.rolledBack }

// Confirmed returns the last frame that no rollback can change.
func (s *Session[I]) Confirmed() int { return s.timeline.confirmed }

// Effects returns the news of effects from the last [Session.Advance]. The slice is
// good until the next.
func (s *Session[I]) Effects() []Effect { return s.timeline.effects }

// Recorder returns [Config.Recorder] or its default, for labels, notes and replays.
func (s *Session[I]) Recorder() *recording.Recorder { return s.timeline.Recorder }

// Ended reports whether a frame that called [Frame.End] is confirmed, and all peers
// have found its hash equal. The world stands after that frame, on every peer.
func (s *Session[I]) Ended() bool { return s.net.finished() }

// Close leaves the session. Unless it has [Session.Ended], the other peers drop this
// one's players. The world and the transport stay open.
func (s *Session[I]) Close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	s.outside.stopListening()
	s.net.flags |= flagStopped
	if !s.Ended() {
		s.net.flags |= flagLeaving
	}
	// Nothing will repeat these packets. If all are lost, the others find this peer silent.
	const copies = 5
	for range copies {
		s.net.send()
	}
	return s.timeline.close()
}
