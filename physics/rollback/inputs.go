package rollback

import "math/bits"

// playerSet has a bit for each player.
type playerSet uint8

func everyoneOf(players int) playerSet { return 1<<players - 1 }

func (s playerSet) has(player int) bool { return s>>uint(player)&1 != 0 }

func (s playerSet) count() int { return bits.OnesCount8(uint8(s)) }

// first returns the lowest player, or [Spectator] if there is none.
func (s playerSet) first() int { return min(bits.TrailingZeros8(uint8(s)), Spectator) }

// all visits the players in order.
func (s playerSet) all(yield func(player int) bool) {
	for player := range MaxPlayers {
		if s.has(player) && !yield(player) {
			return
		}
	}
}

// A record of a player's stream is its packed input for a frame, and then one byte of marks. Peers
// agree on every record, so a mark is how one of them has all do something at the same frame.
// The low bits are a set of players, whom the record's player admits: see seat.go.
type marks uint8

const (
	markCheck  marks = 1 << (MaxPlayers + iota) // peers compare their hashes of this frame
	markAbsent                                  // the player has a seat again, but is not yet in the game
	markGone                                    // the player was dropped, and its stream ends here
)

func (m marks) admits() playerSet { return playerSet(m) & everyoneOf(MaxPlayers) }

// isOut reports whether the player takes no part in the frame.
func (m marks) isOut() bool { return m&(markAbsent|markGone) != 0 }

func inputOf(record []byte) []byte { return record[:len(record)-1] }

func marksOf(record []byte) marks { return marks(record[len(record)-1]) }

func setMarks(record []byte, m marks) { record[len(record)-1] = byte(m) }

// inputs is what is known of every player's inputs.
type inputs struct {
	byPlayer []stream
	// finalized is the dropped players whose streams end in a record with [markGone].
	finalized playerSet
}

func newInputs(players, size int) *inputs {
	in := &inputs{byPlayer: make([]stream, players)}
	for i := range in.byPlayer {
		in.byPlayer[i] = newStream(size+1, streamLength)
	}
	return in
}

// add adds a record to a player's stream, and returns its input, which is zero, to be filled.
func (in *inputs) add(player int, m marks) []byte {
	record := in.byPlayer[player].grow()
	clear(record)
	setMarks(record, m)
	return inputOf(record)
}

// finalize ends a dropped player's stream.
func (in *inputs) finalize(player int) {
	in.add(player, markGone)
	in.finalized |= 1 << player
}

// receive is [stream.appendFrom] for a player's stream, which may come to its end.
func (in *inputs) receive(seg segment, keep int) {
	s := &in.byPlayer[seg.stream]
	had := s.last
	s.appendFrom(seg, keep)
	for frame := had + 1; frame <= s.last; frame++ {
		if marksOf(s.at(frame))&markGone != 0 {
			s.last = frame
			in.finalized |= 1 << seg.stream
		}
	}
}

// latest returns a player's record for a frame, or its last if that has not come.
func (in *inputs) latest(player, frame int) []byte {
	s := &in.byPlayer[player]
	return s.at(min(frame, s.last))
}

// lastCompleteFrame returns the last frame up to which nothing has to be guessed.
func (in *inputs) lastCompleteFrame() int {
	known := maxCount
	for player := range in.byPlayer {
		if !in.finalized.has(player) {
			known = min(known, in.byPlayer[player].last)
		}
	}
	return known
}

// droppedAt returns the players that are out of a frame. One who is out of its last known frame is guessed to stay out.
func (in *inputs) droppedAt(frame int) (dropped playerSet) {
	for player := range in.byPlayer {
		if marksOf(in.latest(player, frame)).isOut() {
			dropped |= 1 << player
		}
	}
	return dropped
}

// asksForCheck reports whether any player is known to have put [markCheck] on a frame.
func (in *inputs) asksForCheck(frame int) bool {
	for player := range in.byPlayer {
		if s := &in.byPlayer[player]; frame <= s.last && marksOf(s.at(frame))&markCheck != 0 {
			return true
		}
	}
	return false
}
