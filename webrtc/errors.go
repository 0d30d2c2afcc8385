package webrtc

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// The errors of [Create], [Join], [Room.Err] and [Member.Problem]. Their text can be shown as it is.
var (
	// ErrNoServer is a signaling server that cannot be reached, or has hung up.
	ErrNoServer = errors.New("the signaling server cannot be reached")
	// ErrBusy is a server at one of its limits. A browser hides the answer to a connection that is
	// not let in at all, so there that is [ErrNoServer].
	ErrBusy = errors.New("the signaling server is busy")
	// ErrVersion is a server that speaks another protocol.
	ErrVersion = errors.New("the signaling server is of another version")
	// ErrNoRoom is a code that was mistyped, or whose room has lost its last member.
	ErrNoRoom = errors.New("there is no room with that code")
	// ErrFull is a room with no vacant seat of the kind that was asked for.
	ErrFull = errors.New("the room is full")
	// ErrSeatTaken is a ticket whose seat has gone to another.
	ErrSeatTaken = errors.New("the seat has gone to someone else")
	// ErrNoRoute is a member of the room to whom no link has come about.
	ErrNoRoute = errors.New("the network has no route to that member: peers behind routers need a STUN server, and some a TURN server")
)

// errProtocol is a fault in the server or in this package.
var errProtocol = errors.New("the signaling server and the game do not understand each other")

// errorOf returns the error for a server's refusal.
func errorOf(refusal protocol.Message) error {
	err, known := map[protocol.Reason]error{
		protocol.Busy:         ErrBusy,
		protocol.OtherVersion: ErrVersion,
		protocol.NoRoom:       ErrNoRoom,
		protocol.Full:         ErrFull,
		protocol.SeatTaken:    ErrSeatTaken,
	}[refusal.Reason]
	if !known {
		err = errProtocol
	}
	if refusal.Text == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, refusal.Text)
}
