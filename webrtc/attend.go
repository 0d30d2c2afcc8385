package webrtc

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// The pause before a lost server is called again begins at the first of these, and doubles up to the second.
const (
	firstRedialPause = 250 * time.Millisecond
	lastRedialPause  = 16 * time.Second
)

// answer is how a call to the server has turned out.
type answer struct {
	line    *line
	welcome protocol.Message
	err     error
}

// attend is the room's goroutine. It runs the switchboard until the context ends, and calls the
// server again whenever the line is lost. Links that are open need no server.
func (r *Room) attend(ctx context.Context, board *switchboard, first answer) {
	defer board.close()
	clock := time.NewTicker(retryPause / 4)
	defer clock.Stop()
	answers := make(chan answer)

	var current *line
	var messages <-chan protocol.Message // nil while there is no line
	take := func(a answer) {
		r.setErr(a.err)
		current, messages, board.send = a.line, nil, nil
		if a.line != nil {
			messages, board.send = a.line.messages, a.line.send
			board.welcome(a.welcome.Present)
		}
	}
	take(first)
	for {
		select {
		case <-ctx.Done():
			if current != nil {
				current.hangUp()
			}
			return
		case now := <-clock.C:
			board.tend(now)
		case report := <-board.reports:
			board.hear(report)
		case a := <-answers:
			take(a)
		case m, ok := <-messages:
			switch {
			case !ok:
				take(answer{err: fmt.Errorf("%w: the connection was lost", ErrNoServer)})
				go r.redial(ctx, answers)
			case m.Kind == protocol.Refused:
				go current.hangUp()
				take(answer{err: errorOf(m)})
			default:
				board.handle(m)
			}
		}
	}
}

// redial calls the server until it gives the seat back, or refuses for good.
func (r *Room) redial(ctx context.Context, answers chan<- answer) {
	request := protocol.Message{Kind: protocol.Join, Code: r.code, Ticket: r.ticket, Resumed: true}
	for pause := firstRedialPause; ; pause = min(2*pause, lastRedialPause) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause + rand.N(pause)): // so that not all of a server's members call at once
		}
		var a answer
		a.line, a.welcome, a.err = call(ctx, r.server, request)
		if errors.Is(a.err, ErrNoServer) || errors.Is(a.err, ErrBusy) {
			continue
		}
		select {
		case answers <- a:
		case <-ctx.Done():
			if a.line != nil {
				a.line.hangUp()
			}
		}
		return
	}
}
