package webrtc

import (
	"time"

	pion "github.com/pion/webrtc/v4"

	"github.com/retrace/retrace/webrtc/internal/protocol"
)

// maxCandidates is how many addresses of one peer's a link will try.
const maxCandidates = 32

// link is one attempt to connect to a peer, and then the connection. A link that fails is
// replaced, never mended. Only the [switchboard] uses one.
type link struct {
	id         uint32
	place      *place
	connection *pion.PeerConnection
	channel    *pion.DataChannel

	begun      time.Time
	open       bool
	candidates int           // how many the peer has sent
	closed     chan struct{} // ends the stack's reports
}

// report is what the stack says of a link, from a goroutine of its own.
type report struct {
	link      *link
	kind      reportKind
	candidate string
}

type reportKind int

const (
	foundCandidate reportKind = iota
	opened
	ended
)

func newLink(s stack, id uint32, p *place, reports chan<- report) (*link, error) {
	connection, err := s.connect()
	if err != nil {
		return nil, err
	}
	// Both sides make the same channel, so it takes no round trip to open. It neither orders nor
	// repeats packets: a session's next packet says all that a lost one did.
	channel, err := connection.CreateDataChannel("retrace", &pion.DataChannelInit{
		Negotiated:     new(true),
		ID:             new(uint16(0)),
		Ordered:        new(false),
		MaxRetransmits: new(uint16(0)),
	})
	if err != nil {
		_ = connection.Close() // It was never used.
		return nil, err
	}
	l := &link{id: id, place: p, connection: connection, channel: channel, begun: time.Now(), closed: make(chan struct{})}
	tell := func(kind reportKind, candidate string) {
		select {
		case reports <- report{link: l, kind: kind, candidate: candidate}:
		case <-l.closed:
		}
	}
	connection.OnICECandidate(func(c *pion.ICECandidate) {
		if c != nil && c.Protocol == pion.ICEProtocolUDP {
			tell(foundCandidate, c.ToJSON().Candidate)
		}
	})
	connection.OnConnectionStateChange(func(state pion.PeerConnectionState) {
		if state == pion.PeerConnectionStateFailed || state == pion.PeerConnectionStateClosed {
			tell(ended, "")
		}
	})
	receiveAsBytes(channel)
	channel.OnOpen(func() { tell(opened, "") })
	channel.OnClose(func() { tell(ended, "") })
	channel.OnMessage(func(m pion.DataChannelMessage) { p.deliver(m.Data) })
	return l, nil
}

// message returns a message about this link, for its peer.
func (l *link) message(kind protocol.Kind, text string) protocol.Message {
	return protocol.Message{Kind: kind, Seat: l.place.seat, Link: l.id, Text: text}
}

// offer returns the description with which the lower seat begins a link.
func (l *link) offer() (string, error) {
	offer, err := l.connection.CreateOffer(nil)
	if err != nil {
		return "", err
	}
	return offer.SDP, l.connection.SetLocalDescription(offer)
}

// answer returns the description with which the higher seat takes up an offer.
func (l *link) answer(offer string) (string, error) {
	if err := l.connection.SetRemoteDescription(pion.SessionDescription{Type: pion.SDPTypeOffer, SDP: offer}); err != nil {
		return "", err
	}
	answer, err := l.connection.CreateAnswer(nil)
	if err != nil {
		return "", err
	}
	return answer.SDP, l.connection.SetLocalDescription(answer)
}

func (l *link) acceptAnswer(answer string) error {
	return l.connection.SetRemoteDescription(pion.SessionDescription{Type: pion.SDPTypeAnswer, SDP: answer})
}

func (l *link) addCandidate(candidate string) {
	if l.candidates == maxCandidates {
		return
	}
	l.candidates++
	// If this one is of no use, another may be.
	_ = l.connection.AddICECandidate(pion.ICECandidateInit{Candidate: candidate, SDPMLineIndex: new(uint16(0))})
}

// close ends the link. It may take a moment.
func (l *link) close() {
	close(l.closed)
	// Their errors say only that the link had already broken.
	_ = l.connection.Close()
	_ = l.channel.Close()
}
