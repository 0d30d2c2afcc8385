package rollback

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

// absence returns the first and last of the recent frames that a player was out of, by one machine.
func absence(m *machine, player int) (span [2]int) {
	for frame := 1; frame <= m.Confirmed(); frame++ {
		if _, present, err := m.ConfirmedInput(frame, player); err == nil && !present {
			if span[0] == 0 {
				span[0] = frame
			}
			span[1] = frame
		}
	}
	return span
}

func TestAPlayerRejoinsWhetherOrNotItWasDropped(t *testing.T) {
	hashSave := func(c *Config[pad], _ *arena) { c.HashSave = true }
	for name, leave := range map[string]func(p *openMatch){
		"nobody has noticed": func(*openMatch) {},
		"the others wait":    func(p *openMatch) { p.run(300) },
		"it has closed":      func(p *openMatch) { must(t, p.machines[1].Close()) },
		"it is long dropped": func(p *openMatch) {
			must(t, p.machines[0].Drop(1))
			p.run(2 * streamLength)
		},
	} {
		for players := 2; players <= 3; players++ {
			p := newOpenMatch(t, &Link{Peers: players, Delay: 3, Jitter: 2, Loss: 0.2}, players, hashSave)
			p.run(60)
			p.machines[1].off = true
			leave(p)
			back := p.arrive(1, rejoining)
			if taken, err := back.Advance(pad{}); taken || err != nil || back.Player(1).Status != Joining {
				t.Fatalf("%s: at first %t, %v, %+v", name, taken, err, back.Player(1))
			}
			p.until(isLive)
			firstInput := back.InputFrame() - 1
			p.run(40)
			p.endAlike()
			host := p.machines[0]
			if gone := absence(host, 1); gone[0] == 0 || gone[1] != firstInput-1 || absence(back, 1)[1] != gone[1] || host.Player(1).Status != Playing {
				t.Errorf("%s: it was out of the frames %v, and its first input was for %d; now it is %v", name, gone, firstInput, host.Player(1).Status)
			}
		}
	}
}

func TestNobodyWaitsWhileAPlayerLoadsAndTakesItsSeat(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 3}, 3, withBulk(t, 200_000))
	p.run(30)
	must(t, p.machines[2].Close())
	p.machines[2].off = true
	p.run(60)
	before := p.machines[1].Stats()
	p.arrive(2, rejoining)
	p.until(isLive)
	p.run(60)
	if after := p.machines[1].Stats(); after.Waits != before.Waits {
		t.Errorf("another player went from %+v to %+v", before, after)
	}
	p.endAlike()
}

func TestTwoPlayersAtOnePeerRejoinTogether(t *testing.T) {
	pair := func(c *Config[pad], _ *arena) {
		c.Players = 4
		c.Local = []int{c.Local[0] + 2, c.Local[0]}
	}
	p := newOpenMatch(t, &Link{Delay: 2, Loss: 0.2}, 2, pair)
	p.run(50)
	p.arrive(1, rejoining)
	p.until(func(m *machine) bool { return m.timeline.Rejoin || len(slices.Collect(m.Visitors())) == 2 })
	p.until(isLive)
	p.endAlike()
	if one, three := absence(p.machines[0], 1), absence(p.machines[0], 3); one != three || one[0] == 0 || one[1] == p.machines[0].Frame() {
		t.Errorf("they were out of the frames %v and %v", one, three)
	}
}

func TestAnyPlayerCanRefuseAReturn(t *testing.T) {
	for refuser := range 2 {
		p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, 3)
		p.machines[refuser].net.admit = func(v Visitor) bool { return v.Player != 2 }
		p.run(50)
		must(t, p.machines[0].Drop(2))
		err := p.errorOf(p.arrive(2, rejoining))
		if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "does not admit") {
			t.Errorf("got %v", err)
		}
		p.endAlike()
	}
}

func TestAPlayerBehindTheHostCanRefuseAReturnToo(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, 3, inAStar)
	var asked []Visitor
	p.machines[1].net.admit = func(v Visitor) bool {
		asked = append(asked, v)
		return false
	}
	p.run(50)
	err := p.errorOf(p.arrive(2, rejoining))
	p.endAlike()
	isOut := absence(p.machines[0], 2)[1] == p.machines[0].Frame()
	if !errors.Is(err, ErrRefused) && !errors.Is(err, ErrDropped) || !isOut || !slices.Equal(asked, []Visitor{{Player: 2, Peer: Relayed}}) {
		t.Errorf("got %v, after Admit was asked about %+v", err, asked)
	}
}

