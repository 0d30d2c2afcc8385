package rollback

import "math/bits"

// streamLength is how many of its latest records a stream keeps. A peer runs at most
// MaxWindow+MaxDelay frames past the inputs it has, so none lacks a record that is
// more than twice that behind another's latest.
const streamLength = 256

// stream is a list of records of one size, numbered from 1, that grows at its end:
// one player's inputs, or one peer's checks.
type stream struct {
	size int
	last int
	ring []byte
}

func newStream(size int) stream { return stream{size: size, ring: make([]byte, size*streamLength)} }

// at returns a record. Those that were never added, such as record 0, are zero.
func (s *stream) at(n int) []byte {
	start := n % streamLength * s.size
	return s.ring[start : start+s.size]
}

// grow adds a record, and returns its bytes to be filled.
func (s *stream) grow() []byte {
	s.last++
	return s.at(s.last)
}

// appendFrom adds the records of a segment that follow on from the last, as far as it can
// without overwriting the record numbered keep.
func (s *stream) appendFrom(seg segment, keep int) {
	if seg.first > s.last+1 {
		return // an earlier packet was lost, and a later one will repeat it all
	}
	end := min(seg.first+seg.count, keep+streamLength)
	for next := s.last + 1; next < end; next++ {
		record := seg.records[(next-seg.first)*s.size:]
		copy(s.grow(), record)
	}
}

// playerSet has a bit for each player.
type playerSet uint8

func (s playerSet) has(player int) bool { return s>>uint(player)&1 != 0 }

func (s playerSet) first() int { return bits.TrailingZeros8(uint8(s)) }

// inputs is what is known of every player's inputs.
type inputs struct {
	byPlayer []stream
	// finalized is the dropped players whose streams all peers agree are complete.
	finalized playerSet
}

func newInputs(players, size int) *inputs {
	in := &inputs{byPlayer: make([]stream, players)}
	for i := range in.byPlayer {
		in.byPlayer[i] = newStream(size)
	}
	return in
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

// droppedAt returns the players that are known to be out of a frame.
func (in *inputs) droppedAt(frame int) (dropped playerSet) {
	for player := range in.byPlayer {
		if in.finalized.has(player) && frame > in.byPlayer[player].last {
			dropped |= 1 << player
		}
	}
	return dropped
}
