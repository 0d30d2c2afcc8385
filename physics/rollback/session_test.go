package rollback

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestBadInputsAreRefusedAndPlayGoesOn(t *testing.T) {
	m := newMachine(t, 1, func(*Config[pad], *arena) {})
	if taken, err := m.Advance(pad{}); taken || !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("one input for two players: %v, %v", taken, err)
	}
	if taken, err := m.Advance(pad{}, pad{Aim: float32(math.NaN())}); taken || err == nil || !strings.Contains(err.Error(), "pad.Aim is NaN") {
		t.Errorf("a NaN: %v, %v", taken, err)
	}
	if taken, err := m.Advance(pad{}, pad{}); !taken || err != nil || m.Confirmed() != 1 {
		t.Errorf("afterwards: %v, %v, frame %d", taken, err, m.Confirmed())
	}
	must(t, m.Close())
	if _, err := m.Advance(pad{}, pad{}); !errors.Is(err, ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestInputDelayAsLongAsTheTripLeavesNothingToGuess(t *testing.T) {
	for delay, depth := range map[int]int{0: 4, 2: 2, 4: 0} {
		p := newMatch(t, &Link{Delay: 4}, func(_ int, c *Config[pad], _ *arena) { c.Delay = delay })
		p.run(8) // they have joined, and the first inputs are on their way
		p.run(5)
		for _, m := range p.machines {
			m.stats = Stats{}
		}
		p.run(200)
		for _, m := range p.machines {
			if stats, trip := m.Stats(), m.Player(1-m.timeline.Local[0]).RoundTrip; stats.MaxDepth != depth || stats.Waits+stats.Rests != 0 || trip != 8 {
				t.Errorf("with a delay of %d: %+v and a round trip of %v; want a depth of %d", delay, stats, trip, depth)
			}
		}
	}
}

func TestASessionWaitsAtItsWindowAndReportsASilentPeer(t *testing.T) {
	p := newMatch(t, &Link{Delay: 1}, func(_ int, c *Config[pad], game *arena) {
		c.Window = 5
		c.Timeout = 50
		game.lastFrom = 100
	})
	a, b := p.machines[0], p.machines[1]
	if got := a.Player(1).Status; got != Joining {
		t.Errorf("at first the other is %v", got)
	}
	p.run(30)
	b.off = true
	p.run(50)
	if a.Frame() != b.Frame()+5 || a.Confirmed() != b.Frame() || a.Player(1).Status != Playing {
		t.Errorf("at frame %d, with the other at %d and %+v", a.Frame(), b.Frame(), a.Player(1))
	}
	p.run(1)
	if a.Player(1).Status != Silent {
		t.Errorf("after 50 ticks without a packet: %+v", a.Player(1))
	}
	b.off = false
	p.finish()
	if a.Player(1).Status != Playing {
		t.Errorf("after it came back: %+v", a.Player(1))
	}
}

func TestOnlyAConfirmedFramesErrorIsReturned(t *testing.T) {
	errGuess, errReal := errors.New("of a guess"), errors.New("of frame 20")
	p := newMatch(t, &Link{Delay: 3}, func(_ int, c *Config[pad], game *arena) {
		c.Guess = func(pad) pad { return pad{Steer: 9} }
		c.Step = func(f *Frame[pad]) error {
			switch err := game.step(f); {
			case f.Inputs[0].Steer == 9 || f.Inputs[1].Steer == 9:
				return errGuess
			case f.Number == 20:
				return errReal
			default:
				return err
			}
		}
	})
	var got []error
	for range 60 {
		if err := p.tick()[0]; err != nil {
			got = append(got, err)
		}
	}
	if len(got) != 1 || !errors.Is(got[0], errReal) || p.machines[0].Confirmed() < 40 {
		t.Errorf("got %v, and reached frame %d", got, p.machines[0].Confirmed())
	}
}

func TestAFailedLoadStopsTheSession(t *testing.T) {
	broken := errors.New("broken")
	p := newMatch(t, &Link{Delay: 3}, func(_ int, c *Config[pad], _ *arena) { c.Load = func([]byte) error { return broken } })
	for _, err := range append(p.failures(), p.tick()...) {
		if !errors.Is(err, broken) {
			t.Errorf("got %v", err)
		}
	}
}

func TestPeersThatDisagreeRefuseEachOther(t *testing.T) {
	for want, spoil := range map[string]func(*Config[pad]){
		"another Version":                  func(c *Config[pad]) { c.Version = "1.1" },
		"starts from another state":        func(c *Config[pad]) { c.World.SetGravity(geom.Vec{Y: -9}) },
		"its Players is":                   func(c *Config[pad]) { c.Players = 3 },
		"its CheckEvery is":                func(c *Config[pad]) { c.CheckEvery = 5 },
		"its HashSave is":                  func(c *Config[pad]) { c.HashSave = true },
		"two peers list player 0 in Local": func(c *Config[pad]) { c.Local = []int{0} },
		"another version of the engine":    nil,
	} {
		p := newMatch(t, &Link{Delay: 2, Loss: 0.3}, func(peer int, c *Config[pad], _ *arena) {
			if peer == 1 && spoil != nil {
				spoil(c)
			}
		})
		if spoil == nil {
			p.machines[1].net.settings.Engine++
		}
		for i, err := range p.failures() {
			if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), want) || p.machines[i].Frame() != 0 {
				t.Errorf("got %v at frame %d, want %q", err, p.machines[i].Frame(), want)
			}
		}
	}
}

