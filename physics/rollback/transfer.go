package rollback

import (
	"bytes"
	"encoding/binary"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/chunk"
)

// A state travels as a snapshot and then what Save returned, compressed in chunks like those of a recording, and
// cut into pieces. The follower says in every packet which pieces it has. Its sponsor sends the others, and
// sends one again when a round trip has passed.

const (
	// The body of a piece's packet is two ids, the state's frame, the piece's number from 0, and its bytes.
	pieceHeaderSize = 4 + 4
	pieceSize       = MaxPacketSize - bodyAt - idsSize - pieceHeaderSize
	// pieceWindow is how many pieces may be on their way, from the first that is missing.
	pieceWindow = 256
	// chunkSize is the most bytes that are compressed as one, and so in one tick.
	chunkSize = 128 << 10
)

var stateChunk = chunk.Kind{'S', 'T', 'A', 'T'}

// offer describes a state. That of frame 0 has no snapshot: the follower has that world already.
type offer struct {
	frameHash        // on which the players have agreed
	Checks    uint32 // the number of that check
	Terms     terms
	Match     uint32

	WorldSize, GameSize uint32
	PackedSize          uint32
}

func (o *offer) pieces() int { return int((int64(o.PackedSize) + pieceSize - 1) / pieceSize) }

// check verifies what an offer declares, before any memory is spent on it.
func (o *offer) check(maxSize int) error {
	size := int64(o.WorldSize) + int64(o.GameSize)
	mostPacked := size + size/128 + 1024 // what does not compress grows a little
	switch {
	case size > int64(maxSize):
		return fault.New(physics.ErrLimit, "the state has %d bytes, and MaxStateSize is %d", size, maxSize)
	case int64(o.PackedSize) > min(mostPacked, maxCount):
		return fault.New(physics.ErrFormat, "%d bytes are declared to compress to %d", size, o.PackedSize)
	case o.Frame > maxCount || o.Checks > o.Frame:
		return fault.New(physics.ErrFormat, "the state is declared to be of frame %d, after %d checks", o.Frame, o.Checks)
	}
	return nil
}

// wholeState is a snapshot, and what Config.Save gave.
type wholeState struct{ world, game []byte }

// sharedState is a state as it is sent. Guests who arrive together share one.
type sharedState struct {
	offer  offer
	rest   wholeState // what has yet to be compressed
	packed []byte
}

func newSharedState(o offer, state wholeState) *sharedState {
	o.WorldSize = uint32(len(state.world))
	o.GameSize = uint32(len(state.game))
	return &sharedState{offer: o, rest: state}
}

func (s *sharedState) isPacked() bool { return len(s.rest.world)+len(s.rest.game) == 0 }

// compressSome compresses the next chunk, and reports whether that was the last.
func (s *sharedState) compressSome() (done bool) {
	rest := &s.rest.world
	if len(*rest) == 0 {
		rest = &s.rest.game
	}
	size := min(len(*rest), chunkSize)
	s.packed, _ = chunk.Append(s.packed, stateChunk, 0, (*rest)[:size]) // it fails only for gigabytes
	*rest = (*rest)[size:]
	if !s.isPacked() {
		return false
	}
	s.rest = wholeState{}
	s.offer.PackedSize = uint32(len(s.packed))
	return true
}

// unpack inflates untrusted bytes to the state that an offer declares, and never to more.
func unpack(o *offer, packed []byte) (wholeState, error) {
	size := int(o.WorldSize) + int(o.GameSize)
	file := chunk.File{In: bytes.NewReader(packed), Size: int64(len(packed))}
	var whole []byte
	for at := int64(0); at < file.Size; {
		c, err := file.Next(at)
		if err != nil {
			return wholeState{}, fault.Malformed("the compressed state", err)
		}
		if c.Kind != stateChunk || c.Size == 0 || c.Size > int64(min(chunkSize, size-len(whole))) {
			return wholeState{}, fault.New(physics.ErrFormat, "the chunk at byte %d is no part of a state of %d bytes", at, size)
		}
		data, err := file.Inflate(c)
		if err != nil {
			return wholeState{}, err
		}
		whole = append(whole, data...)
		at = c.End()
	}
	if len(whole) != size {
		return wholeState{}, fault.New(physics.ErrFormat, "the state has %d bytes, and %d were declared", len(whole), size)
	}
	return wholeState{world: whole[:o.WorldSize], game: whole[o.WorldSize:]}, nil
}

