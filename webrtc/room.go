package webrtc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// Room is this peer's seat in a room, and its links to the other members. Players are linked to
// each other and to every spectator. A link that breaks is made again.
//
// It is a rollback.Transport, with a place for each seat that it links to. A session can start
// on it at once: it waits until the other players have come and are connected.
//
// Its methods may be called from any goroutine, and only [Room.Close] blocks.
type Room struct {
	server       string
	code, ticket string
	size         protocol.Size
	seat         int
	places       []*place // in the order of their seats
	close        func()

	lock sync.Mutex
	turn int // the place that Receive tries first
	err  error
}

// Create makes a room, and takes a seat in it. It returns once the server has answered.
// The context bounds only that wait.
func Create(ctx context.Context, o Options) (*Room, error) {
	size := protocol.Size{Players: cmp.Or(o.Players, 2), Spectators: o.Spectators}
	if err := size.Check(); err != nil {
		return nil, err
	}
	if o.Ticket != "" {
		return nil, errors.New("a Ticket is for Join, since a new room has new seats")
	}
	return enter(ctx, o, protocol.Message{Kind: protocol.Create, Size: size, Spectate: o.Spectate})
}

// Join takes a seat in the room with a code, whose case, spaces and hyphens do not matter. It
// returns once the server has answered. The context bounds only that wait.
func Join(ctx context.Context, code string, o Options) (*Room, error) {
	code = protocol.CleanCode(code)
	if len(code) != protocol.CodeLength {
		return nil, fmt.Errorf("%w: a code has %d letters and digits", ErrNoRoom, protocol.CodeLength)
	}
	return enter(ctx, o, protocol.Message{Kind: protocol.Join, Code: code, Spectate: o.Spectate, Ticket: o.Ticket})
}

func enter(ctx context.Context, o Options, request protocol.Message) (*Room, error) {
	stack, err := o.stack()
	if err != nil {
		return nil, err
	}
	line, welcome, err := call(ctx, o.Server, request)
	if err != nil {
		return nil, err
	}
	r := &Room{server: o.Server, code: welcome.Code, ticket: welcome.Ticket, size: welcome.Size, seat: welcome.Seat}
	board := newSwitchboard(stack, r.size, r.seat)
	for p := range board.eachPeer {
		p.place.setPresent(welcome.Present&(1<<p.place.seat) != 0)
		r.places = append(r.places, p.place)
	}

	running, stop := context.WithCancel(context.Background())
	var attendant sync.WaitGroup
	attendant.Go(func() { r.attend(running, board, answer{line: line, welcome: welcome}) })
	r.close = sync.OnceFunc(func() {
		r.flush()
		stop()
		attendant.Wait()
	})
	return r, nil
}

// Code returns the room's code, for the others to [Join] with. Whoever has it can take a vacant seat.
func (r *Room) Code() string { return r.code }

// Ticket returns the secret with which a program that has crashed gets this seat back: see
// [Options.Ticket]. It is good until the seat is given to a newcomer.
func (r *Room) Ticket() string { return r.ticket }

// Seat returns the number of this peer's seat. Those of players are 0 and up, so they serve as a
// session's player numbers. Those of spectators follow.
func (r *Room) Seat() int { return r.seat }

// Players returns how many seats are for players.
func (r *Room) Players() int { return r.size.Players }

// Spectators returns how many seats are for spectators.
func (r *Room) Spectators() int { return r.size.Spectators }

// Spectating reports whether this peer's seat is a spectator's.
func (r *Room) Spectating() bool { return r.seat >= r.size.Players }

// Member is how a seat stands, seen from this peer.
type Member struct {
	Status Status
	// Problem is why the last attempt to connect has failed, such as [ErrNoRoute]. Attempts go on.
	Problem error
}

// Status is whether packets reach a seat.
type Status uint8

// The statuses.
const (
	Vacant     Status = iota
	Connecting        // someone has the seat, and there is no link yet
	Connected
)

// String returns the status's name in lower case.
func (s Status) String() string {
	if s > Connected {
		return strconv.Itoa(int(s))
	}
	return [...]string{"vacant", "connecting", "connected"}[s]
}

// Member returns how a seat stands. This peer's own is Connected. A number that is no seat's is
// Vacant, and so is one spectator's seat to another.
func (r *Room) Member(seat int) Member {
	if seat == r.seat {
		return Member{Status: Connected}
	}
	for _, p := range r.places {
		if p.seat == seat {
			return p.member()
		}
	}
	return Member{Status: Vacant}
}

// Err returns why this peer is out of touch with the signaling server, or nil. Open links go on
// without it, but no new one can be made. After [ErrNoServer] the room keeps calling, and any other
// error is for good.
func (r *Room) Err() error {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.err
}

func (r *Room) setErr(err error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.err = err
}

// Peers returns how many places there are: one for each other seat that this one links to, in
// the order of the seats.
func (r *Room) Peers() int { return len(r.places) }

// SeatAt returns the seat that a place stands for, or -1. With it, a session's Admit can hold a
// visitor to the seat that the server gave.
func (r *Room) SeatAt(peer int) int {
	if peer < 0 || peer >= len(r.places) {
		return -1
	}
	return r.places[peer].seat
}

// Send sends a packet of 1 to [MaxPacketSize] bytes to a place. It is lost if the place has no
// link, or if the link is too slow for what it has been given.
func (r *Room) Send(peer int, packet []byte) {
	if peer >= 0 && peer < len(r.places) && len(packet) > 0 && len(packet) <= MaxPacketSize {
		r.places[peer].send(packet)
	}
}

// Receive copies the next packet to buf, which holds [MaxPacketSize] bytes, and returns its place
// and size. The size is 0 if none is waiting. The places take turns.
func (r *Room) Receive(buf []byte) (peer, size int) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for range r.places {
		peer = r.turn
		r.turn = (r.turn + 1) % len(r.places)
		select {
		case packet := <-r.places[peer].inbox:
			return peer, copy(buf, packet)
		default:
		}
	}
	return 0, 0
}

// Close vacates the seat and ends the links, which may take a second. Close the session first,
// so that its peers are told. The error is always nil.
func (r *Room) Close() error {
	r.close()
	return nil
}

// flush gives the last packets, such as a session's farewell, a moment to get out.
func (r *Room) flush() {
	const step, steps = 10 * time.Millisecond, 30
	for range steps {
		// A browser counts a packet as sent before it has left, so there is always one step.
		time.Sleep(step)
		if !slices.ContainsFunc(r.places, func(p *place) bool { return !p.isFlushed() }) {
			return
		}
	}
}
