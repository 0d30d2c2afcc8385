package rollback

import (
	"errors"
	"math/rand/v2"
	"net"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
)

func loopback(t *testing.T) *net.UDPConn {
	t.Helper()
	conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() }) // a transport may have closed it
	return conn
}

func connect(t *testing.T, conn net.PacketConn, peer net.PacketConn) *UDP {
	u := NewUDP(conn, peer.LocalAddr())
	t.Cleanup(func() { must(t, u.Close()) })
	return u
}

// await returns the next packet.
func await(t *testing.T, u *UDP, buf []byte) []byte {
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(50 * time.Microsecond) {
		if _, size := u.Receive(buf); size > 0 {
			return buf[:size]
		}
	}
	t.Fatal("no packet came")
	return nil
}

// anyConn hides that a connection is a socket.
type anyConn struct{ net.PacketConn }

func TestUDPHearsOnlyItsPeers(t *testing.T) {
	for _, wrap := range []func(net.PacketConn) net.PacketConn{
		func(c net.PacketConn) net.PacketConn { return c },
		func(c net.PacketConn) net.PacketConn { return anyConn{c} },
	} {
		a, b, stranger := loopback(t), loopback(t), loopback(t)
		from, to := connect(t, wrap(a), b), connect(t, wrap(b), a)
		_, err := stranger.WriteTo([]byte("a stranger"), to.LocalAddr())
		must(t, err)
		from.Send(0, make([]byte, MaxPacketSize+1))
		from.Send(0, []byte("a peer"))
		if got := await(t, to, make([]byte, MaxPacketSize)); string(got) != "a peer" || from.Err() != nil {
			t.Errorf("got %q; the sender has the error %v", got, from.Err())
		}
		must(t, from.Close())
		from.Send(0, []byte("late"))
		if !errors.Is(from.Err(), net.ErrClosed) {
			t.Errorf("sending after Close: %v", from.Err())
		}
	}
}

func TestAnyoneIsTheFirstSessionThatSends(t *testing.T) {
	host, err := ListenUDP("", Anyone)
	must(t, err)
	defer func() { must(t, host.Close()) }()
	stranger, guest, late := loopback(t), loopback(t), loopback(t)
	hello := withChecksum([]byte(magic + "....\x01 hello"))
	buf := make([]byte, MaxPacketSize)
	host.Send(0, []byte("to nobody"))
	for _, send := range []struct {
		from   *net.UDPConn
		packet []byte
	}{{stranger, []byte("junk")}, {guest, hello}, {late, hello}, {guest, []byte("again")}} {
		_, err := send.from.WriteTo(send.packet, host.LocalAddr())
		must(t, err)
	}
	for _, want := range []string{string(hello), "again"} {
		if got := await(t, host, buf); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	host.Send(0, []byte("welcome"))
	if got := await(t, connect(t, guest, host.conn), buf); string(got) != "welcome" {
		t.Errorf("the guest got %q", got)
	}
}

func TestUDPDoesNotAllocate(t *testing.T) {
	a := loopback(t)
	b := loopback(t)
	buf := make([]byte, MaxPacketSize)
	from, to := connect(t, a, b), connect(t, b, a)
	n := testing.AllocsPerRun(200, func() {
		from.Send(0, buf[:100])
		await(t, to, buf)
	})
	if n != 0 {
		t.Errorf("%v allocations a packet", n)
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestJunkNeitherStopsASessionNorGrowsItsMemory(t *testing.T) {
	conns := []*net.UDPConn{loopback(t), loopback(t)}
	stranger := loopback(t)
	p := newMatch(t, new(Link), func(peer int, c *Config[pad], game *arena) {
		c.Transport = connect(t, conns[peer], conns[1-peer])
		game.lastFrom = 200
	})
	target := conns[0].LocalAddr()
	junk := make([]byte, 2000)
	source := rand.NewChaCha8([32]byte{})
	flood := func() {
		_, _ = source.Read(junk) // never fails
		copy(junk, magic[:source.Uint64()%5])
		for i := range 20 {
			// Half comes from the peer's own address, and so reaches the session.
			_, err := []*net.UDPConn{stranger, conns[1]}[i%2].WriteTo(junk[:source.Uint64()%2000], target)
			must(t, err)
		}
		time.Sleep(500 * time.Microsecond)
	}
	p.until(func(m *machine) bool {
		flood()
		return m.Frame() >= 100
	})
	before := liveHeap()
	for i := range 1000 { // 20 MB, at first while nothing reads the transport
		flood()
		if i > 500 {
			must(t, p.machines[0].advance())
			p.machines[0].effects = append(p.machines[0].effects, p.machines[0].Effects()...)
		}
	}
	if grown := liveHeap() - before; grown > 256<<10 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	p.until(func(m *machine) bool {
		flood()
		return m.Ended()
	})
	p.finish()
	if p.machines[0].Stats().Ignored < 200 {
		t.Errorf("little junk arrived: %+v", p.machines[0].Stats())
	}
}

func TestListenUDPStaysOnLoopbackUnlessTold(t *testing.T) {
	for _, local := range []string{"", ":0"} {
		u, err := ListenUDP(local)
		must(t, err)
		if address := u.LocalAddr().String(); !strings.HasPrefix(address, "127.0.0.1:") {
			t.Errorf("%q listens on %s", local, address)
		}
		must(t, u.Close())
	}
}

// These are refused before a socket is opened.
func TestListenUDPExplainsAnAddressThatCannotWork(t *testing.T) {
	for want, addresses := range map[string][2]string{
		"is not an address":        {"7000", ":7001"},
		"needs a port":             {":7000", ":0"},
		"is the local address":     {":7000", "127.0.0.1:7000"},
		"only one of them is IPv6": {":7000", "[::1]:7001"},
	} {
		if _, err := ListenUDP(addresses[0], addresses[1]); !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", addresses, err, want)
		}
	}
	err := checkRoute(&net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 7000}, &net.UDPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 7000})
	if err == nil || !strings.Contains(err.Error(), `listen on "0.0.0.0:7000"`) {
		t.Errorf("a remote peer from loopback: %v", err)
	}
}
