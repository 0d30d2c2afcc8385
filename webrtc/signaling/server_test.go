package signaling

import (
	"context"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/retrace/retrace/webrtc/internal/limit"
	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// pipes is a listener whose connections are in memory, so that tests can run it on a fake clock.
type pipes struct {
	t        *testing.T
	arrivals chan net.Conn
	close    func()
}

func (p *pipes) Addr() net.Addr { return &net.TCPAddr{} }

func (p *pipes) Close() error {
	p.close()
	return nil
}

func (p *pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p.arrivals; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

// withServer runs a test against a server, on a fake clock.
func withServer(t *testing.T, config Config, test func(*testing.T, *pipes)) {
	synctest.Test(t, func(t *testing.T) {
		s, err := New(config)
		if err != nil {
			t.Fatal(err)
		}
		p := &pipes{t: t, arrivals: make(chan net.Conn)}
		p.close = sync.OnceFunc(func() { close(p.arrivals) })
		go func() { _ = http.Serve(p, s) }() // It ends when the listener does.
		t.Cleanup(func() {
			p.close()
			s.Close()
			time.Sleep(time.Minute)
			synctest.Wait()
			if s.gate.open != 0 || len(s.rooms.byCode) != 0 {
				t.Errorf("%d connections and %d rooms are left", s.gate.open, len(s.rooms.byCode))
			}
		})
		test(t, p)
	})
}

// dial connects as a page from an origin, or as a program if that is "". It returns the HTTP status.
func (p *pipes) dial(origin string) (*websocket.Conn, int) {
	connect := func(context.Context, string, string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		p.arrivals <- theirs
		return ours, nil
	}
	socket, response, err := websocket.Dial(p.t.Context(), "ws://127.0.0.1", &websocket.DialOptions{
		HTTPClient: &http.Client{Transport: &http.Transport{DialContext: connect, DisableKeepAlives: true}},
		HTTPHeader: http.Header{"Origin": {origin}},
	})
	if response == nil {
		p.t.Fatal(err)
	}
	if socket != nil {
		p.t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return socket, response.StatusCode
}

func (p *pipes) enter(request protocol.Message) (*websocket.Conn, protocol.Message) {
	socket, _ := p.dial("")
	p.send(socket, request)
	return socket, p.read(socket)
}

func (p *pipes) send(socket *websocket.Conn, m protocol.Message) {
	if err := protocol.Write(p.t.Context(), socket, m.Encode()); err != nil {
		p.t.Error(err)
	}
}

// read returns the next message, or an empty one if the server has hung up.
func (p *pipes) read(socket *websocket.Conn) protocol.Message {
	_, data, _ := socket.Read(p.t.Context())
	m, _ := protocol.Decode(data)
	return m
}

func TestMessagesBeyondTheBurstAreReadAtTheStatedRate(t *testing.T) {
	withServer(t, Config{}, func(t *testing.T, p *pipes) {
		host, made := p.enter(create(2, 0))
		flooder, _ := p.enter(join(made.Code))
		p.read(host)
		start := time.Now()
		const seconds = 5
		for range messageBurst + seconds*limit.MessageRate {
			p.send(flooder, protocol.Message{Kind: protocol.Candidate})
			if m := p.read(host); m.Kind != protocol.Candidate {
				t.Fatalf("the host hears %+v", m)
			}
		}
		if took := time.Since(start).Round(time.Second); took != seconds*time.Second {
			t.Errorf("on the fake clock, that took %v", took)
		}
	})
}

func TestAMessageThatIsTooLongEndsItsSendersConnectionAlone(t *testing.T) {
	withServer(t, Config{}, func(t *testing.T, p *pipes) {
		host, made := p.enter(create(2, 0))
		sender, _ := p.enter(join(made.Code))
		p.read(host)
		long := protocol.Message{Kind: protocol.Candidate, Text: strings.Repeat("x", 1<<20)}
		go func() { _ = protocol.Write(t.Context(), sender, long.Encode()) }() // It is cut off.
		if m := p.read(host); m.Kind != protocol.Left {
			t.Errorf("the host hears %.100v", m)
		}
	})
}

func TestConnectionsThatSayNothingOrAnswerNoPingAreEnded(t *testing.T) {
	withServer(t, Config{}, func(t *testing.T, p *pipes) {
		start := time.Now()
		silent, _ := p.dial("")
		if m := p.read(silent); m.Kind != "" || time.Since(start) != protocol.Patience {
			t.Errorf("after %v, a silent caller hears %+v", time.Since(start), m)
		}
		host, made := p.enter(create(2, 0))
		p.enter(join(made.Code)) // It never reads again.
		p.read(host)
		if m := p.read(host); m.Kind != protocol.Left || time.Since(start) > 3*protocol.Patience {
			t.Errorf("after %v, the host hears %+v", time.Since(start), m)
		}
	})
}

func TestCallersPastALimitAndPagesOfOtherSitesAreTurnedAway(t *testing.T) {
	withServer(t, Config{MaxConnections: 3, Origins: []string{"*.game.example"}}, func(t *testing.T, p *pipes) {
		for _, c := range []struct {
			origin string
			want   int
		}{
			{"https://other.example", http.StatusForbidden},
			{"https://play.game.example", http.StatusSwitchingProtocols},
			{"http://127.0.0.1", http.StatusSwitchingProtocols},
			{"", http.StatusSwitchingProtocols},
			{"", http.StatusTooManyRequests},
		} {
			if _, got := p.dial(c.origin); got != c.want {
				t.Errorf("%q gets %d, want %d", c.origin, got, c.want)
			}
			synctest.Wait()
		}
	})
}
