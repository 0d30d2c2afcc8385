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
		if index < 0 || index >= len(n.peers) || size > MaxPacketSize || !n.accept(&n.peers[index], n.packet[:size]) {
			n.stats.Ignored++
		}
	}
	n.finalizeDrops()
}

// accept acts on a packet, unless it is malformed or meant for another session.
func (n *network) accept(p *peer, packet []byte) bool {
	h := &n.header
	rest, err := parseHeader(packet, h)
	switch hello := h.Flags&flagJoined == 0; {
	case errors.Is(err, errProtocol) && !p.joined:
		n.fail(fmt.Errorf("%w: it speaks protocol %d, and this one %d", ErrRefused, packet[8], protocol))
		return true
	case err != nil:
		return false
	case p.joined && h.From != p.nonce:
		if hello {
			n.handleNewSession(p)
		}
		return false
	case h.To != n.idFor(p):
		if hello {
			p.nonce = h.From
		} else {
			p.otherMatch.addPacket(h.Local, n.tick)
		}
		return hello
	case !p.joined:
		p.nonce, p.joined = h.From, true
		if !n.join(p, h) {
			return true
		}
	}
	var room [checkStream + 1]segment
	runs, err := parseSegments(room[:0], rest, len(n.inputs.byPlayer), n.inputs.byPlayer[0].size, n.checks.size)
	if err != nil || !n.isPlausible(p, h) {
		return false
	}
	p.heardAt = n.tick
	if n.playing(p) && n.err == nil {
		n.apply(p, h, runs)
	}
	return true
}

// join seats a peer's players, or refuses it.
func (n *network) join(p *peer, h *header) bool {
	var reason string
	switch ours, theirs := n.settings, h.Settings; {
	case theirs.Engine != ours.Engine:
		reason = "it has another kind of world, or another version of the engine"
	case theirs.Version != ours.Version:
		reason = "it has another Version of the game"
	case theirs.Input != ours.Input:
		reason = "its type of input has other fields"
	case theirs.Players != ours.Players:
		reason = fmt.Sprintf("its Players is %d, and %d here", theirs.Players, ours.Players)
	case theirs.CheckEvery != ours.CheckEvery:
		reason = fmt.Sprintf("its CheckEvery is %d, and %d here", theirs.CheckEvery, ours.CheckEvery)
	case theirs.Start != ours.Start:
		reason = fmt.Sprintf("its world starts from another state, with the hash %016x, and %016x here", theirs.Start, ours.Start)
	case h.Local&n.metPlayers() != 0:
		reason = fmt.Sprintf("two peers list player %d in Local", (h.Local & n.metPlayers()).first())
	default:
		p.players = h.Local
		n.lastJoinAt = n.tick
		n.drop(0)
		return true
	}
	n.fail(fmt.Errorf("%w: %s", ErrRefused, reason))
	return false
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
func (n *network) apply(p *peer, h *header, runs []segment) {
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
	for _, r := range runs {
		if r.stream == checkStream {
			p.checks.appendFrom(r, p.agreed+1)
		} else if ((p.players | n.dropped) &^ n.inputs.finalized).has(r.stream) {
			n.inputs.byPlayer[r.stream].appendFrom(r, n.confirmed)
		}
	}
	p.updatePace(h, n.tick, n.lastLocalInput())
	if n.mismatch.Frame == 0 {
		n.mismatch = h.Mismatch
	}
	if h.Flags&flagLeaving != 0 && n.mismatch.Frame == 0 {
		n.drop(p.players)
	}
}
