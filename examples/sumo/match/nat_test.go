package match

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/webrtc"
)

// play600Frames plays two peers, with some loss once they are connected.
func (n *internet) play600Frames(host, guest webrtc.Options, lossPercent int64) {
	first := enter(n.t, "", host)
	peers := []*Match{first, enter(n.t, first.Room.Code(), guest)}
	playUntil(n.t, "the first frame", func() bool { return first.Session.Frame() > 0 }, peers...)
	n.lossPercent.Store(lossPercent)
	n.direct.Store(0)
	n.relayed.Store(0)
	playAgreedFrames(n.t, 600, peers...)
	n.lossPercent.Store(0)
	n.t.Logf("%+v; %d packets were direct, and %d relayed", first.Session.Stats(), n.direct.Load(), n.relayed.Load())
}

func TestPeersBehindUsualNATsPlay600FramesDirectlyThroughLoss(t *testing.T) {
	t.Parallel()
	n := newInternet(t)
	n.play600Frames(n.home(usualNAT, stunServer), n.home(usualNAT, stunServer), 20)
	if n.direct.Load() < 600 {
		t.Errorf("only %d packets went from home to home", n.direct.Load())
	}
}

func TestPeersBehindSymmetricNATsPlay600FramesThroughARelay(t *testing.T) {
	t.Parallel()
	n := newInternet(t)
	n.play600Frames(n.home(symmetricNAT, stunServer, turnServer), n.home(symmetricNAT, stunServer, turnServer), 5)
	if n.relayed.Load() < 600 {
		t.Errorf("only %d packets were relayed", n.relayed.Load())
	}
}

func TestRelayOnlyPeersNeverSendToEachOthersHomes(t *testing.T) {
	t.Parallel()
	n := newInternet(t)
	hidden := n.home(usualNAT, stunServer, turnServer)
	hidden.RelayOnly = true
	host := enter(t, "", hidden)
	playAgreedFrames(t, 30, host, enter(t, host.Room.Code(), n.home(usualNAT, stunServer)))
	if n.direct.Load() > 0 {
		t.Errorf("%d packets went from home to home", n.direct.Load())
	}
}

// This also shows that the NATs of the other tests are real obstacles.
func TestPeersWhoLackTheServerThatTheirNATsNeedAreToldSo(t *testing.T) {
	t.Parallel()
	n := newInternet(t)
	impatient := func(o webrtc.Options) webrtc.Options {
		o.Timeout = 5 * time.Second
		return o
	}
	var peers []*Match
	for _, homes := range [][2]webrtc.Options{
		{n.home(usualNAT), n.home(usualNAT)},
		{n.home(symmetricNAT, stunServer), n.home(symmetricNAT, stunServer)},
	} {
		host := enter(t, "", impatient(homes[0]))
		peers = append(peers, host, enter(t, host.Room.Code(), impatient(homes[1])))
	}
	for _, m := range peers {
		playUntil(t, "the problem", func() bool { return errors.Is(m.Room.Member(1-m.Room.Seat()).Problem, webrtc.ErrNoRoute) }, peers...)
		if !strings.Contains(m.Waiting(), "STUN") || m.Session.Frame() > 0 {
			t.Errorf("at frame %d the game says %q", m.Session.Frame(), m.Waiting())
		}
	}
}
