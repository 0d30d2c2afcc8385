package signaling

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"math/big"
	"sync"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// rooms seats members, and passes their messages on. It knows no sockets and no clock.
type rooms struct {
	limit int

	lock   sync.Mutex // also guards each room and member
	byCode map[string]*room
}

// room lasts for as long as it has a member.
type room struct {
	code  string
	size  protocol.Size
	seats []seat
}

type seat struct {
	member *member // nil if the seat is vacant
	ticket string  // that of its last member, or "" if it has had none
}

// member is one connection to the server.
type member struct {
	outbox *outbox
	room   *room // nil until it is seated, and after it is dismissed
	seat   int
	gone   bool
}

func newRooms(limit int) *rooms { return &rooms{limit: limit, byCode: map[string]*room{}} }

// refusal returns the message that sends a member away.
func refusal(reason protocol.Reason, format string, args ...any) *protocol.Message {
	return &protocol.Message{Kind: protocol.Refused, Reason: reason, Text: fmt.Sprintf(format, args...)}
}

// receive acts on whatever bytes a member has sent.
func (rs *rooms) receive(m *member, data []byte) {
	message, err := protocol.Decode(data)
	rs.lock.Lock()
	defer rs.lock.Unlock()
	var refused *protocol.Message
	switch {
	case m.gone:
	case err != nil:
		refused = refusal(protocol.Malformed, "%v", err)
	case message.Kind == protocol.Leave:
		rs.dismiss(m)
	case m.room != nil:
		refused = m.room.relay(m, message)
	case message.Version != protocol.Version:
		refused = refusal(protocol.OtherVersion, "the server speaks protocol %d, and the game %d", protocol.Version, message.Version)
	case message.Kind == protocol.Create:
		refused = rs.create(m, message)
	case message.Kind == protocol.Join:
		refused = rs.join(m, message)
	default:
		refused = refusal(protocol.Malformed, "the first message must create or join a room")
	}
	if refused != nil {
		m.outbox.put(refused.Encode())
		rs.dismiss(m)
	}
}

// leave vacates the seat of a member whose connection has ended.
func (rs *rooms) leave(m *member) {
	rs.lock.Lock()
	defer rs.lock.Unlock()
	rs.dismiss(m)
}

func (rs *rooms) dismiss(m *member) {
	r := m.room
	m.hangUp()
	if r == nil {
		return
	}
	r.seats[m.seat].member = nil
	r.announce(protocol.Message{Kind: protocol.Left, Seat: m.seat})
	for _, s := range r.seats {
		if s.member != nil {
			return
		}
	}
	delete(rs.byCode, r.code)
}

func (m *member) hangUp() {
	m.room = nil
	m.gone = true
	m.outbox.close()
}

func (rs *rooms) create(m *member, request protocol.Message) (refused *protocol.Message) {
	if err := request.Size.Check(); err != nil {
		return refusal(protocol.Malformed, "%v", err)
	}
	if len(rs.byCode) >= rs.limit {
		return refusal(protocol.Busy, "it has reached its limit of %d rooms", rs.limit)
	}
	r := &room{code: newCode(), size: request.Size, seats: make([]seat, request.Size.Seats())}
	for rs.byCode[r.code] != nil {
		r.code = newCode()
	}
	refused = r.seatNewcomer(m, request.Spectate)
	if refused == nil {
		rs.byCode[r.code] = r
	}
	return refused
}

func newCode() string {
	code := make([]byte, protocol.CodeLength)
	for i := range code {
		letter, _ := rand.Int(rand.Reader, big.NewInt(int64(len(protocol.CodeLetters)))) // This reader never fails.
		code[i] = protocol.CodeLetters[letter.Int64()]
	}
	return string(code)
}

func (rs *rooms) join(m *member, request protocol.Message) (refused *protocol.Message) {
	r := rs.byCode[request.Code]
	switch {
	case r == nil:
		return refusal(protocol.NoRoom, "")
	case request.Ticket == "":
		return r.seatNewcomer(m, request.Spectate)
	}
	for number, s := range r.seats {
		if subtle.ConstantTimeCompare([]byte(s.ticket), []byte(request.Ticket)) == 0 {
			continue
		}
		// The server may not yet have noticed that the ticket's last connection is dead.
		if s.member != nil {
			s.member.outbox.put(refusal(protocol.SeatTaken, "its ticket was used again").Encode())
			s.member.hangUp()
		}
		r.admit(m, number, request.Resumed)
		return nil
	}
	return refusal(protocol.SeatTaken, "the ticket is for none of this room's seats")
}

// seatNewcomer gives a member a seat and a new ticket. A seat that nobody has had comes first,
// since the member who left another may come back.
func (r *room) seatNewcomer(m *member, spectate bool) (refused *protocol.Message) {
	first, count, role := 0, r.size.Players, "players"
	if spectate {
		first, count, role = r.size.Players, r.size.Spectators, "spectators"
	}
	for _, acceptsUsed := range []bool{false, true} {
		for number := first; number < first+count; number++ {
			if s := &r.seats[number]; s.member == nil && (s.ticket == "" || acceptsUsed) {
				s.ticket = rand.Text()
				r.admit(m, number, false)
				return nil
			}
		}
	}
	return refusal(protocol.Full, "it is for %d %s", count, role)
}

func (r *room) admit(m *member, number int, resumed bool) {
	m.room = r
	m.seat = number
	r.seats[number].member = m
	welcome := protocol.Message{Kind: protocol.Welcome, Code: r.code, Size: r.size, Seat: number, Ticket: r.seats[number].ticket}
	for other, s := range r.seats {
		if s.member != nil && r.size.Connects(number, other) {
			welcome.Present |= 1 << other
		}
	}
	m.outbox.put(welcome.Encode())
	r.announce(protocol.Message{Kind: protocol.Joined, Seat: number, Resumed: resumed})
}

// announce sends news of a seat to the members that connect to it.
func (r *room) announce(news protocol.Message) {
	data := news.Encode()
	for other, s := range r.seats {
		if s.member != nil && r.size.Connects(news.Seat, other) {
			s.member.outbox.put(data)
		}
	}
}

// relay passes a message to the seat that it names. One for a vacant seat is lost.
func (r *room) relay(from *member, message protocol.Message) (refused *protocol.Message) {
	if message.Kind != protocol.Offer && message.Kind != protocol.Answer && message.Kind != protocol.Candidate {
		return refusal(protocol.Malformed, "a member may send only offers, answers and candidates")
	}
	if !r.size.Connects(from.seat, message.Seat) {
		return refusal(protocol.Malformed, "seat %d has no link to seat %d", from.seat, message.Seat)
	}
	data := protocol.Message{Kind: message.Kind, Seat: from.seat, Link: message.Link, Text: message.Text}.Encode()
	// Escapes can make it longer than it came, and the receiver would hang up on that.
	if len(data) > protocol.MaxMessageSize {
		return refusal(protocol.Malformed, "a message has more than %d bytes", protocol.MaxMessageSize)
	}
	if to := r.seats[message.Seat].member; to != nil {
		to.outbox.pass(from.seat, data)
	}
	return nil
}
