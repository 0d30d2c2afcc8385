package webrtc

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// line is one connection to the signaling server.
type line struct {
	socket   *websocket.Conn
	messages chan protocol.Message // closed when the line ends
	cut      context.CancelFunc
}

// call connects to a server and asks it for a seat. It returns the server's welcome.
func call(ctx context.Context, server string, request protocol.Message) (*line, protocol.Message, error) {
	ctx, cancel := context.WithTimeout(ctx, protocol.Patience)
	defer cancel()
	socket, response, err := websocket.Dial(ctx, server, nil)
	switch {
	case response != nil && response.StatusCode == http.StatusTooManyRequests:
		return nil, protocol.Message{}, fmt.Errorf("%w: it has too many connections, in all or from this address", ErrBusy)
	case err != nil:
		return nil, protocol.Message{}, fmt.Errorf("%w: %w", ErrNoServer, err)
	}
	l := newLine(socket)
	request.Version = protocol.Version
	l.send(request)

	var answer protocol.Message
	select {
	case answer = <-l.messages:
		err = checkWelcome(answer)
	case <-ctx.Done():
		err = fmt.Errorf("%w: %w", ErrNoServer, ctx.Err())
	}
	if err != nil {
		go l.hangUp()
		return nil, answer, err
	}
	return l, answer, nil
}

// checkWelcome returns why a server's first answer does not give a seat, or nil.
func checkWelcome(m protocol.Message) error {
	switch {
	case m.Kind == "":
		return fmt.Errorf("%w: it hung up without an answer", ErrNoServer)
	case m.Kind == protocol.Refused:
		return errorOf(m)
	case m.Kind != protocol.Welcome || m.Size.Check() != nil || m.Seat < 0 || m.Seat >= m.Size.Seats():
		return errProtocol
	}
	return nil
}

func newLine(socket *websocket.Conn) *line {
	socket.SetReadLimit(protocol.MaxMessageSize)
	ctx, cut := context.WithCancel(context.Background())
	l := &line{socket: socket, messages: make(chan protocol.Message), cut: cut}
	go l.read(ctx)
	go func() {
		protocol.KeepAlive(ctx, socket)
		cut()
	}()
	return l
}

func (l *line) read(ctx context.Context) {
	defer close(l.messages)
	defer l.cut()
	defer func() { _ = l.socket.CloseNow() }() // It may be closed already.
	for {
		_, data, err := l.socket.Read(ctx)
		if err != nil {
			return
		}
		message, err := protocol.Decode(data)
		if err != nil {
			return
		}
		select {
		case l.messages <- message:
		case <-ctx.Done():
			return
		}
	}
}

// send sends a message. If that fails, the line ends.
func (l *line) send(m protocol.Message) {
	if protocol.Write(context.Background(), l.socket, m.Encode()) != nil {
		l.cut()
	}
}

// hangUp asks the server to end the line, and waits a moment for that, so that the seat is
// vacant when it returns.
func (l *line) hangUp() {
	impatience := time.AfterFunc(time.Second, l.cut)
	defer impatience.Stop()
	l.send(protocol.Message{Kind: protocol.Leave})
	for range l.messages { //nolint:revive // What is still on its way no longer matters.
	}
}
