// Package churntest plays seeded matches on a link that loses a fifth of its packets, while players and spectators
// vanish and return. Every peer must end as a run that had all the inputs. It uses only what a game can.
package churntest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

// Game is a world, and what a frame does to it. That must follow from the world and from a number,
// which stands for all the inputs so far.
type Game struct {
	World physics.AnyWorld
	Frame func(choice uint64)
}

// Tally counts what happened in matches.
type Tally struct {
	Returns int // players who were back in the game after a rejoin
	Loads   int // sessions that were sent a state
	Relayed int // matches in which some player was
	Drops   int // calls of Drop
}

// Add adds another tally to this one.
func (t *Tally) Add(other Tally) {
	t.Returns += other.Returns
	t.Loads += other.Loads
	t.Relayed += other.Relayed
	t.Drops += other.Drops
}

// match is some players, a spectator that stays, and two that do not, each at one end of a link.
type match struct {
	t       testing.TB
	newGame func() Game
	random  random.Source
	link    *rollback.Link
	tally   Tally

	players    int
	star       bool // all reach only player 0
	checkEvery int
	machines   []*machine
	lastFrame  int // 0 until it is decided

	given  map[turn]uint8 // the inputs that sessions have taken
	absent map[turn]bool  // by any session that has confirmed the frame
}

type turn struct{ frame, player int }

// machine is a computer, which runs one session after another.
type machine struct {
	end     int // of the link, and its player if it has one
	game    Game
	sum     uint64 // of the inputs so far: state outside the world
	session *rollback.Session[uint8]

	awayFor   int // ticks
	lastTurn  int // the frame of the session's last input
	lastInput uint8
	rejoining bool
	loading   bool
	read      int // the last frame whose confirmed inputs have been read
}

// Play plays a match in which machines come and go for some ticks. Its every choice follows from the seed.
func Play(t testing.TB, seed uint64, ticks int, newGame func() Game) Tally {
	t.Helper()
	m := &match{t: t, newGame: newGame, random: random.New(seed), given: map[turn]uint8{}, absent: map[turn]bool{}}
	m.players = 2 + m.random.IntN(3)
	m.star = seed%2 == 1
	m.checkEvery = []int{1, 7, 30, 600}[m.random.IntN(4)]
	m.link = &rollback.Link{
		Peers: m.players + 3, Seed: seed, Delay: m.random.IntN(6), Jitter: m.random.IntN(4),
		Loss: 0.2, Duplicate: 0.05, Reorder: 0.1,
	}
	for end := range m.link.Peers {
		m.machines = append(m.machines, &machine{end: end, game: newGame()})
		m.start(m.machines[end], false)
	}
	defer m.closeAll()

	m.until("the start", (*machine).isLive)
	for range ticks {
		if m.random.IntN(25) == 0 {
			m.disturb(m.machines[m.random.IntN(len(m.machines))])
		}
		m.tick()
	}
	// One that has just woken may be a tick away from being dropped.
	m.until("all to be back", func(c *machine) bool { return m.isSettled(c) && m.hearsAll(c) })
	for _, c := range m.machines {
		m.lastFrame = max(m.lastFrame, c.session.Frame()+20, c.session.InputFrame())
	}
	m.until("the end", func(c *machine) bool { return c.session != nil && c.session.Ended() })
	m.compareWithReference()
	return m.tally
}

func (m *match) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatalf("%v\n%v", err, m)
	}
}

// String describes the match for the report of a failure.
func (m *match) String() string {
	text := fmt.Sprintf("seed %d: %d players, star %t, CheckEvery %d", m.link.Seed, m.players, m.star, m.checkEvery)
	for _, c := range m.machines {
		text += fmt.Sprintf("\n  machine %d, away for %d:", c.end, c.awayFor)
		if c.session == nil {
			continue
		}
		text += fmt.Sprintf(" frame %d, confirmed %d, %+v;", c.session.Frame(), c.session.Confirmed(), c.session.Progress())
		for player := range m.players {
			text += " " + c.session.Player(player).Status.String()
		}
	}
	return text
}

func (m *match) plays(c *machine) bool { return c.end < m.players }

// hostOnly is the transport of a guest that reaches only the first end of a link.
type hostOnly struct{ rollback.Transport }