func TestNobodyTakesTheSeatOfAPlayerWhoPlaysOn(t *testing.T) {
	for player := range 2 {
		p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.2}, 2, inAStar)
		p.run(50)
		err := p.errorOf(p.arrive(2, rejoining, func(c *Config[pad], _ *arena) { c.Local = []int{player} }))
		p.endAlike()
		if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "still in the match") || absence(p.machines[0], player) != [2]int{} {
			t.Errorf("got %v; the player was out of the frames %v", err, absence(p.machines[0], player))
		}
	}
}

func TestAReturningPlayerWhoseGameStraysNeverGetsItsSeat(t *testing.T) {
	p := newOpenMatch(t, &Link{Delay: 2, Loss: 0.1}, 2, func(c *Config[pad], _ *arena) { c.CheckEvery = 3600 })
	p.run(50)
	err := p.errorOf(p.arrive(1, rejoining, strayingAt(1)))
	if _, isDesync := errors.AsType[*DesyncError](err); !isDesync || p.machines[0].Player(1).Status != Dropped {
		t.Errorf("got %v", err)
	}
	p.endAlike()
}

func TestAPlayerWhoVanishesAsItIsAdmittedTurnsSilent(t *testing.T) {
	p := newOpenMatch(t, &Link{Delay: 2}, 2)
	host := p.machines[0]
	p.run(50)
	back := p.arrive(1, rejoining)
	p.until(func(*machine) bool { return host.Player(1).Status == Joining })
	back.off = true
	p.run(host.timeline.Timeout)
	if got := host.Player(1); got.Status != Silent {
		t.Fatalf("a game that drops silent players would wait for ever: %+v", got)
	}
	must(t, host.Drop(1))
	p.endAlike()
}

func TestAPlayerMayRejoinAMatchThatItNeverJoined(t *testing.T) {
	p := newOpenMatch(t, &Link{Delay: 2, Loss: 0.1}, 2)
	p.arrive(1, rejoining)
	p.until(isLive)
	p.endAlike()
}

func TestAfterAnOutageOneSideOfTheSplitIsToldToRejoinTheOther(t *testing.T) {
	for _, test := range []struct {
		players         int
		cutOff, rejoins playerSet
	}{
		{players: 2, cutOff: 0b01, rejoins: 0b10},
		{players: 3, cutOff: 0b001, rejoins: 0b001},
		{players: 4, cutOff: 0b1001, rejoins: 0b0110},
	} {
		p := newOpenMatch(t, &Link{Peers: test.players, Delay: 2}, test.players)
		p.run(50)
		p.link.Loss = 1
		p.run(100)
		for player, m := range p.machines {
			for other := range test.players {
				if test.cutOff.has(player) != test.cutOff.has(other) {
					must(t, m.Drop(other))
				}
			}
		}
		p.link.Loss = 0.2
		p.run(100)
		if told := toldOfSplit(p); told != test.rejoins {
			t.Fatalf("with the players %04b cut off, %04b are told to rejoin, want %04b", test.cutOff, told, test.rejoins)
		}
		for player := range test.rejoins.all {
			must(t, p.machines[player].Close())
			p.arrive(player, rejoining)
		}
		p.until(isLive)
		p.endAlike()
	}
}

func TestAPlayerWhoWasSimplyDroppedIsNoSplit(t *testing.T) {
	p := newOpenMatch(t, &Link{Delay: 2}, 2)
	p.run(50)
	must(t, p.machines[1].Drop(0))
	for range 30 {
		p.tick() // the first player gets ErrDropped, and goes on answering
		if told := toldOfSplit(p); told != 0 {
			t.Fatalf("the players %02b are told to rejoin", told)
		}
	}
}

// toldOfSplit returns those of a match's first machines that see ErrSplit.
func toldOfSplit(p *openMatch) (told playerSet) {
	for player, m := range p.machines[:p.players] {
		for other := range p.players {
			if errors.Is(m.Player(other).Problem, ErrSplit) {
				told |= 1 << player
			}
		}
	}
	return told
}
