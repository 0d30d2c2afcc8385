package rollback

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/recording"
)

// tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Fatalf(string, ...any)
	Cleanup(func())
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

type pad struct {
	Steer int8
	Fire  bool
	Aim   float32
}

// script returns a player's input for a frame. It changes every few frames.
func script(seed uint64, frame, player int) pad {
	r := random.New(seed<<24 + uint64(frame/(3+player))<<2 + uint64(player))
	return pad{Steer: int8(r.IntN(3) - 1), Fire: r.IntN(3) == 0, Aim: r.Range(-3, 3)}
}

// arena is a game that does all that makes rollback hard. It creates and destroys
// bodies, acts on the last step's events, steps twice a frame, changes the world
// after that, and keeps a number outside the world.
type arena struct {
	world *physics.World
	block physics.Game[arenaState]
	heat  uint32
	// The session ends at the first frame from lastFrom on in which player 0 fires,
	// so a wrong guess can end it too soon or too late.
	lastFrom int
}

type arenaState struct {
	Players [MaxPlayers]physics.BodyID
	Shots   [6]physics.BodyID
	Fired   uint32
	Hits    uint32
	LeftAt  [MaxPlayers]int32
}

const (
	effectShot = iota
	effectHit
	shotData = 100
)

func newArena(t tester) *arena {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 16, Contacts: 96, GameBytes: 256}})
	must(t, err)
	t.Cleanup(w.Close)
	a := &arena{world: w, lastFrom: maxCount}
	a.block, err = physics.GameOf[arenaState](w)
	must(t, err)
	_, err = a.add(physics.BodyDef{}, geom.Box(6, 0.5), geom.Box(0.5, 9).At(geom.Vec{X: -5}, 0), geom.Box(0.5, 9).At(geom.Vec{X: 5}, 0))
	must(t, err)
	var s arenaState
	for i := range s.Players {
		s.Players[i], err = a.add(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: float64(2*i - 3), Y: 1}}, geom.Box(0.5, 0.5))
		must(t, err)
	}
	a.block.Set(s)
	return a
}

func (a *arena) add(def physics.BodyDef, shapes ...geom.Shape) (physics.BodyID, error) {
	id, err := a.world.CreateBody(def)
	for _, shape := range shapes {
		_, failed := a.world.CreateShape(id, shape, physics.ShapeDef{UserData: def.UserData})
		err = errors.Join(err, failed)
	}
	return id, err
}

var shot geom.Shape = geom.Circle{Radius: 0.2}

func (a *arena) step(f *Frame[pad]) (err error) {
	w := a.world
	s := a.block.Get()
	for e := range w.ContactBegins() {
		if ball := w.Body(e.BodyB); e.ShapeDataB == shotData && ball.Valid() {
			f.Emit(Effect{Kind: effectHit, Key: uint64(e.BodyA.Index()), Position: ball.Position()})
			ball.Destroy()
			s.Hits++
		}
	}
	for i, in := range f.Inputs {
		body := w.Body(s.Players[i])
		if f.Dropped(i) && body.Valid() {
			s.LeftAt[i] = int32(f.Number)
			body.Destroy()
		}
		if !body.Valid() {
			continue
		}
		body.ApplyForce(geom.Vec{X: float32(in.Steer) * 20})
		if in.Fire {
			slot := &s.Shots[s.Fired%uint32(len(s.Shots))]
			if old := w.Body(*slot); old.Valid() {
				old.Destroy()
			}
			from := body.Position().Add(geom.Vec{Y: 1.2})
			*slot, err = a.add(physics.BodyDef{Type: physics.Dynamic, Position: from, Velocity: geom.Vec{X: in.Aim, Y: -9}, UserData: shotData}, shot)
			s.Fired++
			a.heat += uint32(i) + 1
			f.Emit(Effect{Kind: effectShot, Key: uint64(i), Position: from})
		}
	}
	err = errors.Join(err, w.Step(1.0/120, 2), w.Step(1.0/120, 2))
	if body := w.Body(s.Players[0]); body.Valid() {
		body.SetSpin(float32(a.heat % 3))
	}
	a.block.Set(s)
	if f.Number >= a.lastFrom && (f.Inputs[0].Fire || f.Dropped(0)) {
		f.End()
	}
	return err
}

func (a *arena) config() Config[pad] {
	return Config[pad]{
		World: a.world, Step: a.step,
		Save: func(dst []byte) ([]byte, error) { return binary.LittleEndian.AppendUint32(dst, a.heat), nil },
		Load: func(saved []byte) error {
			a.heat = binary.LittleEndian.Uint32(saved)
			return nil
		},
	}
}

// withoutCallSites makes a session several times faster, in a world as small as the arena.
func withoutCallSites(c *Config[pad]) {
	c.Recorder = recording.Record(c.World, recording.Options{Keep: time.Second})
}

// machine is a peer that plays the arena on a script.
type machine struct {
	*Session[pad]
	game    *arena
	seed    uint64
	next    int // the frame of its next input
	local   []pad
	effects []Effect
	off     bool // it makes no ticks
}

func newMachine(t tester, seed uint64, adjust func(*Config[pad], *arena)) *machine {
	t.Helper()
	game := newArena(t)
	c := game.config()
	adjust(&c, game)
	s, err := New(c)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return &machine{Session: s, game: game, seed: seed, next: c.Delay + 1}
}

func (m *machine) advance() error {
	m.local = m.local[:0]
	for _, player := range m.timeline.Local {
		m.local = append(m.local, script(m.seed, m.InputFrame(), player))
	}
	taken, err := m.Advance(m.local...)
	if taken {
		m.next++
	}
	return err
}

