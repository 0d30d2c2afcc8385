package rollback

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/record/chunk"
)

func packed(o offer, state wholeState) *sharedState {
	s := newSharedState(o, state)
	for done := false; !done; {
		done = s.compressSome()
	}
	return s
}

func TestABadStateIsRefusedWithItsReasonAndChangesNothing(t *testing.T) {
	repack := func(change func(*wholeState)) func(*sharedState) {
		return func(s *sharedState) {
			state, err := unpack(&s.offer, s.packed)
			must(t, err)
			change(&state)
			*s = *packed(s.offer, state)
		}
	}
	bomb, err := chunk.Append(nil, stateChunk, 0, make([]byte, 1<<20))
	must(t, err)
	for want, spoil := range map[string]func(*sharedState){
		"and MaxStateSize is":      func(s *sharedState) { s.offer.WorldSize, s.offer.GameSize = 1<<32-1, 1<<32-1 },
		"declared to compress to":  func(s *sharedState) { s.offer.PackedSize = 1 << 30 },
		"were declared":            func(s *sharedState) { s.offer.GameSize = 15 << 20 },
		"does not match its check": func(s *sharedState) { s.packed[100]++ },
		"is no part of a state":    func(s *sharedState) { s.packed, s.offer.PackedSize = bomb, uint32(len(bomb)) },
		"the snapshot is damaged":  repack(func(s *wholeState) { s.world[len(s.world)/2]++ }),
		"that the players agreed": repack(func(s *wholeState) {
			s.world = newMachine(t, 0, func(*Config[pad], *arena) {}).timeline.core.SnapshotInto(nil)
		}),
		"not those that the player": repack(func(s *wholeState) { s.game[0]++ }),
	} {
		p := newOpenMatch(t, &Link{Delay: 1}, 2, func(c *Config[pad], _ *arena) { c.HashSave = true })
		host := p.machines[0]
		p.run(20)
		back := p.arrive(1, rejoining)
		hash := back.game.world.Hash()
		// The offer that follows is lost, so that none is heard before it is spoiled.
		for host.net.sharing.latest == nil {
			p.link.Tick()
			must(t, back.advance())
			must(t, host.advance())
		}
		p.link.ends[1].inbox = nil
		spoil(host.net.sharing.latest)

		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := p.errorOf(back)
		runtime.ReadMemStats(&after)
		if !errors.Is(err, physics.ErrFormat) && !errors.Is(err, physics.ErrLimit) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 6<<20 || back.game.world.Hash() != hash || back.game.heat != 0 {
			t.Errorf("%s: %d bytes were allocated, or the game has changed", want, spent)
		}
		p.endAlike()
	}
}

// FuzzUnpack holds that any bytes inflate to the size that was declared, or are refused.
func FuzzUnpack(f *testing.F) {
	sound := packed(offer{}, wholeState{world: bytes.Repeat([]byte("world"), 40), game: []byte("game")})
	f.Add(sound.packed, sound.offer.WorldSize, sound.offer.GameSize)
	f.Fuzz(func(t *testing.T, data []byte, worldSize, gameSize uint32) {
		o := offer{WorldSize: worldSize, GameSize: gameSize, PackedSize: uint32(len(data))}
		if o.check(1<<20) != nil {
			return
		}
		state, err := unpack(&o, data)
		if err != nil && !errors.Is(err, physics.ErrFormat) || err == nil && (len(state.world) != int(worldSize) || len(state.game) != int(gameSize)) {
			t.Fatalf("got %d and %d bytes, and %v", len(state.world), len(state.game), err)
		}
	})
}

// wiretap is a transport that keeps what comes, and can be handed a packet from any place.
type wiretap struct {
	Transport
	heard   func(from int, packet []byte)
	planted []byte
	from    int
}

func (w *wiretap) Receive(buf []byte) (peer, size int) {
	if w.planted != nil {
		size = copy(buf, w.planted)
		w.planted = nil
		return w.from % w.Peers(), size
	}
	peer, size = w.Transport.Receive(buf)
	if size > 0 && w.heard != nil {
		w.heard(peer, buf[:size])
	}
	return peer, size
}

