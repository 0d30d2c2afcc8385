package webrtc

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/pion/stun/v4"
	pion "github.com/pion/webrtc/v4"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// The limits of a room.
const (
	MaxPlayers    = protocol.MaxPlayers    // 4
	MaxSpectators = protocol.MaxSpectators // 16
	MaxPacketSize = 1200                   // bytes, as for a rollback session
	CodeLength    = protocol.CodeLength    // 6 letters and digits
)

// Options say how to enter a room. Only Server is needed.
type Options struct {
	// Server is the signaling server's URL, such as "wss://signal.example" or "ws://127.0.0.1:7600".
	Server string
	// ICEServers are the STUN and TURN servers that get a link through routers. There is no
	// default. With none, only peers that can reach each other's own addresses connect.
	ICEServers []ICEServer
	// RelayOnly sends everything through a TURN server, so that no other member learns this one's address.
	RelayOnly bool
	// Loopback keeps all links on this machine, for tests. A browser cannot promise that, and refuses it.
	Loopback bool

	// Players is how many peers play in a room that [Create] makes, from 2 to [MaxPlayers]. The default is 2.
	Players int
	// Spectators is how many more may watch there, up to [MaxSpectators]. The default is none.
	Spectators int

	// Spectate asks for a spectator's seat.
	Spectate bool
	// Ticket has [Join] take back the seat for which [Room.Ticket] gave it, even if the server
	// has yet to notice that its member has gone.
	Ticket string

	// A browser decides these for itself. It ignores the ports and the timeout, and refuses a Network.

	// MinPort and MaxPort are the range of UDP ports that links listen on, as for a firewall. The default is any.
	// Each link takes a port on each of the machine's addresses, and one for each STUN server.
	MinPort, MaxPort uint16
	// Timeout is how long a link may be silent, or may look for a route, before it is made again.
	// The default is 10 s, and the least is 5 s.
	Timeout time.Duration
	// Network, if set, carries the links in place of this machine's own sockets.
	Network *Network
}

// Network is a source of UDP sockets, such as a simulated network or a tunnel. The signaling server
// is still reached, and names are still looked up, by the machine's own means.
type Network struct {
	// Addresses are those that this peer has on the network.
	Addresses []netip.Addr
	// ListenPacket is as [net.ListenPacket], for "udp", "udp4" and "udp6". Its sockets' addresses are of type [*net.UDPAddr].
	ListenPacket func(network, address string) (net.PacketConn, error)
}

// ICEServer is a STUN server, which tells a peer its public address, or a TURN server, which
// relays the packets of peers that cannot reach each other.
type ICEServer struct {
	// URL is such as "stun:stun.example:3478" or "turn:turn.example:3478".
	URL string
	// Username and Password are for a TURN server.
	Username, Password string
}

// stack makes peer connections.
type stack struct {
	api    *pion.API
	config pion.Configuration
}

func (s stack) connect() (*pion.PeerConnection, error) { return s.api.NewPeerConnection(s.config) }

// stack checks the options, and returns the stack that they describe.
func (o Options) stack() (s stack, err error) {
	if server, err := url.Parse(o.Server); err != nil || server.Host == "" || server.Scheme != "ws" && server.Scheme != "wss" {
		return s, fmt.Errorf("the server %q is not a URL such as \"ws://127.0.0.1:7600\" or \"wss://signal.example\"", o.Server)
	}
	if o.Loopback && len(o.ICEServers) > 0 {
		return s, errors.New("links on loopback have no use for STUN or TURN servers")
	}
	if err := o.checkSockets(); err != nil {
		return s, err
	}
	hasRelay := false
	for _, server := range o.ICEServers {
		isRelay, err := server.check(o.Network != nil)
		if err != nil {
			return s, err
		}
		hasRelay = hasRelay || isRelay
		s.config.ICEServers = append(s.config.ICEServers,
			pion.ICEServer{URLs: []string{server.URL}, Username: server.Username, Credential: server.Password})
	}
	if o.RelayOnly {
		if !hasRelay {
			return s, errors.New("RelayOnly needs a TURN server among ICEServers")
		}
		s.config.ICETransportPolicy = pion.ICETransportPolicyRelay
	}
	s.api, err = newAPI(o)
	if err != nil {
		return s, err
	}
	// A connection opens no socket until it is used. So this finds early what the stack refuses, and costs little.
	trial, err := s.connect()
	if err != nil {
		return s, fmt.Errorf("WebRTC does not start: %w", err)
	}
	return s, trial.Close()
}

// minTimeout leaves time to find a route through TURN, which the stack does not choose in its first 2 s.
const minTimeout = 5 * time.Second

func (o Options) checkSockets() error {
	switch {
	case o.MinPort > o.MaxPort || o.MinPort == 0 && o.MaxPort != 0:
		return fmt.Errorf("MinPort %d and MaxPort %d are no range of ports: set both, or neither", o.MinPort, o.MaxPort)
	case o.Timeout != 0 && o.Timeout < minTimeout:
		return fmt.Errorf("a Timeout of %v is under %v", o.Timeout, minTimeout)
	case o.Network != nil:
		return o.Network.check(o.Loopback)
	}
	return nil
}

func (n *Network) check(onlyLoopback bool) error {
	if len(n.Addresses) == 0 || n.ListenPacket == nil {
		return errors.New("a Network needs both Addresses and ListenPacket")
	}
	for _, address := range n.Addresses {
		if !address.IsValid() || address.Unmap().IsUnspecified() {
			return fmt.Errorf("a Network cannot be reached at the address %v", address)
		}
	}
	if onlyLoopback && !slices.ContainsFunc(n.Addresses, netip.Addr.IsLoopback) {
		return errors.New("links on loopback need a loopback address in the Network")
	}
	return nil
}

func (s ICEServer) check(onlyUDP bool) (isRelay bool, err error) {
	address, err := stun.ParseURI(s.URL)
	if err != nil {
		return false, fmt.Errorf("%q is not a URL such as \"stun:stun.example:3478\" or \"turn:turn.example:3478\"", s.URL)
	}
	if onlyUDP && (address.Proto != stun.ProtoTypeUDP || address.IsSecure()) {
		return false, fmt.Errorf("a Network has only plain UDP, which does not reach %s", s.URL)
	}
	isRelay = address.Scheme == stun.SchemeTypeTURN || address.Scheme == stun.SchemeTypeTURNS
	if isRelay && (s.Username == "" || s.Password == "") {
		return false, fmt.Errorf("the TURN server %s needs a Username and a Password", s.URL)
	}
	return isRelay, nil
}
