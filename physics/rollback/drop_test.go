package rollback

import (
	"errors"
	"testing"

	"github.com/retrace/retrace/physics"
)

// deaf is a transport that can be made to hear nothing from one peer. It never hears what is relayed.
type deaf struct {
	Transport
	to int
}

func (d *deaf) Receive(buf []byte) (peer, size int) {
	for {
		peer, size = d.Transport.Receive(buf)
		if size == 0 || peer != d.to && kind(buf[prefixSize]) != kindRelay {
			return peer, size
		}
	}
}

func TestADroppedPlayersLastInputsArePassedOnEvenIfTheyFillSeveralPackets(t *testing.T) {
	type big [MaxInputSize]byte
	for seed := range uint64(10) {
		link := &Link{Peers: 3, Seed: seed, Loss: 0.5}
		second := &deaf{link.Transport(1), -1}
		var sessions [3]*Session[big]
		var droppedAt [3]int
		for peer, transport := range []Transport{link.Transport(0), second, link.Transport(2)} {
			var err error
			sessions[peer], err = New(Config[big]{
				World: newArena(t).world, Players: 3, Local: []int{peer}, Transport: transport, Window: MaxWindow,
				Step: func(f *Frame[big]) error {
					if f.Dropped(2) && droppedAt[peer] == 0 {
						droppedAt[peer] = f.Number
					}
					return nil
				},
			})
			must(t, err)
		}
		play := func(ticks int, sessions []*Session[big]) {
			for range ticks {
				link.Tick()
				for _, s := range sessions {
					_, err := s.Advance(big{1})
					must(t, err)
				}
			}
		}
		play(30, sessions[:])
		second.to = 1 // the third peer, as the second numbers it
		play(50, sessions[:])
		heard := sessions[1].Confirmed()
		must(t, sessions[1].Drop(2))
		play(100, sessions[:2])
		last := sessions[0].timeline.inputs.byPlayer[2].last
		last-- // the record that ends the stream
		if (last-heard)*MaxInputSize < 2*MaxPacketSize || droppedAt[0] != last+1 || droppedAt[1] != last+1 || sessions[1].Confirmed() < last+30 {
			t.Fatalf("seed %d: dropped at the frames %v, want %d; the second peer had heard %d", seed, droppedAt[:2], last+1, heard)
		}
	}
}

func TestAPeerThatCannotGoOnIsDroppedInsteadOfAwaited(t *testing.T) {
	broken := errors.New("broken")
	for name, spoil := range map[string]func(*Config[pad]){
		"Save": func(c *Config[pad]) { c.Save = func([]byte) ([]byte, error) { return nil, broken } },
		"Load": func(c *Config[pad]) { c.Load = func([]byte) error { return broken } },
	} {
		p := newMatch(t, &Link{Delay: 3, Loss: 0.2}, func(peer int, c *Config[pad], _ *arena) {
			if peer == 1 {
				spoil(c)
			}
		})
		for range 100 {
			must(t, p.tick()[0])
		}
		if m := p.machines[0]; !errors.Is(p.tick()[1], broken) || m.Player(1).Status != Dropped || m.Confirmed() < 50 {
			t.Errorf("%s: the other peer is at frame %d, and finds it %v", name, m.Frame(), m.Player(1).Status)
		}
	}
}

func TestADroppedPeerIsToldAndOneThatClosesIsDropped(t *testing.T) {
	p := newMatch(t, &Link{Peers: 4, Delay: 2, Loss: 0.2}, endFrom(150))
	a, kicked, quitter := p.machines[0], p.machines[2], p.machines[3]
	p.run(40)
	if err := a.Drop(0); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("dropping a local player: %v", err)
	}
	must(t, a.Drop(2))
	for tick := 0; !errors.Is(p.tick()[2], ErrDropped); tick++ {
		if tick == 100 {
			t.Fatal("the dropped peer was not told")
		}
	}
	kicked.off = true
	p.run(30)
	must(t, quitter.Close())
	quitter.off = true
	p.finish()
	left := a.game.block.Get().LeftAt
	if left[2] == 0 || int(left[3]) != quitter.next || p.machines[1].Player(3).Status != Dropped {
		t.Errorf("players left at the frames %v; the one that closed had given inputs before %d", left, quitter.next)
	}
}
