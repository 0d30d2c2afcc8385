package protocol

import (
	"context"
	"time"

	"github.com/coder/websocket"
)

// Patience is how long either side waits for the other to take or answer a message.
const Patience = 10 * time.Second

// Write sends an encoded message. A socket that does not take it in time is closed.
func Write(ctx context.Context, socket *websocket.Conn, data []byte) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	return socket.Write(ctx, websocket.MessageText, data)
}

// KeepAlive pings the other side, so that no proxy takes the socket for idle. It returns when a
// ping goes unanswered, or the context ends. Another goroutine must be reading the socket.
func KeepAlive(ctx context.Context, socket *websocket.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(Patience):
		}
		deadline, cancel := context.WithTimeout(ctx, Patience)
		err := socket.Ping(deadline)
		cancel()
		if err != nil {
			return
		}
	}
}