func (hostOnly) Peers() int { return 1 }

// start gives a machine a new session.
func (m *match) start(c *machine, rejoin bool) {
	config := rollback.Config[uint8]{
		AnyWorld: c.game.World, Players: m.players, Transport: m.link.Transport(c.end), CheckEvery: m.checkEvery, Timeout: 70,
		Delay: m.random.IntN(4), Window: []int{8, 8, 40, 2, rollback.NoGuessing}[m.random.IntN(5)], Folder: m.t.TempDir(),
		Recorder: recording.RecordAny(c.game.World, recording.Options{Keep: time.Second}),
		Save:     func(dst []byte) ([]byte, error) { return binary.LittleEndian.AppendUint64(dst, c.sum), nil },
		Load: func(saved []byte) error {
			c.sum = binary.LittleEndian.Uint64(saved)
			return nil
		},
		Step: func(f *rollback.Frame[uint8]) error {
			c.run(f.Inputs, f.Dropped)
			if f.Number == m.lastFrame {
				f.End()
			}
			return nil
		},
	}
	if m.star && c.end > 0 {
		config.Transport = hostOnly{config.Transport}
	}
	config.Spectate = !m.plays(c)
	if m.plays(c) {
		config.Local = []int{c.end}
		config.Rejoin = rejoin
	}
	var err error
	c.session, err = rollback.New(config)
	m.check(err)
	c.rejoining = config.Rejoin
	c.loading = false
	c.read = 0
	c.lastTurn = 0
	c.lastInput = 0
}

// run is one frame of the game.
func (c *machine) run(inputs []uint8, dropped func(player int) bool) {
	for player, input := range inputs {
		c.sum = c.sum*31 + uint64(input)
		if dropped(player) {
			c.sum += 1000
		}
	}
	c.game.Frame(c.sum)
}

// stop ends a machine's session. If it crashes, the farewell is lost.
func (m *match) stop(c *machine, crashes bool) {
	loss := m.link.Loss
	if crashes {
		m.link.Loss = 1
	}
	m.check(errors.Join(c.session.Close(), c.session.Recorder().Close()))
	m.link.Loss = loss
	c.session = nil
	// A program that was only dropped has its world still.
	if m.random.IntN(2) == 0 {
		c.game = m.newGame()
		c.sum = 0
	}
}

func (m *match) closeAll() {
	for _, c := range m.machines {
		if c.session != nil {
			m.check(errors.Join(c.session.Close(), c.session.Recorder().Close()))
		}
	}
}

func (c *machine) isLive() bool {
	return c.awayFor == 0 && c.session != nil && c.session.Progress().Phase == rollback.Live
}

// isSettled reports whether a machine is live, and if it plays, whether all the players who are live count on it.
func (m *match) isSettled(c *machine) bool {
	doubts := func(other *machine) bool {
		return other.isLive() && other.session.Player(c.end).Status != rollback.Playing
	}
	return c.isLive() && (!m.plays(c) || !c.rejoining && !slices.ContainsFunc(m.machines[:m.players], doubts))
}

func (m *match) hearsAll(c *machine) bool {
	for player := range m.players {
		if c.session.Player(player).Quiet > 10 {
			return false
		}
	}
	return true
}

// disturb changes a machine's delay, or has it freeze, crash or quit.
func (m *match) disturb(c *machine) {
	if c.awayFor > 0 || c == m.machines[m.players] {
		return
	}
	what := m.random.IntN(5)
	if what == 0 {
		m.check(c.session.SetDelay(m.random.IntN(8)))
		return
	}
	if m.plays(c) && !m.canSpare(c) {
		return
	}
	c.awayFor = 1 + m.random.IntN(120)
	if what > 1 {
		m.stop(c, what > 2)
	}
}

// canSpare reports whether the match stays one match without a player. Some other must hold it together.
func (m *match) canSpare(c *machine) bool {
	others := slices.Delete(slices.Clone(m.machines[:m.players]), c.end, c.end+1)
	mayWakeAlone := func(other *machine) bool { return other.session != nil && other.awayFor > 0 }
	isUnsettled := func(other *machine) bool { return !m.isSettled(other) }
	switch {
	case m.star && c.end == 0:
		return !slices.ContainsFunc(others, isUnsettled)
	case m.star:
		return m.isSettled(m.machines[0])
	}
	return slices.ContainsFunc(others, m.isSettled) && !slices.ContainsFunc(others, mayWakeAlone)
}

