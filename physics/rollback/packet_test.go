package rollback

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zeebo/xxh3"
)

// tap is a transport that keeps what it receives, and can be handed more.
type tap struct {
	Transport
	seen, extra [][]byte
}

func (t *tap) Receive(buf []byte) (peer, size int) {
	if len(t.extra) > 0 {
		size = copy(buf, t.extra[0])
		t.extra = t.extra[1:]
		return 0, size
	}
	peer, size = t.Transport.Receive(buf)
	if size > 0 {
		t.seen = append(t.seen, slices.Clone(buf[:size]))
	}
	return peer, size
}

// setSessionNumber makes a session's ids known, so that the packets of one run are good for the next.
func (s *Session[I]) setSessionNumber(number uint32) {
	s.net.session = number
	for i := range s.net.places {
		s.net.places[i].id = uint64(number)<<32 | uint64(i)
	}
}

// syncPacket returns a packet that has only a header.
func syncPacket(h header) []byte { return withChecksum(appendHeader(appendPrefix(nil, kindSync), &h)) }

// tappedMatch is three peers with known ids, the first of which is tapped.
func tappedMatch(t testing.TB) (*testMatch, *tap) {
	wire := new(tap)
	folder := t.TempDir()
	p := newMatch(t, &Link{Peers: 3, Delay: 2}, func(peer int, c *Config[pad], game *arena) {
		withoutCallSites(c)
		c.Folder = folder
		c.CheckEvery = 3
		game.lastFrom = 40
		if peer == 0 {
			wire.Transport = c.Transport
			c.Transport = wire
		}
	})
	for i, m := range p.machines {
		m.setSessionNumber(uint32(i + 1))
	}
	return p, wire
}

func TestDamagedAndReplayedPacketsChangeNothing(t *testing.T) {
	p, wire := tappedMatch(t)
	random := rand.New(rand.NewPCG(1, 2))
	damaged := 0
	for p.run(5); p.machines[0].Frame() < 30; p.run(1) {
		old := wire.seen[random.IntN(len(wire.seen))]
		wire.extra = append(wire.extra, old)
		for i := range old {
			flipped := slices.Clone(old)
			flipped[i] ^= 1 << random.IntN(8)
			wire.extra = append(wire.extra, flipped, old[:max(i, 1)])
			damaged += 2
		}
	}
	p.finish()
	if p.machines[0].Stats().Ignored < damaged {
		t.Errorf("%d packets were damaged: %+v", damaged, p.machines[0].Stats())
	}
}

func TestAPeerOfAnotherProtocolIsRefused(t *testing.T) {
	p, wire := tappedMatch(t)
	wire.extra = [][]byte{withChecksum([]byte(magic + "....\x7f and a header of the future"))}
	if err := p.tick()[0]; !errors.Is(err, ErrRefused) {
		t.Errorf("got %v", err)
	}
}

// checkSize2D is the bytes of a check of the 2D engine in protocol 2.
const checkSize2D = 4 + 1 + 7*8 + 9*4 + 2

// Peers of two releases play together if their protocols have one number.
func TestTheSizesOnTheWireAreThoseOfTheProtocol(t *testing.T) {
	m := newMachine(t, 1, func(*Config[pad], *arena) {})
	got := [3]int{protocol, headerSize, m.net.checks.size}
	if want := [3]int{2, 118, checkSize2D}; got != want {
		t.Errorf("the protocol, its header's size and its check's are %v, want %v", got, want)
	}
}

// Peers of two patch releases refuse each other unless they work this out alike.
func TestThe2DEngineIsKnownOnTheWireByItsVersionsAlone(t *testing.T) {
	m := newMachine(t, 1, func(*Config[pad], *arena) {})
	saved := make([]byte, m.game.world.SnapshotSize())
	_, err := m.game.world.Snapshot(saved)
	must(t, err)
	versions := saved[8:24]
	if want := uint32(xxh3.HashString("RTRB\x00\x00\x00\x00" + string(versions))); m.net.settings.Engine != want {
		t.Errorf("its hash is %08x, want %08x", m.net.settings.Engine, want)
	}
}

// fuzzPackets fuzzes with packets that have a right checksum, starting from real ones.
func fuzzPackets(f *testing.F, check func(t *testing.T, packet []byte, n uint8)) {
	p, wire := tappedMatch(f)
	p.run(14)
	for _, packet := range wire.seen {
		f.Add(packet, uint8(6)) // the size of a pad
	}
	f.Add(wire.seen[0], uint8(0))
	f.Fuzz(func(t *testing.T, packet []byte, n uint8) {
		if len(packet) >= prefixSize && len(packet) <= MaxPacketSize {
			check(t, withChecksum(slices.Clone(packet)), n)
		}
	})
}

// FuzzParser holds that what is read from a packet is all that was in it.
func FuzzParser(f *testing.F) {
	fuzzPackets(f, func(t *testing.T, packet []byte, n uint8) {
		var h header
		k, body, err := parsePrefix(packet)
		if err != nil || k != kindSync {
			return
		}
		rest, err := parseHeader(body, &h)
		if err != nil {
			return
		}
		sizes := recordSizesFor(int(h.Settings.Players), int(n)%(MaxInputSize+1)+1, checkSize2D)
		segments, err := parseSegments(nil, rest, &sizes)
		if err != nil {
			return
		}
		again := syncPacket(h)
		for _, r := range segments {
			again = append(appendSegmentHeader(again, r.stream, r.first, r.count), r.records...)
		}
		// Any byte but 0 reads as true.
		hashSaveAt := bodyAt + idsSize + binary.Size(settings{}) - 1
		again[hashSaveAt] = packet[hashSaveAt]
		if !bytes.Equal(withChecksum(again), packet) || len(segments) > streamCount {
			t.Fatalf("read as %+v and %+v", h, segments)
		}
	})
}

// FuzzSession gives any packet to a session in play.
func FuzzSession(f *testing.F) {
	fuzzPackets(f, func(t *testing.T, packet []byte, tick uint8) {
		p, wire := tappedMatch(t)
		p.run(int(tick % 16))
		wire.extra = [][]byte{packet}
		// A well-formed lie may stop the session, but never breaks it.
		for range 8 {
			p.tick()
			if m := p.machines[0]; m.Confirmed() > m.Frame() || m.Frame() > m.Confirmed()+m.timeline.Window {
				t.Fatalf("at frame %d, with %d confirmed", m.Frame(), m.Confirmed())
			}
		}
		must(t, p.machines[0].game.world.Validate())
	})
}
