package app

import (
	"fmt"
	"image"
	"time"

	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/netplay"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// The scene netplay is two peers, each with a world of its own. While it is open, a
// match stands in for the world, the inspector and the timeline, and the session only
// holds the pause and the speed.

const matchTick = time.Second / 60

const notInMatch = "A match has no timeline, camera or inspector. “Compare the recordings” opens both peers' last seconds with them."

// startMatch ends any match, and starts one if the session's scene asks for it.
func (a *App) startMatch() {
	a.endMatch()
	if a.session.Scene() != &duel.Scene {
		return
	}
	var err error
	a.match, err = netplay.New()
	if err != nil {
		a.Fail(err)
	}
}

func (a *App) endMatch() {
	if a.match != nil {
		a.match.Close()
	}
	a.match = nil
}

func (a *App) playMatch(in Input) {
	if s := a.session; !s.Paused() {
		held := a.sceneButtons(a.ui.In.Held) | a.sceneButtons(a.ui.In.Pressed) | in.Pad
		a.advanceMatch(time.Duration(float64(in.Elapsed)*s.Speed.Factor()), held)
	}
	a.filled = true
	if first, second, ok := a.match.TakeRuns(); ok {
		a.Open([]session.Source{{Path: "peer A", Data: first}, {Path: "peer B", Data: second}}, nil)
	}
}

func (a *App) advanceMatch(elapsed time.Duration, held kit.Buttons) {
	if err := a.match.Advance(elapsed, held); err != nil {
		a.Fail(err)
	}
}

// tickMatch pauses the match, some frames on. A peer may wait for ticks without a frame,
// and after a desync it waits for good.
func (a *App) tickMatch(frames uint64) {
	const mostWaits = 600
	a.session.SetPaused(true)
	for start, waits := a.match.Frame(), 0; a.match.Frame()-start < frames && waits < mostWaits; waits++ {
		before := a.match.Frame()
		a.advanceMatch(matchTick, 0)
		if a.match.Frame() != before {
			waits = 0
		}
	}
}

func (a *App) drawMatch(c *ui.Canvas) {
	var controls image.Rectangle
	if !a.hidePanels {
		a.drawToolbar(c)
		area := dock(c, a.layout.Sidebar, ui.CutRight)
		// The one tab keeps the list where it is in other scenes, under the pointer that chose this one.
		c.Tabs(ui.CutTop(&area, c.Px(tabsHeight)), []string{tabScenes}, tabScenes)
		area = area.Inset(c.Px(6))
		controls = ui.Inset(ui.CutBottom(&area, c.Px(320)), c.Px(6), 0)
		a.drawSceneList(c, area)

		row := ui.Inset(dock(c, a.layout.Transport, ui.CutTop), c.Px(ui.Margin), c.Px(5))
		icon := ui.IconPause
		if a.session.Paused() {
			icon = ui.IconPlay
		}
		if c.IconButton(&row, icon, true, "Play or pause (P)") {
			a.togglePause()
		}
		a.drawSpeed(c, &row)
		ui.CutLeft(&row, c.Px(8))
		c.Left(&row, ui.Strong, fmt.Sprintf("frame %d", a.match.Frame()), 14)
		c.Label(row, ui.Data.In(ui.Faint), duel.Scene.About)
	}
	a.match.Overlays = overlay.Shown(a.Settings.Shows)
	a.match.Draw(c, a.layout.World, controls)
}
