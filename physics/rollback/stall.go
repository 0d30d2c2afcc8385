package rollback

import "errors"

// The reasons why a session may wait for a player in vain. See [Player.Problem].
var (
	// ErrRestarted is a peer that has lost its session, and is calling from a new one.
	ErrRestarted = errors.New("the player's program has restarted, and has not asked to rejoin the match: drop the player, or start a new session")
	// ErrUnderWay is what the peer that restarted sees of the others.
	ErrUnderWay = errors.New("the player is in a match that began without this session: rejoin it, or wait for the next")
	// ErrUnreachable is two peers that cannot hear each other, and have no third to relay for them.
	ErrUnreachable = errors.New("some players cannot reach each other: two players need each other's addresses, or a host that reaches both")
	// ErrLeft is what a spectator or a returning player sees of all the players, once every one that it reached has
	// closed its session. It goes on if one of those rejoins.
	ErrLeft = errors.New("the players that this peer could reach have left the match")
	// ErrSplit is a dropped player who has dropped this peer too and plays on, as after a network has failed for a while. Only
	// one side of the split sees it: that with fewer players, or else that without the lowest. So that side can rejoin the other.
	ErrSplit = errors.New("the connection was lost, and the other players have gone on without this peer: rejoin them")
)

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

// transportFull reports whether every place of the transport holds a player, so that no more can come.
func (n *network) transportFull() bool {
	for i := range n.places {
		if !n.places[i].holdsPlayer() {
			return false
		}
	}
	return true
}

// hasNoWayTo reports whether neither this session nor any that could relay for it has room for a player.
func (n *network) hasNoWayTo(player int) bool {
	for i := range n.places {
		if h := &n.places[i].latest; !h.is(flagFull) || h.Met.has(player) {
			return false
		}
	}
	return n.transportFull()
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
	if n.seats[player].awaitedFrom == 0 && n.hasNoWayTo(player) {
		return ErrUnreachable
	}
	for i := range n.places {
		if pl := &n.places[i]; !pl.joined && pl.otherMatch.players.has(player) && pl.otherMatch.isUnderWay(n.tick) {
			return ErrUnderWay
		}
	}
	for p := range n.playingPeers {
		if p.met.has(player) && n.tick-max(n.lastJoinAt, n.seats[player].awaitedFrom) >= timeout {
			return ErrUnreachable
		}
	}
	return nil
}

// problemOfDropped returns [ErrSplit] if a dropped player is heard to play on, in the half of the match that should last.
func (n *network) problemOfDropped(player int) error {
	p := n.peerWith(player)
	if p == nil || n.peerAt(p.home) != p || !n.isFresh(p.home) || n.ended {
		return nil
	}
	h := &p.home.latest
	if h.is(flagStopped) || !n.isDroppedIn(&h.roster) {
		return nil
	}
	ours := n.everyone() &^ n.dropped
	theirs := n.everyone() &^ h.Dropped
	hasLowest := theirs.has((ours ^ theirs).first())
	if theirs.count() > ours.count() || theirs.count() == ours.count() && hasLowest {
		return ErrSplit
	}
	return nil
}

// problemOfFollowing returns why a follower will get no more frames, or nil.
func (n *network) problemOfFollowing() error {
	sponsor := n.follower.sponsor
	hasLeft := sponsor != nil && (sponsor.latest.is(flagStopped) || sponsor.movedOn)
	if hasLeft && n.started && !n.ended && n.history.last == n.confirmed {
		return ErrLeft
	}
	return nil
}
