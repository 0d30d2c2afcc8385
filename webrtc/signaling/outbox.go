package signaling

import (
	"sync"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// maxQueued is how many bytes may wait for one member from any one seat, and how many from the server itself.
const maxQueued = 16 << 10

// outbox holds the messages that wait for a member, so that a slow one holds up no other.
type outbox struct {
	wake chan struct{} // has a value when there is something to take

	lock     sync.Mutex
	messages [][]byte
	bytes    int                                               // of the server's own messages
	bySeat   [protocol.MaxPlayers + protocol.MaxSpectators]int // bytes
	closed   bool
}

func newOutbox() *outbox { return &outbox{wake: make(chan struct{}, 1)} }

// put adds a message of the server's. If there is no room, the member has stopped reading, and the box closes.
func (o *outbox) put(data []byte) {
	o.lock.Lock()
	defer o.lock.Unlock()
	switch {
	case o.closed:
	case o.bytes+len(data) > maxQueued:
		o.messages = nil
		o.closed = true
	default:
		o.messages = append(o.messages, data)
		o.bytes += len(data)
	}
	o.notify()
}

// pass adds a message from a seat. If that seat has used up its room, the message is lost. The box
// stays open, or one member could have another thrown out, and its seat given away.
func (o *outbox) pass(from int, data []byte) {
	o.lock.Lock()
	defer o.lock.Unlock()
	if o.closed || o.bySeat[from]+len(data) > maxQueued {
		return
	}
	o.messages = append(o.messages, data)
	o.bySeat[from] += len(data)
	o.notify()
}

// close has the member hung up on, after the messages that are waiting.
func (o *outbox) close() {
	o.lock.Lock()
	defer o.lock.Unlock()
	o.closed = true
	o.notify()
}

func (o *outbox) notify() {
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// take empties the box, and reports whether those messages are the last.
func (o *outbox) take() (messages [][]byte, last bool) {
	o.lock.Lock()
	defer o.lock.Unlock()
	messages = o.messages
	o.messages = nil
	o.bytes = 0
	clear(o.bySeat[:])
	return messages, o.closed
}
