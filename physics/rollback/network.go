package rollback

import (
	"math/bits"
	"math/rand/v2"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// network keeps this peer's streams and the others' up to date with each other. It
// knows nothing of the game.
type network struct {
	transport Transport
	settings  settings
	nonce     uint64
	peers     []peer
	tick      int
	err       error // what stopped the session

	inputs         *inputs
	local, dropped playerSet
	// confirmed is the timeline's. Inputs up to it are needed only by other peers.
	confirmed int

	capacity schema.Capacities
	ranOut   capacitySet // in the frames confirmed since the last check

	checks   stream
	ended    bool // the last check is that of the last frame
	agreed   int  // how many checks were equal at every peer
	mismatch mismatch

	flags      flags
	restedAt   int // the tick of the last rest
	lastJoinAt int // the tick at which the last peer joined
	stats      *Stats

	// Scratch.
	header header
	check  [2]check
	packet [MaxPacketSize]byte
}

// peer is what is known of another peer.
type peer struct {
	idMask  uint64 // what sets our nonce apart for this peer
	nonce   uint64
	joined  bool // it has answered this session, and nonce is fixed
	players playerSet
	heardAt int

	restartedAt int // when another session last called in its place
	otherMatch  otherMatch

	have         [MaxPlayers]int // as it last said
	met, dropped playerSet

	checks   stream
	agreed   int  // how many of its checks were found equal here
	acked    int  // how many of ours were found equal there
	finished bool // it has begun another session

	pace
}

// maxUnchecked is how many checks may await an answer before the session waits.
const maxUnchecked = streamLength / 2

func newNetwork(transport Transport, core *engine.Core, t settings, in *inputs, local playerSet, stats *Stats) *network {
	checkSize := checkSizeFor(core.Spec.Model)
	n := &network{
		transport: transport,
		settings:  t,
		nonce:     rand.Uint64() | 1, // 0 stands for a peer that has not been heard
		inputs:    in,
		local:     local,
		capacity:  core.Capacities(),
		checks:    newStream(checkSize),
		stats:     stats,
	}
	if transport != nil {
		n.peers = make([]peer, transport.Peers())
	}
	for i := range n.peers {
		n.peers[i].idMask = uint64(i) << 8
		n.peers[i].checks = newStream(checkSize)
	}
	return n
}

// idFor returns what this session calls itself to a peer. Each peer hears another name,
// so that a transport can tell from an answer which of its peers gave it.
func (n *network) idFor(p *peer) uint64 { return n.nonce ^ p.idMask }

// fail stops the session, unless something else has.
func (n *network) fail(err error) {
	if n.err == nil {
		n.err = err
	}
}

// leaveOnError stops the session for a reason of this peer's own, if there is one. The others
// have no such reason, so they are told not to wait.
func (n *network) leaveOnError(err error) {
	n.fail(err)
	if err != nil {
		n.flags |= flagLeaving
	}
}

func (s playerSet) first() int { return bits.TrailingZeros8(uint8(s)) }

// playing reports whether a peer takes part in the session.
func (n *network) playing(p *peer) bool { return p.joined && p.players&^n.dropped != 0 }

// playingPeers visits the peers that take part.
func (n *network) playingPeers(yield func(*peer) bool) {
	for i := range n.peers {
		if p := &n.peers[i]; n.playing(p) && !yield(p) {
			return
		}
	}
}

// metPlayers returns the players whose peer is known.
func (n *network) metPlayers() playerSet {
	seated := n.local
	for i := range n.peers {
		seated |= n.peers[i].players
	}
	return seated
}

// allJoined reports whether every player has joined or been dropped.
func (n *network) allJoined() bool { return n.metPlayers()|n.dropped == 1<<n.settings.Players-1 }

// lastLocalInput returns the frame of the last local input.
func (n *network) lastLocalInput() int { return n.inputs.byPlayer[n.local.first()].last }

// send tells each peer all that it is not known to have.
func (n *network) send() {
	for i := range n.peers {
		// A dropped peer is answered for as long as it speaks, so that it learns.
		if p := &n.peers[i]; !p.joined || p.players&n.dropped == 0 || max(p.heardAt, p.restartedAt) == n.tick {
			n.sendTo(i, p)
		}
	}
}

func (n *network) sendTo(index int, p *peer) {
	n.header = header{
		From: n.idFor(p), To: p.nonce, Settings: n.settings, Flags: n.flags, Local: n.local, Dropped: n.dropped, Met: n.metPlayers(),
		Agreed: uint32(p.agreed), Mismatch: n.mismatch, Tick: uint32(n.tick), Echo: uint32(p.echo(n.tick)), Lead: int16(p.lead),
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
	packet := appendHeader(n.packet[:0], &n.header)
	// Until all have joined, a peer that restarts can take its seat again, as none has its inputs.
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

// appendStream appends a stream's records after the one numbered have. It sends the
// packet, and begins another, as often as that is full.
func (n *network) appendStream(packet []byte, index, id int, s *stream, have int) []byte {
	for have = max(have, s.last-streamLength); ; {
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
