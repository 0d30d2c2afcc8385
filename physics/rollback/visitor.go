package rollback

import (
	"iter"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

const (
	// Spectator stands for a peer without players, where the number of a player is given.
	Spectator = MaxPlayers
	// Relayed is the [Visitor.Peer] of one whose packets come through another player.
	Relayed = -1
	// InputHistory is for how many of the latest confirmed frames [Session.ConfirmedInput] has the inputs.
	InputHistory = 1024
)

// Visitor is a spectator, or a player who is on the way back into the match.
type Visitor struct {
	Player int // the one who returns, or [Spectator]
	Peer   int // its place in the [Transport], or [Relayed]
	// Behind is how many of this peer's confirmed frames it has not been sent yet. It is 0 for [Config.Admit].
	Behind int
}

// Visitors visits those that this player's session has admitted, and has heard in the last 30 ticks. A peer
// that returns with several players comes once for each.
func (s *Session[I]) Visitors() iter.Seq[Visitor] {
	return func(yield func(Visitor) bool) {
		n := s.net
		for i := range n.places {
			pl := &n.places[i]
			if !n.isGuest(pl) {
				continue
			}
			behind := max(n.confirmed-int(pl.latest.Complete), 0)
			for player := range Spectator + 1 {
				isThere := pl.latest.Local.has(player) || player == pl.latest.Local.first()
				if isThere && !yield(Visitor{Player: player, Peer: i, Behind: behind}) {
					return
				}
			}
		}
	}
}

// Phase is how far a session is on its way into a match.
type Phase uint8

// The phases. A player who is there from the start goes straight from the first to the last.
const (
	Connecting Phase = iota // it waits for the players, or for one of them to offer a state
	Loading                 // the state is on its way
	CatchingUp              // it runs the frames since, and a returning player waits for its seat
	Live                    // it plays, or watches with little lag
)

// String returns the phase's name in lower case, such as "catching up".
func (p Phase) String() string { return nameOf(int(p), "connecting", "loading", "catching up", "live") }

// Progress is what to show while a session finds its way into a match.
type Progress struct {
	Phase Phase
	// Received and Size are the bytes of the compressed state that have come, and all of them, while it is Loading.
	Received, Size int
	// Behind is how many frames a spectator or a returning player knows of, and has not run.
	Behind int
}

// Progress returns how far the session is. A spectator that falls far behind goes back to Loading.
func (s *Session[I]) Progress() Progress {
	n := s.net
	f := n.follower
	switch {
	case f != nil && f.download != nil:
		return Progress{Phase: Loading, Received: f.download.received, Size: int(f.download.offer.PackedSize)}
	case f == nil && n.rejoins && !n.ended && n.isLeadingIn(n.local.first(), n.lastLocalInput()):
		return Progress{Phase: CatchingUp}
	case !n.started:
		return Progress{Phase: Connecting}
	case f == nil || n.ended:
		return Progress{Phase: Live}
	case n.rejoins || n.framesBehind() > s.timeline.Delay+leadIn:
		return Progress{Phase: CatchingUp, Behind: n.framesBehind()}
	}
	return Progress{Phase: Live, Behind: n.framesBehind()}
}

// ConfirmedInput returns a player's input in a confirmed frame, and whether the player was in the game. It is the
// same at every peer. A session has the last [InputHistory] frames, but none up to a state that it was sent.
// Any other is a [physics.ErrInvalid] or a [physics.ErrLimit].
func (s *Session[I]) ConfirmedInput(frame, player int) (input I, present bool, err error) {
	t, n := s.timeline, s.net
	if err := within("ConfirmedInput: player", player, 0, t.Players-1); err != nil {
		return input, false, err
	}
	if frame > t.confirmed {
		return input, false, fault.New(physics.ErrLimit, "ConfirmedInput: frame %d is not confirmed: the last that is, is %d", frame, t.confirmed)
	}
	if frame < n.oldestReadable() {
		return input, false, fault.New(physics.ErrInvalid, "ConfirmedInput: frame %d is not kept: the first that is, is %d", frame, n.oldestReadable())
	}
	record := n.recordIn(frame, player)
	if marksOf(record).isOut() {
		return input, false, nil
	}
	t.codec.Unpack(schema.BytesOf(&input), inputOf(record))
	return input, true, nil
}
