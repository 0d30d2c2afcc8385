package rollback

// This file is a player's side of following: what it does for its guests. Nothing here makes it wait.

// want is what a follower asks of a player. From wantState on, the player is its sponsor.
type want uint8

const (
	wantNothing want = iota
	wantChecks
	wantState
	wantFrames
	wantSeat // and frames
)

// request is what a follower tells a player, besides its header.
type request struct {
	Want     want
	Admitted bool   // it knows the frame that gives it its seat
	Checks   uint32 // the last of the player's checks that has come
	Room     uint32 // the last frame that it has room for
	Download receipt
}

// guest is what a player knows of a follower.
type guest struct {
	request    request
	upload     upload
	seatAt     int // the frame on which this session has put the mark that admits it, or 0
	blockedFor int // the ticks for which it has asked for a player who is still heard
}

// The most that a guest is sent in a tick, beyond what it has acknowledged.
const (
	maxFeedFrames  = 128
	maxFeedPackets = 16
	maxFeedChecks  = 64
)

// isGuest reports whether a place holds a follower that is to be served now.
func (n *network) isGuest(pl *place) bool {
	return n.follower == nil && n.isFresh(pl) && pl.isOurs() && pl.latest.is(flagFollowing) && !pl.latest.is(flagStopped)
}

// sponsoredGuests visits the places of the guests that have chosen this session as their sponsor.
func (n *network) sponsoredGuests(yield func(*place) bool) {
	for i := range n.places {
		if pl := &n.places[i]; n.isGuest(pl) && pl.guest.request.Want >= wantState && !yield(pl) {
			return
		}
	}
}

// hearGuest takes in a follower's latest packet.
func (n *network) hearGuest(pl *place, segments []segment) {
	n.vet(pl)
	for _, seg := range segments {
		if seg.stream != requestStream {
			continue
		}
		decodeSingle(seg, &n.request)
		if max(n.request.Checks, n.request.Room, n.request.Download.Frame, n.request.Download.Pieces) <= maxCount {
			pl.guest.request = n.request
		}
	}
}

// tendGuests begins a tick: it clears the way for those who return, and chooses a state for those who need one.
func (n *network) tendGuests() {
	for i := range n.places {
		pl := &n.places[i]
		isOver := n.tick-pl.heardAt >= n.timeout || pl.latest.is(flagStopped) || !pl.latest.is(flagFollowing)
		if pl.guest.upload.state != nil && (isOver || pl.guest.request.Want < wantState) {
			pl.guest.upload = upload{}
		}
	}
	n.sharing.isWanted = false
	for pl := range n.sponsoredGuests {
		if n.err == nil && !n.ended {
			n.endOldTerms(pl)
		}
		n.chooseStateFor(pl)
	}
}

// endOldTerms drops the players whom a guest wants back, once their peer has fallen quiet. A guest
// that wants one who plays on is refused in the end.
func (n *network) endOldTerms(pl *place) {
	g := &pl.guest
	if g.seatAt != 0 && int(pl.latest.Complete) >= g.seatAt && !g.request.Admitted {
		g.seatAt = 0 // another sponsor has taken it past that frame
	}
	if g.seatAt != 0 || g.request.Admitted {
		return
	}
	if pl.latest.Local&n.local != 0 {
		pl.veto = vetoTaken
		return
	}
	inPlay := pl.latest.Local &^ n.dropped
	for player := range inPlay.all {
		if n.quietFor(player) >= graceTicks {
			continue
		}
		g.blockedFor++
		if g.blockedFor > n.timeout+graceTicks {
			pl.veto = vetoTaken
		}
		return
	}
	g.blockedFor = 0
	n.drop(inPlay)
}

// quietFor returns the ticks since a remote player's last packet, or since it was first awaited.
func (n *network) quietFor(player int) int {
	if p := n.peerWith(player); p != nil {
		return n.tick - p.heardAt
	}
	return n.tick - n.seats[player].awaitedFrom
}

// marksFor returns the marks that this session's guests need on its record for a frame.
func (n *network) marksFor(frame int) (m marks) {
	if n.sharing.claim(frame) {
		m |= markCheck
	}
	for pl := range n.sponsoredGuests {
		g, h := &pl.guest, &pl.latest
		if g.request.Want != wantSeat || g.seatAt != 0 || h.Local == 0 || h.Local&^n.inputs.finalized != 0 {
			continue
		}
		// A guest whose game goes its own way from the state would end the match for all. So it first
		// has to run to a check, and find that equal.
		untried := max(int(h.Base), n.checks.forgotten())
		isProven := int(h.Agreed) > untried
		checkIsComing := n.checks.last > untried || n.sharing.checkAskedIn > n.confirmed
		switch {
		case isProven && m.admits() == 0:
			m |= marks(h.Local)
			g.seatAt = frame
		case !isProven && !checkIsComing:
			m |= markCheck
		}
	}
	if m&markCheck != 0 {
		n.sharing.checkAskedIn = frame
	}
	return m
}

// noteAdmission follows each frame that is added to the history, with the players whom this session's mark on it admitted.
func (n *network) noteAdmission(frame int, admitted playerSet) {
	if frame == n.sharing.frame {
		n.sharing.terms = n.terms
	}
	for i := range n.places {
		if pl := &n.places[i]; pl.guest.seatAt == frame && pl.latest.Local != admitted {
			pl.guest.seatAt = 0 // the mark did not count, and another will follow
		}
	}
}

// sendToGuest sends a guest an offer of a state, or else the frames and checks that it lacks.
func (n *network) sendToGuest(pl *place) {
	g := &pl.guest
	n.fillHeaderAt(pl)
	n.header.Complete = uint32(n.stable)
	n.header.Base = uint32(n.checks.forgotten())
	last := n.stable
	if g.seatAt != 0 && g.seatAt <= n.stable {
		n.header.SeatAt = uint32(g.seatAt)
		last = g.seatAt
	}
	d := n.beginSync(pl)
	switch {
	case g.upload.state != nil:
		d.packet = appendSingle(d.packet, offerStream, &g.upload.state.offer)
	case g.request.Want == wantChecks:
		n.appendChecksFor(&d, pl)
	case g.request.Want >= wantFrames && !n.needsState(pl):
		have := int(pl.latest.Complete)
		fitting := maxFeedPackets * ((MaxPacketSize - d.head - segmentHeaderSize) / n.history.size)
		n.appendStream(&d, frameStream, &n.history, have, min(last, int(g.request.Room), have+min(fitting, maxFeedFrames)))
		n.appendChecksFor(&d, pl)
	}
	n.flush(d)
}

// appendChecksFor appends the checks of stable frames that a guest lacks, and has room for.
func (n *network) appendChecksFor(d *draft, pl *place) {
	have := int(pl.guest.request.Checks)
	if have < n.checks.forgotten() {
		return
	}
	last := min(n.checks.last, have+maxFeedChecks, int(pl.latest.Agreed)+streamLength)
	for last > have && n.frameOfCheck(last) > n.stable {
		last--
	}
	n.appendStream(d, checkStream, &n.checks, have, last)
}
