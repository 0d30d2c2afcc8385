package rollback

import "fmt"

// This file is the network's side of following: choosing a sponsor, and taking in what the players send.

const (
	// sponsorPatience is how many ticks a sponsor may be quiet before another player is asked.
	sponsorPatience = 2 * graceTicks
	// closeEnough is by how many frames a returning player may lag when it asks for its seat.
	closeEnough = leadIn / 2
)

// follower is what a session keeps while it follows.
type follower struct {
	sponsor *place // nil if there is none
	heardAt int    // the tick of the last packet from a sponsor
	// view is the sponsor's roster, or that of the last one. If the players have split, it says which side is followed.
	view     roster
	download *download // nil if there is none

	seatAt  int    // the frame that gives the local players their seats, if it is known
	welcome roster // the sponsor's when it told of that

	idleInDispute int // the ticks without a frame to run since the players found a desync
}

func (f *follower) changeSponsor(to *place) {
	f.sponsor = to
	f.download = nil
}

// isSource reports whether a place holds a player of the match that is followed.
func (n *network) isSource(pl *place) bool {
	f := n.follower
	isOnOtherSide := n.started && pl != f.sponsor && f.view.excludes(&pl.latest.roster)
	return pl.holdsPlayer() && !isOnOtherSide
}

// isServing reports whether a place holds a source that can be expected to send more.
func (n *network) isServing(pl *place) bool {
	return n.isSource(pl) && !pl.latest.is(flagStopped) && n.tick-pl.heardAt < sponsorPatience
}

// isOverruled reports whether another player would make a better sponsor than the one in a place.
func (n *network) isOverruled(pl *place) bool {
	for i := range n.places {
		if other := &n.places[i]; n.isServing(other) && n.prefers(&other.latest, &pl.latest) {
			return true
		}
	}
	return false
}

// prefers reports whether the sender of one header is a better sponsor than that of another.
func (n *network) prefers(a, b *header) bool {
	isOurOldSession := func(h *header) bool { return h.Local&n.local != 0 }
	hasNextFrame := func(h *header) bool { return int(h.Forgotten) <= n.history.last }
	switch {
	case isOurOldSession(a) || a.Local == b.Local || b.excludes(&a.roster):
		return false
	case isOurOldSession(b) || a.excludes(&b.roster):
		return true
	}
	return hasNextFrame(a) && !hasNextFrame(b)
}

// chooseSponsor keeps the sponsor for as long as it serves, and then takes another, if there is one.
func (n *network) chooseSponsor() {
	f := n.follower
	suits := func(pl *place) bool { return pl != nil && n.isServing(pl) && !n.isOverruled(pl) }
	if f.sponsor != nil && f.sponsor.holdsPlayer() {
		f.view = f.sponsor.latest.roster
	}
	for i := 0; i < len(n.places) && !suits(f.sponsor); i++ {
		if pl := &n.places[i]; suits(pl) {
			f.changeSponsor(pl)
			f.view = pl.latest.roster
		}
	}
}

// hearAsFollower takes in a player's packet. Any may send checks, and only the sponsor the rest.
func (n *network) hearAsFollower(pl *place, h *header, segments []segment) {
	f := n.follower
	if n.err != nil || !n.isSource(pl) {
		return
	}
	isSponsor := pl == f.sponsor
	if isSponsor {
		f.heardAt = n.tick
	}
	if isSponsor && n.rejoins && n.started && f.seatAt == 0 && int(h.SeatAt) > n.confirmed {
		f.seatAt = int(h.SeatAt)
		f.welcome = h.roster
	}
	for _, seg := range segments {
		switch {
		case seg.stream == offerStream && isSponsor:
			decodeSingle(seg, &n.offer)
			n.considerOffer(&n.offer, h.Local.first())
		case !n.started:
		case seg.stream == frameStream && isSponsor:
			n.history.appendFrom(seg, n.oldestReadable())
		case seg.stream == checkStream && pl.checks.ring != nil:
			pl.checks.appendFrom(seg, pl.agreed+1)
		}
	}
}

// oldestReadable returns the first frame that must stay in the history for [Session.ConfirmedInput].
func (n *network) oldestReadable() int { return max(n.confirmed-InputHistory, n.history.floor) + 1 }

// considerOffer begins to fetch a state, unless this session has that one or a later.
func (n *network) considerOffer(o *offer, from int) {
	f := n.follower
	isStale := n.started && int64(o.Frame) <= int64(n.confirmed) || f.download != nil && o.Frame <= f.download.offer.Frame
	if isStale {
		return
	}
	if err := o.check(n.maxStateSize); err != nil {
		n.fail(fmt.Errorf("the state from player %d: %w", from, err))
		return
	}
	f.download = &download{offer: *o, receipt: receipt{Frame: o.Frame}}
}

