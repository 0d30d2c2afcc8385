package netplay

import (
	"errors"
	"image"
	"time"

	"github.com/retrace/retrace/physics/clock"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
)

// A bot plays for the user after this many ticks without a key.
const idleTicks = 5 * 60

// Panel plays a match, and draws both peers and the link's controls.
type Panel struct {
	// Overlays are drawn over both peers' worlds.
	Overlays render.Overlay

	scene *kit.Scene
	match *match

	delay, jitter, inputDelay float64 // ticks
	loss                      float64 // percent
	smooth                    bool    // corrections are eased away

	clock   clock.Clock
	pressed kit.Buttons // held at any time since the last tick
	idle    int         // ticks since a key was held

	opening bool  // the recordings are to be taken
	err     error // for the next Advance to return
}

// New starts a match of a scene for two.
func New(scene *kit.Scene) (*Panel, error) {
	p := &Panel{scene: scene, delay: 5, jitter: 1, loss: 5, idle: idleTicks}
	var err error
	p.match, err = newMatch(scene, 0)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Close ends the match.
func (p *Panel) Close() { p.match.close() }

// Frame returns the frame that the first peer shows.
func (p *Panel) Frame() uint64 { return uint64(p.match.peers[0].session.Frame()) }

// Advance lets some time pass, with the user holding some buttons.
func (p *Panel) Advance(elapsed time.Duration, held kit.Buttons) error {
	err := p.err
	p.err = nil
	m := p.match
	m.link.Delay = int(p.delay)
	m.link.Jitter = int(p.jitter)
	m.link.Loss = float32(p.loss / 100)

	p.pressed |= held
	p.clock.Add(elapsed)
	for p.clock.Take(kit.Dt) && m.desync() == nil {
		err = errors.Join(err, m.tick(p.takeButtons(held)))
		p.opening = p.opening || m.desync() != nil
	}
	return err
}

// takeButtons returns the first player's buttons for a tick: the user's, or else a bot's.
func (p *Panel) takeButtons(held kit.Buttons) kit.Buttons {
	buttons := (p.pressed | held) & p.scene.Buttons
	p.pressed = 0
	if buttons != 0 {
		p.idle = 0
		return buttons
	}
	p.idle++
	if p.idle >= idleTicks {
		return p.match.peers[0].match.Bot(0)
	}
	return 0
}

// TakeRuns returns the two peers' recordings, once after a desync or after the user has
// asked for them.
func (p *Panel) TakeRuns() (a, b []byte, ok bool) {
	if !p.opening {
		return nil, nil, false
	}
	files, err := p.match.recordings()
	p.opening = false
	p.err = errors.Join(p.err, err)
	return files[0], files[1], err == nil
}

// Restart starts a new match, and keeps the sliders as they are.
func (p *Panel) Restart() {
	m, err := newMatch(p.scene, int(p.inputDelay))
	if err != nil {
		p.err = errors.Join(p.err, err)
		return
	}
	p.match.close()
	p.match = m
}

// Draw draws the peers side by side on the stage, and the controls in their column,
// which may be empty.
func (p *Panel) Draw(c *ui.Canvas, stage, controls image.Rectangle) {
	if !controls.Empty() {
		p.drawControls(c, controls)
	}
	left := ui.CutLeft(&stage, stage.Dx()/2)
	c.Rect(ui.CutLeft(&stage, c.Px(1)), ui.Rule)
	who := "you"
	if p.idle >= idleTicks {
		who = "a bot, until you press ← → ↑"
		if p.scene.Form.Dimensions() == 3 {
			who += " ↓ or Space"
		}
	}
	p.drawPeer(c, left, 0, who)
	p.drawPeer(c, stage, 1, "a bot")
}
