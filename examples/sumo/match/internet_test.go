package match

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/transport/v5/vnet"
	"github.com/pion/turn/v5"

	"github.com/retrace/retrace/webrtc"
)

// internet is a virtual network inside the process, with a STUN and TURN server, and homes behind
// NATs. It opens no real socket. Only the signaling is on real loopback.
type internet struct {
	t      *testing.T
	router *vnet.Router
	server string // the signaling server's URL
	homes  int

	lossPercent     atomic.Int64
	direct, relayed atomic.Int64 // packets from home to home, and from the server to a home
}

const serverIP = "203.0.113.1"

var (
	stunServer = webrtc.ICEServer{URL: "stun:" + serverIP + ":3478"}
	turnServer = webrtc.ICEServer{URL: "turn:" + serverIP + ":3478", Username: "sumo", Password: "secret"}
	quiet      = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}

	// A usual home router lets in only answers, but shows everyone the same port.
	usualNAT = vnet.NATType{MappingBehavior: vnet.EndpointIndependent, FilteringBehavior: vnet.EndpointAddrPortDependent}
	// A symmetric one shows each another port, so what a STUN server sees is of no use.
	symmetricNAT = vnet.NATType{MappingBehavior: vnet.EndpointAddrPortDependent, FilteringBehavior: vnet.EndpointAddrPortDependent}
)

// newInternet returns a network on which a packet takes 10 ms from one home to another.
func newInternet(t *testing.T) *internet {
	router, routerErr := vnet.NewRouter(&vnet.RouterConfig{CIDR: "203.0.113.0/24", MinDelay: 10 * time.Millisecond, LoggerFactory: quiet})
	host, hostErr := vnet.NewNet(&vnet.NetConfig{StaticIPs: []string{serverIP}})
	check(t, routerErr, hostErr, router.AddNet(host))
	n := &internet{t: t, router: router, server: signalingServer(t)}

	var lock sync.Mutex
	dice := rand.New(rand.NewPCG(1, 2))
	router.AddChunkFilter(func(c vnet.Chunk) bool {
		from, to := c.SourceAddr().(*net.UDPAddr), c.DestinationAddr().(*net.UDPAddr)
		switch {
		case from.IP.String() == serverIP:
			n.relayed.Add(1)
		case to.IP.String() != serverIP && strings.HasPrefix(to.IP.String(), "203.0.113."):
			n.direct.Add(1)
		}
		lock.Lock()
		defer lock.Unlock()
		return dice.Int64N(100) >= n.lossPercent.Load()
	})
	check(t, router.Start())
	t.Cleanup(func() { check(t, router.Stop()) })

	socket, err := host.ListenPacket("udp4", serverIP+":3478")
	check(t, err)
	relay, err := turn.NewServer(turn.ServerConfig{
		Realm: "test", LoggerFactory: quiet,
		AuthHandler: func(r *turn.RequestAttributes) (string, []byte, bool) {
			return r.Username, turn.GenerateAuthKey(turnServer.Username, r.Realm, turnServer.Password), true
		},
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn:            socket,
			RelayAddressGenerator: &turn.RelayAddressGeneratorStatic{RelayAddress: net.ParseIP(serverIP), Address: serverIP, Net: host},
		}},
	})
	check(t, err)
	t.Cleanup(func() { check(t, relay.Close()) })
	return n
}

// home returns the options of a peer that is behind a NAT of its own.
func (n *internet) home(nat vnet.NATType, servers ...webrtc.ICEServer) webrtc.Options {
	n.homes++
	router, routerErr := vnet.NewRouter(&vnet.RouterConfig{
		CIDR:          fmt.Sprintf("192.168.%d.0/24", n.homes),
		StaticIPs:     []string{fmt.Sprintf("203.0.113.%d", 100+n.homes)},
		NATType:       &nat,
		LoggerFactory: quiet,
	})
	address := fmt.Sprintf("192.168.%d.2", n.homes)
	machine, machineErr := vnet.NewNet(&vnet.NetConfig{StaticIPs: []string{address}})
	check(n.t, routerErr, machineErr, router.AddNet(machine), n.router.AddRouter(router), router.Start())
	network := &webrtc.Network{Addresses: []netip.Addr{netip.MustParseAddr(address)}, ListenPacket: machine.ListenPacket}
	return webrtc.Options{Server: n.server, ICEServers: servers, Network: network}
}
