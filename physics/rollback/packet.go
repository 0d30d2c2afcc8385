package rollback

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
)

// A packet is a prefix, its kind and a body, all little-endian. Each says all that its
// sender has to say, so none has to arrive. docs/reference/protocol.md gives the layouts.
//
// The prefix is the same in every protocol, so that any two can tell that they
// differ: the magic, a checksum of what follows it, and the protocol's number.
const (
	magic      = "RTRB"
	protocol   = 2
	checksumAt = 4 // after the magic
	protocolAt = checksumAt + 4
	prefixSize = protocolAt + 1
	bodyAt     = prefixSize + 1

	// maxCount bounds frames and ticks, so that sums of them fit an int of 32 bits.
	// It is 200 days at 60 Hz.
	maxCount = 1<<30 - 1
)

// kind says what a packet's body is.
type kind uint8

const (
	kindSync      kind = iota // a header, and any number of segments
	kindRelay                 // two ids, a player, and the body of a kindSync: see relay.go
	kindPiece                 // two ids, and a piece of a state: see transfer.go
	kindChallenge             // a token, which one UDP asks another to repeat: see udpverify.go
	kindResponse              // that token
)

// idsSize is the size of [header]'s From and To, which start the body of all that a session sends.
const idsSize = 16

var headerSize = binary.Size(header{})

// header is the state of the sender, as it concerns the receiver.
type header struct {
	// From is a random number that names the sender's session to this receiver, and To the
	// one it has heard from the receiver. They keep one level's packets out of the next, and
	// tell [UDP] whose a packet is.
	From, To uint64
	Settings settings
	Flags    flags
	Veto     veto

	roster
	Met     playerSet // the players whose peer it has met
	Reaches playerSet // those to whom it can pass a packet on
	Done    playerSet // those known to need nothing more, after the last frame

	Have      [MaxPlayers]uint32 // the last input known of each player
	Complete  uint32             // the last frame of its history; to a follower, the last that is stable
	Forgotten uint32             // the last frame that its history lacks, before those that it has
	SeatAt    uint32             // to a follower, the frame that has admitted it; or 0

	Base     uint32 // how many checks were made before it took part; to a follower, how many of them it no longer has
	Agreed   uint32 // up to which of the receiver's checks all were found equal
	Mismatch mismatch

	Tick uint32
	Echo uint32 // the receiver's latest Tick, plus the ticks since it came; or 0
	Lead int16  // peer.lead
}

// sessionOf returns the half of an id that is the same at all of a session's places.
func sessionOf(id uint64) uint32 { return uint32(id >> 32) }

func (h *header) is(f flags) bool { return h.Flags&f != 0 }

// isHello reports whether the sender is still looking for the receiver's session.
func (h *header) isHello() bool { return !h.is(flagJoined) }

// isNewcomer reports whether the sender is waiting to play frame 1.
func (h *header) isNewcomer() bool { return !h.is(flagStarted | flagFollowing | flagRejoin) }

// isWellFormed reports whether the header's numbers are in range, and its sets of players possible.
func (h *header) isWellFormed() bool {
	players := h.Settings.Players
	countsFit := max(slices.Max(h.Have[:]), h.Complete, h.Forgotten, h.SeatAt, h.Base, h.Agreed, h.Mismatch.Frame, h.Tick, h.Echo) <= maxCount
	named := h.Local | h.Dropped | h.Met | h.Reaches | h.Done
	playersExist := players <= MaxPlayers && max(h.Mismatch.Players[0], h.Mismatch.Players[1]) < players && named>>players == 0
	senderFits := (h.Local != 0 || h.is(flagFollowing)) && h.Local&h.Dropped == 0
	return countsFit && playersExist && senderFits
}

type flags uint8

