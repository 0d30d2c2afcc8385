//go:build !js

package webrtc

import (
	"net"
	"net/netip"
	"slices"

	"github.com/pion/transport/v5"
	pion "github.com/pion/webrtc/v4"
)

// customNet gives the stack the sockets of a [Network]. The embedded one only looks up names: the stack
// would dial through it just for the kinds of TURN server that the options refuse.
type customNet struct {
	transport.Net
	network Network
}

// Interfaces returns one interface, which has all the addresses.
func (n customNet) Interfaces() ([]*transport.Interface, error) {
	only := transport.NewInterface(net.Interface{Index: 1, Name: "network", Flags: net.FlagUp})
	for _, address := range n.network.Addresses {
		only.AddAddress(&net.IPAddr{IP: address.Unmap().AsSlice(), Zone: address.Zone()})
	}
	return []*transport.Interface{only}, nil
}

func (n customNet) ListenPacket(network, address string) (net.PacketConn, error) {
	return n.network.ListenPacket(network, address)
}

func (n customNet) ListenUDP(network string, local *net.UDPAddr) (transport.UDPConn, error) {
	address := *local
	if address.IP == nil {
		address.IP = net.IPv4zero
		if network == "udp6" {
			address.IP = net.IPv6zero
		}
	}
	socket, err := n.ListenPacket(network, address.String())
	if err != nil {
		return nil, err
	}
	return packetSocket{PacketConn: socket, unopened: unopened{new(net.UDPConn)}}, nil
}

// packetSocket widens a socket to the type that the stack asks for, of which it uses only a [net.PacketConn]'s methods.
type packetSocket struct {
	net.PacketConn
	unopened
}

// unopened has the other methods, which all fail.
type unopened struct{ transport.UDPConn }

// networkTypes returns the versions of IP that some addresses have.
func networkTypes(addresses []netip.Addr) (types []pion.NetworkType) {
	if slices.ContainsFunc(addresses, func(a netip.Addr) bool { return a.Unmap().Is4() }) {
		types = append(types, pion.NetworkTypeUDP4)
	}
	if slices.ContainsFunc(addresses, func(a netip.Addr) bool { return a.Unmap().Is6() }) {
		types = append(types, pion.NetworkTypeUDP6)
	}
	return types
}
