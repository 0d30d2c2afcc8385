package rollback

import "fmt"

// A state for followers is always that of a frame whose hash all players have found equal. A sponsor marks one of
// its inputs, so that all check that frame. It keeps the state whenever it runs the frame, waits for the peers'
// checks, and then compresses the state a little in each tick.

const (
	// maxFramesFromStart is how old a match may be for a spectator to run it from frame 1, and need no snapshot.
	maxFramesFromStart = 300
	// maxStateAge is for how many frames a state is offered to those who arrive. However many ask, no more
	// than one is made in that time.
	maxStateAge = 120
)

// sharing is the making of a state for followers.
type sharing struct {
	isWanted     bool // a guest is waiting for one
	checkAskedIn int  // the last frame on which this session has put markCheck

	frame int   // of the state that is being made, or 0
	check int   // the number of that frame's check, once it is confirmed
	terms terms // after that frame

	// start is the state before frame 1, while the match is young. A spectator that is offered it has
	// that world already, so it holds only what Save returned.
	start         *sharedState
	startIsWanted bool

	packing *sharedState // it is being compressed
	latest  *sharedState
	turn    int // the place that is first to be sent a piece
}

// claim reports whether the next state is to be that of a frame which is about to get its input.
func (s *sharing) claim(frame int) bool {
	if !s.isWanted || s.frame != 0 || s.packing != nil {
		return false
	}
	s.frame = frame
	return true
}

// needsState reports whether a sponsored guest has no state, or one too old for what this session still has.
func (n *network) needsState(pl *place) bool {
	return pl.guest.request.Want == wantState || int(pl.latest.Complete) < n.history.forgotten()
}

// chooseStateFor begins, keeps or ends the upload to a sponsored guest.
func (n *network) chooseStateFor(pl *place) {
	up, h, start := &pl.guest.upload, &pl.latest, n.sharing.start
	needsState := n.started && n.needsState(pl)
	if up.state != nil && (!needsState || int(up.state.offer.Frame) < n.history.forgotten()) {
		*up = upload{}
	}
	isAtStart := h.Local == 0 && !h.is(flagStarted) && h.Settings.Start == n.settings.Start
	switch {
	case up.state != nil || !needsState:
	case isAtStart && start != nil && start.isPacked():
		start.offer.Match = n.match
		up.begin(start)
	case isAtStart && start != nil:
		n.sharing.startIsWanted = true
	case n.sharing.latest != nil:
		up.begin(n.sharing.latest)
	default:
		n.sharing.isWanted = true
	}
}

// keepStart takes the state before frame 1, if that frame is next and a spectator could come.
func (s *Session[I]) keepStart() (err error) {
	t, n := s.timeline, s.net
	if t.reached > 0 || n.sharing.start != nil || len(n.places) == 0 {
		return nil
	}
	var state wholeState
	// With HashSave, the hash of a spectator's start state shows that it has these bytes too.
	if t.Save != nil && !t.HashSave {
		state.game, err = t.Save(nil)
	}
	if err != nil {
		return fmt.Errorf("the game's Save, before frame 1: %w", err)
	}
	n.sharing.start = newSharedState(offer{}, state)
	return nil
}

// shareState does this tick's part in making a state.
func (s *Session[I]) shareState() {
	t, n, sh := s.timeline, s.net, &s.net.sharing
	if n.history.last > maxFramesFromStart {
		sh.start = nil
	}
	if sh.startIsWanted && sh.start != nil && !sh.start.isPacked() {
		sh.start.compressSome()
	}
	if sh.latest != nil && n.confirmed-int(sh.latest.offer.Frame) > maxStateAge {
		sh.latest = nil // those who are loading it keep it
	}
	if n.ended && sh.isWanted && sh.check == 0 && sh.packing == nil {
		s.keepLastState()
	}
	if sh.check != 0 && n.agreedChecks() >= sh.check && n.stable >= sh.frame {
		checked := &n.check[0]
		checked.decode(n.checks.at(sh.check))
		sh.packing = newSharedState(offer{frameHash: checked.frameHash, Checks: uint32(sh.check), Terms: sh.terms, Match: n.match}, t.kept)
		t.kept = wholeState{}
		sh.frame = 0
		sh.check = 0
	}
	if sh.packing != nil && sh.packing.compressSome() {
		// Those who have waited get it now, however long it took.
		for pl := range n.sponsoredGuests {
			if pl.guest.upload.state == nil && n.needsState(pl) {
				pl.guest.upload.begin(sh.packing)
			}
		}
		sh.latest = sh.packing
		sh.packing = nil
	}
}

// keepLastState takes the state of a match that has ended, unless the game has changed the world since.
func (s *Session[I]) keepLastState() {
	t, n := s.timeline, s.net
	if t.AnyWorld.HashParts() != t.slot(t.confirmed).hash {
		return
	}
	n.leaveOnError(t.keepWholeState())
	n.sharing.frame = t.confirmed
	n.sharing.check = n.checks.last
}
