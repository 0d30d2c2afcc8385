package rollback

import (
	"math/rand/v2"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// network keeps this peer's streams and the others' up to date with each other. It
// knows nothing of the game.
//
// A place is one of the transport's, and holds whichever session sends from there. A peer is a
// session with players in the match, whether its packets come from a place of its own or are relayed.
// A follower is a session that is handed whole frames: a spectator, or a player who has yet to be
// given its seat back. To the players that it reaches, it is a guest. One of them, its sponsor, hands it the frames.
type network struct {
	networkOptions
	session uint32 // a random number, which is half of each of our ids
	places  []place
	peers   [MaxPlayers]peer // each under its first player
	tick    int
	err     error // what stopped the session

	started bool      // as [flagStarted]
	match   uint32    // a number that is the same at every peer of a match, once it has started
	everMet playerSet // those who have had a peer
	dropped playerSet
	terms   terms
	seats   [MaxPlayers]seat

	inputs *inputs
	// history has all the players' records for each frame that needs no guess.
	history stream
	// stable is the last frame that is in every player's history. It stands, whoever is dropped.
	stable int
	// confirmed is the timeline's. Inputs up to it are needed only by other peers.
	confirmed int

	capacity schema.Capacities
	ranOut   capacitySet // in the frames confirmed since the last check

	checks   stream
	base     int  // as in [header]
	ended    bool // the last check is that of the last frame
	agreed   int  // up to which check all were equal at every peer
	mismatch mismatch
	done     playerSet // as in [header]

	follower   *follower // nil for a session whose players have seats
	sharing    sharing
	relayedFor playerSet // those whose packets have been passed on

	flags      flags
	restedAt   int // the tick of the last rest
	lastJoinAt int // the tick at which the last peer joined
	stats      *Stats

	sizes recordSizes

	// Scratch.
	header  header
	request request
	offer   offer
	check   [2]check
	packet  [MaxPacketSize]byte
}

// networkOptions is what a network takes from a [Config].
type networkOptions struct {
	transport    Transport
	settings     settings
	local        playerSet
	rejoins      bool
	timeout      int
	admit        func(Visitor) bool
	maxStateSize int
	transferRate int
}

// peer is what is known of another session that plays. A field whose name ends in At is one of our ticks.
type peer struct {
	session uint32
	players playerSet // none, if this is no peer
	veto    veto
	home    *place // where its own packets come from; nil if it has only been relayed

	heardAt     int
	restartedAt int // when another session last called with its players

	// What it has said of itself: see header.
	have         [MaxPlayers]int
	complete     int
	met, dropped playerSet
	terms        terms
	base         int
	acked        int // up to which of our checks all were found equal there

	theirChecks
	pace
}

// maxUnchecked is how many checks may await an answer before the session waits.
const maxUnchecked = streamLength / 2

func newNetwork(options networkOptions, core *engine.Core, in *inputs, stats *Stats) *network {
	sizes := recordSizesFor(len(in.byPlayer), in.byPlayer[0].size, checkSizeFor(core.Spec.Model))
	n := &network{
		networkOptions: options,
		session:        rand.Uint32() | 1, // 0 stands for a session that has not been heard
		everMet:        options.local,
		inputs:         in,
		history:        newStream(sizes[frameStream], historyLength),
		capacity:       core.Capacities(),
		checks:         newStream(sizes[checkStream], streamLength+historyLength/int(options.settings.CheckEvery)),
		stats:          stats,
		sizes:          sizes,
	}
	if n.transport != nil {
		n.places = make([]place, n.transport.Peers())
	}
	for i := range n.places {
		// Each place is told another id, so that a transport can tell from an answer which of them gave it.
		n.places[i] = place{index: i, id: uint64(n.session)<<32 | uint64(rand.Uint32())}
	}
	if n.rejoins || n.local == 0 {
		n.follower = new(follower)
	}
	return n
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

// playing reports whether a peer, which may be nil, takes part in the session.
func (n *network) playing(p *peer) bool { return p != nil && p.players&^n.dropped != 0 }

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

// peerOf returns the peer that sent a header, or nil if its session is not one.
func (n *network) peerOf(h *header) *peer {
	if h.is(flagFollowing) || h.Local == 0 {
		return nil
	}
	if p := &n.peers[h.Local.first()]; p.players == h.Local && p.session == sessionOf(h.From) {
		return p
	}
	return nil
}

// peerWith returns the peer of a remote player, or nil if it has not been met.
func (n *network) peerWith(player int) *peer {
	for i := range n.peers {
		if n.peers[i].players.has(player) {
			return &n.peers[i]
		}
	}
	return nil
}

func (n *network) everyone() playerSet { return everyoneOf(len(n.inputs.byPlayer)) }

// metPlayers returns the players whose peer is known.
func (n *network) metPlayers() playerSet {
	met := n.local
	for i := range n.peers {
		met |= n.peers[i].players
	}
	return met
}

// unmetPlayers returns those who are neither met nor dropped.
func (n *network) unmetPlayers() playerSet { return n.everyone() &^ n.metPlayers() &^ n.dropped }

// startIfAllMet lets a player's session take frames from now on, once it awaits nobody.
func (n *network) startIfAllMet() {
	if n.started || n.unmetPlayers() != 0 {
		return
	}
	n.started = true
	if n.rejoins {
		return // its sponsor has told it the match's number
	}
	n.match = n.session
	for i := range n.peers {
		n.match += n.peers[i].session
	}
}

// lastLocalInput returns the frame of the last local input.
func (n *network) lastLocalInput() int { return n.inputs.byPlayer[n.local.first()].last }
