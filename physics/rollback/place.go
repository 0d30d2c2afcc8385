package rollback

// graceTicks is how long a session must have been quiet before another that calls in its
// place is believed. Until then, that may be a stray packet from an earlier level.
const graceTicks = 30

// place is one of the transport's places. A field whose name ends in At is one of our ticks.
type place struct {
	index      int
	id         uint64 // ours
	calledAt   int    // when something last came from it that awaits an answer, and was not the occupant's news
	otherMatch otherMatch
	occupant
}

// occupant is what is known of the session in a place.
type occupant struct {
	theirID  uint64 // 0 if it has not been heard
	joined   bool   // it has answered this session, and theirID is fixed
	joinedAt int
	heardAt  int
	latest   header // by its clock
	clock

	foreign  bool // its settings are not ours
	movedOn  bool // this session follows, and the occupant's machine has begun another match
	vetted   bool // Config.Admit has been asked about it, with the players in vettedAs
	vettedAs playerSet
	veto     veto

	guest       guest // if it follows, and this session plays
	theirChecks       // if it plays, and this session follows
}

// isFresh reports whether a place's occupant has been heard lately.
func (n *network) isFresh(pl *place) bool { return pl.joined && n.tick-pl.heardAt < graceTicks }

// isOurs reports whether a place holds a session that can be in one match with this one.
func (pl *place) isOurs() bool { return pl.joined && !pl.foreign && pl.veto == noVeto }

// holdsPlayer reports whether that session says that it has a seat.
func (pl *place) holdsPlayer() bool { return pl.isOurs() && !pl.latest.is(flagFollowing) }

// peerAt returns the peer in a place, which may be nil; or nil.
func (n *network) peerAt(pl *place) *peer {
	if pl == nil {
		return nil
	}
	if p := n.peerOf(&pl.latest); p != nil && p.home == pl && !pl.foreign {
		return p
	}
	return nil
}

// isHeardElsewhere reports whether a peer, which may be nil, is still sending from another place than one. Whoever
// reaches a player knows its session's number, so that number alone must not let a spectator speak for it.
func (n *network) isHeardElsewhere(p *peer, pl *place) bool {
	return p != nil && p.home != nil && p.home != pl && n.isFresh(p.home) && n.peerAt(p.home) == p
}

// placeOf returns the place in which a session was last heard, or nil if it has none.
func (n *network) placeOf(session uint32) (found *place) {
	for i := range n.places {
		pl := &n.places[i]
		if pl.joined && sessionOf(pl.theirID) == session && (found == nil || pl.heardAt > found.heardAt) {
			found = pl
		}
	}
	return found
}

// openBody returns what follows the ids in a body, if those are the occupant's and ours.
func (pl *place) openBody(body []byte) (rest []byte, ok bool) {
	from, to, rest, err := parseIDs(body)
	return rest, err == nil && pl.isOurs() && from == pl.theirID && to == pl.id
}

// handshake is how far a header has brought two sessions.
type handshake uint8

const (
	stray   handshake = iota // it is not for this session
	calling                  // its sender has yet to hear this session
	joined
)

// shakeHands decides whose a header from a place is.
//
// Each session sends hellos with its own id, and repeats the last id that it has heard. An
// occupant has joined once one of its packets repeats ours. Only then is it sent more than a header.
func (n *network) shakeHands(pl *place, h *header) handshake {
	if pl.joined && h.From != pl.theirID {
		pl.calledAt = n.tick
		if !n.givesWay(pl, h) {
			return stray
		}
		n.vacate(pl)
	}
	if !pl.joined && n.isLate(h) {
		n.noteRestart(h.Local)
		return stray
	}
	if h.To != pl.id {
		if !h.is(flagFollowing) && (h.is(flagStarted) || !h.isHello()) {
			pl.otherMatch.addPacket(h.Local, n.tick)
		}
		if !h.isHello() { // it has joined some other session
			return stray
		}
		pl.theirID = h.From
		pl.calledAt = n.tick
		return calling
	}
	if !pl.joined {
		pl.theirID = h.From
		pl.joined = true
		pl.joinedAt = n.tick
	}
	return joined
}

// givesWay reports whether a place is to pass from its occupant to the sender of a header.
func (n *network) givesWay(pl *place, h *header) bool {
	// A player who calls from a new session after the last frame needs no more of this one.
	if p := n.peerAt(pl); p != nil && h.isHello() && n.ended && p.agreed == n.checks.last {
		n.done |= p.players
		if !h.is(flagFollowing) {
			return false
		}
	}
	switch {
	case n.isFresh(pl):
		return false
	case sessionOf(h.From) == sessionOf(pl.theirID): // the transport has connected the same two again
		return true
	case n.ended && pl.latest.Local == 0: // a spectator is waiting for the next level
		return false
	case n.follower != nil && n.started && !h.is(flagFollowing|flagRejoin):
		pl.movedOn = true
		return false
	case n.isLate(h):
		n.noteRestart(h.Local)
		return false
	}
	return true
}

func (n *network) vacate(pl *place) {
	pl.occupant = occupant{}
	if n.follower != nil && n.follower.sponsor == pl {
		n.follower.changeSponsor(nil)
	}
}

// isLate reports whether a header's sender wants to play frame 1, and the match has gone on with its players.
func (n *network) isLate(h *header) bool {
	if !n.started || !h.isNewcomer() || n.peerOf(h) != nil {
		return false
	}
	return n.follower != nil || n.hasInputsOf(h.Local&n.everMet)
}

// noteRestart remembers that a new session has called with some players, if their peer has fallen quiet.
func (n *network) noteRestart(players playerSet) {
	for p := range n.playingPeers {
		if p.players&players != 0 && n.tick-p.heardAt >= graceTicks {
			p.restartedAt = n.tick
		}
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