// testMatch is some machines on a link.
type testMatch struct {
	t        tester
	link     *Link
	machines []*machine
}

// newMatch puts one player at each end of a link, unless adjust says otherwise.
func newMatch(t tester, link *Link, adjust func(peer int, c *Config[pad], game *arena)) *testMatch {
	t.Helper()
	p := &testMatch{t: t, link: link}
	peers := cmp.Or(link.Peers, 2)
	for i := range peers {
		p.machines = append(p.machines, newMachine(t, link.Seed, func(c *Config[pad], game *arena) {
			c.Players = peers
			c.Local = []int{i}
			c.Transport = link.Transport(i)
			if adjust != nil {
				adjust(i, c, game)
			}
		}))
	}
	return p
}

// tick advances every machine that is on, and returns their errors.
func (p *testMatch) tick() []error {
	p.link.Tick()
	errs := make([]error, len(p.machines))
	for i, m := range p.machines {
		if !m.off {
			errs[i] = m.advance()
			m.effects = append(m.effects, m.Effects()...)
		}
	}
	return errs
}

func (p *testMatch) run(ticks int) {
	p.t.Helper()
	for range ticks {
		must(p.t, errors.Join(p.tick()...))
	}
}

// until plays until every machine that is on meets a condition.
func (p *testMatch) until(done func(*machine) bool) {
	p.t.Helper()
	for ticks := 0; slices.ContainsFunc(p.machines, func(m *machine) bool { return !m.off && !done(m) }); ticks++ {
		p.run(1)
		if ticks == 20_000 {
			p.t.Fatalf("stuck, with the first machine at frame %d: %+v", p.machines[0].Frame(), p.machines[0].Stats())
		}
	}
}

// failures plays until every machine has an error, and returns them.
func (p *testMatch) failures() []error {
	p.t.Helper()
	for range 2000 {
		if errs := p.tick(); !slices.Contains(errs, nil) {
			return errs
		}
	}
	p.t.Fatalf("not every machine failed: %v", p.tick())
	return nil
}

// restart replaces a machine with a new one on its transport, without a farewell.
func (p *testMatch) restart(peer int) *machine {
	old := p.machines[peer]
	p.machines[peer] = newMachine(p.t, old.seed, func(c *Config[pad], game *arena) {
		c.Players = old.timeline.Players
		c.Local = old.timeline.Local
		c.Transport = old.timeline.Transport
		c.Delay = old.timeline.Delay
		game.lastFrom = old.game.lastFrom
	})
	return p.machines[peer]
}

func endFrom(frame int) func(int, *Config[pad], *arena) {
	return func(_ int, _ *Config[pad], game *arena) { game.lastFrom = frame }
}

// referenceRun plays to the end without a session, with every input at hand. It takes the
// frames at which players left, if any did, from the first machine that is on.
func (p *testMatch) referenceRun() (game *arena, frames int, effects []Effect) {
	first := p.machines[slices.IndexFunc(p.machines, func(m *machine) bool { return !m.off })]
	game = newArena(p.t)
	game.lastFrom = first.game.lastFrom
	leftAt := first.game.block.Get().LeftAt
	f := Frame[pad]{Inputs: make([]pad, first.timeline.Players), slot: new(frameSlot), effects: new([]Effect)}
	for !f.slot.ends {
		f.Number++
		clear(f.Inputs)
		for _, m := range p.machines {
			for _, player := range m.timeline.Local {
				if at := int(leftAt[player]); at != 0 && f.Number >= at {
					f.slot.dropped |= 1 << player
				} else if f.Number > m.timeline.Delay {
					f.Inputs[player] = script(m.seed, f.Number, player)
				}
			}
		}
		must(p.t, game.step(&f))
		effects = f.slot.effects.drain(effects)
	}
	return game, f.Number, effects
}

// finish plays to the end, and holds every machine that is on against the reference run.
func (p *testMatch) finish() {
	p.t.Helper()
	p.until((*machine).Ended)
	game, frames, effects := p.referenceRun()
	for i, m := range p.machines {
		if m.off {
			continue
		}
		if m.Frame() != frames || m.Confirmed() != frames || m.game.world.Hash() != game.world.Hash() || m.game.heat != game.heat {
			p.t.Fatalf("machine %d ends at frame %d, want %d; it differs in: %v", i, m.Frame(), frames, m.game.world.HashParts().Diff(game.world.HashParts()))
		}
		if got := confirmedEffects(p.t, m.effects); !slices.Equal(got, effects) {
			p.t.Fatalf("machine %d confirmed the effects\n%v\nwant\n%v", i, got, effects)
		}
	}
}

// confirmedEffects checks that each effect came as fresh and then once more.
func confirmedEffects(t tester, all []Effect) (confirmed []Effect) {
	open, closed := map[Effect]int{}, map[Effect]bool{}
	for _, e := range all {
		name := Effect{Kind: e.Kind, Key: e.Key, Frame: e.Frame}
		if e.Stage == Fresh {
			open[name]++
			if closed[name] {
				t.Fatalf("%+v is fresh again", e)
			}
			continue
		}
		open[name]--
		if open[name] < 0 {
			t.Fatalf("%+v was never fresh", e)
		}
		closed[name] = true
		if e.Stage == Confirmed {
			confirmed = append(confirmed, e)
		}
	}
	for name, count := range open {
		if count != 0 {
			t.Fatalf("%+v was neither confirmed nor cancelled", name)
		}
	}
	return confirmed
}
