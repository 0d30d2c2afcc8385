package rollback

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// ErrDropped is what [Session.Advance] returns once another peer has dropped this one.
var ErrDropped = errors.New("the other peers have dropped this one")

// Drop puts a remote player out of the session, with any others at its peer, so
// that the rest can play on. It is enough that one peer calls it, and it may be
// called again, or before the player has joined.
//
// The peers then agree on the last input that any of them has from that player.
// From the frame after, [Frame.Dropped] is true, until the player comes back with [Config.Rejoin].
//
// A spectator cannot drop anyone. For a returning player who has no seat yet, Drop does nothing.
func (s *Session[I]) Drop(player int) error {
	err := within("player", player, 0, s.timeline.Players-1)
	if err == nil && s.net.local.has(player) {
		err = fault.New(physics.ErrInvalid, "player %d is local: to leave, close the session", player)
	}
	if err == nil {
		err = require(!s.timeline.Spectate, "a spectator cannot drop a player")
	}
	if err != nil {
		return fmt.Errorf("Drop: %w", err)
	}
	if s.net.follower == nil {
		s.net.drop(1 << player)
	}
	return nil
}

// drop stops listening to some players, and to those who share a peer with a
// dropped one. Every packet from now on tells the others to do likewise.
func (n *network) drop(players playerSet) {
	n.dropped |= players
	for i := range n.peers {
		if p := &n.peers[i]; p.players&n.dropped != 0 {
			n.dropped |= p.players
		}
	}
}

// finalizeDrops ends the dropped players' streams, once every peer that is left says
// that it has dropped the same players and has as many of their inputs. None of
// those peers can come by another, as they now listen only to each other. So each
// finds the same last frame, even if more are dropped in the meantime.
//
// A peer that has ended a stream passes its last record on like the others, and whoever gets that has ended it too.
func (n *network) finalizeDrops() {
	pending := n.dropped &^ n.inputs.finalized
	if pending == 0 || n.unmetPlayers() != 0 {
		return
	}
	for p := range n.playingPeers {
		if !n.agreesOnDrops(p, pending) {
			return
		}
	}
	for player := range pending.all {
		n.inputs.finalize(player)
	}
}

func (n *network) agreesOnDrops(p *peer, pending playerSet) bool {
	for player := range pending.all {
		if p.have[player] != n.inputs.byPlayer[player].last {
			return false
		}
	}
	// Peers whose terms differ do not agree on who is left.
	return p.dropped == n.dropped && p.terms == n.terms
}
