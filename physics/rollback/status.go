package rollback

import "strconv"

// Stats is what a session has done so far.
type Stats struct {
	Rollbacks int
	Repeated  int // frames that they took back, in all
	MaxDepth  int // the most frames that one took back

	Waits int // ticks that took no frame for want of inputs
	Rests int // ticks that took no frame, to let a slower peer catch up

	Checks int // frames whose hashes were equal at every peer; for a spectator, at any player
	Agreed int // the last of those frames

	BytesSent int64
	Ignored   int // packets that were malformed, or meant for another session
}

// Stats returns what the session has done so far.
func (s *Session[I]) Stats() Stats { return s.stats }

// Player is how a player stands, seen from this peer.
type Player struct {
	Status Status
	// Quiet is the ticks since the player's last packet, or since the session began.
	Quiet int
	// RoundTrip is the ticks that a packet and its answer take, on average.
	RoundTrip float32
	// Ahead is the frames by which this peer's clock leads the player's, on average.
	Ahead float32
	// Relayed says that packets for the player go through another.
	Relayed bool
	// Problem is why waiting for the player will not help, if that is known: [ErrRestarted],
	// [ErrUnderWay], [ErrUnreachable], [ErrLeft] or [ErrSplit]. Its text can be shown as it is.
	Problem error
}

// Status is whether a player takes part.
type Status uint8

// The statuses.
const (
	Joining Status = iota // has not answered yet, at the start or on its return; the session waits
	Playing
	Silent  // nothing has come for Config.Timeout: wait on, or call Session.Drop
	Dropped // by any peer, or by leaving
)

// String returns the status's name in lower case.
func (s Status) String() string { return nameOf(int(s), "joining", "playing", "silent", "dropped") }

func nameOf(value int, names ...string) string {
	if value >= len(names) {
		return strconv.Itoa(value)
	}
	return names[value]
}

// Player returns how a player stands. A local one is Playing, once it has a seat, and a number
// that is no player's is Dropped. A spectator sees each player as the frame that it last ran has it, with the
// times of its link to the one who sends it the frames.
func (s *Session[I]) Player(player int) Player {
	n := s.net
	switch {
	case player < 0 || player >= s.timeline.Players:
		return Player{Status: Dropped}
	case n.dropped.has(player):
		return Player{Status: Dropped, Problem: n.problemOfDropped(player)}
	case n.follower != nil:
		return n.playerAsFollowed(player)
	case n.local.has(player):
		return Player{Status: Playing}
	}
	found := Player{Status: Joining, Quiet: n.quietFor(player)}
	p := n.peerWith(player)
	if p == nil {
		found.Problem = n.problemOfJoining(player, n.timeout)
	} else {
		found.Status = Playing
		found.Problem = n.problemOfPlaying(p, n.timeout)
		found.RoundTrip = float32(p.roundTrip) / oneFrame
		found.Ahead = float32(p.ahead()) / oneFrame
		found.Relayed = n.relayTo(player) != nil
	}
	// Players may take any time to gather for frame 1, but not once a match waits for them.
	isExpected := p != nil || n.seats[player].awaitedFrom != 0
	if isExpected && found.Quiet >= n.timeout {
		found.Status = Silent
	}
	return found
}

func (n *network) playerAsFollowed(player int) Player {
	found := Player{Status: Playing, Quiet: n.tick - n.follower.heardAt, Problem: n.problemOfFollowing()}
	if sponsor := n.follower.sponsor; sponsor != nil {
		found.RoundTrip = float32(sponsor.roundTrip) / oneFrame
	}
	switch {
	case !n.started || n.local.has(player):
		found.Status = Joining
	case n.inputs.droppedAt(n.confirmed).has(player):
		return Player{Status: Dropped}
	case found.Quiet >= n.timeout:
		found.Status = Silent
	}
	return found
}
