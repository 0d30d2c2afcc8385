package rollback

import (
	"cmp"
	"fmt"
	"net"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// Anyone is a peer's address for [ListenUDP] that stands for the first unknown one
// from which a session sends. It is for a host that does not know its guest's. If that
// guest falls quiet and is not a player in a match, the next address that sends replaces it.
const Anyone = "*"

// ListenUDP opens a socket at a local address, to reach the peers at some others.
// Each is written "host:port". An address without a host, such as ":7000", is on
// loopback; to be reached from other machines, listen on one such as "0.0.0.0:7000".
// Port 0 is any free one, so "0.0.0.0:0" suits a guest, wherever its host is.
func ListenUDP(local string, peers ...string) (*UDP, error) {
	u, err := listenUDP(local, peers)
	if err != nil {
		return nil, fmt.Errorf("ListenUDP: %w", err)
	}
	return u, nil
}

// HostUDP is [ListenUDP] for a host with room for some guests, at any addresses: players and spectators
// together. The guests call [DialUDP], and the host's session relays between them.
func HostUDP(local string, guests int) (*UDP, error) {
	if err := within("HostUDP: guests", guests, 1, maxGuests); err != nil {
		return nil, err
	}
	u, err := listenUDP(local, slices.Repeat([]string{Anyone}, guests))
	if err != nil {
		return nil, fmt.Errorf("HostUDP: %w", err)
	}
	return u, nil
}

// maxGuests keeps a packet from each guest in each tick within what a [UDP] queues.
const maxGuests = udpQueue / 4

// DialUDP is [ListenUDP] for a guest that reaches only its host, from any free port. It listens
// on loopback if the host is there.
func DialUDP(host string) (*UDP, error) {
	there, err := resolveUDP(host)
	if err != nil {
		return nil, fmt.Errorf("DialUDP: %w", err)
	}
	local := "0.0.0.0:0" // which serves IPv6 too
	switch {
	case there.IP.IsLoopback() && there.IP.To4() == nil:
		local = "[::1]:0"
	case there.IP.IsLoopback() || there.IP.IsUnspecified():
		local = ":0"
	}
	u, err := listenUDP(local, []string{there.String()})
	if err != nil {
		return nil, fmt.Errorf("DialUDP: %w", err)
	}
	return u, nil
}

func listenUDP(local string, peers []string) (*UDP, error) {
	here, err := resolveUDP(cmp.Or(local, ":0"))
	if err != nil {
		return nil, err
	}
	addresses := make([]net.Addr, len(peers))
	for i, peer := range peers {
		if peer == Anyone {
			continue
		}
		there, err := resolveUDP(peer)
		if err == nil {
			err = checkRoute(here, there)
		}
		if err != nil {
			return nil, err
		}
		addresses[i] = there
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
