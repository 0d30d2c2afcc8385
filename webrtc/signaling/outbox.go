package signaling

import "sync"

// maxQueued is how many bytes may wait for one member.
const maxQueued = 128 << 10

// outbox holds the messages that wait for a member, so that a slow one holds up no other.
type outbox struct {
	wake chan struct{} // has a value when there is something to take

	lock     sync.Mutex
	messages [][]byte
	bytes    int
	closed   bool
}

func newOutbox() *outbox { return &outbox{wake: make(chan struct{}, 1)} }

// put adds a message. If there is no room, the member has stopped reading, and the box closes.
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
	return messages, o.closed
}
