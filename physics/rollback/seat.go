package rollback

import "math"

// A player's time in a match is a series of terms. The first begins with the match. Each ends with a drop,
// and the next begins when some other player admits it again, by a mark on one of its own records. No
// peer has that frame in its history without the mark, so all give the seat back at the same frame, and if
// the sponsor is dropped meanwhile, the peers' agreement on its last record decides whether the mark counts.

const (
	// historyLength is how many frames a session keeps for its followers: 68 seconds at 60 Hz.
	historyLength = 4096
	// leadIn is for how many frames after its admission a player is still out of the game. Every peer fills
	// in those records itself, so none waits while the player hears the news and sends its first inputs.
	leadIn = MaxDelay
)

// terms has, for each player, how many times it has been admitted again.
type terms [MaxPlayers]uint16

func (t *terms) agreeOn(players playerSet, other *terms) bool {
	for player := range players.all {
		if t[player] != other[player] {
			return false
		}
	}
	return true
}

// seat is a player's present term, if that is not the first.
type seat struct {
	admittedIn  int // the frame, or 0 if that was before this session played
	awaitedFrom int // the tick from which this session has expected to meet the player
	previousEnd int // the last record of the term before
}

// roster is who is in a match, as one session sees it.
type roster struct {
	Local   playerSet
	Dropped playerSet // in their present terms
	Terms   terms
}

// ends returns those of some players whose given terms are over, by this roster.
func (r *roster) ends(players playerSet, given *terms) (over playerSet) {
	for player := range players.all {
		if r.Terms[player] > given[player] || r.Terms[player] == given[player] && r.Dropped.has(player) {
			over |= 1 << player
		}
	}
	return over
}

// excludes reports whether the session of another roster is out of the match, by this one.
func (r *roster) excludes(other *roster) bool { return r.ends(other.Local, &other.Terms) != 0 }

// dropsIn returns the players whose present terms another session knows to be over.
func (n *network) dropsIn(r *roster) playerSet { return r.ends(n.everyone(), &n.terms) }

func (n *network) isDroppedIn(r *roster) bool { return n.dropsIn(r)&n.local != 0 }

// hearRoster takes in what a peer says of terms and drops, unless it has said something later.
func (p *peer) hearRoster(r *roster) {
	for player, term := range r.Terms {
		bit := playerSet(1) << player
		if term > p.terms[player] {
			p.terms[player] = term
			p.dropped &^= bit
		}
		if term == p.terms[player] {
			p.dropped |= r.Dropped & bit
		}
	}
}

// recordIn returns a player's record in a frame of the history.
func (n *network) recordIn(frame, player int) []byte {
	size := n.sizes[player]
	return n.history.at(frame)[player*size:][:size]
}

// goneIn returns the players who have no seat in a frame of the history.
func (n *network) goneIn(frame int) (gone playerSet) {
	for player := range n.inputs.byPlayer {
		if marksOf(n.recordIn(frame, player))&markGone != 0 {
			gone |= 1 << player
		}
	}
	return gone
}

// beginTerms counts the terms that a frame of the history begins, and returns whom each player admits in it.
// A mark counts only if all its players are gone, and no lower player has admitted one of them.
func (n *network) beginTerms(frame int) (bySponsor [MaxPlayers]playerSet, admitted playerSet) {
	free := n.goneIn(frame)
	for player := range free.all {
		if n.terms[player] == math.MaxUint16 {
			free &^= 1 << player
		}
	}
	for sponsor := range n.inputs.byPlayer {
		if asked := marksOf(n.recordIn(frame, sponsor)).admits(); asked&^free == 0 {
			bySponsor[sponsor] = asked
			admitted |= asked
			free &^= asked
		}
	}
	for player := range admitted.all {
		n.terms[player]++
	}
	return bySponsor, admitted
}

// extendHistory adds the frames whose records have all come, and gives back the seats that they admit to.
// It must follow whatever adds records, before the timeline asks which frames are complete.
func (n *network) extendHistory() {
	for n.history.last < n.inputs.lastCompleteFrame() {
		n.history.grow()
		frame := n.history.last
		for player := range n.inputs.byPlayer {
			copy(n.recordIn(frame, player), n.inputs.latest(player, frame))
		}
		bySponsor, admitted := n.beginTerms(frame)
		n.giveSeats(admitted, frame)
		n.noteAdmission(frame, bySponsor[n.local.first()])
	}
}

// giveSeats lets some players' streams go on, after a frame that has admitted them.
func (n *network) giveSeats(players playerSet, frame int) {
	for player := range players.all {
		if p := n.peerWith(player); p != nil {
			*p = peer{}
		}
		s := &n.inputs.byPlayer[player]
		n.seats[player] = seat{admittedIn: frame, awaitedFrom: n.tick, previousEnd: s.last}
		s.last = max(s.last, frame+leadIn-s.length)
		for s.last < frame+leadIn {
			n.inputs.add(player, markAbsent)
		}
	}
	n.dropped &^= players
	n.inputs.finalized &^= players
}

// isLeadingIn reports whether a player whose stream ends at some record has yet to give an input in its new term.
func (n *network) isLeadingIn(player, last int) bool {
	admittedIn := n.seats[player].admittedIn
	return admittedIn != 0 && last <= admittedIn+leadIn
}

// updateStable moves n.stable on to the last frame that every player is known to have.
func (n *network) updateStable() {
	if n.follower != nil || !n.started {
		return
	}
	stable := n.history.last
	for p := range n.playingPeers {
		stable = min(stable, p.complete)
	}
	for player := range n.unmetPlayers().all {
		stable = min(stable, n.seats[player].admittedIn)
	}
	n.stable = max(n.stable, stable)
}
