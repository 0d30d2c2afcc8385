// Package lobby turns the flags of arena into a running match: on one machine, over a simulated
// network, or over UDP. It needs no window.
package lobby

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/rollback"
)

const (
	tick      = time.Second / 60
	maxLag    = 250 * time.Millisecond
	dropAfter = 10 * 60 // ticks of silence
)

// Options are the flags, under the same names.
type Options struct {
	Seats  string
	Listen string
	Lag    time.Duration
	Seed   uint64
}

// Match is this machine's part in a game.
type Match struct {
	Peer   // the one to draw
	Seats  []Seat
	People []int // the players who are persons at this machine

	udp  *rollback.UDP
	link *rollback.Link // the simulated network, if there is one
	far  Peer           // the bots at its other end
}

// Open starts a match. It calls beforeFrame at the top of every run of a frame, for a smoother.
func Open(o Options, beforeFrame func(w *physics.World, frame int)) (*Match, error) {
	m := &Match{}
	if err := m.open(o, beforeFrame); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

func (m *Match) open(o Options, beforeFrame func(w *physics.World, frame int)) (err error) {
	m.Seats, err = parseSeats(o.Seats)
	if err != nil {
		return err
	}
	if err := o.check(m.Seats); err != nil {
		return err
	}
	m.Game, err = rules.New(len(m.Seats), o.Seed)
	if err != nil {
		return err
	}

	config := m.Game.Config()
	config.Step = func(f *rollback.Frame[rules.Input]) error {
		beforeFrame(m.Game.World, f.Number)
		return m.Game.Step(f)
	}
	var farPlayers []int
	var addresses []string
	for player, seat := range m.Seats {
		switch {
		case seat.Remote():
			addresses = append(addresses, string(seat))
		case seat == Bot && o.Lag > 0 && player > 0:
			farPlayers = append(farPlayers, player)
		default:
			config.Local = append(config.Local, player)
		}
		if seat == Person {
			m.People = append(m.People, player)
		}
	}

	switch {
	case o.Listen != "":
		slices.Sort(addresses)
		m.udp, err = rollback.ListenUDP(o.Listen, slices.Compact(addresses)...)
		config.Transport = m.udp
		config.Delay = 1
	case o.Lag > 0:
		err = m.simulateNetwork(o, farPlayers)
		config.Transport = m.link.Transport(0)
		config.Window = window(o.Lag)
	}
	if err != nil {
		return err
	}
	return m.start(config, m.Seats, o.Seed)
}

// check refuses the options that make no sense together.
func (o Options) check(seats []Seat) error {
	online := slices.ContainsFunc(seats, Seat.Remote)
	switch {
	case !slices.Contains(seats, Person) && !slices.Contains(seats, Bot):
		return fmt.Errorf("-seats: at least one must be played here, as %q or %q", Person, Bot)
	case online && o.Listen == "":
		return errors.New("a seat has an address, so give -listen the address at which that peer finds this one")
	case !online && o.Listen != "":
		return errors.New("-listen needs a seat with another peer's address, as in -seats me,:7001")
	case slices.Contains(seats, Seat(o.Listen)):
		return fmt.Errorf("-seats: %s is this peer's own address, so write %q or %q there", o.Listen, Person, Bot)
	case o.Lag < 0 || o.Lag > maxLag:
		return fmt.Errorf("-lag must be from 0 to %v, not %v", maxLag, o.Lag)
	case o.Lag > 0 && online:
		return errors.New("-lag simulates a network, so it does not go with -listen")
	case o.Lag > 0 && !slices.Contains(seats[1:], Bot):
		return errors.New("-lag needs a bot after the first seat, to play from the far end")
	}
	return nil
}

// simulateNetwork seats some bots in a second copy of the game, behind a link that lags and loses packets.
func (m *Match) simulateNetwork(o Options, players []int) (err error) {
	m.link = &rollback.Link{Delay: int(o.Lag / tick), Jitter: 1, Loss: 0.05}
	m.far.Game, err = rules.New(len(m.Seats), o.Seed)
	if err != nil {
		return err
	}
	config := m.far.Game.Config()
	config.Local = players
	config.Transport = m.link.Transport(1)
	config.Window = window(o.Lag)
	return m.far.start(config, m.Seats, o.Seed)
}

// window returns how many frames to guess, so that a lag does not make the game wait.
func window(lag time.Duration) int { return int(lag/tick) + 6 }

// Advance is one tick, with an input for each of People. It reports whether it took them.
func (m *Match) Advance(people []rules.Input) (taken bool, err error) {
	if m.link != nil {
		m.link.Tick()
		if _, err := m.far.advance(nil); err != nil {
			return false, err
		}
	}
	for player := range m.Seats {
		if p := m.Session.Player(player); p.Status == rollback.Silent && p.Quiet > dropAfter {
			if err := m.Session.Drop(player); err != nil {
				return false, err
			}
		}
	}
	return m.advance(people)
}

// Waiting says whom the match is waiting for, or is empty.
func (m *Match) Waiting() string {
	for player, seat := range m.Seats {
		p := m.Session.Player(player)
		switch {
		case p.Status == rollback.Dropped:
		case p.Problem != nil:
			return p.Problem.Error()
		case seat.Remote() && p.Status != rollback.Playing:
			return fmt.Sprintf("Waiting for the player at %s…", seat)
		}
	}
	return ""
}

// Close leaves the match, and tells the other peers.
func (m *Match) Close() error {
	err := errors.Join(m.close(), m.far.close())
	if m.udp != nil {
		err = errors.Join(err, m.udp.Close())
	}
	return err
}
