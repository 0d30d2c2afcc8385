// Package match plays sumo in a room: as a player from the start, as one who returns, or as a
// spectator. It needs no window.
package match

import (
	"context"
	"errors"
	"fmt"

	"github.com/retrace/retrace/examples/sumo/rules"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/webrtc"
)

const (
	// version must change whenever the rules do.
	version = "sumo 1"
	// dropAfter is how many ticks a player who is still in the room may be silent.
	dropAfter = 10 * 60
)

// Match is this machine's part in a game.
type Match struct {
	Room    *webrtc.Room
	Game    *rules.Game
	Session *rollback.Session[rules.Input]
}

// Enter joins the room with a code, or makes a room if the code is empty. It waits for the
// server, and not for the other players.
func Enter(ctx context.Context, code string, o webrtc.Options) (m *Match, err error) {
	m = &Match{}
	if code == "" {
		m.Room, err = webrtc.Create(ctx, o)
	} else {
		m.Room, err = webrtc.Join(ctx, code, o)
	}
	if err != nil {
		return nil, err
	}
	if err := m.start(false); err != nil {
		return nil, errors.Join(err, m.Room.Close())
	}
	return m, nil
}

// start makes a game, and a session for it.
func (m *Match) start(rejoin bool) error {
	game, err := rules.New(m.Room.Players())
	if err != nil {
		return err
	}
	config := rollback.Config[rules.Input]{
		World: game.World, Step: game.Step, Version: version,
		Transport: m.Room,
		Players:   m.Room.Players(),
		Spectate:  m.Room.Spectating(),
		Rejoin:    rejoin,
		Admit:     m.admit,
	}
	if !m.Room.Spectating() {
		config.Local = []int{m.Room.Seat()}
		config.Delay = 2
	}
	session, err := rollback.New(config)
	if err != nil {
		return err
	}
	m.Game = game
	m.Session = session
	return nil
}

// admit lets anyone watch, and a player return only from that player's seat. One who is relayed was let in by the relay.
func (m *Match) admit(v rollback.Visitor) bool {
	return v.Player == rollback.Spectator || v.Peer == rollback.Relayed || v.Player == m.Room.SeatAt(v.Peer)
}

// Advance is one tick. A spectator's input is ignored.
func (m *Match) Advance(in rules.Input) error {
	if m.Room.Spectating() {
		_, err := m.Session.Advance()
		return err
	}
	_, err := m.Session.Advance(in)
	isLeftOut := errors.Is(err, rollback.ErrDropped)
	for player := range m.Room.Players() {
		p := m.Session.Player(player)
		isLeftOut = isLeftOut || errors.Is(p.Problem, rollback.ErrUnderWay) || errors.Is(p.Problem, rollback.ErrSplit)
		hasGone := m.Room.Member(player).Status == webrtc.Vacant || p.Quiet > dropAfter
		if err == nil && p.Status == rollback.Silent && hasGone {
			err = m.Session.Drop(player)
		}
	}
	if isLeftOut { // The match goes on without this peer, so it asks to be let back in.
		return errors.Join(m.Session.Close(), m.start(true))
	}
	return err
}

// Waiting says what the match is waiting for, or is empty.
func (m *Match) Waiting() string {
	if phase := m.Session.Progress().Phase; phase == rollback.Loading || phase == rollback.CatchingUp {
		return "Catching up with the match…"
	}
	for player := range m.Room.Players() {
		p := m.Session.Player(player)
		member := m.Room.Member(player)
		switch {
		case errors.Is(p.Problem, rollback.ErrLeft):
			return "The players have left."
		case p.Status == rollback.Playing || p.Status == rollback.Dropped || player == m.Room.Seat():
		case member.Problem != nil:
			return fmt.Sprintf("Player %d: %v", player+1, member.Problem)
		case member.Status != webrtc.Connected && m.Room.Err() != nil:
			return m.Room.Err().Error()
		case member.Status == webrtc.Connecting:
			return fmt.Sprintf("Connecting to player %d…", player+1)
		default:
			return fmt.Sprintf("Waiting for player %d…", player+1)
		}
	}
	return ""
}

// Close leaves the match and the room.
func (m *Match) Close() error {
	err := m.Session.Close() // first, so that the others are told
	return errors.Join(err, m.Room.Close())
}
