package rollback

import (
	"errors"
	"net"
	"net/netip"
	"testing"
	"time"
)

// overUDP is a match whose machines are on some transports, in real time.
func overUDP(t *testing.T, transports ...Transport) *testMatch {
	return newMatch(t, &Link{Peers: len(transports)}, func(peer int, c *Config[pad], game *arena) {
		c.Transport = slowTransport{transports[peer]}
		game.lastFrom = 60
	})
}

// slowTransport gives packets some time to arrive in each tick.
type slowTransport struct{ Transport }

func (u slowTransport) Receive(buf []byte) (peer, size int) {
	peer, size = u.Transport.Receive(buf)
	if size == 0 {
		time.Sleep(100 * time.Microsecond)
	}
	return peer, size
}

func transport(t *testing.T, conn net.PacketConn, peers ...net.Addr) *UDP {
	u := NewUDP(conn, peers...)
	t.Cleanup(func() { _ = u.Close() }) // the test may have closed the connection
	return u
}

// twoAddresses is a connection that hears at two sockets and answers from the first, as a
// host on 0.0.0.0 does on a machine with two addresses.
type twoAddresses struct {
	net.PacketConn
	second  net.PacketConn
	packets chan datagram
}

type datagram struct {
	data []byte
	from net.Addr
	err  error
}

func listenTwice(t *testing.T) *twoAddresses {
	c := &twoAddresses{loopback(t), loopback(t), make(chan datagram, 1<<16)}
	for _, socket := range []net.PacketConn{c.PacketConn, c.second} {
		go func() {
			for d := (datagram{}); d.err == nil; {
				var size int
				d.data = make([]byte, MaxPacketSize)
				size, d.from, d.err = socket.ReadFrom(d.data)
				d.data = d.data[:size]
				c.packets <- d
			}
		}()
	}
	return c
}

func (c *twoAddresses) ReadFrom(buf []byte) (int, net.Addr, error) {
	d := <-c.packets
	return copy(buf, d.data), d.from, d.err
}

func TestAHostMayAnswerFromAnotherAddress(t *testing.T) {
	// The guest has to work out which of its two peers each answer is from.
	a := listenTwice(t)
	b := listenTwice(t)
	guest := loopback(t)
	overUDP(t,
		transport(t, a, b.LocalAddr(), nil),
		transport(t, b, nil, a.LocalAddr()),
		transport(t, guest, a.second.LocalAddr(), b.second.LocalAddr()),
	).finish()
}

// movable is a transport that can be replaced under its session.
type movable struct{ Transport }

func TestPlayGoesOnWhenAGuestsPortChanges(t *testing.T) {
	for _, known := range []bool{false, true} {
		host, first := loopback(t), loopback(t)
		var guestAddress net.Addr
		if known {
			guestAddress = first.LocalAddr()
		}
		guest := &movable{transport(t, first, host.LocalAddr())}
		p := overUDP(t, transport(t, host, guestAddress), guest)
		p.until(func(m *machine) bool { return m.Confirmed() >= 20 })
		must(t, first.Close())
		guest.Transport = transport(t, loopback(t), host.LocalAddr())
		p.finish()
	}
}

func TestAGuestThatRestartsIsHeardAsAnyoneAgain(t *testing.T) {
	host := loopback(t)
	guest := &movable{transport(t, loopback(t), host.LocalAddr())}
	p := overUDP(t, transport(t, host, nil), guest)
	restartGuest := func() {
		guest.Transport = transport(t, loopback(t), host.LocalAddr())
		p.restart(1)
	}

	// The first guest says hello and dies.
	p.run(1)
	restartGuest()
	p.until(func(m *machine) bool { return m.Confirmed() >= 20 })

	// The second dies in the match, which the host then has to start again.
	restartGuest()
	p.until(func(m *machine) bool { return m.Player(1-m.timeline.Local[0]).Problem != nil })
	if got := p.machines[0].Player(1).Problem; !errors.Is(got, ErrRestarted) {
		t.Errorf("the host sees %v", got)
	}
	p.restart(0)
	p.finish()
}

func TestDeadlinesLeftOnAConnectionDoNotSilenceIt(t *testing.T) {
	a, b := loopback(t), loopback(t)
	must(t, a.SetDeadline(time.Now()))
	p := overUDP(t, transport(t, a, b.LocalAddr()), transport(t, b, a.LocalAddr()))
	p.until(func(m *machine) bool { return m.Confirmed() >= 10 })
	must(t, b.SetDeadline(time.Now()))
	p.finish()
}

func TestOnlyAPeersOwnNewPacketsChangeItsAddress(t *testing.T) {
	at := func(text string) address { return address{port: netip.MustParseAddrPort(text)} }
	packet := func(h header) []byte {
		h.Settings.Players = 2
		h.Local = 2
		return syncPacket(h)
	}
	// No socket is opened: these are only names.
	home, sameMachine, elsewhere := at("127.0.0.1:1"), at("127.0.0.1:2"), at("127.0.0.9:1")
	const ours, theirs, strange = 5, 7, 9
	for name, test := range map[string]struct {
		from  address
		h     header
		quiet int
		want  address
	}{
		"the peer, moved":              {elsewhere, header{From: theirs, To: ours, Flags: flagJoined, Tick: 11}, 0, elsewhere},
		"a replay":                     {elsewhere, header{From: theirs, To: ours, Flags: flagJoined, Tick: 10}, 0, home},
		"another id":                   {elsewhere, header{From: strange, To: ours, Flags: flagJoined, Tick: 11}, 999, home},
		"a hello from elsewhere":       {elsewhere, header{From: strange, Tick: 1}, 999, home},
		"a hello while the peer plays": {sameMachine, header{From: strange, Tick: 1}, 0, home},
		"a restart":                    {sameMachine, header{From: strange, Tick: 1}, graceTicks, sameMachine},
	} {
		book := addressBook{entries: make([]addressEntry, 1)}
		book.sender(home, packet(header{From: theirs, Tick: 10}))
		answer := packet(header{From: ours, To: theirs, Flags: flagJoined})
		book.destination(0, answer)
		book.tick += test.quiet
		book.sender(test.from, packet(test.h))
		if got := book.destination(0, answer); !got.is(test.want) {
			t.Errorf("after %s, packets go to %v", name, got.port)
		}
	}
}

func TestAGuestMayPlayOverTheSocketThatItDialed(t *testing.T) {
	host := loopback(t)
	dialed, err := net.DialUDP("udp", nil, host.LocalAddr().(*net.UDPAddr))
	must(t, err)
	guest := transport(t, dialed, dialed.RemoteAddr())
	p := overUDP(t, transport(t, host, nil), guest)
	p.run(1)
	must(t, guest.Err())
	p.finish()
}
