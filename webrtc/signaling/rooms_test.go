package signaling

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// guest is a member with no socket.
type guest struct {
	member
	t     *testing.T
	rooms *rooms
}

func newGuest(t *testing.T, rs *rooms) *guest {
	return &guest{member: member{outbox: newOutbox()}, t: t, rooms: rs}
}

func (g *guest) say(m protocol.Message) { g.rooms.receive(&g.member, m.Encode()) }

// heard returns the messages that have come since the last call.
func (g *guest) heard() (messages []protocol.Message) {
	g.t.Helper()
	waiting, _ := g.outbox.take()
	for _, data := range waiting {
		m, err := protocol.Decode(data)
		if err != nil {
			g.t.Fatalf("the server sent %.100q: %v", data, err)
		}
		messages = append(messages, m)
	}
	return messages
}

func (g *guest) expect(want ...protocol.Message) {
	g.t.Helper()
	if got := g.heard(); !slices.Equal(got, want) {
		g.t.Errorf("seat %d hears %+v, want %+v", g.seat, got, want)
	}
}

// arrive sends a new guest's first message, and returns the answer.
func arrive(t *testing.T, rs *rooms, request protocol.Message) (*guest, protocol.Message) {
	t.Helper()
	g := newGuest(t, rs)
	request.Version = protocol.Version
	g.say(request)
	answers := g.heard()
	if len(answers) != 1 {
		t.Fatalf("the answers to %+v are %+v", request, answers)
	}
	return g, answers[0]
}

func create(players, spectators int) protocol.Message {
	return protocol.Message{Kind: protocol.Create, Version: protocol.Version, Size: protocol.Size{Players: players, Spectators: spectators}}
}

func join(code string) protocol.Message {
	return protocol.Message{Kind: protocol.Join, Version: protocol.Version, Code: code}
}

func watch(code string) protocol.Message {
	m := join(code)
	m.Spectate = true
	return m
}

func TestPlayersAndSpectatorsHaveSeatsOfTheirOwnAndSpectatorsDoNotMeet(t *testing.T) {
	rs := newRooms(1)
	host, made := arrive(t, rs, create(2, 2))
	first, firstWelcome := arrive(t, rs, watch(made.Code))
	_, secondWelcome := arrive(t, rs, watch(made.Code))
	_, playerWelcome := arrive(t, rs, join(made.Code))
	var got []string
	for _, w := range []protocol.Message{made, firstWelcome, secondWelcome, playerWelcome} {
		got = append(got, fmt.Sprintf("%d:%04b", w.Seat, w.Present))
	}
	if want := []string{"0:0000", "2:0001", "3:0001", "1:1101"}; !slices.Equal(got, want) {
		t.Errorf("the seats, and who is present to each, are %v, want %v", got, want)
	}
	joined := func(seat int) protocol.Message { return protocol.Message{Kind: protocol.Joined, Seat: seat} }
	host.expect(joined(2), joined(3), joined(1))
	first.expect(joined(1))
	for _, request := range []protocol.Message{join(made.Code), watch(made.Code)} {
		if _, answer := arrive(t, rs, request); answer.Reason != protocol.Full {
			t.Errorf("one too many gets %+v", answer)
		}
	}
}

func TestAMessageReachesOnlyItsSeatAndNamesItsTrueSender(t *testing.T) {
	rs := newRooms(2)
	elsewhere, _ := arrive(t, rs, create(2, 0))
	host, made := arrive(t, rs, create(4, 0))
	second, _ := arrive(t, rs, join(made.Code))
	third, _ := arrive(t, rs, join(made.Code))
	host.heard()
	second.heard()
	third.say(protocol.Message{Kind: protocol.Candidate, Seat: 0, Link: 7, Text: "here", Ticket: "not passed on"})
	third.say(protocol.Message{Kind: protocol.Offer, Seat: 3, Text: "to a vacant seat"})
	host.expect(protocol.Message{Kind: protocol.Candidate, Seat: 2, Link: 7, Text: "here"})
	second.expect()
	third.expect()
	elsewhere.expect()
}

