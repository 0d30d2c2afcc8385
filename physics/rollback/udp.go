package rollback

import (
	"errors"
	"net"
	"os"
	"sync"
	"time"
)

// UDP is a [Transport] over a socket. It hears only its peers, and its memory does not
// grow with what it is sent.
//
// A peer is first known by its address, and from then on by the random id in the header of
// its packets. So play goes on if its address changes, or if it answers from another one. An address
// that the game did not give is sent at most three times what it has sent, until it has shown that it hears.
//
// It is neither encrypted nor authenticated. Whoever can see one packet learns the ids, and
// can then forge packets from any address, and turn a peer's traffic to that address. For
// protection, or to get through a NAT, give [NewUDP] a connection that provides it.
type UDP struct {
	conn   net.PacketConn
	socket *net.UDPConn // conn, if it is one: it has methods that do not allocate
	// dialed says that the socket is connected to one address, and refuses to be told another.
	dialed bool

	lock      sync.Mutex // the reader shares these with the game
	addresses addressBook
	err       error

	// A buffer goes from free to the reader, to filled, to the game, and back to free.
	free, filled chan *queuedPacket
	closing      chan struct{}
	close        func() error
}

// udpQueue is how many packets may wait for the game. More are lost.
const udpQueue = 256

// NewUDP returns a transport over any connection, to the peers at some addresses; a
// nil one is as [Anyone]. It clears the connection's deadlines, and a goroutine reads it
// until [UDP.Close] closes it. A socket from [net.DialUDP] reaches only the peer that it dialed.
func NewUDP(conn net.PacketConn, peers ...net.Addr) *UDP {
	u := &UDP{
		conn:      conn,
		addresses: addressBook{entries: make([]addressEntry, len(peers))},
		free:      make(chan *queuedPacket, udpQueue),
		filled:    make(chan *queuedPacket, udpQueue),
		closing:   make(chan struct{}),
	}
	u.socket, _ = conn.(*net.UDPConn)
	u.dialed = u.socket != nil && u.socket.RemoteAddr() != nil
	for i, peer := range peers {
		if peer != nil {
			u.addresses.entries[i] = addressEntry{given: addressOf(peer)}
			u.addresses.entries[i].moveTo(addressOf(peer))
		}
	}
	for range udpQueue {
		u.free <- new(queuedPacket)
	}
	u.clearDeadlines()
	var reader sync.WaitGroup
	reader.Go(u.read)
	u.close = sync.OnceValue(func() error {
		close(u.closing)
		defer reader.Wait()
		return conn.Close()
	})
	return u
}

// clearDeadlines undoes what a handshake may have left on the connection.
func (u *UDP) clearDeadlines() {
	// A connection that refuses has no deadlines.
	_ = u.conn.SetReadDeadline(time.Time{})
	_ = u.conn.SetWriteDeadline(time.Time{})
}

func (u *UDP) read() {
	buf := make([]byte, 1<<16) // on some systems, a packet that does not fit is an error
	for {
		from, size, err := u.readOne(buf)
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case errors.Is(err, os.ErrDeadlineExceeded):
			u.clearDeadlines()
		case err != nil:
			u.report(err)
		case from.known() && size > 0 && size <= MaxPacketSize:
			u.deliver(from, buf[:size])
		}
		if err != nil {
			select {
			case <-u.closing:
				return
			case <-time.After(5 * time.Millisecond): // the error may pass
			}
		}
	}
}

// readOne waits for a packet.
func (u *UDP) readOne(buf []byte) (from address, size int, err error) {
	if u.socket != nil {
		size, port, err := u.socket.ReadFromUDPAddrPort(buf)
		return address{port: unmap(port)}, size, err
	}
	size, addr, err := u.conn.ReadFrom(buf)
	if err != nil || addr == nil {
		return address{}, 0, err
	}
	return addressOf(addr), size, nil
}

// deliver queues a packet for the game, unless it is a stranger's.
func (u *UDP) deliver(from address, packet []byte) {
	u.lock.Lock()
	peer, answer := u.addresses.sender(from, packet)
	u.lock.Unlock()
	if answer != nil {
		u.write(from, answer)
	}
	if peer < 0 {
		return
	}
	select {
	case p := <-u.free:
		p.peer = peer
		p.size = copy(p.data[:], packet)
		u.filled <- p
	default:
	}
}

func (u *UDP) report(err error) {
	u.lock.Lock()
	defer u.lock.Unlock()
	u.err = err
}

// Peers implements [Transport].
func (u *UDP) Peers() int { return len(u.addresses.entries) }

// Send implements [Transport]. A packet that cannot be sent is lost; see [UDP.Err].
func (u *UDP) Send(peer int, packet []byte) {
	if peer < 0 || peer >= u.Peers() {
		u.report(within("Send: peer", peer, 0, u.Peers()-1))
		return
	}
	u.lock.Lock()
	to := u.addresses.destination(peer, packet)
	u.lock.Unlock()
	u.write(to, packet)
}

func (u *UDP) write(to address, packet []byte) {
	var err error
	switch {
	case !to.known():
	case u.dialed:
		_, err = u.socket.Write(packet)
	case u.socket != nil:
		_, err = u.socket.WriteToUDPAddrPort(packet, to.port)
	default:
		_, err = u.conn.WriteTo(packet, to.addr)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		u.clearDeadlines()
	}
	if err != nil {
		u.report(err)
	}
}

// Receive implements [Transport].
func (u *UDP) Receive(buf []byte) (peer, size int) {
	select {
	case p := <-u.filled:
		peer = p.peer
		size = copy(buf, p.data[:p.size])
		u.free <- p
	default:
		// A session reads until nothing is left, so this happens once in each of its ticks.
		u.lock.Lock()
		u.addresses.tick++
		u.lock.Unlock()
	}
	return peer, size
}

// Err returns the last error in sending or reading, or nil. It may explain a player who is
// silent or never joins.
func (u *UDP) Err() error {
	u.lock.Lock()
	defer u.lock.Unlock()
	return u.err
}

// LocalAddr returns the address that the transport listens on.
func (u *UDP) LocalAddr() net.Addr { return u.conn.LocalAddr() }

// Close closes the connection. Close the session first, so that its peers are told.
func (u *UDP) Close() error { return u.close() }
