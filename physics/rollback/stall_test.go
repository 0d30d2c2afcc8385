package rollback

import (
	"errors"
	"testing"
)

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