// sendRequest tells a player what this session has and wants.
func (n *network) sendRequest(pl *place) {
	f := n.follower
	n.request = request{
		Want:     n.wantFrom(pl),
		Admitted: f.seatAt != 0,
		Checks:   uint32(max(pl.checks.last, n.base)),
		Room:     uint32(min(n.oldestReadable()+n.history.length-1, maxCount)),
	}
	if f.download != nil && pl == f.sponsor {
		n.request.Download = f.download.receipt
	}
	n.fillHeaderAt(pl)
	n.header.Agreed = uint32(pl.agreed)
	d := n.beginSync(pl)
	d.packet = appendSingle(d.packet, requestStream, &n.request)
	n.flush(d)
}

func (n *network) wantFrom(pl *place) want {
	f := n.follower
	switch {
	case !n.isSource(pl) || pl != f.sponsor && !n.started:
		return wantNothing
	case pl != f.sponsor:
		return wantChecks
	case !n.started || f.download != nil:
		return wantState
	case n.rejoins && f.seatAt == 0 && n.framesBehind() <= closeEnough:
		return wantSeat
	}
	return wantFrames
}

// framesBehind returns how many stable frames this follower knows of, and has not run.
func (n *network) framesBehind() int {
	if n.ended {
		return 0
	}
	known := n.history.last
	if sponsor := n.follower.sponsor; sponsor != nil {
		known = max(known, int(sponsor.latest.Complete))
	}
	return known - n.confirmed
}

// resumeAt has the streams go on from a state that the world has been put in.
func (n *network) resumeAt(o *offer) {
	f := n.follower
	frame := int(o.Frame)
	for player := range n.inputs.byPlayer {
		n.inputs.byPlayer[player].restartAfter(frame)
	}
	n.history.restartAfter(frame)
	n.checks.restartAfter(int(o.Checks))
	n.confirmed = frame
	n.base = int(o.Checks)
	n.agreed = n.base
	n.stats.Agreed = frame
	n.ended = o.Ends
	n.ranOut = 0
	n.terms = o.Terms
	n.match = o.Match
	n.settings.Start = f.sponsor.latest.Settings.Start
	n.started = true
	f.download = nil
	f.seatAt = 0
}

// dealFrame hands the records of the next frame in the history to the players' streams, for the timeline to run.
func (n *network) dealFrame() {
	for player := range n.inputs.byPlayer {
		copy(n.inputs.byPlayer[player].grow(), n.recordIn(n.confirmed+1, player))
	}
}

// passFrame follows the frame that has just been run. If that gives the local players their seats, the session plays from now on.
func (n *network) passFrame() {
	f := n.follower
	frame := n.confirmed
	_, admitted := n.beginTerms(frame)
	if frame != f.seatAt {
		return
	}
	f.seatAt = 0
	if n.local&^admitted != 0 || n.ended {
		return
	}
	n.follower = nil
	n.started = false // until it has met the other players
	n.everMet = n.everyone()
	n.history.cutAfter(frame)
	n.stable = frame
	n.base = n.checks.last
	for player := range n.seats {
		n.seats[player].awaitedFrom = n.tick
	}
	n.dropped = n.goneIn(frame)
	n.inputs.finalized = n.dropped
	n.giveSeats(admitted, frame)
	// The others may have agreed on a dropped player's last input without this session, so it must take no more from that one.
	if n.isDroppedIn(&f.welcome) {
		n.fail(ErrDropped)
	}
	n.drop(n.dropsIn(&f.welcome) &^ n.local)
}

// compareAsFollower compares our checks with those of every player in reach. One that is equal at any of them counts as agreed.
func (n *network) compareAsFollower() {
	f := n.follower
	for i := range n.places {
		pl := &n.places[i]
		if !n.started || !n.isSource(pl) {
			continue
		}
		lacking := int(pl.latest.Base) // the checks that it cannot send
		pl.skipTo(max(n.base, lacking, n.checks.last-maxUnchecked), n.checks.size)
		// A player that has split from the sponsor has other inputs, and so other hashes.
		if pl != f.sponsor && pl.latest.excludes(&f.view) {
			continue
		}
		skipped := pl.agreed
		n.compareWith(&pl.theirChecks, pl.latest.Local)
		if pl.agreed > skipped {
			n.agreeUpTo(pl.agreed)
		}
		if pl == f.sponsor {
			n.agreed = max(n.agreed, min(lacking, n.checks.last))
		}
	}
	// The players' own desync is taken up last, since a comparison here tells which of them went astray.
	if f.sponsor != nil && f.sponsor.latest.Mismatch.found() && n.history.last == n.confirmed {
		f.idleInDispute++
		if f.idleInDispute >= graceTicks && !n.mismatch.found() {
			n.mismatch = f.sponsor.latest.Mismatch
		}
	}
}