// busyMatch has every kind of packet: players who are relayed, a spectator, and a player who returns.
type busyMatch struct {
	*openMatch
	taps [4]wiretap // by end
	now  int
}

const (
	busyReturnAt = 12
	busyTicks    = 110
	busyWatcher  = 3 // the spectator's end, and one more than its place at the host
)

func newBusyMatch(t testing.TB) *busyMatch {
	b := new(busyMatch)
	b.openMatch = newOpenMatch(t, &Link{Peers: 4, Delay: 1}, 3, inAStar, func(c *Config[pad], game *arena) {
		c.CheckEvery = 5
		c.Step = func(f *Frame[pad]) error {
			game.heat += uint32(f.Inputs[2].Steer + 1)
			return nil
		}
		tap := &b.taps[append(slices.Clone(c.Local), busyWatcher)[0]]
		tap.Transport = c.Transport
		c.Transport = tap
	})
	b.arrive(busyWatcher, spectating)
	return b
}

func (b *busyMatch) next() []error {
	b.now++
	if b.now == busyReturnAt {
		_ = b.atEnd[2].Close() // its recorder writes nothing
		b.arrive(2, rejoining)
	}
	return b.tick()
}

// fuzzBusyMatch plants a packet at some tick, end and place of a busy match, starting from the real ones that wanted accepts.
func fuzzBusyMatch(f *testing.F, wanted func(end, from int) bool, check func(t *testing.T, b *busyMatch, errs []error)) {
	b := newBusyMatch(f)
	seen := map[[4]int]bool{}
	kinds := map[kind]bool{}
	for end := range b.taps {
		b.taps[end].heard = func(from int, packet []byte) {
			kinds[kind(packet[prefixSize])] = true
			if shape := [4]int{end, from, int(packet[prefixSize]), len(packet) / 32}; wanted(end, from) && !seen[shape] {
				seen[shape] = true
				f.Add(slices.Clone(packet), uint8(b.now), uint8(end), uint8(from))
			}
		}
	}
	for range busyTicks {
		must(f, errors.Join(b.next()...))
	}
	if !isLive(b.atEnd[2]) || !kinds[kindRelay] || !kinds[kindPiece] {
		f.Fatalf("the match had the kinds %v, and its returning player is at %+v", kinds, b.atEnd[2].Progress())
	}
	f.Fuzz(func(t *testing.T, packet []byte, tick, end, from uint8) {
		end %= uint8(len(b.taps))
		if len(packet) < prefixSize || len(packet) > MaxPacketSize || !wanted(int(end), int(from%3)) {
			return
		}
		b := newBusyMatch(t)
		for b.now < int(tick)%busyTicks-1 {
			b.next()
		}
		b.taps[end].planted = withChecksum(slices.Clone(packet))
		b.taps[end].from = int(from % 3)
		for range 15 {
			check(t, b, b.next())
		}
	})
}

// FuzzFromASpectator holds that once a match has begun, nothing that a spectator sends stops it, or has it drop anyone.
func FuzzFromASpectator(f *testing.F) {
	fuzzBusyMatch(f, func(end, from int) bool { return end == 0 && from == busyWatcher-1 }, func(t *testing.T, b *busyMatch, errs []error) {
		host := b.machines[0]
		if host.Frame() > 0 && (errs[0] != nil || host.Player(1).Status == Dropped) {
			t.Fatalf("the host has %v, and sees %+v", errs[0], host.Player(1))
		}
	})
}

// FuzzBusyMatch holds that a well-formed lie from anyone to anyone may stop a session, but never breaks one.
func FuzzBusyMatch(f *testing.F) {
	fuzzBusyMatch(f, func(int, int) bool { return true }, func(t *testing.T, b *busyMatch, _ []error) {
		for _, m := range b.machines {
			if m.Confirmed() > m.Frame() || m.Frame() > m.Confirmed()+m.timeline.Window {
				t.Fatalf("at frame %d, with %d confirmed", m.Frame(), m.Confirmed())
			}
			for player := range b.players {
				m.Player(player)
			}
			must(t, m.game.world.Validate())
		}
	})
}
