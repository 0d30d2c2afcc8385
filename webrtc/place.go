package webrtc

import (
	"sync"

	pion "github.com/pion/webrtc/v4"
)

const (
	// inboxSize is how many of one peer's packets may wait for the game. More are lost.
	inboxSize = 256
	// maxBuffered is how many bytes may be on their way to one peer. More are lost, as they would only be late.
	maxBuffered = 64 << 10
)

// place is another member's seat, as the game sees it. The switchboard puts links in it.
type place struct {
	seat int
	// Each place has its own inbox, so that one peer's flood costs no other a packet.
	inbox chan []byte

	lock    sync.Mutex
	present bool              // the server has a member in the seat
	channel *pion.DataChannel // nil unless a link is open
	problem error
}

func (p *place) deliver(packet []byte) {
	if len(packet) == 0 || len(packet) > MaxPacketSize {
		return
	}
	select {
	case p.inbox <- packet:
	default:
	}
}

func (p *place) send(packet []byte) {
	if channel := p.openChannel(); channel != nil && channel.BufferedAmount() < maxBuffered {
		_ = channel.Send(packet) // The packet is lost, and the switchboard will hear that the link has ended.
	}
}

// isFlushed reports whether nothing is on its way to the peer.
func (p *place) isFlushed() bool {
	channel := p.openChannel()
	return channel == nil || channel.BufferedAmount() == 0
}

func (p *place) openChannel() *pion.DataChannel {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.channel
}

// setChannel says how the last link has turned out: it has opened, or ended, perhaps with a problem.
func (p *place) setChannel(channel *pion.DataChannel, problem error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.channel = channel
	p.problem = problem
}

func (p *place) setPresent(present bool) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.present = present
}

func (p *place) member() Member {
	p.lock.Lock()
	defer p.lock.Unlock()
	switch {
	case p.channel != nil:
		return Member{Status: Connected}
	case p.present:
		return Member{Status: Connecting, Problem: p.problem}
	}
	return Member{Status: Vacant}
}
