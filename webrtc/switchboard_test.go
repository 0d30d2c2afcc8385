//go:build !js

package webrtc

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pion/transport/v5/vnet"
	pion "github.com/pion/webrtc/v4"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// The addresses of a machine on a virtual network.
var loopbackIP, otherIP = netip.MustParseAddr("127.0.0.1"), netip.MustParseAddr("192.0.2.1")

// isolatedStack returns a stack on a virtual network that has no router. Whatever addresses it is
// told of, it opens no real socket.
func isolatedStack(t testing.TB) stack {
	machine, netErr := vnet.NewNet(&vnet.NetConfig{})
	network := &Network{Addresses: []netip.Addr{loopbackIP}, ListenPacket: machine.ListenPacket}
	s, err := Options{Server: "ws://127.0.0.1", Loopback: true, Network: network}.stack()
	check(t, netErr, err)
	return s
}

// testBoard returns the switchboard of a seat in a full room of three players and a spectator, and what it sends.
func testBoard(t testing.TB, s stack, seat int) (*switchboard, *[]protocol.Message) {
	b := newSwitchboard(s, protocol.Size{Players: 3, Spectators: 1}, seat)
	sent := new([]protocol.Message)
	b.send = func(m protocol.Message) { *sent = append(*sent, m) }
	t.Cleanup(b.close)
	return b, sent
}

func TestALinkThatNeverOpensIsAProblemAtBothEndsAndIsOfferedAgain(t *testing.T) {
	lower, offers := testBoard(t, isolatedStack(t), 0)
	higher, _ := testBoard(t, isolatedStack(t), 1)
	lower.welcome(1 << 1)
	higher.welcome(1 << 0)
	if m := lower.peers[1].place.member(); m != (Member{Status: Connecting}) {
		t.Errorf("at first it is %v", m)
	}
	lower.tend(time.Now().Add(connectTimeout + time.Second))
	for _, offer := range *offers {
		offer.Seat = 0
		higher.handle(offer)
	}
	for _, m := range []Member{lower.peers[1].place.member(), higher.peers[0].place.member()} {
		if len(*offers) != 2 || m.Status != Connecting || !errors.Is(m.Problem, ErrNoRoute) {
			t.Errorf("after %d offers it is %v", len(*offers), m)
		}
	}
}

// offeredAddresses returns those at which a link with some options listens, on a virtual network.
func offeredAddresses(t *testing.T, o Options) (addresses []netip.AddrPort) {
	router, routerErr := vnet.NewRouter(&vnet.RouterConfig{CIDR: "192.0.2.0/24", LoggerFactory: quiet})
	machine, netErr := vnet.NewNet(&vnet.NetConfig{StaticIPs: []string{otherIP.String()}})
	check(t, routerErr, netErr, router.AddNet(machine))
	o.Server = "ws://127.0.0.1"
	o.Network = &Network{Addresses: []netip.Addr{loopbackIP, otherIP}, ListenPacket: machine.ListenPacket}
	s, err := o.stack()
	check(t, err)
	b, _ := testBoard(t, s, 0)
	b.welcome(1 << 1)
	connection := b.peers[1].link.connection
	await(t, "the gathering", func() bool {
		select {
		case <-b.reports:
		default:
		}
		return connection.ICEGatheringState() == pion.ICEGatheringStateComplete
	})
	for line := range strings.Lines(connection.LocalDescription().SDP) {
		if fields := strings.Fields(line); strings.HasPrefix(line, "a=candidate") {
			addresses = append(addresses, netip.MustParseAddrPort(net.JoinHostPort(fields[4], fields[5])))
		}
	}
	slices.SortFunc(addresses, netip.AddrPort.Compare)
	return slices.Compact(addresses)
}

func TestLoopbackOffersNoOtherAddress(t *testing.T) {
	for _, loopback := range []bool{false, true} {
		offered := offeredAddresses(t, Options{Loopback: loopback})
		hasOther := slices.ContainsFunc(offered, func(a netip.AddrPort) bool { return !a.Addr().IsLoopback() })
		if hasOther == loopback {
			t.Errorf("with Loopback %t, the offer has %v", loopback, offered)
		}
	}
}