func TestASeatThatWasLeftIsGivenAwayLastAndItsTicketIsThenVoid(t *testing.T) {
	rs := newRooms(1)
	_, made := arrive(t, rs, create(3, 0))
	leaver, left := arrive(t, rs, join(made.Code))
	leaver.say(protocol.Message{Kind: protocol.Leave})
	_, first := arrive(t, rs, join(made.Code))
	_, second := arrive(t, rs, join(made.Code))
	back := join(made.Code)
	back.Ticket = left.Ticket
	_, answer := arrive(t, rs, back)
	if left.Seat != 1 || first.Seat != 2 || second.Seat != 1 || answer.Reason != protocol.SeatTaken {
		t.Errorf("the seats are %d, %d and %d, and the old ticket gets %+v", left.Seat, first.Seat, second.Seat, answer)
	}
}

func TestATicketTakesItsSeatFromAConnectionThatLingers(t *testing.T) {
	rs := newRooms(1)
	host, made := arrive(t, rs, create(2, 0))
	ghost, first := arrive(t, rs, join(made.Code))
	back := join(made.Code)
	back.Ticket = first.Ticket
	_, second := arrive(t, rs, back)
	if second != first || ghost.heard()[0].Reason != protocol.SeatTaken {
		t.Errorf("the welcomes are %+v and %+v", first, second)
	}
	ghost.say(protocol.Message{Kind: protocol.Answer})
	rs.leave(&ghost.member)
	joined := protocol.Message{Kind: protocol.Joined, Seat: 1}
	host.expect(joined, joined)
}

func TestRoomsAreLimitedAndEndWithTheirLastMember(t *testing.T) {
	rs := newRooms(1)
	host, made := arrive(t, rs, create(2, 0))
	other, _ := arrive(t, rs, join(made.Code))
	rs.leave(&host.member)
	if _, answer := arrive(t, rs, create(2, 0)); answer.Reason != protocol.Busy {
		t.Errorf("a second room gets %+v", answer)
	}
	rs.leave(&other.member)
	_, old := arrive(t, rs, join(made.Code))
	_, fresh := arrive(t, rs, create(2, 0))
	if old.Reason != protocol.NoRoom || fresh.Kind != protocol.Welcome {
		t.Errorf("the old code gets %+v, and a new room %+v", old, fresh)
	}
}

func TestAMemberWhoBreaksTheProtocolIsToldWhyAndDismissed(t *testing.T) {
	for _, c := range []struct {
		seated       bool
		message, why string
	}{
		{false, `junk`, "not the JSON"},
		{false, `{"kind":"create","version":99}`, "speaks protocol 1, and the game 99"},
		{false, `{"kind":"create","version":1,"size":{"players":5}}`, "not 5"},
		{false, `{"kind":"create","version":1,"size":{"players":2,"spectators":1000000000}}`, "not 1000000000"},
		{false, `{"kind":"create","version":1,"size":{"players":2},"spectate":true}`, "for 0 spectators"},
		{false, `{"kind":"offer","version":1}`, "must create or join"},
		{true, `{"kind":"joined","seat":1}`, "only offers"},
		{true, `{"kind":"offer","seat":0}`, "no link to seat 0"},
		{true, `{"kind":"offer","seat":-1}`, "no link to seat -1"},
		{true, `{"kind":"offer","seat":2}`, "no link to seat 2"},
		{true, `{"kind":"offer","seat":1,"text":"` + strings.Repeat("<", 1000) + `"}`, "more than 4096 bytes"},
	} {
		rs := newRooms(1)
		g := newGuest(t, rs)
		if c.seated {
			g, _ = arrive(t, rs, create(2, 0))
		}
		rs.receive(&g.member, []byte(c.message))
		if got := g.heard(); len(got) != 1 || !strings.Contains(got[0].Text, c.why) || !g.outbox.closed || len(rs.byCode) > 0 {
			t.Errorf("%.80s gets %+v, and leaves %d rooms", c.message, got, len(rs.byCode))
		}
	}
}

func TestAFloodHoldsBoundedMemoryAndCostsItsReceiverNeitherItsSeatNorOthersMessages(t *testing.T) {
	rs := newRooms(1)
	slow, made := arrive(t, rs, create(2, 1))
	other, _ := arrive(t, rs, join(made.Code))
	flooder, _ := arrive(t, rs, watch(made.Code))
	slow.heard()
	large := protocol.Message{Kind: protocol.Candidate, Seat: slow.seat, Text: strings.Repeat("x", 4000)}
	for range 1000 {
		flooder.say(large)
		if held := len(bytes.Join(slow.outbox.messages, nil)); held > maxQueued {
			t.Fatalf("%d bytes wait", held)
		}
	}
	other.say(large)
	if got := slow.heard(); slow.outbox.closed || got[len(got)-1].Seat != other.seat {
		t.Fatalf("the reader's box is closed: %t; it has %d messages", slow.outbox.closed, len(got))
	}
	flooder.say(large)
	if len(slow.heard()) != 1 {
		t.Error("a seat's room did not come back when its messages were read")
	}
}

