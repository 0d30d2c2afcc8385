package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

const (
	cellPixels  = 40
	width       = rules.Columns * cellPixels
	height      = rules.Rows * cellPixels
	killCamZoom = 1.8
)

var wholeArena = render.Camera{Center: geom.Pos{Y: rules.Rows / 2}, Zoom: cellPixels, View: image.Rect(0, 0, width, height)}

// view is one moment of one world to draw: the game's, or the kill-cam's.
type view struct {
	painter
	world  *physics.World
	level  *rules.Level // Its ids are the same in both worlds.
	state  rules.State
	blend  render.Blend
	sparks *sparks
}

// Layout implements [ebiten.Game].
func (*window) Layout(_, _ int) (int, int) { return width, height }

// Draw implements [ebiten.Game].
func (w *window) Draw(screen *ebiten.Image) {
	v := w.view()
	w.scene.Reset(wholeArena.View)
	v.drawBackdrop()
	v.drawRopes()
	v.drawPress()
	v.drawPickups()
	v.drawScenery(&w.scenery)
	v.drawArrows()
	for player := range v.state.Archers.Len() {
		v.drawArcher(player)
	}
	v.sparks.draw(v.painter)

	w.hud.Reset(wholeArena.View)
	w.drawHUD(v)

	screen.Fill(stone)
	w.renderer.Draw(screen, &w.scene, &w.hud)
	w.panel.World = v.world
	w.panel.Style.Blend = v.blend
	w.panel.Draw(screen, v.camera)
	w.panel.World = w.match.Game.World
}

func (w *window) view() *view {
	game := w.match.Game
	alpha := w.clock.Alpha(rules.Dt)
	v := &view{painter: painter{&w.scene, wholeArena}, level: &game.Level}
	if w.replay == nil {
		v.world = game.World
		v.state = game.State()
		v.blend = w.smoother.Blend(alpha)
		v.sparks = &w.sparks
	} else {
		v.world = w.replay.World()
		v.state = w.replay.State()
		v.blend = w.replay.Blend(alpha)
		v.sparks = &w.replaySparks
		v.camera = closeUp(w.replayFocus)
	}
	v.camera.Center = v.camera.Center.Add(v.sparks.shakeOffset())
	return v
}

// closeUp returns the kill-cam's camera. It stops at the edges of the arena.
func closeUp(focus geom.Pos) render.Camera {
	const slack = (1 - 1/killCamZoom) / 2 // of the arena's size, to each side
	away := focus.Sub(wholeArena.Center)
	c := wholeArena
	c.Zoom *= killCamZoom
	c.Center = offset(c.Center, geom.Clamp(away.X, -slack*rules.Columns, slack*rules.Columns), geom.Clamp(away.Y, -slack*rules.Rows, slack*rules.Rows))
	return c
}

// place returns where to draw a body.
func (v *view) place(body physics.BodyID) geom.Pos { return v.blend.Pose(v.world, body).Position }

// seconds is the time for animations. It is the world's, so the kill-cam slows them too.
func (v *view) seconds() float32 { return float32(v.world.StepCount()%(1<<16)) * rules.Dt }

// wave goes from −1 to 1 and back, some times a second.
func (v *view) wave(hertz, phase float32) float32 {
	return geom.Sin(fullTurn*hertz*v.seconds() + phase)
}
