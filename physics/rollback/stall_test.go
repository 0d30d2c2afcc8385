package rollback

import (
	"errors"
	"strings"
	"testing"
)

// hostOnly is the transport of a guest that knows only the first peer of a link.
type hostOnly struct {
	Transport
	peers int
}

func (h hostOnly) Peers() int { return h.peers }

func (h hostOnly) Send(peer int, packet []byte) {
	if peer == 0 {
		h.Transport.Send(peer, packet)
	}
}

func star(t *testing.T, peers int) *testMatch {
	return newMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, func(peer int, c *Config[pad], _ *arena) {
		c.Timeout = 50
		if peer > 0 {
			c.Transport = hostOnly{c.Transport, peers}
		}
	})
}

func TestPlayersWhoKnowOnlyTheHostAreToldSo(t *testing.T) {
	for peer, err := range star(t, 1).failures() {
		if !errors.Is(err, ErrUnreachable) || !strings.Contains(err.Error(), "has no peer for player") {
			t.Errorf("peer %d: %v", peer, err)
		}
	}

	// These guests have an address for each other that does not work.
	p := star(t, 2)
	host, guest := p.machines[0], p.machines[1]
	p.run(30)
	if early := errors.Join(host.Player(1).Problem, guest.Player(2).Problem); early != nil {
		t.Errorf("before the timeout: %v", early)
	}
	p.run(50)
	if !errors.Is(host.Player(1).Problem, ErrUnreachable) || !errors.Is(guest.Player(2).Problem, ErrUnreachable) || guest.Player(0).Problem != nil {
		t.Errorf("the host sees %+v, and the guest %+v and %+v", host.Player(1), guest.Player(0), guest.Player(2))
	}
}

func TestAPlayerThatNobodyHasMetCanStillBeDropped(t *testing.T) {
	p := newMatch(t, &Link{Delay: 2}, func(_ int, c *Config[pad], _ *arena) { c.Players = 3 })
	p.run(200)
	must(t, p.machines[0].Drop(2))
	p.until(func(m *machine) bool { return m.Confirmed() > 10 })
}

func TestBothSidesLearnThatAPeerHasRestarted(t *testing.T) {
	p := newMatch(t, &Link{Delay: 2, Loss: 0.1}, endFrom(60))
	host := p.machines[0]
	p.run(30)
	guest := p.restart(1)
	p.run(80)
	if !errors.Is(host.Player(1).Problem, ErrRestarted) || !errors.Is(guest.Player(0).Problem, ErrUnderWay) {
		t.Fatalf("the host sees %+v, and the guest %+v", host.Player(1), guest.Player(0))
	}
	p.run(150)
	if got := host.Player(1); got.Status != Silent {
		t.Errorf("a game that drops silent players would wait for ever: %+v", got)
	}
	p.restart(0)
	p.finish()
}

func TestAPeerMayRestartUntilAllHaveJoined(t *testing.T) {
	p := newMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, func(_ int, c *Config[pad], game *arena) {
		c.Delay = 2
		game.lastFrom = 40
	})
	p.machines[2].off = true
	p.run(30)
	p.restart(1)
	p.run(60)
	p.machines[2].off = false
	p.finish()
}
