package rollback

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

// tap is a transport that keeps what it receives, and can be handed more.
type tap struct {
	Transport
	seen, extra [][]byte
}

func (t *tap) Receive(buf []byte) (peer, size int) {
	if len(t.extra) > 0 {
		size, t.extra = copy(buf, t.extra[0]), t.extra[1:]
		return 0, size
	}
	if peer, size = t.Transport.Receive(buf); size > 0 {
		t.seen = append(t.seen, slices.Clone(buf[:size]))
	}
	return peer, size
}

// tappedParty is three peers with known nonces, the first of which is tapped.
func tappedParty(t tester) (*party, *tap) {
	wire := new(tap)
	p := newParty(t, &Link{Peers: 3, Delay: 2}, func(peer int, c *Config[pad], game *arena) {
		withoutCallSites(c)
		if c.CheckEvery, game.lastFrom = 3, 40; peer == 0 {
			wire.Transport, c.Transport = c.Transport, wire
		}
	})
	for i, m := range p.machines {
		m.net.nonce = uint64(i + 1)
	}
	return p, wire
}

func TestDamagedAndReplayedPacketsChangeNothing(t *testing.T) {
	p, wire := tappedParty(t)
	random, damaged := rand.New(rand.NewPCG(1, 2)), 0
	for p.run(5); p.machines[0].Frame() < 30; p.run(1) {
		old := wire.seen[random.IntN(len(wire.seen))]
		wire.extra = append(wire.extra, old)
		for i := range old {
			flipped := slices.Clone(old)
			flipped[i] ^= 1 << random.IntN(8)
			wire.extra, damaged = append(wire.extra, flipped, old[:max(i, 1)]), damaged+2
		}
	}
	if p.finish(); p.machines[0].Stats().Ignored < damaged {
		t.Errorf("%d packets were damaged: %+v", damaged, p.machines[0].Stats())
	}
}

func TestAPeerOfAnotherProtocolIsRefused(t *testing.T) {
	p, wire := tappedParty(t)
	wire.extra = [][]byte{seal([]byte(magic + "....\x02 and a header of the future"))}
	if err := p.tick()[0]; !errors.Is(err, ErrRefused) {
		t.Errorf("got %v", err)
	}
}

// FuzzPacket gives any packet, with a right checksum, to the parser and to a session in play.
func FuzzPacket(f *testing.F) {
	p, wire := tappedParty(f)
	p.run(14)
	for _, packet := range wire.seen {
		f.Add(packet, uint8(12))
	}
	f.Add(wire.seen[0], uint8(0))
	f.Fuzz(func(t *testing.T, packet []byte, tick uint8) {
		if len(packet) < prefixSize || len(packet) > MaxPacketSize {
			return
		}
		packet = seal(slices.Clone(packet))
		var h header
		if rest, err := parseHeader(packet, &h); err == nil {
			if again := seal(append(appendHeader(nil, &h), rest...)); !bytes.Equal(again, packet) {
				t.Fatalf("the header %+v is written as %x", h, again)
			}
		}

		p, wire := tappedParty(t)
		p.run(int(tick % 16))
		wire.extra = [][]byte{packet}
		// A well-formed lie may stop the session, but never breaks it.
		for range 8 {
			p.tick()
			if m := p.machines[0]; m.Confirmed() > m.Frame() || m.Frame() > m.Confirmed()+m.time.Window {
				t.Fatalf("at frame %d, with %d confirmed", m.Frame(), m.Confirmed())
			}
		}
		must(t, p.machines[0].game.world.Validate())
	})
}
