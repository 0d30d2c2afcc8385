package netplay

import (
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/retrace/retrace/physics/clock"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/ui"
)

// A bot plays for the user after this many ticks without a key.
const idleTicks = 5 * 60

// Panel plays a match, and draws both peers and the link's controls.
type Panel struct {
	match *match
	stage scenes.Stage

	delay, jitter, inputDelay float64 // ticks
	loss                      float64 // percent

	clock   clock.Clock
	pressed scenes.Buttons // held at any time since the last tick
	idle    int            // ticks since a key was held

	opening bool  // the recordings are to be taken
	err     error // for the next Advance to return
}

// New starts a match.
func New() (*Panel, error) {
	p := &Panel{delay: 5, jitter: 1, loss: 5, idle: idleTicks}
	var err error
	if p.match, err = newMatch(0); err != nil {
		return nil, err
	}
	return p, nil
}

// Close ends the match.
func (p *Panel) Close() { p.match.close() }

// Frame returns the frame that the first peer shows.
func (p *Panel) Frame() uint64 { return uint64(p.match.peers[0].session.Frame()) }

// Advance lets some time pass, with the user holding some buttons.
func (p *Panel) Advance(elapsed time.Duration, held scenes.Buttons) error {
	m, err := p.match, p.err
	m.link.Delay, m.link.Jitter, m.link.Loss = int(p.delay), int(p.jitter), float32(p.loss/100)
	p.err, p.pressed = nil, p.pressed|held
	for p.clock.Add(elapsed); p.clock.Take(scenes.Dt) && m.desync() == nil; {
		buttons := (p.pressed | held) & scenes.Netplay.Buttons
		if p.pressed, p.idle = 0, p.idle+1; buttons != 0 {
			p.idle = 0
		} else if p.idle >= idleTicks {
			buttons = m.peers[0].duel.Bot(0)
		}
		err = errors.Join(err, m.tick(buttons))
		p.opening = p.opening || m.desync() != nil
	}
	return err
}

// TakeRuns returns the two peers' recordings, once after a desync or after the user has
// asked for them.
func (p *Panel) TakeRuns() (a, b []byte, ok bool) {
	if !p.opening {
		return nil, nil, false
	}
	files, err := p.match.recordings()
	p.opening, p.err = false, errors.Join(p.err, err)
	return files[0], files[1], err == nil
}

// Restart starts a new match, and keeps the sliders as they are.
func (p *Panel) Restart() {
	m, err := newMatch(int(p.inputDelay))
	if err != nil {
		p.err = errors.Join(p.err, err)
		return
	}
	p.match.close()
	p.match = m
}

// Draw draws the peers side by side on the stage, and the controls in their column.
func (p *Panel) Draw(c *ui.Canvas, stage, controls image.Rectangle) {
	p.drawControls(c, controls)
	left := ui.CutLeft(&stage, stage.Dx()/2)
	c.Rect(ui.CutLeft(&stage, c.Px(1)), ui.Rule)
	who := "you"
	if p.idle >= idleTicks {
		who = "a bot, until you press ← → ↑"
	}
	p.drawPeer(c, left, 0, who)
	p.drawPeer(c, stage, 1, "a bot")
}

func (p *Panel) drawControls(c *ui.Canvas, column image.Rectangle) {
	slider := func(label, text string, value *float64, most float64) bool {
		before := *value
		c.Slider(&column, label, text, value, 0, most)
		*value = math.Round(*value)
		return *value != before
	}
	button := func(label, hint string) bool {
		ui.CutTop(&column, c.Px(4))
		row := ui.CutTop(&column, c.Px(ui.ButtonHeight))
		clicked := c.Key(row, false, hint)
		c.Centred(row, ui.Body, label)
		return clicked
	}
	c.Heading(&column, "Link")
	slider("Delay, one way", milliseconds(p.delay), &p.delay, 18)
	slider("Jitter", milliseconds(p.jitter), &p.jitter, 6)
	slider("Loss", fmt.Sprintf("%.0f%%", p.loss), &p.loss, 80)
	if slider("Input delay (restarts)", milliseconds(p.inputDelay), &p.inputDelay, 8) {
		p.Restart()
	}

	switch m := p.match; {
	case m.desync() != nil:
		c.Paragraph(&column, ui.Body.In(ui.Differs), fmt.Sprintf("Out of sync at frame %d, in %v.", m.desync().Frame, m.desync().Parts))
		if button("Play again", "Start a new match") {
			p.Restart()
		}
	case m.planted():
		c.Paragraph(&column, ui.Body.In(ui.Changed), fmt.Sprintf("Planted in frame %d. The peers find it when they next swap hashes.", m.peers[1].fault.Step))
	case button("Plant a desync", "Change one body's velocity at peer B by the least amount there is, and open the comparison"):
		m.plant()
	}
	if button("Compare the recordings", "Open the last ten seconds of both peers as runs A and B") {
		p.opening = true
	}
	ui.CutTop(&column, c.Px(10))
	c.Paragraph(&column, ui.Small, "Orange outlines are wrong guesses; crosses are kicks taken back.")
}

func milliseconds(ticks float64) string { return fmt.Sprintf("%.0f ms", ticks*1000/60) }
