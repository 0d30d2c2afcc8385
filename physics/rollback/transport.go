package rollback

// MaxPacketSize is the most bytes in a packet: few enough that no network splits it.
const MaxPacketSize = 1200

// Transport carries packets between this peer and the others, which it numbers
// from 0 in any order it likes: sessions tell each other which players they hold.
// It may lose, repeat, reorder and damage packets. No method may block.
//
// [UDP] and the ends of a [Link] are transports.
type Transport interface {
	// Peers returns how many other peers there are. It does not change.
	Peers() int
	// Send sends a packet to a peer. The bytes are not its to keep.
	Send(peer int, packet []byte)
	// Receive copies the next packet to buf, which holds [MaxPacketSize] bytes, and
	// returns its sender and size. The size is 0 if none is waiting.
	Receive(buf []byte) (peer, size int)
}
