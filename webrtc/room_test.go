//go:build !js

package webrtc

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/retrace/retrace/webrtc/signaling"
)

// Every room here has Options.Loopback. The tests that play sessions, behind NATs and in a
// browser, need the engine too, and so are with the example sumo.

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// await waits for something that must happen. Its limit only ends a test that would hang.
func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("%s never happened", what)
		}
	}
}

// testServer is a signaling server on loopback, whose connections a test can break.
type testServer struct {
	t       *testing.T
	options Options
	handler atomic.Pointer[signaling.Server]

	lock        sync.Mutex
	connections []net.Conn
}

func newTestServer(t *testing.T, config signaling.Config) *testServer {
	s := &testServer{t: t}
	s.restart(config)
	site := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.handler.Load().ServeHTTP(w, r) }))
	site.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		s.lock.Lock()
		defer s.lock.Unlock()
		if state == http.StateNew {
			s.connections = append(s.connections, conn)
		}
	}
	site.Start()
	t.Cleanup(site.Close)
	s.options = Options{Server: "ws://" + site.Listener.Addr().String(), Loopback: true}
	return s
}

// restart replaces the server with one that has no rooms.
func (s *testServer) restart(config signaling.Config) {
	handler, err := signaling.New(config)
	check(s.t, err)
	s.t.Cleanup(handler.Close)
	if old := s.handler.Swap(handler); old != nil {
		old.Close()
	}
}

// breakConnection closes a connection, by its number in the order of arrival.
func (s *testServer) breakConnection(number int) {
	s.lock.Lock()
	defer s.lock.Unlock()
	check(s.t, s.connections[number].Close())
}

func (s *testServer) keep(r *Room, err error) *Room {
	s.t.Helper()
	check(s.t, err)
	s.t.Cleanup(func() { check(s.t, r.Close()) })
	return r
}

func (s *testServer) create(players, spectators int) *Room {
	o := s.options
	o.Players = players
	o.Spectators = spectators
	return s.keep(Create(s.t.Context(), o))
}

func (s *testServer) join(code string, spectate bool, ticket string) *Room {
	o := s.options
	o.Spectate = spectate
	o.Ticket = ticket
	return s.keep(Join(s.t.Context(), code, o))
}

func placeOf(r *Room, seat int) int {
	return slices.IndexFunc(r.places, func(p *place) bool { return p.seat == seat })
}

var packetCount atomic.Int64

// expectPackets checks that new packets of the full size go both ways between two members.
func expectPackets(t *testing.T, a, b *Room) {
	t.Helper()
	for _, pair := range [][2]*Room{{a, b}, {b, a}} {
		from, to := pair[0], pair[1]
		packet := fmt.Appendf(nil, "%*d", MaxPacketSize, packetCount.Add(1))
		buf := make([]byte, MaxPacketSize)
		await(t, fmt.Sprintf("a packet from seat %d to seat %d", from.Seat(), to.Seat()), func() bool {
			from.Send(placeOf(from, to.Seat()), packet)
			for peer, size := to.Receive(buf); size > 0; peer, size = to.Receive(buf) {
				if bytes.Equal(buf[:size], packet) {
					return to.SeatAt(peer) == from.Seat()
				}
			}
			return false
		})
	}
}

func TestPlayersReachEveryoneAndSpectatorsReachPlayers(t *testing.T) {
	s := newTestServer(t, signaling.Config{})
	host := s.create(3, 2)
	typed := " " + strings.ToLower(host.Code()[:3]) + "-" + host.Code()[3:]
	watcher := s.join(typed, true, "")
	rooms := []*Room{host, s.join(typed, false, ""), s.join(typed, false, ""), watcher, s.join(typed, true, "")}
	for seat, r := range rooms {
		wantPlaces := map[bool]int{false: 4, true: 3}[seat >= 3]
		if r.Seat() != seat || r.Players() != 3 || r.Spectators() != 2 || r.Spectating() != (seat >= 3) || r.Peers() != wantPlaces {
			t.Errorf("member %d has seat %d of %+v, and %d places", seat, r.Seat(), r.size, r.Peers())
		}
		for _, player := range rooms[:min(seat, 3)] {
			expectPackets(t, player, r)
		}
	}
	channel := host.places[0].openChannel()
	if channel.Ordered() || *channel.MaxRetransmits() != 0 {
		t.Error("the channel holds packets back, or repeats them")
	}
	got := fmt.Sprint(watcher.Member(-1), watcher.Member(0), watcher.Member(3), watcher.Member(4))
	if want := "{vacant <nil>} {connected <nil>} {connected <nil>} {vacant <nil>}"; got != want {
		t.Errorf("a spectator sees %s", got)
	}
}

func TestTheLastPacketsArriveAndTheSeatIsVacantAfterClose(t *testing.T) {
	s := newTestServer(t, signaling.Config{})
	host := s.create(2, 0)
	guest := s.join(host.Code(), false, "")
	expectPackets(t, host, guest)
	host.Send(0, []byte("farewell"))
	check(t, host.Close())
	buf := make([]byte, MaxPacketSize)
	await(t, "the farewell", func() bool {
		_, size := guest.Receive(buf)
		return string(buf[:size]) == "farewell"
	})
	await(t, "the vacancy", func() bool { return guest.Member(0).Status == Vacant })
	for _, peer := range []int{-1, 0, 1} {
		host.Send(peer, buf)
		guest.Send(peer, buf)
	}
	expectPackets(t, s.join(host.Code(), false, ""), guest)
}

