package rollback

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/random"
)

// Link is a network inside one process, as bad as it is asked to be, and the same
// each time for one seed. The zero value joins two peers perfectly. All fields but
// Peers and Seed may be changed at any time.
//
// Give each session a [Link.Transport], and call [Link.Tick] once for each round of
// [Session.Advance].
type Link struct {
	Peers int // default 2
	Seed  uint64

	Delay  int // ticks that every packet takes
	Jitter int // the most ticks that one takes besides

	// Chances for each packet, from 0 to 1.
	Loss      float32
	Duplicate float32 // that it arrives twice
	Reorder   float32 // that it is held up for 1 to 4 ticks more, so that later ones pass it

	ends   []linkEnd
	random random.Source
	now    int
	spare  []*queuedPacket
}

// queuedPacket is a packet on its way.
type queuedPacket struct {
	peer, size int // the sender, as the receiver numbers it
	due        int // the tick at which a Link delivers it
	data       [MaxPacketSize]byte
}

// maxInFlight is how many packets may be on their way to one end. More are lost.
const maxInFlight = 1024

// Transport returns the transport of one peer, or nil if peer is not from 0 to Peers−1.
func (l *Link) Transport(peer int) Transport {
	if l.ends == nil {
		l.random = random.New(l.Seed)
		for i := range cmp.Or(l.Peers, 2) {
			l.ends = append(l.ends, linkEnd{link: l, self: i})
		}
	}
	if peer < 0 || peer >= len(l.ends) {
		return nil
	}
	return &l.ends[peer]
}

// Tick moves the link's time on by one tick.
func (l *Link) Tick() { l.now++ }

func (l *Link) happens(chance float32) bool { return l.random.Float32() < chance }

// linkEnd numbers the other ends in order, leaving out itself.
type linkEnd struct {
	link  *Link
	self  int
	inbox []*queuedPacket
}

func (e *linkEnd) Peers() int { return len(e.link.ends) - 1 }

func (e *linkEnd) Send(peer int, packet []byte) {
	l := e.link
	if peer < 0 || peer >= e.Peers() || len(packet) == 0 || len(packet) > MaxPacketSize {
		return
	}
	lost := l.happens(l.Loss)
	if lost {
		return
	}
	to := &l.ends[peer]
	from := e.self - 1 // as the receiver numbers this end
	if peer >= e.self {
		to = &l.ends[peer+1]
		from = e.self
	}
	to.enqueue(from, packet)
	duplicated := l.happens(l.Duplicate)
	if duplicated {
		to.enqueue(from, packet)
	}
}

func (e *linkEnd) enqueue(from int, packet []byte) {
	l := e.link
	if len(e.inbox) == maxInFlight {
		return
	}
	p := l.takeSpare()
	p.peer = from
	p.size = copy(p.data[:], packet)
	p.due = l.now + l.Delay + l.random.IntN(l.Jitter+1)
	heldUp := l.happens(l.Reorder)
	if heldUp {
		p.due += 1 + l.random.IntN(4)
	}
	e.inbox = append(e.inbox, p)
}

func (l *Link) takeSpare() *queuedPacket {
	if len(l.spare) == 0 {
		batch := make([]queuedPacket, 64)
		for i := range batch {
			l.spare = append(l.spare, &batch[i])
		}
	}
	p := l.spare[len(l.spare)-1]
	l.spare = l.spare[:len(l.spare)-1]
	return p
}

func (e *linkEnd) Receive(buf []byte) (peer, size int) {
	for i, p := range e.inbox {
		if p.due <= e.link.now {
			e.inbox = slices.Delete(e.inbox, i, i+1)
			e.link.spare = append(e.link.spare, p)
			return p.peer, copy(buf, p.data[:p.size])
		}
	}
	return 0, 0
}
