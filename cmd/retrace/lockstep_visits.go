package main

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/fault"
)

// spectatorEnd is the end of the link that a spectator is at, after those of the two players.
const spectatorEnd = 2

// arrival is how a peer that came during a check fared.
type arrival struct {
	At         int    `json:"at"`         // the guesser's frame when it came
	StateBytes int    `json:"stateBytes"` // compressed; 0 if it ran from frame 1
	LiveAt     int    `json:"liveAt"`     // the guesser's frame when it had caught up
	Hash       string `json:"hash"`       // at the end

	peer *lockstepPeer
	live bool
}

// follow notes an arrival's progress in a tick.
func (a *arrival) follow(frame int) {
	if a.live {
		return
	}
	progress := a.peer.Progress()
	a.StateBytes = max(a.StateBytes, progress.Size)
	a.LiveAt = frame
	a.live = progress.Phase == rollback.Live
}

func (a *arrival) describe(who string) string {
	from := fmt.Sprintf("was sent a state of %d bytes", a.StateBytes)
	if a.StateBytes == 0 {
		from = "ran from frame 1"
	}
	return fmt.Sprintf("%s at frame %d, %s, and was live at frame %d; hash %s\n", who, a.At, from, a.LiveAt, a.Hash)
}

// hasVisits reports whether anyone is to arrive during the check.
func (l *lockstep) hasVisits() bool { return l.spectateAt > 0 || l.rejoinAt > 0 }

func (l *lockstep) checkVisits() error {
	if last := max(l.spectateAt, l.rejoinAt); last >= l.frames {
		return fmt.Errorf("an arrival at frame %d is not before the last frame, %d", last, l.frames)
	}
	if l.hasVisits() && (l.listen != "" || l.peer != "" || l.fault.Step > 0) {
		return errors.New("-spectate and -rejoin do not go with -listen, -peer or -fault")
	}
	return nil
}

// visits is the arrivals of a check in one process. Each is nil until it has come.
type visits struct{ spectator, rejoined *arrival }

// arrive starts the peers that are due at one of the guesser's frames.
func (v *visits) arrive(l *lockstep, link *rollback.Link, frame int) error {
	if v.spectator == nil && l.spectateAt > 0 && frame >= l.spectateAt {
		p, err := l.join(rollback.Spectator, link.Transport(spectatorEnd), 0, fault.Fault{}, false)
		if err != nil {
			return err
		}
		v.spectator = &arrival{At: frame, peer: p}
	}
	if v.rejoined == nil && l.rejoinAt > 0 && frame >= l.rejoinAt {
		p, err := l.join(waiter, link.Transport(waiter), rollback.NoGuessing, fault.Fault{}, true)
		if err != nil {
			return err
		}
		v.rejoined = &arrival{At: frame, peer: p}
	}
	return nil
}

// all visits the arrivals that have come.
func (v *visits) all(yield func(*arrival) bool) {
	for _, a := range [...]*arrival{v.spectator, v.rejoined} {
		if a != nil && !yield(a) {
			return
		}
	}
}

func (v *visits) close() {
	for a := range v.all {
		a.peer.close()
	}
}