// receipt says which pieces of a state have come.
type receipt struct {
	Frame  uint32 // of the state
	Pieces uint32 // how many from the first on
	// Later has a bit for each of the next pieces, at its number modulo [pieceWindow].
	Later [pieceWindow / 8]uint8
}

func (r *receipt) has(piece int) bool {
	return piece < int(r.Pieces) || r.Later[piece%pieceWindow/8]>>(piece%8)&1 != 0
}

func (r *receipt) flip(piece int) { r.Later[piece%pieceWindow/8] ^= 1 << (piece % 8) }

// add notes a piece within the window that had not come.
func (r *receipt) add(piece int) {
	r.flip(piece)
	for r.has(int(r.Pieces)) {
		r.flip(int(r.Pieces))
		r.Pieces++
	}
}

// upload is a state on its way to one guest.
type upload struct {
	state *sharedState // nil if there is none
	sent  []sentPiece  // by the pieces' numbers modulo [pieceWindow]
}

type sentPiece struct{ piece, tick int }

func (u *upload) begin(state *sharedState) {
	*u = upload{state: state, sent: make([]sentPiece, pieceWindow)}
}

// sendPieces sends up to transferRate pieces in all, to each guest in turn.
func (n *network) sendPieces() {
	sh := &n.sharing
	for sent, idle := 0, 0; sent < n.transferRate && idle < len(n.places); {
		sh.turn = (sh.turn + 1) % len(n.places)
		if n.sendPiece(&n.places[sh.turn]) {
			sent++
			idle = 0
		} else {
			idle++
		}
	}
}

// sendPiece sends the first piece that a guest lacks and that is not on its way, and reports whether there was one.
func (n *network) sendPiece(pl *place) bool {
	up, got := &pl.guest.upload, &pl.guest.request.Download
	if up.state == nil || !n.isGuest(pl) || got.Frame != up.state.offer.Frame {
		return false
	}
	trip := pl.roundTrip / oneFrame
	patience := trip + trip/4 + 3
	for piece := int(got.Pieces); piece < min(int(got.Pieces)+pieceWindow, up.state.offer.pieces()); piece++ {
		sent := &up.sent[piece%pieceWindow]
		isOnItsWay := sent.tick != 0 && sent.piece == piece && n.tick-sent.tick < patience
		if got.has(piece) || isOnItsWay {
			continue
		}
		*sent = sentPiece{piece: piece, tick: n.tick}
		packet := appendIDs(appendPrefix(n.packet[:0], kindPiece), pl.id, pl.theirID)
		packet = binary.LittleEndian.AppendUint32(packet, got.Frame)
		packet = binary.LittleEndian.AppendUint32(packet, uint32(piece))
		data := up.state.packed[piece*pieceSize:]
		n.sendPacket(pl, append(packet, data[:min(len(data), pieceSize)]...))
		return true
	}
	return false
}

// download is a state on its way to this session. Its memory grows with what has come, not with what is declared.
type download struct {
	offer    offer
	receipt  receipt
	packed   []byte
	received int // bytes
}

func (d *download) isComplete() bool { return int(d.receipt.Pieces) == d.offer.pieces() }

// add takes in the body of a piece's packet after its ids, and reports whether it is of this state.
func (d *download) add(body []byte) bool {
	if len(body) < pieceHeaderSize || binary.LittleEndian.Uint32(body) != d.offer.Frame {
		return false
	}
	number := binary.LittleEndian.Uint32(body[4:])
	if number >= min(d.receipt.Pieces+pieceWindow, uint32(d.offer.pieces())) {
		return false
	}
	piece := int(number)
	start := piece * pieceSize
	end := min(start+pieceSize, int(d.offer.PackedSize))
	data := body[pieceHeaderSize:]
	if len(data) != end-start {
		return false
	}
	if !d.receipt.has(piece) {
		d.packed = append(d.packed, make([]byte, max(end-len(d.packed), 0))...)
		d.received += copy(d.packed[start:], data)
		d.receipt.add(piece)
	}
	return true
}

func (n *network) acceptPiece(pl *place, body []byte) bool {
	rest, ok := pl.openBody(body)
	f := n.follower
	return ok && f != nil && f.sponsor == pl && f.download != nil && f.download.add(rest)
}