func (m *match) until(what string, holds func(*machine) bool) {
	m.t.Helper()
	for ticks := 0; slices.ContainsFunc(m.machines, func(c *machine) bool { return !holds(c) }); ticks++ {
		if ticks == 5000 {
			m.t.Fatalf("waited in vain for %s\n%v", what, m)
		}
		m.tick()
	}
}

func (m *match) tick() {
	m.link.Tick()
	for _, c := range m.machines {
		if c.awayFor > 0 {
			c.awayFor--
		}
		if c.awayFor > 0 {
			continue
		}
		if c.session == nil {
			m.start(c, true)
		}
		if m.plays(c) {
			m.tickPlayer(c)
		} else {
			_, err := c.session.Advance()
			m.check(err)
		}
		if !c.loading && c.session.Progress().Phase == rollback.Loading && c.session.Progress().Size > 0 {
			c.loading = true
			m.tally.Loads++
		}
		m.readConfirmed(c)
	}
}

func (m *match) tickPlayer(c *machine) {
	frame := c.session.InputFrame()
	input := uint8(1 + frame/(4+c.end)%200)
	taken, err := c.session.Advance(input)
	if errors.Is(err, rollback.ErrDropped) {
		m.stop(c, false)
		m.start(c, true)
		return
	}
	m.check(err)
	if taken {
		// A longer delay repeats the last input in the frames that it skips.
		for skipped := max(c.lastTurn+1, frame-rollback.MaxDelay); skipped < frame; skipped++ {
			m.given[turn{skipped, c.end}] = c.lastInput
		}
		m.given[turn{frame, c.end}] = input
		c.lastTurn = frame
		c.lastInput = input
	}
	if c.rejoining && c.lastTurn != 0 {
		c.rejoining = false
		m.tally.Returns++
	}
	for player := range m.players {
		other := c.session.Player(player)
		if other.Relayed {
			m.tally.Relayed = 1
		}
		// Guests who dropped each other while the host was away would each play on alone.
		mayDrop := !m.star || c.end == 0
		if other.Status == rollback.Silent && mayDrop {
			m.check(c.session.Drop(player))
			m.tally.Drops++
		}
	}
}

// readConfirmed notes who was out of each frame, and holds a spectator's inputs against those that were given. Only a
// player who is about to be dropped can have confirmed a frame otherwise than the rest, and then with itself in it.
func (m *match) readConfirmed(c *machine) {
	for c.read < c.session.Confirmed() {
		c.read++
		for player := range m.players {
			at := turn{c.read, player}
			input, present, err := c.session.ConfirmedInput(at.frame, player)
			switch {
			case errors.Is(err, physics.ErrInvalid) && c.loading: // the frame is from before the state
			case err != nil:
				m.check(err)
			case !present:
				m.absent[at] = true
			case !m.plays(c) && input != m.given[at]:
				m.t.Fatalf("machine %d has the input %d for %+v, and %d was given\n%v", c.end, input, at, m.given[at], m)
			}
		}
	}
}

// compareWithReference plays the match without a session, on the inputs that were given.
func (m *match) compareWithReference() {
	reference := &machine{game: m.newGame()}
	inputs := make([]uint8, m.players)
	for frame := 1; frame <= m.lastFrame; frame++ {
		clear(inputs)
		for player := range inputs {
			if at := (turn{frame, player}); !m.absent[at] {
				inputs[player] = m.given[at]
			}
		}
		reference.run(inputs, func(player int) bool { return m.absent[turn{frame, player}] })
	}
	for _, c := range m.machines {
		if c.game.World.Hash() != reference.game.World.Hash() || c.sum != reference.sum || c.session.Frame() != m.lastFrame {
			m.t.Fatalf("machine %d ends unlike a run that had all the inputs\n%v", c.end, m)
		}
		if m.plays(c) && m.absent[turn{m.lastFrame, c.end}] {
			m.t.Fatalf("player %d is not in the last frame\n%v", c.end, m)
		}
	}
}