func TestATicketTakesOverFromAProgramThatHangs(t *testing.T) {
	s := newTestServer(t, signaling.Config{})
	host := s.create(2, 0)
	hung := s.join(host.Code(), false, "")
	expectPackets(t, host, hung)
	expectPackets(t, host, s.join(host.Code(), false, hung.Ticket()))
	await(t, "the news", func() bool { return errors.Is(hung.Err(), ErrSeatTaken) })
}

func TestLinksOutliveTheLineToTheServerWhichIsCalledAgain(t *testing.T) {
	s := newTestServer(t, signaling.Config{})
	host := s.create(3, 0)
	guest := s.join(host.Code(), false, "")
	expectPackets(t, host, guest)
	channel := host.places[0].openChannel()

	s.breakConnection(1)
	late := s.join(host.Code(), false, "")
	expectPackets(t, guest, late)
	if host.places[0].openChannel() != channel || guest.Err() != nil {
		t.Errorf("the old link was replaced, or the guest has %v", guest.Err())
	}

	s.restart(signaling.Config{})
	await(t, "the loss of the room", func() bool { return errors.Is(host.Err(), ErrNoRoom) })
	expectPackets(t, host, guest)
}

func TestABrokenLinkIsMadeAgain(t *testing.T) {
	s := newTestServer(t, signaling.Config{})
	host := s.create(2, 0)
	guest := s.join(host.Code(), false, "")
	expectPackets(t, host, guest)
	check(t, guest.places[0].openChannel().Close())
	expectPackets(t, guest, host)
}

func TestAFloodFillsOnlyItsOwnInbox(t *testing.T) {
	s := newTestServer(t, signaling.Config{})
	host := s.create(2, 1)
	guest := s.join(host.Code(), false, "")
	flooder := s.join(host.Code(), true, "")
	await(t, "a full inbox", func() bool {
		for range 100 {
			flooder.Send(0, []byte("flood"))
		}
		return len(host.places[1].inbox) == inboxSize
	})
	await(t, "the guest's packet", func() bool {
		guest.Send(0, []byte("input"))
		return len(host.places[0].inbox) > 0
	})
	buf := make([]byte, MaxPacketSize)
	first, _ := host.Receive(buf)
	second, _ := host.Receive(buf)
	if first == second {
		t.Errorf("place %d had two turns", first)
	}
}

func TestEachRefusalHasItsError(t *testing.T) {
	s := newTestServer(t, signaling.Config{MaxRooms: 1})
	code := s.create(2, 0).Code()
	spectator, forger := s.options, s.options
	spectator.Spectate = true
	forger.Ticket = "forged"
	narrow := newTestServer(t, signaling.Config{MaxConnections: 1})
	narrow.create(2, 0)
	website := httptest.NewServer(http.NotFoundHandler())
	defer website.Close()

	errorIn := func(_ *Room, err error) error { return err }
	ctx := t.Context()
	for i, c := range []struct{ got, want error }{
		{errorIn(Join(ctx, "000000", s.options)), ErrNoRoom},
		{errorIn(Join(ctx, "", s.options)), ErrNoRoom},
		{errorIn(Join(ctx, code, spectator)), ErrFull},
		{errorIn(Join(ctx, code, forger)), ErrSeatTaken},
		{errorIn(Create(ctx, s.options)), ErrBusy},
		{errorIn(Create(ctx, narrow.options)), ErrBusy},
		{errorIn(Create(ctx, Options{Server: "ws://" + website.Listener.Addr().String(), Loopback: true})), ErrNoServer},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d gives %v, want %v", i, c.got, c.want)
		}
	}
}

func TestBadOptionsAreExplainedAndNoServerIsADefault(t *testing.T) {
	const server = "ws://127.0.0.1:7600" // Nothing is called.
	for want, o := range map[string]Options{
		`"" is not a URL`:               {},
		`"127.0.0.1:7600" is not a URL`: {Server: "127.0.0.1:7600"},
		`"127.0.0.1" is not a URL`:      {Server: server, ICEServers: []ICEServer{{URL: "127.0.0.1"}}},
		"needs a Username":              {Server: server, ICEServers: []ICEServer{{URL: "turn:127.0.0.1"}}},
		"needs a TURN server":           {Server: server, ICEServers: []ICEServer{{URL: "stun:127.0.0.1"}}, RelayOnly: true},
		"have no use":                   {Server: server, ICEServers: []ICEServer{{URL: "stun:127.0.0.1"}}, Loopback: true},
	} {
		if _, err := o.stack(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v gives %v, want %q", o, err, want)
		}
	}
	for want, o := range map[string]Options{"not 5": {Players: 5}, "not -1": {Spectators: -1}, "is for Join": {Ticket: "x"}} {
		if _, err := Create(t.Context(), o); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v gives %v, want %q", o, err, want)
		}
	}
	if s, err := (Options{Server: server}).stack(); err != nil || len(s.config.ICEServers) > 0 {
		t.Errorf("the default servers are %v: %v", s.config.ICEServers, err)
	}
}
