package rollback

import "strconv"

// Stats is what a session has done so far.
type Stats struct {
	Rollbacks int
	Repeated  int // frames that they took back, in all
	MaxDepth  int // the most frames that one took back

	Waits int // ticks that took no frame for want of inputs
	Rests int // ticks that took no frame, to let a slower peer catch up

	Checks int // frames whose hashes were equal at every peer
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
	// Problem is why waiting for the player will not help, if that is known: [ErrRestarted],
	// [ErrUnderWay] or [ErrUnreachable]. Its text can be shown as it is.
	Problem error
}

// Status is whether a player takes part.
type Status uint8

// The statuses.
const (
	Joining Status = iota // has not answered yet; the session waits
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

// Player returns how a player stands. A local one is always Playing, and a number
// that is no player's is Dropped.
func (s *Session[I]) Player(player int) Player {
	n := s.net
	switch {
	case player < 0 || player >= s.timeline.Players || n.dropped.has(player):
		return Player{Status: Dropped}
	case n.local.has(player):
		return Player{Status: Playing}
	}
	for p := range n.playingPeers {
		if p.players.has(player) {
			found := Player{
				Status:    Playing,
				Quiet:     n.tick - p.heardAt,
				Problem:   n.problemOfPlaying(p, s.timeline.Timeout),
				RoundTrip: float32(p.roundTrip) / oneFrame,
				Ahead:     float32(p.ahead()) / oneFrame,
			}
			if found.Quiet >= s.timeline.Timeout {
				found.Status = Silent
			}
			return found
		}
	}
	return Player{Status: Joining, Quiet: n.tick, Problem: n.problemOfJoining(player, s.timeline.Timeout)}
}
