package webrtc

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

const (
	// connectTimeout is how long a link may take to open.
	connectTimeout = 20 * time.Second
	// retryPause is the least time between two offers to one member.
	retryPause = 2 * time.Second
)

// switchboard keeps a link to each member of the room. It acts on the server's messages, the
// stack's reports and the time, all on one goroutine. It knows no socket to the server.
type switchboard struct {
	stack   stack
	seat    int
	peers   []peer // by seat; those that this seat has no link to have no place
	reports chan report
	// send passes a message to the server. It is nil while there is none.
	send    func(protocol.Message)
	closing sync.WaitGroup // the links that are being closed
}

type peer struct {
	place     *place
	link      *link // nil if there is none
	offeredAt time.Time
}

func newSwitchboard(s stack, size protocol.Size, seat int) *switchboard {
	b := &switchboard{stack: s, seat: seat, peers: make([]peer, size.Seats()), reports: make(chan report)}
	for other := range b.peers {
		if size.Connects(seat, other) {
			b.peers[other].place = &place{seat: other, inbox: make(chan []byte, inboxSize)}
		}
	}
	return b
}

// eachPeer visits the seats that have a place.
func (b *switchboard) eachPeer(yield func(*peer) bool) {
	for seat := range b.peers {
		if p := &b.peers[seat]; p.place != nil && !yield(p) {
			return
		}
	}
}

// welcome takes in who is in the room, as the server says at the start of each line.
func (b *switchboard) welcome(present uint32) {
	for p := range b.eachPeer {
		p.place.setPresent(present&(1<<p.place.seat) != 0)
		b.dropUnlessOpen(p) // some of its messages may have been lost
	}
	b.tend(time.Now())
}

// handle acts on a message from the server. One that makes no sense is ignored.
func (b *switchboard) handle(m protocol.Message) {
	if m.Seat < 0 || m.Seat >= len(b.peers) || b.peers[m.Seat].place == nil {
		return
	}
	p := &b.peers[m.Seat]
	isCurrent := p.link != nil && p.link.id == m.Link
	switch {
	case m.Kind == protocol.Joined:
		if !m.Resumed {
			b.drop(p, nil) // the link, if any, is to a program that has gone
		}
		b.dropUnlessOpen(p)
		p.place.setPresent(true)
		p.offeredAt = time.Time{}
		b.tend(time.Now())
	case m.Kind == protocol.Left:
		// An open link stays, since the member may have lost only the server.
		p.place.setPresent(false)
		b.dropUnlessOpen(p)
	case m.Kind == protocol.Offer && m.Seat < b.seat:
		b.begin(p, m.Link, protocol.Answer, func(l *link) (string, error) { return l.answer(m.Text) })
	case m.Kind == protocol.Answer && m.Seat > b.seat && isCurrent:
		if err := p.link.acceptAnswer(m.Text); err != nil {
			b.drop(p, fmt.Errorf("that member's answer is of no use: %w", err))
		}
	case m.Kind == protocol.Candidate && isCurrent:
		p.link.addCandidate(m.Text)
	}
}

// hear acts on what the stack says of a link.
func (b *switchboard) hear(r report) {
	p := &b.peers[r.link.place.seat]
	switch {
	case p.link != r.link:
	case r.kind == foundCandidate && b.send != nil:
		b.send(p.link.message(protocol.Candidate, r.candidate))
	case r.kind == opened:
		p.link.open = true
		p.place.setChannel(p.link.channel, nil)
	case r.kind == ended && p.link.open:
		b.drop(p, nil)
	case r.kind == ended:
		b.drop(p, ErrNoRoute)
	}
}

// tend gives up the links that are overdue, and offers one to each higher seat that lacks it.
func (b *switchboard) tend(now time.Time) {
	for p := range b.eachPeer {
		if p.link != nil && !p.link.open && now.Sub(p.link.begun) > connectTimeout {
			b.drop(p, ErrNoRoute)
		}
		lacksLink := p.link == nil && p.place.member().Status == Connecting
		if lacksLink && p.place.seat > b.seat && b.send != nil && now.Sub(p.offeredAt) >= retryPause {
			p.offeredAt = now
			b.begin(p, rand.Uint32(), protocol.Offer, (*link).offer)
		}
	}
}

// begin gives a peer a new link, and sends the peer this side's description of it.
func (b *switchboard) begin(p *peer, id uint32, kind protocol.Kind, describe func(*link) (string, error)) {
	problem := p.place.member().Problem
	if p.link != nil && !p.link.open {
		problem = ErrNoRoute // the other side has given up on that one first
	}
	b.drop(p, problem)
	var description string
	var err error
	p.link, err = newLink(b.stack, id, p.place, b.reports)
	if err == nil {
		description, err = describe(p.link)
	}
	// An answer repeats parts of its offer. So a member could draw one for which the server would dismiss this one.
	if err == nil && len(p.link.message(kind, description).Encode()) > protocol.MaxMessageSize/2 {
		err = errors.New("it would be too long")
	}
	if err != nil {
		b.drop(p, fmt.Errorf("no %s can be made to that member: %w", kind, err))
		return
	}
	b.send(p.link.message(kind, description))
}

// drop ends a peer's link, if it has one, and tells the game why.
func (b *switchboard) drop(p *peer, problem error) {
	p.place.setChannel(nil, problem)
	if p.link != nil {
		b.closing.Go(p.link.close)
		p.link = nil
	}
}

func (b *switchboard) dropUnlessOpen(p *peer) {
	if p.link != nil && !p.link.open {
		b.drop(p, nil)
	}
}

// close ends all links, and waits for that.
func (b *switchboard) close() {
	for p := range b.eachPeer {
		p.place.setPresent(false)
		b.drop(p, nil)
	}
	b.closing.Wait()
}