func TestALinkListensInItsRangeOfPorts(t *testing.T) {
	want := []netip.AddrPort{netip.AddrPortFrom(loopbackIP, 7700), netip.AddrPortFrom(otherIP, 7700)}
	if got := offeredAddresses(t, Options{MinPort: 7700, MaxPort: 7700}); !slices.Equal(got, want) {
		t.Errorf("the offer has %v, want %v", got, want)
	}
}

func TestOptionsThatGiveNoSocketsAreRefused(t *testing.T) {
	machine, err := vnet.NewNet(&vnet.NetConfig{})
	check(t, err)
	at := func(address netip.Addr) *Network {
		return &Network{Addresses: []netip.Addr{address}, ListenPacket: machine.ListenPacket}
	}
	network := at(loopbackIP)
	relay := func(url string) []ICEServer { return []ICEServer{{URL: url, Username: "u", Password: "p"}} }
	for _, c := range []struct {
		options Options
		want    string
	}{
		{Options{MinPort: 7700}, "no range"},
		{Options{MaxPort: 7700}, "no range"},
		{Options{Timeout: 2 * time.Second}, "under 5s"},
		{Options{Network: at(netip.Addr{})}, "cannot be reached"},
		{Options{Network: at(netip.IPv4Unspecified())}, "cannot be reached"},
		{Options{Network: at(netip.MustParseAddr("192.0.2.1")), Loopback: true}, "need a loopback address"},
		{Options{Network: &Network{}}, "needs both"},
		{Options{Network: network, ICEServers: relay("turn:127.0.0.1?transport=tcp")}, "plain UDP"},
		{Options{Network: network, ICEServers: relay("turns:127.0.0.1?transport=udp")}, "plain UDP"},
	} {
		c.options.Server = "ws://127.0.0.1"
		if _, err := c.options.stack(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gives %v, want %q", c.options, err, c.want)
		}
	}
}

// FuzzMessagesToAMember gives the member in seat 1 a script, with a message on each line. Link 0
// stands for the present one.
func FuzzMessagesToAMember(f *testing.F) {
	s := isolatedStack(f)
	lower, offers := testBoard(f, s, 0)
	higher, answers := testBoard(f, s, 2)
	lower.welcome(1 << 1)
	higher.handle(protocol.Message{Kind: protocol.Offer, Text: (*offers)[0].Text})
	const candidate = "candidate:1 1 udp 2130706431 127.0.0.1 5000 typ host"
	var script []byte
	for _, m := range []protocol.Message{
		{Kind: protocol.Welcome, Size: protocol.Size{Players: 3, Spectators: 1}, Seat: 1, Present: 0b0101},
		{Kind: protocol.Offer, Seat: 0, Text: (*offers)[0].Text},
		{Kind: protocol.Candidate, Seat: 0, Text: candidate},
		{Kind: protocol.Answer, Seat: 2, Text: (*answers)[0].Text},
		{Kind: protocol.Candidate, Seat: 2, Text: candidate},
		{Kind: protocol.Left, Seat: 2},
		{Kind: protocol.Joined, Seat: 3, Resumed: true},
		{Kind: protocol.Refused, Reason: protocol.Full},
	} {
		f.Add(m.Encode())
		script = append(append(script, m.Encode()...), '\n')
	}
	f.Add(script)

	f.Fuzz(func(t *testing.T, script []byte) {
		b, sent := testBoard(t, s, 1)
		for line := range strings.Lines(string(script)) {
			m, err := protocol.Decode([]byte(line))
			if err != nil {
				continue
			}
			if checkWelcome(m) == nil {
				if places := len(newSwitchboard(s, m.Size, m.Seat).peers); places > MaxPlayers+MaxSpectators {
					t.Fatalf("a welcome has made %d seats", places)
				}
				b.welcome(m.Present)
			}
			if m.Link == 0 && m.Seat >= 0 && m.Seat < len(b.peers) && b.peers[m.Seat].link != nil {
				m.Link = b.peers[m.Seat].link.id
			}
			b.handle(m)
		}
		for _, m := range *sent {
			isDue := m.Kind == protocol.Answer && m.Seat == 0 || m.Kind == protocol.Offer && (m.Seat == 2 || m.Seat == 3)
			if !isDue || len(m.Encode()) > protocol.MaxMessageSize {
				t.Fatalf("it sends %+v, for which the server would dismiss it", m)
			}
		}
		for p := range b.eachPeer {
			if p.place.member().Status == Connected {
				t.Fatalf("seat %d is connected, with no network", p.place.seat)
			}
		}
	})
}
