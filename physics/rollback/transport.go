package rollback

// MaxPacketSize is the most bytes in a packet: few enough that no network splits it.
const MaxPacketSize = 1200

// Transport carries packets between this peer and the others. It may lose, repeat, reorder
// and damage packets. No method may block.
//
// A transport has a fixed number of places, numbered from 0, and each holds one other peer
// at a time or is empty. It need not know who is a player and who a spectator, nor look
// inside a packet: sessions tell each other who they are.
//
//   - To leave room for spectators, have more places than there are other players.
//   - A packet for an empty place is lost. Sessions send such packets all the time.
//   - A newcomer may be put in any empty place at any time, and a place whose peer has gone may be
//     given to another. A player who returns need not get its old place. The session is not told.
//   - Two peers need not number each other alike, and not every pair needs to be connected. A
//     spectator needs one player. Two players need each other, or a third who reaches both and relays.
//
// [UDP] and the ends of a [Link] are transports.
type Transport interface {
	// Peers returns how many places there are, empty ones included. It does not change.
	Peers() int
	// Send sends a packet to a peer. The bytes are not its to keep.
	Send(peer int, packet []byte)
	// Receive copies the next packet to buf, which holds [MaxPacketSize] bytes, and
	// returns its sender and size. The size is 0 if none is waiting.
	Receive(buf []byte) (peer, size int)
}
