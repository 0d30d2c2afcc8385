package netplay

import (
	"fmt"
	"image"
	"image/color"

	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/versus"
	"github.com/retrace/retrace/testbed/ui"
)

// drawPeer draws a peer's name, its world, and what its session has been doing.
func (p *Panel) drawPeer(c *ui.Canvas, area image.Rectangle, player int, who string) {
	peer := p.match.peers[player]
	margin := c.Px(ui.Margin)
	c = c.Layer(area)
	c.Rect(area, ui.Panel)
	title := ui.Inset(ui.CutTop(&area, c.Px(32)), margin, 0)
	c.Left(&title, ui.Strong.In(versus.Colors[player]), fmt.Sprintf("Peer %c", 'A'+player), 10)
	verdict, ink := peer.verdict(1 - player)
	c.Right(&title, ui.Strong.In(ink), verdict, 10)
	c.Label(title, ui.Dim, who)

	report := ui.Inset(ui.CutBottom(&area, min(c.Px(176), area.Dy()*3/10)), margin, c.Px(6))
	peer.drawCounters(c, &report, 1-player)
	peer.drawHistory(c, report)

	how := look{alpha: 1, overlays: p.Overlays}
	if p.match.desync() == nil {
		how.alpha = p.clock.Alpha(kit.Dt)
		how.smooth = p.smooth
	}
	world := peer.court.draw(c.Context, area, how)
	peer.drawSparks(world)
	peer.drawTags(world, player)
}

// verdict says in a few words how the peer stands with the other one.
func (p *peer) verdict(other int) (string, color.NRGBA) {
	const recent = 30 // ticks, so that the word does not flicker
	waited := false
	for age := range min(recent, p.ticks) {
		waited = waited || p.history[(p.ticks-age)%historySize].waited
	}
	status := p.session.Player(other).Status
	switch {
	case p.desync != nil:
		return "out of sync", ui.Alarm
	case status != rollback.Playing:
		return status.String(), ui.Changed
	case waited:
		return "waits for inputs", ui.Changed
	case p.session.Stats().Checks == 0:
		return "no hashes yet", ui.Faint
	}
	return "in sync", ui.Teal
}

func (p *peer) drawCounters(c *ui.Canvas, area *image.Rectangle, other int) {
	stats := p.session.Stats()
	player := p.session.Player(other)
	left := ui.CutTop(area, 3*c.Px(ui.LineHeight)+c.Px(6))
	right := ui.CutRight(&left, left.Dx()/2-c.Px(10))
	ui.CutRight(&left, c.Px(20))
	c.Pair(&left, "Frame", fmt.Sprint(p.session.Frame()))
	c.Pair(&left, "Confirmed", fmt.Sprint(p.session.Confirmed()))
	c.Pair(&left, "Hashes agree to", fmt.Sprint(stats.Agreed))
	c.Pair(&right, "Rollbacks", fmt.Sprint(stats.Rollbacks))
	c.Pair(&right, "Deepest", fmt.Sprint(stats.MaxDepth))
	roundTrip := "–" // until a packet has been answered
	if player.RoundTrip > 0 {
		roundTrip = milliseconds(float64(player.RoundTrip))
	}
	c.Pair(&right, "Round trip", roundTrip)
}

// drawHistory draws a bar for each recent rollback, as high as it was deep.
func (p *peer) drawHistory(c *ui.Canvas, area image.Rectangle) {
	legend := ui.CutBottom(&area, c.Px(ui.RowHeight))
	c.Right(&legend, ui.Small, "last 3 s", 8)
	for _, key := range []struct {
		ink  color.NRGBA
		text string
	}{{ui.Differs, "frames rolled back"}, {ui.Hover, "waited"}} {
		c.Rect(ui.Middle(ui.CutLeft(&legend, c.Px(8)), c.Px(8), c.Px(8)), key.ink)
		ui.CutLeft(&legend, c.Px(5))
		c.Left(&legend, ui.Small, key.text, 10)
	}
	gutter := 0
	if area.Dy() >= c.Px(40) {
		gutter = ui.CutLeft(&area, c.Px(18)).Dx()
	}
	c.Rect(area, ui.Well)
	c.Hint(area, fmt.Sprintf("A full bar is %d frames: the most that a peer guesses before it waits", rollbackWindow))
	for _, depth := range [...]int{rollbackWindow / 2, rollbackWindow} {
		y := area.Max.Y - depth*area.Dy()/rollbackWindow
		c.Rect(image.Rect(area.Min.X, y, area.Max.X, y+1), ui.Face)
		if gutter > 0 {
			c.Label(image.Rect(area.Min.X-gutter, y, area.Min.X, y+c.Px(12)), ui.Small, fmt.Sprint(depth))
		}
	}
	for i := range historySize {
		tick := p.history[(p.ticks+1+i)%historySize]
		bar := image.Rect(area.Min.X+i*area.Dx()/historySize, area.Min.Y, area.Min.X+(i+1)*area.Dx()/historySize, area.Max.Y)
		bar.Max.X = max(bar.Max.X, bar.Min.X+1)
		if tick.waited {
			c.Rect(bar, ui.Hover)
		}
		c.Rect(ui.CutBottom(&bar, tick.depth*area.Dy()/rollbackWindow), ui.Differs)
	}
}
