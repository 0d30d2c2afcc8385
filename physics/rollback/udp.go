package rollback

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

// UDP is a [Transport] over a socket. It ignores packets from any address but its
// peers', and its memory does not grow with what it is sent.
//
// It is neither encrypted nor authenticated: whoever can see the packets can read
// and forge them. For that protection, or to get through a NAT, give [NewUDP] a
// connection that provides it.
type UDP struct {
	conn   net.PacketConn
	socket *net.UDPConn // conn, if it is one: it has methods that do not allocate
	// The reader fills the places that are kept for [Anyone].
	peers []atomic.Pointer[address]

	// Parcels go round from free to the reader, to full, and back.
	free, full chan *parcel
	closing    chan struct{}
	close      func() error
	sendErr    error
}

// address is a peer's, in the forms that are needed.
type address struct {
	addr net.Addr
	name string         // to compare with what any connection reports
	port netip.AddrPort // for a socket
}

func newAddress(addr net.Addr) *address {
	port, _ := netip.ParseAddrPort(addr.String()) // an invalid one matches nothing, and Send says so
	return &address{addr, addr.String(), unmap(port)}
}

// udpQueue is how many packets may wait for the game. More are lost.
const udpQueue = 256

// NewUDP returns a transport over any connection, to the peers at some addresses; a
// nil one is as [Anyone]. A goroutine reads the connection until [UDP.Close] closes it.
func NewUDP(conn net.PacketConn, peers ...net.Addr) *UDP {
	u := &UDP{
		conn: conn, peers: make([]atomic.Pointer[address], len(peers)),
		free: make(chan *parcel, udpQueue), full: make(chan *parcel, udpQueue), closing: make(chan struct{}),
	}
	u.socket, _ = conn.(*net.UDPConn)
	for i, peer := range peers {
		if peer != nil {
			u.peers[i].Store(newAddress(peer))
		}
	}
	for range udpQueue {
		u.free <- new(parcel)
	}
	var reader sync.WaitGroup
	reader.Go(u.read)
	u.close = sync.OnceValue(func() error {
		close(u.closing)
		defer reader.Wait()
		return conn.Close()
	})
	return u
}

// unmap gives an IPv4 address one form, whichever kind of socket reported it.
func unmap(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }

func (u *UDP) read() {
	buf := make([]byte, 1<<16) // on some systems, a packet that does not fit is an error
	for {
		peer, size, err := u.readOne(buf)
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			select {
			case <-u.closing:
				return
			case <-time.After(5 * time.Millisecond): // the error may pass
			}
		case peer >= 0 && size > 0 && size <= MaxPacketSize:
			select {
			case p := <-u.free:
				p.peer, p.size = peer, copy(p.data[:], buf[:size])
				u.full <- p
			default:
			}
		}
	}
}

// readOne waits for a packet. Its peer is −1 if it came from a stranger.
func (u *UDP) readOne(buf []byte) (peer, size int, err error) {
	var from address
	if u.socket != nil {
		size, from.port, err = u.socket.ReadFromUDPAddrPort(buf)
		from.port = unmap(from.port)
	} else if size, from.addr, err = u.conn.ReadFrom(buf); err == nil && from.addr != nil {
		from.name = from.addr.String()
	} else {
		return -1, 0, err
	}
	open := -1
	for i := range u.peers {
		if known := u.peers[i].Load(); known == nil {
			open = i
		} else if u.socket != nil && known.port == from.port || u.socket == nil && known.name == from.name {
			return i, size, err
		}
	}
	if open < 0 || err != nil || !sealed(buf[:size]) {
		return -1, size, err
	}
	if u.socket != nil {
		from.addr = net.UDPAddrFromAddrPort(from.port)
	}
	u.peers[open].Store(newAddress(from.addr))
	return open, size, nil
}

// Peers implements [Transport].
func (u *UDP) Peers() int { return len(u.peers) }

// Send implements [Transport]. A packet that cannot be sent is lost; see [UDP.Err].
func (u *UDP) Send(peer int, packet []byte) {
	if peer < 0 || peer >= len(u.peers) {
		u.sendErr = within("Send: peer", peer, 0, len(u.peers)-1)
		return
	}
	var err error
	switch to := u.peers[peer].Load(); {
	case to == nil:
	case u.socket != nil:
		_, err = u.socket.WriteToUDPAddrPort(packet, to.port)
	default:
		_, err = u.conn.WriteTo(packet, to.addr)
	}
	if err != nil {
		u.sendErr = err
	}
}

// Receive implements [Transport].
func (u *UDP) Receive(buf []byte) (peer, size int) {
	select {
	case p := <-u.full:
		peer, size = p.peer, copy(buf, p.data[:p.size])
		u.free <- p
	default:
	}
	return peer, size
}

// Err returns why the last packet that could not be sent was not, or nil. It may
// explain a player who is silent or never joins.
func (u *UDP) Err() error { return u.sendErr }

// LocalAddr returns the address that the transport listens on.
func (u *UDP) LocalAddr() net.Addr { return u.conn.LocalAddr() }

// Close closes the connection. Close the session first, so that its peers are told.
func (u *UDP) Close() error { return u.close() }
