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
	for i := 0; i < maxPacketsPerTick && len(n.peers) > 0; i++ {
		index, size := n.transport.Receive(n.packet[:])
		if size <= 0 {
			break
		}
		accepted := false
		if index >= 0 && index < len(n.peers) && size <= MaxPacketSize {
			accepted = n.accept(&n.peers[index], n.packet[:size])
		}
		if !accepted {
			n.stats.Ignored++
		}
	}
	n.finalizeDrops()
}

// accept acts on a packet, unless it is malformed or meant for another session.
//
// Two sessions join by a handshake. Each sends hellos with its own id, and repeats the last id
// that it has heard. A peer has joined once one of its packets repeats ours.
func (n *network) accept(p *peer, packet []byte) bool {
	h := &n.header
	rest, err := parseHeader(packet, h)
	switch {
	case errors.Is(err, errProtocol) && !p.joined:
		n.fail(fmt.Errorf("%w: it speaks protocol %d, and this one %d", ErrRefused, packet[protocolAt], protocol))
		return true
	case err != nil:
		return false
	case p.joined && h.From != p.nonce: // from another session than the one that joined
		if h.isHello() {
			n.handleNewSession(p)
		}
		return false
	case h.To != n.idFor(p) && h.isHello(): // it has yet to hear this session
		p.nonce = h.From
		return true
	case h.To != n.idFor(p): // it has joined some other session
		p.otherMatch.addPacket(h.Local, n.tick)
		return false
	case !p.joined:
		p.nonce = h.From
		p.joined = true
		if reason := n.reasonToRefuse(h); reason != "" {
			n.fail(fmt.Errorf("%w: %s", ErrRefused, reason))
			return true
		}
		n.admit(p, h.Local)
	}
	var room [checkStream + 1]segment
	segments, err := parseSegments(room[:0], rest, len(n.inputs.byPlayer), n.inputs.byPlayer[0].size, n.checks.size)
	if err != nil || !n.isPlausible(p, h) {
		return false
	}
	p.heardAt = n.tick
	if n.playing(p) && n.err == nil {
		n.apply(p, h, segments)
	}
	return true
}

// reasonToRefuse says why the sender of a header cannot play with this session, or returns "".
func (n *network) reasonToRefuse(h *header) string {
	ours, theirs := n.settings, h.Settings
	listedTwice := h.Local & n.metPlayers()
	switch {
	case theirs.Engine != ours.Engine:
		return "it has another kind of world, or another version of the engine"
	case theirs.Version != ours.Version:
		return "it has another Version of the game"
	case theirs.Input != ours.Input:
		return "its type of input has other fields"
	case theirs.Players != ours.Players:
		return fmt.Sprintf("its Players is %d, and %d here", theirs.Players, ours.Players)
	case theirs.CheckEvery != ours.CheckEvery:
		return fmt.Sprintf("its CheckEvery is %d, and %d here", theirs.CheckEvery, ours.CheckEvery)
	case theirs.HashSave != ours.HashSave:
		return fmt.Sprintf("its HashSave is %t, and %t here", theirs.HashSave, ours.HashSave)
	case theirs.Start != ours.Start && ours.HashSave:
		return fmt.Sprintf("its world or what its Save returns starts from another state, with the hash %016x, and %016x here", theirs.Start, ours.Start)
	case theirs.Start != ours.Start:
		return fmt.Sprintf("its world starts from another state, with the hash %016x, and %016x here", theirs.Start, ours.Start)
	case listedTwice != 0:
		return fmt.Sprintf("two peers list player %d in Local", listedTwice.first())
	}
	return ""
}

func (n *network) admit(p *peer, players playerSet) {
	p.players = players
	n.lastJoinAt = n.tick
	n.drop(0) // if one of its players was dropped before it joined, so are the rest
}

// isPlausible reports whether a header can have come from a peer's session.
func (n *network) isPlausible(p *peer, h *header) bool {
	for player := range n.inputs.byPlayer {
		if n.local.has(player) && int(h.Have[player]) > n.lastLocalInput() {
			return false
		}
	}
	return h.Settings == n.settings && h.Local == p.players && int(h.Agreed) <= n.checks.last
}

// apply takes in a packet. All that it tells only ever grows, so that an old or a
// repeated packet changes nothing.
func (n *network) apply(p *peer, h *header, segments []segment) {
	if h.Dropped&n.local != 0 {
		n.fail(ErrDropped)
		return
	}
	n.drop(h.Dropped)
	p.dropped |= h.Dropped
	p.met |= h.Met
	n.checkReach(h)
	p.acked = max(p.acked, int(h.Agreed))
	for player, have := range h.Have {
		p.have[player] = max(p.have[player], int(have))
	}
	// A peer sends its own players' inputs, and passes on those of dropped ones.
	sendsFor := (p.players | n.dropped) &^ n.inputs.finalized
	for _, seg := range segments {
		if seg.stream == checkStream {
			p.checks.appendFrom(seg, p.agreed+1)
		} else if sendsFor.has(seg.stream) {
			n.inputs.byPlayer[seg.stream].appendFrom(seg, n.confirmed)
		}
	}
	p.updatePace(h, n.tick, n.lastLocalInput())
	if !n.mismatch.found() {
		n.mismatch = h.Mismatch
	}
	if h.Flags&flagLeaving != 0 && !n.mismatch.found() {
		n.drop(p.players)
	}
}
