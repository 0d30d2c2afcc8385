package rollback

// streamLength is how many of its latest records a player's stream keeps. A peer runs at most
// MaxWindow+MaxDelay frames past the inputs it has, so none lacks a record that is
// more than twice that behind another's latest.
const streamLength = 256

// stream is a list of records of one size, numbered from 1, that grows at its end: one
// player's inputs, one peer's checks, or a match's frames. It keeps only the latest.
type stream struct {
	size, length int
	last         int
	floor        int // it has never had the records up to this one
	ring         []byte
}

func newStream(size, length int) stream {
	return stream{size: size, length: length, ring: make([]byte, size*length)}
}

// at returns a record. Those that were never added, such as record 0, are zero.
func (s *stream) at(n int) []byte {
	start := n % s.length * s.size
	return s.ring[start : start+s.size]
}

// grow adds a record, and returns its bytes to be filled.
func (s *stream) grow() []byte {
	s.last++
	return s.at(s.last)
}

// forgotten returns the last record that the stream no longer has, or never had.
func (s *stream) forgotten() int { return max(s.floor, s.last-s.length) }

// restartAfter empties the stream, which goes on from the record after some other.
func (s *stream) restartAfter(n int) {
	clear(s.ring)
	s.floor = n
	s.last = n
}

// cutAfter takes back the records after one.
func (s *stream) cutAfter(n int) {
	s.floor = s.forgotten()
	s.last = n
}

// appendFrom adds the records of a segment that follow on from the last, as far as it can
// without overwriting the record numbered keep.
func (s *stream) appendFrom(seg segment, keep int) {
	if seg.first > s.last+1 {
		return // an earlier packet was lost, and a later one will repeat it all
	}
	end := min(seg.first+seg.count, keep+s.length)
	for next := s.last + 1; next < end; next++ {
		record := seg.records[(next-seg.first)*s.size:]
		copy(s.grow(), record)
	}
}
