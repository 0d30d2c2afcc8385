package rollback

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
)

// A packet is a prefix, a header and any number of segments, all little-endian. Each
// says all that its sender has to say, so none has to arrive.
//
// The prefix is the same in every protocol, so that any two can tell that they
// differ: the magic, a checksum of what follows it, and the protocol's number.
const (
	magic      = "RTRB"
	protocol   = 2
	checksumAt = len(magic)
	protocolAt = checksumAt + 4
	prefixSize = protocolAt + 1

	// maxCount bounds frames and ticks, so that sums of them fit an int of 32 bits.
	// It is 200 days at 60 Hz.
	maxCount = 1<<30 - 1
)

var headerSize = binary.Size(header{})

// header is the state of the sender, as it concerns the receiver.
type header struct {
	// From is a random number that names the sender's session to this receiver, and To the
	// one it has heard from the receiver. They keep one level's packets out of the next, and
	// tell [UDP] whose a packet is.
	From, To uint64
	Settings settings
	Flags    flags

	Local, Dropped playerSet
	Met            playerSet          // the players whose peer it has met
	Have           [MaxPlayers]uint32 // the last input known of each player
	Agreed         uint32             // how many of the receiver's checks were found equal
	Mismatch       mismatch

	Tick uint32
	Echo uint32 // the receiver's latest Tick, plus the ticks since it came; or 0
	Lead int16  // peer.lead
}

// isHello reports whether the sender is still looking for the receiver's session.
func (h *header) isHello() bool { return h.Flags&flagJoined == 0 }

// isWellFormed reports whether the header's numbers are in range, and its sets of players possible.
func (h *header) isWellFormed() bool {
	players := h.Settings.Players
	countsFit := max(h.Have[0], h.Have[1], h.Have[2], h.Have[3], h.Agreed, h.Mismatch.Frame, h.Tick, h.Echo) <= maxCount
	playersExist := players <= MaxPlayers && max(h.Mismatch.Players[0], h.Mismatch.Players[1]) < players && (h.Local|h.Dropped)>>players == 0
	senderPlays := h.Local != 0 && h.Local&h.Dropped == 0
	return countsFit && playersExist && senderPlays
}

type flags uint8

const (
	flagJoined     flags = 1 << iota // To will not change
	flagInputBound                   // the sender goes as fast as its inputs come
	flagLeaving                      // the sender has quit before the end
	flagFull                         // every peer of its transport has joined
)

// settings is what peers must agree on. Engine, Version, Input and Start are hashes.
type settings struct {
	Engine, Version, Input uint32
	Start                  uint64
	CheckEvery             uint16
	Players                uint8
	HashSave               bool
}

// engineHash stands for an engine and its version in [settings]. It is the hash of the stamp
// of the engine's snapshots. For the 2D engine, which alone writes container 1, the protocol
// puts the packets' magic in place of the stamp's.
func engineHash(spec *engine.Spec) uint32 {
	stamp := slices.Clone(spec.Snapshots.Stamp.Bytes())
	if spec.Container == 1 {
		copy(stamp, magic+"\x00\x00\x00\x00")
	}
	return uint32(xxh3.Hash(stamp))
}

// mismatch is a desync, if Frame is not 0.
type mismatch struct {
	Frame    uint32
	Parts    physics.PartSet
	Players  [2]uint8 // one from each of the peers that differ
	Shortage shortage
}

func (m *mismatch) found() bool { return m.Frame != 0 }

// segment is some records of one stream: that of a player's inputs, or the sender's checks.
type segment struct {
	stream, first, count int
	records              []byte
}

const (
	checkStream       = MaxPlayers
	segmentHeaderSize = 1 + 4 + 1 // stream, first, count
)

var (
	errMalformed = errors.New("not a packet")
	errProtocol  = errors.New("a packet of another protocol")
)

// parseHeader checks a packet's prefix, reads its header, and returns the rest.
func parseHeader(packet []byte, h *header) (segments []byte, err error) {
	switch {
	case !hasValidChecksum(packet):
		return nil, errMalformed
	case packet[protocolAt] != protocol:
		return nil, errProtocol
	case len(packet) < prefixSize+headerSize:
		return nil, errMalformed
	}
	_, _ = binary.Decode(packet[prefixSize:], binary.LittleEndian, h) // the size was checked
	if !h.isWellFormed() {
		return nil, errMalformed
	}
	return packet[prefixSize+headerSize:], nil
}

// parseSegments appends a packet's segments to dst. A stream has one segment at most.
func parseSegments(dst []segment, data []byte, players, inputSize, checkSize int) ([]segment, error) {
	var seen [checkStream + 1]bool
	for len(data) > 0 {
		if len(data) < segmentHeaderSize {
			return nil, errMalformed
		}
		stream := int(data[0])
		first := binary.LittleEndian.Uint32(data[1:])
		count := int(data[5])
		data = data[segmentHeaderSize:]
		var size int
		switch {
		case stream == checkStream:
			size = count * checkSize
		case stream < players:
			size = count * inputSize
		default:
			return nil, errMalformed
		}
		if seen[stream] || first == 0 || first > maxCount || size > len(data) {
			return nil, errMalformed
		}
		seen[stream] = true
		dst = append(dst, segment{stream: stream, first: int(first), count: count, records: data[:size]})
		data = data[size:]
	}
	return dst, nil
}

func appendHeader(packet []byte, h *header) []byte {
	packet = append(packet, magic...)
	packet = append(packet, 0, 0, 0, 0, protocol)             // withChecksum fills in the zeros
	packet, _ = binary.Append(packet, binary.LittleEndian, h) // fails only for a type of no fixed size
	return packet
}

// appendSegment appends as many of a stream's records from first on as fit, and
// returns how many that is.
func appendSegment(packet []byte, id int, s *stream, first int) ([]byte, int) {
	room := MaxPacketSize - len(packet) - segmentHeaderSize
	count := min(s.last-first+1, room/max(s.size, 1), 255)
	if count <= 0 {
		return packet, 0
	}
	packet = append(packet, byte(id))
	packet = binary.LittleEndian.AppendUint32(packet, uint32(first))
	packet = append(packet, byte(count))
	for n := range count {
		packet = append(packet, s.at(first+n)...)
	}
	return packet, count
}

func checksum(packet []byte) uint32 { return uint32(xxh3.Hash(packet[protocolAt:])) }

// withChecksum completes a packet.
func withChecksum(packet []byte) []byte {
	binary.LittleEndian.PutUint32(packet[checksumAt:], checksum(packet))
	return packet
}

// hasValidChecksum reports whether some bytes are a whole packet, of any protocol.
func hasValidChecksum(packet []byte) bool {
	return len(packet) >= prefixSize && string(packet[:checksumAt]) == magic && binary.LittleEndian.Uint32(packet[checksumAt:]) == checksum(packet)
}
