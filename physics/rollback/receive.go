package rollback

import (
	"errors"
	"fmt"
)

// maxPacketsPerTick keeps a flood from holding up the game.
const maxPacketsPerTick = 1024

// receive begins a tick, and takes in the packets that have come.
func (n *network) receive() {
	n.tick++
	for i := 0; i < maxPacketsPerTick && len(n.places) > 0; i++ {
		index, size := n.transport.Receive(n.packet[:])
		if size <= 0 {
			break
		}
		accepted := false
		if index >= 0 && index < len(n.places) && size <= MaxPacketSize {
			accepted = n.accept(&n.places[index], n.packet[:size])
		}
		if !accepted {
			n.stats.Ignored++
		}
	}
	if n.follower != nil {
		n.chooseSponsor()
		return
	}
	n.tendGuests()
	n.startIfAllMet()
	n.finalizeDrops()
	n.extendHistory()
}

// accept acts on a packet, unless it is malformed or meant for another session.
func (n *network) accept(pl *place, packet []byte) bool {
	k, body, err := parsePrefix(packet)
	switch {
	case errors.Is(err, errProtocol):
		return n.acceptOtherProtocol(pl, packet[protocolAt])
	case err != nil:
		return false
	case k == kindSync:
		return n.acceptSync(pl, body)
	case k == kindRelay:
		return n.acceptRelayed(pl, packet)
	case k == kindPiece:
		return n.acceptPiece(pl, body)
	}
	return false
}

// acceptOtherProtocol has the sender answered, so that it can say what is wrong. A session that
// is still looking for its peers says so too.
func (n *network) acceptOtherProtocol(pl *place, theirs uint8) bool {
	pl.calledAt = n.tick
	hasSponsor := n.follower != nil && n.follower.sponsor != nil
	if pl.joined || n.started || hasSponsor {
		return false
	}
	n.fail(fmt.Errorf("%w: it speaks protocol %d, and this one %d", ErrRefused, theirs, protocol))
	return true
}

func (n *network) acceptSync(pl *place, body []byte) bool {
	h := &n.header
	rest, err := parseHeader(body, h)
	if err != nil {
		return false
	}
	if stage := n.shakeHands(pl, h); stage != joined {
		return stage == calling
	}
	pl.heardAt = n.tick
	isLatest := h.Tick >= pl.latest.Tick
	agrees := n.agreesOnSettings(h)
	if isLatest {
		pl.latest = *h
		pl.foreign = !agrees
		pl.hearClock(h, n.tick)
	}
	var room [streamCount]segment
	segments, err := parseSegments(room[:0], rest, &n.sizes)
	switch {
	case err != nil || !agrees:
		return false
	case h.is(flagFollowing):
		if isLatest && n.follower == nil {
			n.hearGuest(pl, segments)
		}
		return true
	case n.follower != nil:
		n.heedVeto(h)
		n.hearAsFollower(pl, h, segments)
		return true
	}
	return !n.isHeardElsewhere(n.peerOf(h), pl) && n.hearPlayer(pl, h, segments)
}

// hearPlayer takes in a packet of a session that plays. The place is nil if it was relayed.
func (n *network) hearPlayer(pl *place, h *header, segments []segment) bool {
	n.heedVeto(h)
	p := n.meet(h)
	if p == nil {
		return false
	}
	// A dropped peer keeps its home, so that nobody else can speak for it once it has gone.
	if pl != nil && (p.home == nil || n.playing(p)) {
		p.home = pl
	}
	if n.playing(p) && n.isDroppedIn(&h.roster) {
		n.fail(ErrDropped)
	} else if !n.isPlausible(p, h) {
		return false
	}
	p.heardAt = n.tick
	if n.playing(p) && n.err == nil {
		n.apply(p, h, segments)
	}
	return true
}

// isPlausible reports whether a header can have come from a peer's session.
func (n *network) isPlausible(p *peer, h *header) bool {
	for player := range n.local.all {
		if int(h.Have[player]) > n.lastLocalInput() {
			return false
		}
	}
	return int(h.Agreed) <= max(n.checks.last, p.base)
}

// apply takes in a packet. All that it tells only ever grows, so that an old or a
// repeated packet changes nothing.
func (n *network) apply(p *peer, h *header, segments []segment) {
	n.drop(n.dropsIn(&h.roster))
	p.hearRoster(&h.roster)
	p.met |= h.Met
	p.acked = max(p.acked, int(h.Agreed))
	p.complete = max(p.complete, int(h.Complete))
	n.done |= h.Done
	for player, have := range h.Have {
		p.have[player] = max(p.have[player], int(have))
	}
	// A peer sends its own players' inputs, and passes on those of dropped ones.
	sendsFor := (p.players | n.dropped) &^ n.inputs.finalized
	for _, seg := range segments {
		if seg.stream == checkStream {
			p.checks.appendFrom(seg, p.agreed+1)
		} else if sendsFor.has(seg.stream) {
			n.inputs.receive(seg, n.confirmed)
		}
	}
	n.drop(n.inputs.finalized)
	n.keepPace(p, h)
	if !n.mismatch.found() {
		n.mismatch = h.Mismatch
	}
	if h.is(flagLeaving) && !n.mismatch.found() {
		n.drop(p.players)
	}
}
