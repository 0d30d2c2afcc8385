package rollback

// send tells each peer all that it is not known to have.
func (n *network) send() {
	for i := range n.peers {
		p := &n.peers[i]
		// A dropped peer is answered for as long as it sends, so that it learns of the drop.
		isDropped := p.joined && p.players&n.dropped != 0
		heardNow := max(p.heardAt, p.restartedAt) == n.tick
		if !isDropped || heardNow {
			n.sendTo(i, p)
		}
	}
}

func (n *network) sendTo(index int, p *peer) {
	n.fillHeader(p)
	packet := appendHeader(n.packet[:0], &n.header)
	// Inputs are held back until all have joined. Until then, a peer that restarts can join again.
	if n.playing(p) && n.allJoined() {
		packet = n.appendStream(packet, index, checkStream, &n.checks, p.acked)
		for player := range n.inputs.byPlayer {
			// A dropped player's last inputs may have reached only some peers.
			if (n.local | n.dropped).has(player) {
				packet = n.appendStream(packet, index, player, &n.inputs.byPlayer[player], p.have[player])
			}
		}
	}
	n.sendPacket(index, packet)
}

// fillHeader puts this session's state, as it concerns a peer, in n.header.
func (n *network) fillHeader(p *peer) {
	n.header = header{
		From:     n.idFor(p),
		To:       p.nonce,
		Settings: n.settings,
		Flags:    n.flags,
		Local:    n.local,
		Dropped:  n.dropped,
		Met:      n.metPlayers(),
		Agreed:   uint32(p.agreed),
		Mismatch: n.mismatch,
		Tick:     uint32(n.tick),
		Echo:     uint32(p.echo(n.tick)),
		Lead:     int16(p.lead),
	}
	if p.joined {
		n.header.Flags |= flagJoined
	}
	if n.transportFull() {
		n.header.Flags |= flagFull
	}
	for player := range n.inputs.byPlayer {
		n.header.Have[player] = uint32(n.inputs.byPlayer[player].last)
	}
}

// appendStream appends a stream's records after the one numbered have. It sends the
// packet, and begins another, as often as that is full.
func (n *network) appendStream(packet []byte, index, id int, s *stream, have int) []byte {
	have = max(have, s.last-streamLength)
	for {
		var count int
		packet, count = appendSegment(packet, id, s, have+1)
		have += count
		if have >= s.last {
			return packet
		}
		n.sendPacket(index, packet)
		packet = packet[:prefixSize+headerSize]
	}
}

func (n *network) sendPacket(index int, packet []byte) {
	n.stats.BytesSent += int64(len(packet))
	n.transport.Send(index, withChecksum(packet))
}