const (
	flagJoined     flags = 1 << iota // To will not change
	flagInputBound                   // the sender goes as fast as its inputs come
	flagLeaving                      // the sender has quit before the end
	flagFull                         // every place of its transport holds a player
	flagStarted                      // it has met every player; or it follows, and has a state
	flagFollowing                    // it is a spectator, or a player without a seat
	flagRejoin                       // it was made with Config.Rejoin
	flagStopped                      // it is closed, or has failed other than by a desync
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

// segment is some records of one stream.
type segment struct {
	stream, first, count int
	records              []byte
}

// The streams after those of the players' inputs. The last two have one record, which the next packet replaces.
const (
	checkStream   = MaxPlayers + iota // the sender's checks
	frameStream                       // its history, for a follower
	requestStream                     // a follower's request
	offerStream                       // the state that a follower is to load
	streamCount
)

const segmentHeaderSize = 1 + 4 + 1 // stream, first, count

// recordSizes has the size of each stream's records. That is 0 for a player who does not exist.
type recordSizes [streamCount]int

func recordSizesFor(players, inputRecord, check int) (sizes recordSizes) {
	for player := range players {
		sizes[player] = inputRecord
	}
	sizes[checkStream] = check
	sizes[frameStream] = players * inputRecord
	sizes[requestStream] = binary.Size(request{})
	sizes[offerStream] = binary.Size(offer{})
	return sizes
}

var (
	errMalformed = errors.New("not a packet")
	errProtocol  = errors.New("a packet of another protocol")
)

// parsePrefix checks a packet's prefix, and returns its kind and its body.
func parsePrefix(packet []byte) (kind, []byte, error) {
	switch {
	case !hasValidChecksum(packet):
		return 0, nil, errMalformed
	case packet[protocolAt] != protocol:
		return 0, nil, errProtocol
	case len(packet) < bodyAt:
		return 0, nil, errMalformed
	}
	return kind(packet[prefixSize]), packet[bodyAt:], nil
}

// parseIDs reads the ids that a body starts with, and returns the rest.
func parseIDs(body []byte) (from, to uint64, rest []byte, err error) {
	if len(body) < idsSize {
		return 0, 0, nil, errMalformed
	}
	return binary.LittleEndian.Uint64(body), binary.LittleEndian.Uint64(body[8:]), body[idsSize:], nil
}

// parseHeader reads the header that a body starts with, and returns the rest.
func parseHeader(body []byte, h *header) (segments []byte, err error) {
	if _, err := binary.Decode(body, binary.LittleEndian, h); err != nil || !h.isWellFormed() {
		return nil, errMalformed
	}
	return body[headerSize:], nil
}

// parseSegments appends a packet's segments to dst. A stream has one segment at most, and no segment is empty.
func parseSegments(dst []segment, data []byte, sizes *recordSizes) ([]segment, error) {
	var seen [streamCount]bool
	for len(data) > 0 {
		if len(data) < segmentHeaderSize || data[0] >= streamCount {
			return nil, errMalformed
		}
		stream := int(data[0])
		first := binary.LittleEndian.Uint32(data[1:])
		count := int(data[5])
		data = data[segmentHeaderSize:]
		size := count * sizes[stream]
		if seen[stream] || first == 0 || first > maxCount || size == 0 || size > len(data) {
			return nil, errMalformed
		}
		seen[stream] = true
		dst = append(dst, segment{stream: stream, first: int(first), count: count, records: data[:size]})
		data = data[size:]
	}
	return dst, nil
}

func appendPrefix(packet []byte, k kind) []byte {
	packet = append(packet, magic...)
	return append(packet, 0, 0, 0, 0, protocol, byte(k)) // withChecksum fills in the zeros
}

func appendIDs(packet []byte, from, to uint64) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(packet, from), to)
}

func appendHeader(packet []byte, h *header) []byte {
	packet, _ = binary.Append(packet, binary.LittleEndian, h) // fails only for a type of no fixed size
	return packet
}

func appendSegmentHeader(packet []byte, id, first, count int) []byte {
	packet = append(packet, byte(id))
	packet = binary.LittleEndian.AppendUint32(packet, uint32(first))
	return append(packet, byte(count))
}

// appendSegment appends as many of a stream's records from first to last as fit, and
// returns how many that is.
func appendSegment(packet []byte, id int, s *stream, first, last int) ([]byte, int) {
	room := MaxPacketSize - len(packet) - segmentHeaderSize
	count := min(last-first+1, room/s.size, 255)
	if count <= 0 {
		return packet, 0
	}
	packet = appendSegmentHeader(packet, id, first, count)
	for n := range count {
		packet = append(packet, s.at(first+n)...)
	}
	return packet, count
}

// appendSingle appends the segment of a stream that has one record.
func appendSingle[T request | offer](packet []byte, id int, record *T) []byte {
	packet, _ = binary.Append(appendSegmentHeader(packet, id, 1, 1), binary.LittleEndian, record) // its size is fixed
	return packet
}

// decodeSingle undoes [appendSingle].
func decodeSingle[T request | offer](seg segment, record *T) {
	_, _ = binary.Decode(seg.records, binary.LittleEndian, record) // parseSegments has checked the size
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
