package rollback

import (
	"math/rand/v2"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// network keeps this peer's streams and the others' up to date with each other. It
// knows nothing of the game.
type network struct {
	transport Transport
	settings  settings
	nonce     uint64 // a random number that names this session: see idFor
	peers     []peer // as the transport numbers them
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

// peer is what is known of another peer. A field whose name ends in At is one of our ticks.
type peer struct {
	idMask  uint64 // turns our nonce into our id for this peer
	nonce   uint64 // its id for us, or 0 if it has not been heard
	joined  bool   // it has answered this session, and nonce is fixed
	players playerSet
	heardAt int

	restartedAt int // when another session last sent a hello in its place
	otherMatch  otherMatch

	// What it has said of itself: see header.
	have         [MaxPlayers]int
	met, dropped playerSet

	checks   stream
	agreed   int  // how many of its checks were found equal here
	acked    int  // how many of ours were found equal there
	finished bool // it has begun another session

	pace
}

// maxUnchecked is how many checks may await an answer before the session waits.
const maxUnchecked = streamLength / 2

func newNetwork(transport Transport, core *engine.Core, shared settings, in *inputs, local playerSet, stats *Stats) *network {
	checkSize := checkSizeFor(core.Spec.Model)
	n := &network{
		transport: transport,
		settings:  shared,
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

// idFor returns what this session calls itself to a peer. Each peer is told another id,
// so that a transport can tell from an answer which of its peers gave it.
func (n *network) idFor(p *peer) uint64 { return n.nonce ^ p.idMask }

// matchNumber returns a number that is the same at every peer of a match. The ids of one
// session differ only in their lower halves, so it sums the upper ones.
func (n *network) matchNumber() uint32 {
	number := uint32(n.nonce >> 32)
	for i := range n.peers {
		if p := &n.peers[i]; p.joined {
			number += uint32(p.nonce >> 32)
		}
	}
	return number
}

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

func (n *network) hasPlayingPeer() bool {
	for range n.playingPeers {
		return true
	}
	return false
}

// metPlayers returns the players whose peer is known.
func (n *network) metPlayers() playerSet {
	met := n.local
	for i := range n.peers {
		met |= n.peers[i].players
	}
	return met
}

// allJoined reports whether every player has joined or been dropped.
func (n *network) allJoined() bool {
	everyone := playerSet(1)<<n.settings.Players - 1
	return n.metPlayers()|n.dropped == everyone
}

// lastLocalInput returns the frame of the last local input.
func (n *network) lastLocalInput() int { return n.inputs.byPlayer[n.local.first()].last }
