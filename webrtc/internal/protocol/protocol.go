// Package protocol declares what a room's members and the signaling server say to each other.
// Each message is one JSON object in one WebSocket message.
package protocol

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Version is the number of this protocol. A server refuses a member with another.
const Version = 1

// The limits that members and servers share.
const (
	MaxMessageSize = 4096 // bytes
	MinPlayers     = 2
	MaxPlayers     = 4
	MaxSpectators  = 16
)

// Kind says what a message is for, and so which of its fields count.
type Kind string

// A member begins with Create or Join, and is answered with Welcome or Refused.
const (
	Create  Kind = "create"  // Version, Size, Spectate
	Join    Kind = "join"    // Version, Code, Spectate, Ticket, Resumed
	Welcome Kind = "welcome" // Code, Size, Seat, Ticket, Present
	Refused Kind = "refused" // Reason, Text; the server then hangs up
	Leave   Kind = "leave"   // asks the server to hang up
)

// The server tells a member of those whom it [Size.Connects] to.
const (
	Joined Kind = "joined" // Seat, Resumed
	Left   Kind = "left"   // Seat
)

// The server passes these from one member to another. Seat is the receiver's on the way to the
// server, and the sender's on the way from it. The lower of two seats makes the offer.
const (
	Offer     Kind = "offer"     // Seat, Link, Text: a session description
	Answer    Kind = "answer"    // Seat, Link, Text: a session description
	Candidate Kind = "candidate" // Seat, Link, Text: an address at which the sender may be reached
)

// Reason is why a server has refused a member.
type Reason string

// The reasons.
const (
	NoRoom       Reason = "no-room"
	Full         Reason = "full"
	SeatTaken    Reason = "seat-taken"
	Busy         Reason = "busy"
	OtherVersion Reason = "version"
	Malformed    Reason = "malformed"
)

// Message is a message of any kind.
type Message struct {
	Kind    Kind `json:"kind"`
	Version int  `json:"version,omitempty"`

	Code     string `json:"code,omitempty"`
	Size     Size   `json:"size,omitzero"`
	Spectate bool   `json:"spectate,omitempty"`
	Ticket   string `json:"ticket,omitempty"`
	// Resumed says that the member lost only the server, and still has its links to the others.
	Resumed bool `json:"resumed,omitempty"`
	// Present has a bit for each taken seat that the receiver connects to.
	Present uint32 `json:"present,omitempty"`

	Seat int `json:"seat,omitempty"`
	// Link is a random number that tells one attempt to connect from the next.
	Link uint32 `json:"link,omitempty"`

	Reason Reason `json:"reason,omitempty"`
	Text   string `json:"text,omitempty"`
}

// Encode returns the message's bytes.
func (m Message) Encode() []byte {
	data, _ := json.Marshal(m) // Numbers and strings always encode.
	return data
}

// Decode reads a message. Whether its fields make sense is for the receiver to say.
func Decode(data []byte) (Message, error) {
	if len(data) > MaxMessageSize {
		return Message{}, fmt.Errorf("a message has more than %d bytes", MaxMessageSize)
	}
	var m Message
	if err := json.Unmarshal(data, &m); err != nil {
		// The decoder's own error may quote any length of the input.
		return Message{}, fmt.Errorf("a message is not the JSON of signaling protocol %d", Version)
	}
	return m, nil
}

// Size is how many seats a room has. The players' come first.
type Size struct {
	Players    int `json:"players"`
	Spectators int `json:"spectators"`
}

// Check returns why no room can have this size, or nil.
func (s Size) Check() error {
	switch {
	case s.Players < MinPlayers || s.Players > MaxPlayers:
		return fmt.Errorf("a room is for %d to %d players, not %d", MinPlayers, MaxPlayers, s.Players)
	case s.Spectators < 0 || s.Spectators > MaxSpectators:
		return fmt.Errorf("a room is for 0 to %d spectators, not %d", MaxSpectators, s.Spectators)
	}
	return nil
}

// Seats returns the number of seats.
func (s Size) Seats() int { return s.Players + s.Spectators }

// Connects reports whether two numbers are seats that have a link. Any two have, but two spectators'.
func (s Size) Connects(a, b int) bool {
	lower, higher := min(a, b), max(a, b)
	return lower != higher && lower >= 0 && lower < s.Players && higher < s.Seats()
}

// A room's code is CodeLength of CodeLetters, which lack those that are mistaken for each other.
const (
	CodeLetters = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
	CodeLength  = 6
)

// CleanCode returns a code as the server gave it, from one that a person typed.
func CleanCode(typed string) string {
	return strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", " ")), ""))
}
