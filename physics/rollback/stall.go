package rollback

import (
	"errors"
	"fmt"
)

// The reasons why a session may wait for a player in vain. See [Player.Problem].
var (
	// ErrRestarted is a peer that has lost its session, and is calling from a new one.
	ErrRestarted = errors.New("the player's program has restarted, and cannot rejoin a match: drop the player, or start a new session")
	// ErrUnderWay is what the peer that restarted sees of the others.
	ErrUnderWay = errors.New("the player is in a match that began without this session, and has to start a new session too")
	// ErrUnreachable is two peers that cannot hear each other. If the transport of one has no
	// entry for the other at all, [Session.Advance] returns it too, and the session stops.
	ErrUnreachable = errors.New("some players cannot reach each other: every peer needs the address of every other, not only the host's")
)

// graceTicks is how long a peer must have been quiet before a new session that calls in its
// place is believed. Until then, that may be a stray packet from an earlier level.
const graceTicks = 30

// handleNewSession handles a hello that comes from a joined peer's place, with another id.
func (n *network) handleNewSession(p *peer) {
	switch {
	case n.ended && p.agreed == n.checks.last:
		p.finished = true
	case n.tick-p.heardAt < graceTicks:
		// It may be a stray packet.
	case n.playing(p) && !n.hasInputsOf(p.players):
		// Nothing rests on the old session yet, so the new one can join in its place.
		*p = peer{idMask: p.idMask, checks: p.checks}
	default:
		p.restartedAt = n.tick
	}
}

func (n *network) hasInputsOf(players playerSet) bool {
	for player := range n.inputs.byPlayer {
		if players.has(player) && n.inputs.byPlayer[player].last > 0 {
			return true
		}
	}
	return false
}

// otherMatch is a series of packets from a peer that is playing with some other session.
type otherMatch struct {
	players     playerSet
	since, last int // ticks
}

func (m *otherMatch) addPacket(players playerSet, tick int) {
	if m.players != players || tick-m.last > graceTicks {
		m.since = tick
	}
	m.players = players
	m.last = tick
}

// isUnderWay reports whether the series is too long to be the end of the level before, and goes on.
func (m *otherMatch) isUnderWay(tick int) bool {
	return m.last-m.since >= graceTicks && tick-m.last <= graceTicks
}

// transportFull reports whether every peer of the transport has joined, so that no more can.
func (n *network) transportFull() bool {
	for i := range n.peers {
		if !n.peers[i].joined {
			return false
		}
	}
	return true
}

// checkReach stops the session if one of two peers has met a player for whom the other's
// transport has no peer. Both see that from the same facts, so both stop.
func (n *network) checkReach(h *header) {
	failIfLacking := func(who, met, metByOther playerSet) {
		if missing := metByOther &^ met &^ n.dropped; missing != 0 {
			n.fail(fmt.Errorf("%w; the transport of player %d has no peer for player %d", ErrUnreachable, who.first(), missing.first()))
		}
	}
	if n.transportFull() {
		failIfLacking(n.local, n.metPlayers(), h.Met)
	}
	if h.Flags&flagFull != 0 {
		failIfLacking(h.Local, h.Met, n.metPlayers())
	}
}

// problemOfPlaying returns why a peer that has joined holds up the session, or nil.
func (n *network) problemOfPlaying(p *peer, timeout int) error {
	notMetThere := n.metPlayers() &^ p.met &^ n.dropped
	switch {
	case p.restartedAt > p.heardAt:
		return ErrRestarted
	case notMetThere != 0 && p.heardAt-n.lastJoinAt >= timeout:
		return ErrUnreachable
	}
	return nil
}

// problemOfJoining returns why a player has not joined, or nil if it may simply be late.
func (n *network) problemOfJoining(player, timeout int) error {
	if n.transportFull() {
		return ErrUnreachable
	}
	for i := range n.peers {
		p := &n.peers[i]
		if !p.joined && p.otherMatch.players.has(player) && p.otherMatch.isUnderWay(n.tick) {
			return ErrUnderWay
		}
		if n.playing(p) && p.met.has(player) && n.tick-n.lastJoinAt >= timeout {
			return ErrUnreachable
		}
	}
	return nil
}
