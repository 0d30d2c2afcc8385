package rollback

import "fmt"

// veto is why a session that has the right settings is refused.
type veto uint8

const (
	noVeto veto = iota
	vetoAdmit
	vetoTaken
	vetoTwice
)

// err returns the error of a session with some local players, which another player has vetoed.
func (v veto) err(by int, local playerSet) error {
	switch v {
	case vetoTaken:
		return fmt.Errorf("%w: player %d says that a player in Local is still in the match", ErrRefused, by)
	case vetoTwice:
		return errListedTwice(local)
	}
	return fmt.Errorf("%w: player %d does not admit this peer", ErrRefused, by)
}

func errListedTwice(players playerSet) error {
	return fmt.Errorf("%w: two peers list player %d in Local", ErrRefused, players.first())
}

// agreesOnSettings reports whether the sender of a header can be in one match with this session. If it
// cannot, a session that has not started fails. One that has is never stopped by whoever calls, and no
// session is by a follower.
func (n *network) agreesOnSettings(h *header) bool {
	theirs := h.Settings
	// A follower will be sent the state, so where it starts from does not matter.
	weAwaitState := n.follower != nil && !n.started
	theyAwaitState := h.is(flagFollowing) && !h.is(flagStarted)
	if weAwaitState || theyAwaitState {
		theirs.Start = n.settings.Start
	}
	if theirs != n.settings && !n.started && !h.is(flagFollowing) && n.err == nil {
		n.fail(fmt.Errorf("%w: %s", ErrRefused, differenceBetween(n.settings, theirs)))
	}
	return theirs == n.settings
}

func differenceBetween(ours, theirs settings) string {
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
	case ours.HashSave:
		return fmt.Sprintf("its world or what its Save returns starts from another state, with the hash %016x, and %016x here", theirs.Start, ours.Start)
	}
	return fmt.Sprintf("its world starts from another state, with the hash %016x, and %016x here", theirs.Start, ours.Start)
}

// heedVeto stops a session that a player refuses, unless it is already playing or watching.
func (n *network) heedVeto(h *header) {
	awaitsSeat := n.follower != nil && n.rejoins
	if h.Veto != noVeto && (!n.started || awaitsSeat) && n.err == nil {
		n.fail(h.Veto.err(h.Local.first(), n.local))
	}
}

// meet returns the peer that sent a player's header. It makes one of a session whose players have
// none, and returns nil if the session cannot be one.
func (n *network) meet(h *header) *peer {
	if p := n.peerOf(h); p != nil {
		return p
	}
	pl := n.placeOf(sessionOf(h.From))
	if !n.terms.agreeOn(h.Local, &h.Terms) || !n.makeRoomFor(h.Local, pl) {
		return nil
	}
	p := &n.peers[h.Local.first()]
	base := max(n.base, int(h.Base))
	*p = peer{session: sessionOf(h.From), players: h.Local, base: base, acked: base}
	p.skipTo(base, n.checks.size)
	n.everMet |= p.players
	n.lastJoinAt = n.tick
	if n.seats[h.Local.first()].admittedIn != 0 && !n.admitsReturned(h.Local, pl) {
		p.veto = vetoAdmit
		n.drop(p.players)
	}
	n.drop(0) // if one of its players was dropped before it joined, so are the rest
	return p
}

// makeRoomFor reports whether no other session has some players. It forgets one that has fallen quiet
// before anything came to rest on it. The place, which may be nil, is that of the session that wants them.
func (n *network) makeRoomFor(players playerSet, pl *place) bool {
	if players&n.local != 0 {
		n.refuseTwin(players&n.local, pl)
		return false
	}
	for i := range n.peers {
		rival := &n.peers[i]
		switch {
		case rival.players&players == 0:
		case !n.playing(rival) || n.hasInputsOf(rival.players):
			return false
		case n.tick-rival.heardAt >= graceTicks:
			*rival = peer{}
			n.started = false
		default:
			// Only time tells a peer that has restarted from a second one with its players.
			if pl != nil && rival.heardAt-pl.joinedAt >= graceTicks {
				n.refuseTwin(rival.players&players, pl)
			}
			return false
		}
	}
	return true
}

func (n *network) refuseTwin(players playerSet, pl *place) {
	if pl != nil {
		pl.veto = vetoTwice
	}
	if !n.started && n.err == nil {
		n.fail(errListedTwice(players))
	}
}

// admitsReturned reports whether the game lets in players to whom any peer has given their seats back.
// Their place is nil if their packets are relayed.
func (n *network) admitsReturned(players playerSet, pl *place) bool {
	if pl == nil {
		return n.askGame(players, Relayed)
	}
	n.vet(pl)
	return pl.veto == noVeto
}

// vet asks the game about a place's occupant, unless it has been asked about it with the same players.
func (n *network) vet(pl *place) {
	isNew := !pl.vetted || pl.vettedAs != pl.latest.Local
	if isNew && pl.veto == noVeto && !n.askGame(pl.latest.Local, pl.index) {
		pl.veto = vetoAdmit
	}
	pl.vetted = true
	pl.vettedAs = pl.latest.Local
}

func (n *network) askGame(players playerSet, place int) bool {
	if n.admit == nil {
		return true
	}
	if players == 0 {
		return n.admit(Visitor{Player: Spectator, Peer: place})
	}
	for player := range players.all {
		if !n.admit(Visitor{Player: player, Peer: place}) {
			return false
		}
	}
	return true
}
