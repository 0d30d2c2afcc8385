package rollback

// beaconTicks is how often a session calls a place with which it has nothing to exchange, but from which
// a player may yet speak. A host that has restarted knows no address until it is called.
const beaconTicks = graceTicks / 2

// send tells each peer and guest all that it is not known to have.
func (n *network) send() {
	if len(n.places) == 0 {
		return
	}
	n.updateStable()
	if n.follower == nil && n.isDone() {
		n.done |= n.local
	}
	for i := range n.places {
		n.sendToPlace(&n.places[i])
	}
	if n.follower == nil {
		n.sendThroughRelays()
		n.sendPieces()
	}
}

func (n *network) sendToPlace(pl *place) {
	p := n.peerAt(pl)
	// A dropped or refused session is answered for as long as it sends, so that it learns why.
	awaitsAnswer := max(pl.heardAt, pl.calledAt) == n.tick
	beaconIsDue := pl.latest.Local != 0 && n.tick%beaconTicks == 0
	switch {
	case n.follower != nil && pl.holdsPlayer():
		n.sendRequest(pl)
	case n.playing(p) && n.relayTo(p.players.first()) == nil:
		n.fillHeaderAt(pl)
		n.sendStreams(n.beginSync(pl), p)
	case n.isGuest(pl):
		n.sendToGuest(pl)
	case !pl.joined || n.playing(p) || awaitsAnswer || beaconIsDue:
		n.fillHeaderAt(pl)
		n.flush(n.beginSync(pl))
	}
}

// sendStreams completes a packet for a peer with what that lacks.
func (n *network) sendStreams(d draft, p *peer) {
	// Inputs are held back until all have joined. Until then, a peer that restarts can join again.
	if n.started {
		n.appendStream(&d, checkStream, &n.checks, p.acked, n.checks.last)
		for player := range n.inputs.byPlayer {
			n.appendStream(&d, player, &n.inputs.byPlayer[player], p.have[player], n.lastInputFor(p, player))
		}
	}
	n.flush(d)
}

// lastInputFor returns the last of a player's records that this session should send to a peer, or 0.
// A dropped player's last inputs may have reached only some peers, so each passes them on.
func (n *network) lastInputFor(p *peer, player int) int {
	last := n.inputs.byPlayer[player].last
	switch {
	case n.local.has(player):
		return last
	case p.terms[player] < n.terms[player]: // it has yet to see the end of the term before
		last = n.seats[player].previousEnd
	case !n.dropped.has(player):
		return 0
	}
	if last <= p.complete {
		return 0
	}
	return last
}

// fillHeader puts this session's state in n.header, as it concerns a peer, which may be nil.
func (n *network) fillHeader(p *peer) {
	h := &n.header
	*h = header{
		Settings:  n.settings,
		Flags:     n.presentFlags(),
		roster:    roster{Local: n.local, Dropped: n.dropped &^ n.local, Terms: n.terms},
		Met:       n.metPlayers(),
		Reaches:   n.reachedPlayers(),
		Done:      n.done,
		Complete:  uint32(n.history.last),
		Forgotten: uint32(n.history.forgotten()),
		Base:      uint32(n.base),
		Tick:      uint32(n.tick),
	}
	for player := range n.inputs.byPlayer {
		h.Have[player] = uint32(n.inputs.byPlayer[player].last)
	}
	if n.follower == nil {
		h.Mismatch = n.mismatch
	}
	if p != nil {
		h.Veto = p.veto
		h.Agreed = uint32(p.agreed)
		h.Echo = uint32(p.echo(n.tick))
		h.Lead = int16(p.lead)
	}
}

// fillHeaderAt is [network.fillHeader] for whoever is in a place.
func (n *network) fillHeaderAt(pl *place) {
	p := n.peerAt(pl)
	n.fillHeader(p)
	h := &n.header
	h.From = pl.id
	h.To = pl.theirID
	if pl.joined {
		h.Flags |= flagJoined
	}
	if p == nil {
		h.Veto = pl.veto
		h.Echo = uint32(pl.echo(n.tick))
	}
}

func (n *network) presentFlags() flags {
	f := n.flags
	if n.transportFull() {
		f |= flagFull
	}
	if n.started {
		f |= flagStarted
	}
	if n.follower != nil {
		f |= flagFollowing
	}
	if n.rejoins {
		f |= flagRejoin
	}
	// After a desync, a player still has frames and checks that tell its followers who went astray.
	if n.err != nil && (n.follower != nil || !n.mismatch.found()) {
		f |= flagStopped
	}
	return f
}

// draft is a packet that is being filled with segments, in n.packet.
type draft struct {
	to     *place
	packet []byte
	head   int // the size of all that comes before the segments
}

// beginSync begins a packet with n.header.
func (n *network) beginSync(to *place) draft {
	packet := appendHeader(appendPrefix(n.packet[:0], kindSync), &n.header)
	return draft{to: to, packet: packet, head: len(packet)}
}

// appendStream appends a stream's records after the one numbered have, up to last. It sends the
// packet, and begins another, as often as that is full.
func (n *network) appendStream(d *draft, id int, s *stream, have, last int) {
	have = max(have, s.forgotten())
	for {
		var count int
		d.packet, count = appendSegment(d.packet, id, s, have+1, last)
		have += count
		if have >= last {
			return
		}
		n.flush(*d)
		d.packet = d.packet[:d.head]
	}
}

func (n *network) flush(d draft) { n.sendPacket(d.to, d.packet) }

func (n *network) sendPacket(to *place, packet []byte) {
	n.stats.BytesSent += int64(len(packet))
	n.transport.Send(to.index, withChecksum(packet))
}
