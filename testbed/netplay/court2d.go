package netplay

import (
	"image"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/ui"
)

// court2D is the [court] of the 2D game.
type court2D struct {
	scene *kit.Scene
	world *physics.World
	rules *duel.Rules

	tick     int
	shown    [3]geom.Pose // of the movers, before this tick
	smoother render.Smoother
	ghosts   []ghost2D

	renderer sceneview.Renderer
	view     sceneview.View // of the last picture
}

// ghost2D is where a wrong guess had put a body, and where it should have been.
type ghost2D struct {
	body    physics.BodyID
	guessed geom.Pose
	truth   geom.Pos
	born    int
}

func (c *court2D) beginTick(tick int) {
	c.tick = tick
	for i, id := range c.rules.Movers() {
		c.shown[i] = c.world.Body(id).Pose()
	}
	c.ghosts = slices.DeleteFunc(c.ghosts, func(g ghost2D) bool { return tick-g.born >= fadeTicks })
}

func (c *court2D) beginFrame(frame int) { c.smoother.Capture(c.world, frame, kit.Dt) }

func (c *court2D) endTick() { c.smoother.Tick(c.world) }

func (c *court2D) correct() {
	for i, id := range c.rules.Movers() {
		truth := c.world.Body(id).Position()
		if truth.Sub(c.shown[i].Position).Len() > visibleError {
			c.ghosts = append(c.ghosts, ghost2D{id, c.shown[i], truth, c.tick})
		}
	}
}

func (c *court2D) ghostCount() int { return len(c.ghosts) }

func (c *court2D) draw(x *ui.Context, area image.Rectangle, how look) *ui.Canvas {
	c.smoother.Off = !how.smooth
	c.view = sceneview.View{
		Scene: c.scene, Camera: render.Fit(kit2d.FormOf(c.scene).View, area),
		Blend: c.smoother.Blend(how.alpha), Scale: float32(x.Scale),
	}
	layer := x.Layer(area)
	c.renderer.Draw(&layer.List, c.world, c.view)
	layer.Overlays(c.world, c.view.Camera, render.Style{Blend: c.view.Blend, Scale: c.view.Scale}, how.overlays)
	c.drawGhosts(layer)
	return layer
}

// drawGhosts shows where wrong guesses had put bodies, with a line to where they were.
func (c *court2D) drawGhosts(layer *ui.Canvas) {
	camera := c.view.Camera
	width := float32(2 * layer.Scale)
	for _, g := range c.ghosts {
		ink := ghostInk(g.born, c.tick)
		for id := range c.world.Body(g.body).Shapes() {
			core := c.world.Shape(id).Geometry()
			var points [geom.MaxVertices]render.Point
			for i, at := range core.Points[:core.Count] {
				points[i] = camera.ToScreen(g.guessed.ToWorld(at))
			}
			layer.Shape(points[:core.Count], core.Radius*float32(camera.Zoom), render.Paint{Fill: ui.Fade(ink, ink.A/6), Edge: ink, Width: width})
		}
		truth := camera.ToScreen(g.truth)
		layer.Line(camera.ToScreen(g.guessed.Position), truth, width, ink)
		layer.Shape([]render.Point{truth}, 1.25*width, render.Paint{Fill: ink})
	}
}

func (c *court2D) overHead(player int) render.Point {
	const height = 1 // m from a player's middle
	middle := c.view.Blend.Pose(c.world, c.rules.Movers()[player]).Position
	return c.view.Camera.ToScreen(middle.Add(geom.Vec{Y: height}))
}

func (c *court2D) placeOf(e rollback.Effect) (at render.Point, meter float32) {
	return c.view.Camera.ToScreen(e.Position), float32(c.view.Camera.Zoom)
}
