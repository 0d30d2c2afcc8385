package main

import (
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/examples/volley/rules"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

const width, height = 1120, 630

var (
	zenith  = color.NRGBA{38, 44, 98, 255}
	horizon = color.NRGBA{250, 160, 122, 255}
	sun     = color.NRGBA{255, 224, 160, 255}
	sea     = color.NRGBA{58, 84, 142, 255}
	sand    = color.NRGBA{236, 198, 144, 255}
	white   = color.NRGBA{255, 250, 240, 255}
	ink     = color.NRGBA{40, 36, 62, 255}
	teams   = [2]color.NRGBA{{64, 214, 196, 255}, {255, 104, 136, 255}}

	camera = render.Fit(
		geom.Bounds{Min: geom.Pos{X: -rules.HalfCourt, Y: -1}, Max: geom.Pos{X: rules.HalfCourt, Y: 8}},
		image.Rect(0, 0, width, height))
)

// Layout implements [ebiten.Game].
func (*window) Layout(_, _ int) (int, int) { return width, height }

// Draw implements [ebiten.Game].
func (w *window) Draw(screen *ebiten.Image) {
	w.list.Reset(camera.View)
	w.drawBeach()
	ball := w.game.World.Body(w.game.Ball).Pose()
	for player, id := range w.game.Players {
		w.drawPlayer(w.game.World.Body(id).Position(), teams[player], ball.Position)
	}
	w.drawBall(ball)
	for _, r := range w.ripples {
		radius := pixels(r.size * r.age * float32(w.rippleSize))
		w.list.Shape([]render.Point{camera.ToScreen(r.at)}, radius, render.Paint{Edge: faded(r.color, 1-r.age), Width: 4})
	}
	w.drawText()
	w.renderer.Draw(screen, &w.list)
	w.panel.Draw(screen, camera)
}

func (w *window) drawBeach() {
	shore := int(camera.ToScreen(geom.Pos{Y: 0.3}).Y)
	skyline := int(camera.ToScreen(geom.Pos{Y: 1.7}).Y)
	for y := 0; y < skyline; y += 2 {
		t := float32(y) / float32(skyline)
		w.list.Rect(image.Rect(0, y, width, y+2), render.Mix(zenith, horizon, t*t))
	}
	w.disc(geom.Pos{X: 2.6, Y: 2}, 1.3, sun)
	w.list.Rect(image.Rect(0, skyline, width, shore), sea)
	w.list.Rect(image.Rect(0, shore, width, height), sand)
	net := []render.Point{camera.ToScreen(geom.Pos{}), camera.ToScreen(geom.Pos{Y: rules.NetHeight})}
	w.list.Shape(net, pixels(rules.NetRadius), render.Paint{Fill: white})
}

func (w *window) drawPlayer(at geom.Pos, team color.NRGBA, ball geom.Pos) {
	w.drawShadow(at, rules.PlayerRadius)
	w.disc(at, rules.PlayerRadius, team)
	gaze := ball.Sub(at).Unit()
	for _, x := range [2]float32{-0.22, 0.22} {
		eye := at.Add(geom.Vec{X: x, Y: 0.16}.AddScaled(gaze, 0.2))
		w.disc(eye, 0.18, white)
		w.disc(eye.Add(gaze.Scale(0.08)), 0.09, ink)
	}
}

func (w *window) drawBall(pose geom.Pose) {
	w.drawShadow(pose.Position, rules.BallRadius)
	w.disc(pose.Position, rules.BallRadius, white)
	for team, x := range [2]float32{-0.17, 0.17} {
		w.disc(pose.ToWorld(geom.Vec{X: x}), 0.11, teams[team])
	}
}

func (w *window) drawShadow(at geom.Pos, radius float64) {
	half := radius / (1.3 + at.Y/4)
	ends := []render.Point{camera.ToScreen(geom.Pos{X: at.X - half}), camera.ToScreen(geom.Pos{X: at.X + half})}
	w.list.Shape(ends, 5, render.Paint{Fill: faded(ink, 0.2)})
}

func (w *window) drawText() {
	state := w.game.State()
	for player, score := range state.Score {
		w.text(float32(width/2-70+140*player), 90, fmt.Sprint(score), render.Font{Size: 64, Bold: true}, teams[player])
		if score == rules.WinningScore {
			w.text(width/2, 170, [2]string{"Left wins", "Right wins"}[player], render.Font{Size: 40, Bold: true}, white)
		}
	}
	w.text(width/2, height-24, w.status(), render.Font{Size: 17}, ink)
}

// text draws a line that is centered on x.
func (w *window) text(x, y float32, s string, font render.Font, c color.NRGBA) {
	w.list.Text(render.Point{X: x - float32(w.fonts.Width(font, s))/2, Y: y}, s, font, c)
}

func (w *window) disc(at geom.Pos, radius float32, c color.NRGBA) {
	w.list.Shape([]render.Point{camera.ToScreen(at)}, pixels(radius), render.Paint{Fill: c})
}

func pixels(meters float32) float32 { return meters * float32(camera.Zoom) }

func faded(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}
