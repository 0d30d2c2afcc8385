package rollback

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// adjuster changes the config and the game of one machine.
type adjuster func(*Config[pad], *arena)

// openMatch is a match whose link may have more ends than players. Machines come and go at them.
type openMatch struct {
	*testMatch
	players  int
	lastFrom int        // as in the arena
	common   []adjuster // for every machine
	atEnd    map[int]*machine
}

// newOpenMatch starts a player at each of a link's first ends.
func newOpenMatch(t testing.TB, link *Link, players int, common ...adjuster) *openMatch {
	p := &openMatch{testMatch: &testMatch{t: t, link: link}, players: players, lastFrom: maxCount, atEnd: map[int]*machine{}}
	folder := t.TempDir()
	p.common = append([]adjuster{func(c *Config[pad], _ *arena) { c.Folder = folder }}, common...)
	for end := range players {
		p.arrive(end)
	}
	return p
}

// arrive starts a machine at an end of the link. Any that was there crashes.
func (p *openMatch) arrive(end int, own ...adjuster) *machine {
	p.t.Helper()
	if old := p.atEnd[end]; old != nil {
		old.off = true
	}
	m := newMachine(p.t, p.link.Seed, func(c *Config[pad], game *arena) {
		withoutCallSites(c)
		c.Players = p.players
		c.Transport = p.link.Transport(end)
		if end < p.players {
			c.Local = []int{end}
		}
		game.lastFrom = p.lastFrom
		for _, adjust := range slices.Concat(p.common, own) {
			adjust(c, game)
		}
	})
	m.setSessionNumber(uint32(len(p.machines) + 1))
	p.atEnd[end] = m
	p.machines = append(p.machines, m)
	return m
}

func spectating(c *Config[pad], _ *arena) { c.Spectate = true }

func rejoining(c *Config[pad], _ *arena) { c.Rejoin = true }

// hostOnly is the transport of a guest that reaches only the first end of a link.
type hostOnly struct{ Transport }

func (hostOnly) Peers() int { return 1 }

// inAStar has all but player 0 reach only that one.
func inAStar(c *Config[pad], _ *arena) {
	if !slices.Contains(c.Local, 0) {
		c.Transport = hostOnly{c.Transport}
	}
}

// withBulk adds bytes that do not compress to what Save returns, and has Load look at them.
func withBulk(t tester, size int) adjuster {
	bulk := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(bulk) // it never fails
	return func(c *Config[pad], _ *arena) {
		save, load := c.Save, c.Load
		c.Window = NoGuessing // so that Save is called for states alone
		c.Delay = 6
		c.Save = func(dst []byte) ([]byte, error) {
			dst, err := save(dst)
			return append(dst, bulk...), err
		}
		c.Load = func(saved []byte) error {
			if !slices.Equal(saved[4:], bulk) {
				t.Fatalf("Load was given other bytes than Save returned")
			}
			return load(saved)
		}
	}
}

func isLive(m *machine) bool { return m.Progress().Phase == Live }

// errorOf plays until a machine fails, and switches it off. No other may fail.
func (p *openMatch) errorOf(m *machine) error {
	p.t.Helper()
	for range 2000 {
		for i, err := range p.tick() {
			if p.machines[i] != m {
				must(p.t, err)
			} else if err != nil {
				m.off = true
				return err
			}
		}
	}
	p.t.Fatalf("the machine has not failed, and is at %+v", m.Progress())
	return nil
}

// endAlike ends the match soon, and checks that all the machines that are on have one state.
func (p *openMatch) endAlike() {
	p.t.Helper()
	p.lastFrom = 0
	for _, m := range p.machines {
		p.lastFrom = max(p.lastFrom, m.Frame()+10)
	}
	for _, m := range p.machines {
		m.game.lastFrom = p.lastFrom
	}
	p.until((*machine).Ended)
	on := slices.DeleteFunc(slices.Clone(p.machines), func(m *machine) bool { return m.off })
	for i, m := range on {
		if m.Frame() != on[0].Frame() || m.game.world.Hash() != on[0].game.world.Hash() || m.game.heat != on[0].game.heat {
			p.t.Fatalf("machine %d of those that are on ends at frame %d, unlike the first at %d", i, m.Frame(), on[0].Frame())
		}
	}
}