func TestLevelsFollowEachOtherOnOneTransport(t *testing.T) {
	for seed := range uint64(20) {
		link := &Link{Peers: 3, Seed: seed, Delay: 2, Jitter: 6, Loss: 0.6, Duplicate: 0.3, Reorder: 0.3}
		var levels []*testMatch
		for level := range 3 {
			levels = append(levels, newMatch(t, link, func(_ int, _ *Config[pad], game *arena) {
				// The last two levels start alike, so only their names tell their packets apart.
				game.lastFrom = 10 + level
				game.world.SetGravity(geom.Vec{Y: float32(-10 - min(level, 1))})
			}))
		}
		var at [3]int
		for tick := 0; at != [3]int{3, 3, 3}; tick++ {
			link.Tick()
			for peer, level := range at {
				m := levels[min(level, 2)].machines[peer]
				must(t, m.advance())
				if m.Ended() && level < 3 {
					// Half of them move on without a word, as if every farewell were lost.
					at[peer]++
					if seed%2 == 0 && level < 2 {
						must(t, m.Close())
					}
				}
			}
			if tick == 5000 {
				t.Fatalf("seed %d: stuck in the levels %v", seed, at)
			}
		}
		for _, level := range levels {
			for _, m := range level.machines {
				if first := level.machines[0]; m.game.world.Hash() != first.game.world.Hash() || m.net.dropped != 0 {
					t.Fatalf("seed %d: frames %d and %d, dropped %b", seed, m.Frame(), first.Frame(), m.net.dropped)
				}
			}
		}
	}
}

func TestTheLargestInputsCrossTheLongestLink(t *testing.T) {
	type big [MaxInputSize]byte
	link := &Link{Delay: 100, Jitter: 9, Loss: 0.2}
	var sessions [2]*Session[big]
	var given [2]int
	for peer := range sessions {
		w := newArena(t).world
		var err error
		sessions[peer], err = New(Config[big]{
			World: w, Players: 4, Local: [][]int{{0, 1, 3}, {2}}[peer], Transport: link.Transport(peer), Delay: MaxDelay, Window: MaxWindow, CheckEvery: 1,
			Step: func(f *Frame[big]) error {
				if f.Number == 600 {
					f.End()
				}
				return w.SetGameData([]byte{f.Inputs[0][63], f.Inputs[1][63], f.Inputs[2][63], f.Inputs[3][63]})
			},
		})
		must(t, err)
	}
	for tick := 0; !sessions[0].Ended() || !sessions[1].Ended(); tick++ {
		link.Tick()
		for peer, s := range sessions {
			in := big{63: byte(given[peer] / 10)}
			taken, err := s.Advance([]big{in, in, in}[:len(s.timeline.Local)]...)
			must(t, err)
			if taken {
				given[peer]++
			}
		}
		if tick == 10_000 {
			t.Fatalf("stuck at frame %d", sessions[0].Frame())
		}
	}
	if got := sessions[1].timeline.World.GameData(nil); string(got) != "\x38\x38\x38\x38" || sessions[1].Stats().Checks != 600 {
		t.Errorf("the last frame had the inputs %v, want input 569 of each; %+v", got, sessions[1].Stats())
	}
}

func TestAdvanceDoesNotAllocate(t *testing.T) {
	p := newMatch(t, &Link{Delay: 3, Jitter: 2, Loss: 0.1}, func(_ int, c *Config[pad], _ *arena) {
		c.Guess = func(last pad) pad {
			last.Fire = false
			return last
		}
	})
	var before Stats
	var allocations float64
	for range 2 { // the first round fills the flight recorder, and shows it every call site
		allocations = testing.AllocsPerRun(1, func() {
			before = p.machines[0].Stats()
			for range 2000 {
				p.link.Tick()
				for _, m := range p.machines {
					must(t, m.advance())
				}
			}
		})
	}
	if after := p.machines[0].Stats(); allocations != 0 || after.Rollbacks == before.Rollbacks || after.Checks == before.Checks {
		t.Errorf("%v allocations in 2000 ticks, from %+v to %+v", allocations, before, after)
	}
}

// BenchmarkAdvance is a tick of one of two peers, a third of which roll back about four frames.
func BenchmarkAdvance(b *testing.B) {
	for _, name := range []string{"default", "without call sites"} {
		b.Run(name, func(b *testing.B) {
			p := newMatch(b, &Link{Delay: 3, Jitter: 2, Loss: 0.1}, func(_ int, c *Config[pad], _ *arena) {
				if name != "default" {
					withoutCallSites(c)
				}
			})
			for i := 0; b.Loop(); i++ {
				must(b, p.machines[i%2].advance())
				if i%2 == 1 {
					p.link.Tick()
				}
			}
		})
	}
}
