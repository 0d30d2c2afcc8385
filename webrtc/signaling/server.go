// Package signaling is the server that brings the members of a room together. It gives out room
// codes and seats, and passes on the few messages with which two members set up a direct link.
// No game's packets go through it, and it stores nothing.
//
// The command retrace-signal runs one. A [Server] can also be a path of your own HTTP server,
// behind your own login.
package signaling

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"path"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/retrace/retrace/webrtc/internal/limit"
	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// The rates that a server allows, in each second.
const (
	arrivalRate  = 1   // new connections from one address, after a burst of Config.MaxPerAddress
	messageBurst = 400 // enough for a player who enters a full room, with twenty candidates for each link
)

// Config describes a server. A zero field means its default.
type Config struct {
	// MaxRooms is how many rooms there may be at once. The default is 1,000.
	MaxRooms int
	// MaxConnections is how many members there may be at once. The default is 5,000.
	MaxConnections int
	// MaxPerAddress is how many of those may come from one IP address, or one /64 of IPv6. The default is 32.
	MaxPerAddress int

	// Origins lists the hosts whose pages may connect, such as "game.example" or "*.example:8080".
	// "*" is any. The server's own host always may, and so may a program that is not a page.
	Origins []string
	// ProxyHeader names the header, such as "X-Forwarded-For", to which a proxy in front of the server
	// adds each caller's address. Set it only if nothing can reach the server but through that proxy.
	ProxyHeader string
}

// Server is an [http.Handler] that takes WebSocket connections, at any path.
type Server struct {
	config Config
	gate   *gate
	rooms  *rooms

	running context.Context
	stop    context.CancelFunc
}

// New returns a server.
func New(config Config) (*Server, error) {
	if lowest := min(config.MaxRooms, config.MaxConnections, config.MaxPerAddress); lowest < 0 {
		return nil, fmt.Errorf("a limit of %d is below zero", lowest)
	}
	for _, origin := range config.Origins {
		if _, err := path.Match(origin, ""); err != nil {
			return nil, fmt.Errorf("the origin %q: %w", origin, err)
		}
	}
	config.MaxRooms = cmp.Or(config.MaxRooms, limit.Rooms)
	config.MaxConnections = cmp.Or(config.MaxConnections, limit.Connections)
	config.MaxPerAddress = cmp.Or(config.MaxPerAddress, limit.PerAddress)
	s := &Server{
		config: config,
		gate:   &gate{config: config, callers: map[netip.Prefix]*caller{}},
		rooms:  newRooms(config.MaxRooms),
	}
	s.running, s.stop = context.WithCancel(context.Background())
	return s, nil
}

// Close hangs up on every member, which closing an [http.Server] does not. Links between members stay.
func (s *Server) Close() { s.stop() }

// ServeHTTP serves one member, until it leaves.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	address := addressOf(r, s.config.ProxyHeader)
	if err := s.gate.enter(address, time.Now()); err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
		return
	}
	defer s.gate.exit(address)

	ctx, cancel := context.WithCancel(s.running)
	defer cancel()
	pace := rate.NewLimiter(limit.MessageRate, messageBurst)
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		OriginPatterns: s.config.Origins,
		OnPingReceived: func(ctx context.Context, _ []byte) bool { return pace.Wait(ctx) == nil },
		OnPongReceived: func(ctx context.Context, _ []byte) { _ = pace.Wait(ctx) },
	})
	if err != nil {
		return // Accept has answered with the reason.
	}
	socket.SetReadLimit(protocol.MaxMessageSize)

	m := &member{outbox: newOutbox()}
	var helpers sync.WaitGroup
	helpers.Go(func() {
		write(ctx, socket, m.outbox)
		cancel()
	})
	helpers.Go(func() {
		protocol.KeepAlive(ctx, socket)
		cancel()
	})
	silence := time.AfterFunc(protocol.Patience, cancel)
	for pace.Wait(ctx) == nil {
		_, data, err := socket.Read(ctx)
		if err != nil {
			break
		}
		silence.Stop()
		s.rooms.receive(m, data)
	}
	silence.Stop()
	s.rooms.leave(m)
	cancel()
	helpers.Wait()
	_ = socket.CloseNow() // It may be closed already.
}

// write sends a member its messages, and hangs up after the last.
func write(ctx context.Context, socket *websocket.Conn, box *outbox) {
	for range box.wake {
		messages, last := box.take()
		for _, data := range messages {
			if protocol.Write(ctx, socket, data) != nil {
				return
			}
		}
		if last {
			sayFarewell(ctx, socket, messages)
			return
		}
	}
}

// sayFarewell closes a socket. In a browser, a message that comes just before the close may
// never be read. So a member that was refused is first given a moment to read why.
func sayFarewell(ctx context.Context, socket *websocket.Conn, lastMessages [][]byte) {
	if len(lastMessages) > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(250 * time.Millisecond):
		}
	}
	if ctx.Err() == nil {
		_ = socket.Close(websocket.StatusNormalClosure, "") // The member may not answer.
	}
}
