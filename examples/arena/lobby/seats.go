package lobby

import (
	"fmt"
	"net"
	"strings"

	"github.com/retrace/retrace/examples/arena/rules"
)

// Seat is who plays one archer: Person, Bot, or the address of the peer that does.
type Seat string

// The seats that are played at this machine.
const (
	Person Seat = "me"
	Bot    Seat = "bot"
)

// Remote reports whether another peer plays the seat.
func (s Seat) Remote() bool { return s != Person && s != Bot }

// parseSeats reads a list such as "me,bot,:7001".
func parseSeats(list string) ([]Seat, error) {
	var seats []Seat
	for word := range strings.SplitSeq(list, ",") {
		seat := Seat(strings.TrimSpace(word))
		if _, _, err := net.SplitHostPort(string(seat)); seat.Remote() && err != nil {
			return nil, fmt.Errorf("-seats: %q is not %q, %q or an address such as :7001", seat, Person, Bot)
		}
		seats = append(seats, seat)
	}
	if len(seats) < rules.MinPlayers || len(seats) > rules.MaxPlayers {
		return nil, fmt.Errorf("-seats: give %d to %d seats, not %d", rules.MinPlayers, rules.MaxPlayers, len(seats))
	}
	return seats, nil
}
