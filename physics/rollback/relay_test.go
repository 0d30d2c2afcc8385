package rollback

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestPlayersWhoReachOnlyTheHostPlayThroughIt(t *testing.T) {
	for seed := range uint64(5) {
		p := newOpenMatch(t, &Link{Peers: 4, Seed: seed, Delay: 1, Jitter: 1, Loss: 0.3}, 4, inAStar)
		host, guest := p.machines[0], p.machines[1]
		for range 80 {
			p.run(1)
			must(t, errors.Join(host.Player(3).Problem, guest.Player(3).Problem))
		}
		if direct, relayed := guest.Player(0), guest.Player(2); direct.Relayed || !relayed.Relayed || relayed.RoundTrip <= direct.RoundTrip {
			t.Errorf("a guest sees %+v and %+v", direct, relayed)
		}
		// The host quits as soon as it may, and the guests must need it no more.
		for _, m := range p.machines {
			m.game.lastFrom = 120
		}
		p.until(func(*machine) bool { return host.Ended() })
		must(t, host.Close())
		host.off = true
		p.finish()
	}
}

// cuttable is a transport whose way to one place can be cut.
type cuttable struct {
	Transport
	cut []int
}

func (c *cuttable) Send(peer int, packet []byte) {
	if !slices.Contains(c.cut, peer) {
		c.Transport.Send(peer, packet)
	}
}

func TestPlayersFallBackOnARelayWhileTheirOwnWayIsCut(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, 3)
	way := new(cuttable)
	m := p.arrive(2, func(c *Config[pad], _ *arena) {
		way.Transport = c.Transport
		c.Transport = way
	})
	for _, cut := range [][]int{nil, {1}, nil} {
		way.cut = cut
		before := m.Confirmed()
		p.run(120)
		if got := m.Player(1); got.Relayed != (cut != nil) || m.Confirmed() < before+50 {
			t.Fatalf("with %v cut, it went from frame %d to %d, and sees %+v", cut, before, m.Confirmed(), got)
		}
	}
	p.endAlike()
}

func TestTheHostOfAStarCanRejoin(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.2}, 3, inAStar)
	p.run(60)
	p.arrive(0, rejoining)
	p.until(isLive)
	p.endAlike()
}

func TestPlayersWithNoRelayBetweenThemAreToldSo(t *testing.T) {
	// Each reaches only its neighbors in a row, so the two at the ends would need two relays.
	p := newOpenMatch(t, &Link{Peers: 4, Delay: 2, Loss: 0.1}, 4, func(c *Config[pad], _ *arena) {
		c.Timeout = 50
		c.Transport = &cuttable{c.Transport, [][]int{{1, 2}, {2}, {0}, {0, 1}}[c.Local[0]]}
	})
	first := p.machines[0]
	p.run(30)
	must(t, first.Player(3).Problem)
	p.run(80)
	if !errors.Is(first.Player(3).Problem, ErrUnreachable) || !errors.Is(p.machines[1].Player(0).Problem, ErrUnreachable) || !first.Player(2).Relayed {
		t.Errorf("the first sees %+v and %+v, and the second %+v", first.Player(2), first.Player(3), p.machines[1].Player(0))
	}
}

func TestTwoGuestsWithOnePlayerAreRefusedByTheHost(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 2}, 3, inAStar, func(c *Config[pad], _ *arena) { c.Local[0] = min(c.Local[0], 1) })
	for range 2 * graceTicks {
		p.tick()
	}
	for _, err := range []error{p.tick()[0], p.tick()[2]} {
		if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "two peers list player 1") {
			t.Errorf("got %v", err)
		}
	}
}