func TestAMemberWhoDoesNotReadTheServersNewsIsHungUpOn(t *testing.T) {
	rs := newRooms(1)
	slow, made := arrive(t, rs, create(2, 0))
	for range 1000 {
		passer, _ := arrive(t, rs, join(made.Code))
		rs.leave(&passer.member)
	}
	if !slow.outbox.closed || len(slow.outbox.messages) > 0 {
		t.Errorf("its box is closed: %t; it has %d messages", slow.outbox.closed, len(slow.outbox.messages))
	}
}

// FuzzMessagesToTheServer plays a script. Each line is a byte that picks one of four connections, and
// what that sends. A line with nothing to send ends the connection and opens another. CODE and
// TICKET stand for those of the last welcome.
func FuzzMessagesToTheServer(f *testing.F) {
	f.Add([]byte(`0{"kind":"create","version":1,"size":{"players":2,"spectators":2}}
1{"kind":"join","version":1,"code":"CODE"}
2{"kind":"join","version":1,"code":"CODE","spectate":true}
0{"kind":"offer","seat":1,"link":5,"text":"v=0\r\n"}
1{"kind":"answer","seat":0,"link":5,"text":"<&>"}
2{"kind":"candidate","seat":1,"text":"candidate:1"}
3{"kind":"join","version":1,"code":"CODE","ticket":"TICKET","resumed":true}
1{"kind":"leave"}
1
1{"kind":"create","version":1,"size":{"players":4}}
2
2{"kind":"create","version":1,"size":{"players":3}}
0junk`))
	f.Fuzz(func(t *testing.T, script []byte) {
		rs := newRooms(2)
		var guests [4]*guest
		for i := range guests {
			guests[i] = newGuest(t, rs)
		}
		var welcome protocol.Message
		for line := range strings.SplitSeq(string(script), "\n") {
			if line == "" {
				continue
			}
			index := int(line[0]) % len(guests)
			sender := guests[index]
			ownRoom := sender.room
			if len(line) == 1 {
				rs.leave(&sender.member)
				guests[index] = newGuest(t, rs)
			} else {
				rs.receive(&sender.member, []byte(strings.NewReplacer("CODE", welcome.Code, "TICKET", welcome.Ticket).Replace(line[1:])))
			}
			for _, g := range guests {
				for _, m := range g.heard() {
					switch {
					case m.Kind == protocol.Welcome && g == sender:
						welcome = m
					case m.Ticket != "" || m.Code != "":
						t.Fatalf("a secret has leaked in %+v", m)
					case m.Kind == protocol.Refused && len(m.Encode()) > 200:
						t.Fatalf("a refusal is long: %+v", m)
					case m.Kind != protocol.Refused && (g.room == nil || g.room != ownRoom && g.room != sender.room):
						t.Fatalf("%+v has reached someone outside its sender's room", m)
					}
				}
			}
			checkSeating(t, rs, guests[:])
		}
		for _, g := range guests {
			rs.leave(&g.member)
		}
		if len(rs.byCode) > 0 {
			t.Fatalf("%d rooms outlast their members", len(rs.byCode))
		}
	})
}

// checkSeating checks that the rooms hold just the guests who think so.
func checkSeating(t *testing.T, rs *rooms, guests []*guest) {
	taken := 0
	for _, r := range rs.byCode {
		for _, s := range r.seats {
			if s.member != nil {
				taken++
			}
		}
	}
	for _, g := range guests {
		if g.room == nil {
			continue
		}
		taken--
		if rs.byCode[g.room.code] != g.room || g.room.seats[g.seat].member != &g.member {
			t.Fatalf("a guest is not in its seat %d", g.seat)
		}
	}
	if taken != 0 || len(rs.byCode) > rs.limit {
		t.Fatalf("there are %d rooms, and %d seats are held by nobody", len(rs.byCode), taken)
	}
}
