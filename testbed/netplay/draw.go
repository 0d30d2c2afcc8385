package netplay

import (
	"fmt"
	"image"
	"image/color"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/ui"
)

// drawPeer draws a peer's name, its world, and what its session has been doing.
func (p *Panel) drawPeer(c *ui.Canvas, area image.Rectangle, player int, who string) {
	peer, margin := p.match.peers[player], c.Px(ui.Margin)
	c = c.Layer(area)
	c.Rect(area, ui.Panel)
	title := ui.Inset(ui.CutTop(&area, c.Px(32)), margin, 0)
	c.Left(&title, ui.Strong.In(scenes.DuelColors[player]), fmt.Sprintf("Peer %c", 'A'+player), 10)
	c.Right(&title, ui.Strong, scenes.Netplay.Status(peer.world), 10)
	c.Label(title, ui.Dim, who)

	report := ui.Inset(ui.CutBottom(&area, min(c.Px(190), area.Dy()/2)), margin, c.Px(6))
	peer.drawFigures(c, &report, 1-player)
	peer.drawHistory(c, report)

	view := scenes.View{Scene: &scenes.Netplay, Camera: render.Fit(scenes.Netplay.View, area), Scale: float32(c.Scale)}
	if p.match.desync() == nil {
		view.Blend = render.Blend{From: &peer.poses, Alpha: p.clock.Alpha(scenes.Dt)}
	}
	world := c.Layer(area)
	p.stage.Draw(&world.List, peer.world, view)
	peer.drawGhosts(world, view.Camera)
	peer.drawSparks(world, view.Camera)
}

func (p *peer) drawFigures(c *ui.Canvas, area *image.Rectangle, other int) {
	stats, player := p.session.Stats(), p.session.Player(other)
	left := ui.CutTop(area, 3*c.Px(ui.RowHeight)+c.Px(4))
	right := ui.CutRight(&left, left.Dx()/2-c.Px(10))
	ui.CutRight(&left, c.Px(20))
	c.Pair(&left, "Frame", fmt.Sprint(p.session.Frame()))
	c.Pair(&left, "Confirmed", fmt.Sprint(p.session.Confirmed()))
	c.Pair(&left, "Hashes agree", fmt.Sprint(stats.Agreed))
	c.Pair(&right, "Rollbacks", fmt.Sprint(stats.Rollbacks))
	c.Pair(&right, "Deepest", fmt.Sprint(stats.MaxDepth))
	if player.Status == rollback.Playing {
		c.Pair(&right, "Round trip", milliseconds(float64(player.RoundTrip)))
	} else {
		c.Pair(&right, "Other peer", player.Status.String())
	}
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
	c.Rect(area, ui.Well)
	c.Hint(area, fmt.Sprintf("A full bar is %d frames: the most that a peer guesses before it waits", window))
	for i := range historySize {
		beat := p.history[(p.ticks+1+i)%historySize]
		bar := image.Rect(area.Min.X+i*area.Dx()/historySize, area.Min.Y, area.Min.X+(i+1)*area.Dx()/historySize, area.Max.Y)
		if bar.Max.X = max(bar.Max.X, bar.Min.X+1); beat.waited {
			c.Rect(bar, ui.Hover)
		}
		c.Rect(ui.CutBottom(&bar, beat.depth*area.Dy()/window), ui.Differs)
	}
}

// fade returns a colour that has been fading since a tick.
func (p *peer) fade(ink color.NRGBA, born int) color.NRGBA {
	return ui.Fade(ink, uint8(255*(fadeTicks-p.ticks+born)/fadeTicks))
}

// drawGhosts outlines where wrong guesses had put bodies, with a line to where they were.
func (p *peer) drawGhosts(c *ui.Canvas, camera render.Camera) {
	width := float32(1.5 * c.Scale)
	for _, g := range p.ghosts {
		ink := p.fade(ui.Differs, g.born)
		for id := range p.world.Body(g.body).Shapes() {
			core := p.world.Shape(id).Geometry()
			var points [geom.MaxVertices]render.Point
			for i, at := range core.Points[:core.Count] {
				points[i] = camera.ToScreen(g.guessed.ToWorld(at))
			}
			c.Shape(points[:core.Count], core.Radius*float32(camera.Zoom), render.Paint{Edge: ink, Width: width})
		}
		c.Line(camera.ToScreen(g.guessed.Position), camera.ToScreen(g.truth), width, ink)
	}
}

// drawSparks draws a ring for each kick and goal, and a cross over one that never was.
func (p *peer) drawSparks(c *ui.Canvas, camera render.Camera) {
	width := float32(2 * c.Scale)
	for _, s := range p.sparks {
		at, radius := camera.ToScreen(s.Position), float32(camera.Zoom)*(0.15+0.6*float32(p.ticks-s.born)/fadeTicks)
		if s.Kind == scenes.EffectGoal {
			radius *= 4
		}
		if s.Stage == rollback.Fresh {
			c.Shape([]render.Point{at}, radius, render.Paint{Edge: p.fade(ui.Ink, s.born), Width: width})
			continue
		}
		for _, slope := range []float32{-1, 1} {
			arm := 0.3 * float32(camera.Zoom)
			c.Line(render.Point{X: at.X - arm, Y: at.Y - slope*arm}, render.Point{X: at.X + arm, Y: at.Y + slope*arm}, width, p.fade(ui.Differs, s.born))
		}
	}
}
