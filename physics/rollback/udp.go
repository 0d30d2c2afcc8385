package rollback

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/fault"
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
	peers  []net.Addr
	ports  []netip.AddrPort // the same, for socket
	names  []string         // the same, for any other conn

	// Parcels go round from free to the reader, to full, and back.
	free, full chan *parcel
	closing    chan struct{}
	close      func() error
	sendErr    error
}

// udpQueue is how many packets may wait for the game. More are lost.
const udpQueue = 256

// ListenUDP opens a socket at a local address, to reach the peers at some others.
// Each is written "host:port". An address without a host, such as ":7000", is on
// loopback; to be reached from other machines, listen on one such as "0.0.0.0:7000".
func ListenUDP(local string, peers ...string) (*UDP, error) {
	u, err := listenUDP(local, peers)
	if err != nil {
		return nil, fmt.Errorf("ListenUDP: %w", err)
	}
	return u, nil
}

func listenUDP(local string, peers []string) (*UDP, error) {
	here, err := resolveUDP(cmp.Or(local, ":0"))
	if err != nil {
		return nil, err
	}
	var addresses []net.Addr
	for _, peer := range peers {
		there, err := resolveUDP(peer)
		if err == nil {
			err = checkRoute(here, there)
		}
		if err != nil {
			return nil, err
		}
		addresses = append(addresses, there)
	}
	conn, err := net.ListenUDP("udp", here)
	if err != nil {
		return nil, err
	}
	return NewUDP(conn, addresses...), nil
}

func resolveUDP(address string) (*net.UDPAddr, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fault.New(physics.ErrInvalid, "%q is not an address such as \"127.0.0.1:7000\" or \":7000\"", address)
	}
	return net.ResolveUDPAddr("udp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
}

// checkRoute refuses the mistakes that would otherwise show only as a peer that never joins.
func checkRoute(here, there *net.UDPAddr) error {
	switch {
	case there.Port == 0 || there.IP.IsUnspecified():
		return fault.New(physics.ErrInvalid, "the peer %v needs a port and a host that packets can come from", there)
	case there.Port == here.Port && there.IP.Equal(here.IP):
		return fault.New(physics.ErrInvalid, "the peer %v is the local address", there)
	case here.IP.IsLoopback() && !there.IP.IsLoopback():
		return fault.New(physics.ErrInvalid, "the peer %v cannot be reached from loopback: listen on \"0.0.0.0:%d\"", there, here.Port)
	case !here.IP.IsUnspecified() && (here.IP.To4() == nil) != (there.IP.To4() == nil):
		return fault.New(physics.ErrInvalid, "the peer %v cannot be reached from %v: only one of them is IPv6", there, here)
	}
	return nil
}

// NewUDP returns a transport over any connection, to the peers at some addresses. A
// goroutine reads the connection until [UDP.Close] closes it.
func NewUDP(conn net.PacketConn, peers ...net.Addr) *UDP {
	u := &UDP{
		conn: conn, peers: slices.Clone(peers),
		free: make(chan *parcel, udpQueue), full: make(chan *parcel, udpQueue), closing: make(chan struct{}),
	}
	u.socket, _ = conn.(*net.UDPConn)
	for _, peer := range peers {
		port, _ := netip.ParseAddrPort(peer.String()) // an invalid one matches nothing, and Send says so
		u.ports, u.names = append(u.ports, unmap(port)), append(u.names, peer.String())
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
	if u.socket != nil {
		size, from, err := u.socket.ReadFromUDPAddrPort(buf)
		return slices.Index(u.ports, unmap(from)), size, err
	}
	size, from, err := u.conn.ReadFrom(buf)
	if from == nil {
		return -1, size, err
	}
	return slices.Index(u.names, from.String()), size, err
}

// Peers implements [Transport].
func (u *UDP) Peers() int { return len(u.peers) }

// Send implements [Transport]. A packet that cannot be sent is lost; see [UDP.Err].
func (u *UDP) Send(peer int, packet []byte) {
	var err error
	switch {
	case peer < 0 || peer >= len(u.peers):
		err = within("Send: peer", peer, 0, len(u.peers)-1)
	case u.socket != nil:
		_, err = u.socket.WriteToUDPAddrPort(packet, u.ports[peer])
	default:
		_, err = u.conn.WriteTo(packet, u.peers[peer])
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
