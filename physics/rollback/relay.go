package rollback

// Two players who cannot hear each other send through a third who hears both, such as the host. That one passes
// their packets on unread, in the tick in which they come, so all else works as if the two were connected.
//
// The body of a relayed packet is the ids of the hop, one byte, and the body of a packet between the two players.
// The byte is the player whom it is for on the first hop, and [lastHop] on the second. The ids in the inner header
// are the two sessions' numbers alone.

const (
	lastHop  = 0xff
	targetAt = bodyAt + idsSize
)

// passesOnFor reports whether this session relays to and from a place. A host that is on its way
// back to its seat does too, since the others may need each other to give it that.
func (n *network) passesOnFor(pl *place) bool {
	if n.follower != nil {
		return n.rejoins && pl.holdsPlayer()
	}
	return n.peerAt(pl) != nil
}

// takesRelaysFrom reports whether a place's occupant is trusted to relay for this session.
func (n *network) takesRelaysFrom(pl *place) bool {
	if n.playing(n.peerAt(pl)) {
		return true
	}
	// A host that is on its way back is trusted too, unless its players are still heard.
	h := &pl.latest
	for player := range (h.Local &^ n.dropped).all {
		if n.local.has(player) || n.quietFor(player) < graceTicks {
			return false
		}
	}
	return pl.isOurs() && h.is(flagFollowing) && h.Local != 0 && pl.vettedAs == h.Local
}

// reachedPlayers returns the players to whom this session can pass packets on.
func (n *network) reachedPlayers() (reached playerSet) {
	for i := range n.places {
		if pl := &n.places[i]; n.isFresh(pl) && n.passesOnFor(pl) {
			reached |= pl.latest.Local
		}
	}
	return reached
}

// hearsUs reports whether packets go both ways between this session and a place.
func (n *network) hearsUs(pl *place) bool {
	return n.isFresh(pl) && pl.latest.Reaches&n.local != 0
}

// relayTo returns the place through which to send to a remote player. It is nil if the direct way
// works, or if there is no other.
func (n *network) relayTo(player int) *place {
	if p := n.peerWith(player); p != nil && n.peerAt(p.home) == p && n.hearsUs(p.home) {
		return nil
	}
	for i := range n.places {
		if via := &n.places[i]; n.hearsUs(via) && via.latest.Reaches.has(player) && n.takesRelaysFrom(via) {
			return via
		}
	}
	return nil
}

// sendThroughRelays sends to the players, met or not, who are reached only through another.
func (n *network) sendThroughRelays() {
	for player := range (n.everyone() &^ n.local).all {
		p := n.peerWith(player)
		isFirstOfPeer := p != nil && player == p.players.first()
		isDue := n.unmetPlayers().has(player) || isFirstOfPeer && (n.playing(p) || p.heardAt == n.tick)
		if !isDue {
			continue
		}
		via := n.relayTo(player)
		switch {
		case via == nil:
		case n.playing(p):
			n.sendStreams(n.beginRelayed(via, player, p), p)
		default:
			n.flush(n.beginRelayed(via, player, p))
		}
	}
}

// beginRelayed begins a packet for a player, whose peer is nil if it has not been met.
func (n *network) beginRelayed(via *place, player int, p *peer) draft {
	n.fillHeader(p)
	n.header.From = uint64(n.session) << 32
	if p != nil {
		n.header.To = uint64(p.session) << 32
	}
	packet := appendIDs(appendPrefix(n.packet[:0], kindRelay), via.id, via.theirID)
	packet = appendHeader(append(packet, byte(player)), &n.header)
	return draft{to: via, packet: packet, head: len(packet)}
}

// acceptRelayed passes a packet on, or takes in one that has been.
func (n *network) acceptRelayed(pl *place, packet []byte) bool {
	rest, ok := pl.openBody(packet[bodyAt:])
	if !ok || len(rest) == 0 {
		return false
	}
	h := &n.header
	data, err := parseHeader(rest[1:], h)
	if err != nil || h.is(flagFollowing) {
		return false
	}
	if rest[0] != lastHop {
		return n.passOn(pl, h, int(rest[0]), packet)
	}
	isForUs := h.To == 0 || sessionOf(h.To) == n.session
	if n.follower != nil || !isForUs || !n.takesRelaysFrom(pl) || h.Settings != n.settings {
		return false
	}
	var room [streamCount]segment
	segments, err := parseSegments(room[:0], data, &n.sizes)
	return err == nil && n.hearPlayer(nil, h, segments)
}

// passOn sends a packet on its last hop, if its inner header is that of the session which it came from.
func (n *network) passOn(from *place, inner *header, target int, packet []byte) bool {
	if !n.passesOnFor(from) || sessionOf(inner.From) != sessionOf(from.theirID) || inner.Local != from.latest.Local {
		return false
	}
	for i := range n.places {
		to := &n.places[i]
		if to != from && to.latest.Local.has(target) && n.isFresh(to) && n.passesOnFor(to) {
			appendIDs(packet[:bodyAt], to.id, to.theirID) // in place
			packet[targetAt] = lastHop
			n.relayedFor |= inner.Local | to.latest.Local
			n.sendPacket(to, packet)
			return true
		}
	}
	return false
}
