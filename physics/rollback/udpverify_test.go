package rollback

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"
)

// udpStar is a match on loopback whose guests reach only the host, each from a port of its own.
func udpStar(t *testing.T, players, places int, common ...adjuster) (p *openMatch, host **UDP) {
	host = new(*UDP)
	address := ""
	overUDP := func(c *Config[pad], _ *arena) {
		var u *UDP
		var err error
		if slices.Contains(c.Local, 0) {
			if *host != nil {
				must(t, (*host).Close())
			}
			u, err = HostUDP(address, places)
			must(t, err)
			*host = u
			address = u.LocalAddr().String()
		} else {
			u, err = DialUDP(address)
			must(t, err)
		}
		t.Cleanup(func() { must(t, u.Close()) })
		c.Transport = slowTransport{u}
	}
	return newOpenMatch(t, &Link{Peers: 8}, players, append(common, overUDP)...), host
}

func TestGuestsOfAHostWatchRelayAndRejoinOverUDP(t *testing.T) {
	p, _ := udpStar(t, 3, 4, withBulk(t, 50_000))
	p.arrive(3, spectating)
	p.arrive(4, spectating)
	p.until(func(m *machine) bool { return m.Confirmed() > 20 })
	for _, player := range []int{2, 0} {
		p.arrive(player, rejoining)
		p.until(isLive)
		p.until(func(m *machine) bool { return m.Player(player).Status == Playing })
	}
	if !p.machines[1].Player(2).Relayed {
		t.Errorf("one guest sees the other as %+v", p.machines[1].Player(2))
	}
	p.endAlike()
}

func TestASpectatorGivesItsPlaceToAPlayerWhoIsNeeded(t *testing.T) {
	p, _ := udpStar(t, 2, 1)
	p.machines[1].off = true
	watcher := p.arrive(2, spectating)
	p.until(func(m *machine) bool { return m == watcher || len(slices.Collect(m.Visitors())) == 1 })
	p.machines[1].off = false
	p.until(func(m *machine) bool { return m == watcher || m.Confirmed() > 20 })
}

// firstReleaseHello is laid out as a hello of release 0.1: protocol 1, and a header of 79 bytes.
func firstReleaseHello() []byte {
	return withChecksum(append([]byte(magic+"....\x01"), make([]byte, 79)...))
}

func TestAPeerOfTheFirstReleaseIsRefusedWithTheReason(t *testing.T) {
	p, wire := tappedMatch(t)
	wire.extra = [][]byte{firstReleaseHello()}
	if err := p.tick()[0]; !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "it speaks protocol 1, and this one 2") {
		t.Errorf("got %v", err)
	}
}

func TestAStrangerIsAnsweredWithLittleAndStopsNoMatch(t *testing.T) {
	p, host := udpStar(t, 2, 4, withBulk(t, 50_000))
	p.until(func(m *machine) bool { return m.Confirmed() > 10 })
	settings := p.machines[0].net.settings
	hello := header{From: 9 << 32, Settings: settings, Flags: flagFollowing, Tick: 1}
	// This one is told the host's id, as if it could hear at some other address, and asks for the state.
	insider := hello
	insider.To = p.machines[0].net.places[3].id
	insider.From = 10 << 32
	asking := withChecksum(appendSingle(syncPacket(insider), requestStream, &request{Want: wantState}))

	for _, packet := range [][]byte{firstReleaseHello(), syncPacket(hello), asking} {
		stranger := loopback(t)
		_, err := stranger.WriteTo(packet, (*host).LocalAddr())
		must(t, err)
		entries := (*host).addresses.entries
		p.until(func(*machine) bool {
			(*host).lock.Lock()
			defer (*host).lock.Unlock()
			return slices.ContainsFunc(entries, func(e addressEntry) bool { return e.current.is(addressOf(stranger.LocalAddr())) })
		})
		p.run(20)
		// The first release reads the protocol of any answer, and gives that as its reason.
		if got := bytesWaitingAt(t, stranger); got == 0 || got > amplification*len(packet) {
			t.Errorf("%d bytes drew %d", len(packet), got)
		}
	}
	p.endAlike()
}

// bytesWaitingAt reads a socket up to a packet that it sends to itself.
func bytesWaitingAt(t *testing.T, conn *net.UDPConn) (total int) {
	_, err := conn.WriteTo([]byte{0}, conn.LocalAddr())
	must(t, errors.Join(err, conn.SetReadDeadline(time.Now().Add(time.Minute))))
	buf := make([]byte, MaxPacketSize)
	for {
		size, err := conn.Read(buf)
		must(t, err)
		if size == 1 {
			return total
		}
		if !hasValidChecksum(buf[:size]) || buf[protocolAt] != protocol {
			t.Fatalf("got %q", buf[:size])
		}
		total += size
	}
}

// FuzzAddressBook holds that whatever two addresses send, neither is sent more than three times that.
func FuzzAddressBook(f *testing.F) {
	h := header{From: 7, Settings: settings{Players: 2}, Flags: flagFollowing, Tick: 1}
	first := syncPacket(h)
	h.Tick++
	f.Add(first, syncPacket(h))
	f.Add(first, appendToken(nil, kindChallenge, 1))
	f.Add(firstReleaseHello(), appendToken(nil, kindResponse, 1))
	f.Fuzz(func(t *testing.T, a, b []byte) {
		book := addressBook{entries: make([]addressEntry, 2)}
		allowed := map[netip.AddrPort]int{}
		for i, packet := range [][]byte{a, b, b, a} {
			if len(packet) < prefixSize {
				return
			}
			// No socket is opened: these are only names.
			from := address{port: netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), uint16(1+i%2))}
			_, answer := book.sender(from, withChecksum(slices.Clone(packet)))
			allowed[from.port] += amplification*len(packet) - len(answer)
			for n := range 40 {
				if to := book.destination(n%2, first); to.known() {
					allowed[to.port] -= len(first)
				}
			}
			for to, left := range allowed {
				if left < 0 {
					t.Fatalf("%v was sent %d bytes too many", to, -left)
				}
			}
		}
	})
}
