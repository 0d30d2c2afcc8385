package app

import (
	"time"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/netplay"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

const notInMatch = "A match has no timeline, camera or inspector. “Compare the recordings” opens both peers' last seconds with them."

// match plays a scene such as netplay, which is two peers, each with a world of its own. While
// that is open, the match stands in for the world, the inspector and the timeline, and the
// session only holds the pause and the speed.
type match struct {
	work           *workspace
	toast          *panel.Toast
	openRecordings func([]session.Source)

	peers *netplay.Panel // nil in any other scene
}

func (m *match) playing() bool { return m.peers != nil }

// restartFor ends any match, and starts one if a session's scene asks for it.
func (m *match) restartFor(s *session.Session) {
	m.end()
	scene := s.Scene()
	if scene == nil || scene.Versus == nil {
		return
	}
	var err error
	m.peers, err = netplay.New(scene)
	if err != nil {
		m.toast.Fail(err)
	}
}

func (m *match) end() {
	if m.playing() {
		m.peers.Close()
	}
	m.peers = nil
}

// advance plays a frame, and opens the peers' recordings after a desync or when the user asks.
func (m *match) advance(x *ui.Context, pad kit.Buttons) {
	if s := m.work.session; !s.Paused() {
		held := sceneButtons(x, x.In.Held) | sceneButtons(x, x.In.Pressed) | pad
		m.play(time.Duration(float64(x.In.Elapsed)*s.Speed.Factor()), held)
	}
	m.work.filled = true // A match has no plots or trails to wait for.
	a, b, ok := m.peers.TakeRuns()
	if ok {
		m.openRecordings([]session.Source{{Path: "peer A", Data: a}, {Path: "peer B", Data: b}})
	}
}

func (m *match) play(elapsed time.Duration, held kit.Buttons) {
	if err := m.peers.Advance(elapsed, held); err != nil {
		m.toast.Fail(err)
	}
}

// stepBy pauses the match, some frames on. A peer may wait for ticks without a frame,
// and after a desync it waits for good.
func (m *match) stepBy(frames uint64) {
	const tick, mostWaits = time.Second / 60, 600
	m.work.session.SetPaused(true)
	start := m.peers.Frame()
	waits := 0
	for m.peers.Frame()-start < frames && waits < mostWaits {
		before := m.peers.Frame()
		m.play(tick, 0)
		if m.peers.Frame() != before {
			waits = 0
		}
		waits++
	}
}
