package netplay

import (
	"image"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/scenes/duel3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
	"github.com/retrace/retrace/testbed/view/view3d"
)

// court3D is the [court] of the 3D game.
type court3D struct {
	scene *kit.Scene
	world *physics3d.World
	rules *duel3d.Rules

	tick     int
	shown    [3]geom3d.Pose // of the movers, before this tick
	smoother draw3d.Smoother
	ghosts   []ghost3D

	viewport view3d.Viewport
	blend    draw3d.Blend // of the last picture
}

// ghost3D is where a wrong guess had put a body, and where it should have been.
type ghost3D struct {
	view3d.Mark
	born int
}

func (c *court3D) beginTick(tick int) {
	c.tick = tick
	for i, id := range c.rules.Movers() {
		c.shown[i] = c.world.Body(id).Pose()
	}
	c.ghosts = slices.DeleteFunc(c.ghosts, func(g ghost3D) bool { return tick-g.born >= fadeTicks })
}

func (c *court3D) beginFrame(frame int) { c.smoother.Capture(c.world, frame, kit.Dt) }

func (c *court3D) endTick() { c.smoother.Tick(c.world) }

func (c *court3D) correct() {
	for i, id := range c.rules.Movers() {
		truth := c.world.Body(id).Position()
		if truth.Sub(c.shown[i].Position).Len() > visibleError {
			c.ghosts = append(c.ghosts, ghost3D{view3d.Mark{Body: id, Pose: c.shown[i], To: truth}, c.tick})
		}
	}
}

func (c *court3D) ghostCount() int { return len(c.ghosts) }

func (c *court3D) draw(x *ui.Context, area image.Rectangle, how look) *ui.Canvas {
	c.smoother.Off = !how.smooth
	c.blend = c.smoother.Blend(how.alpha)
	c.viewport.Marks = c.viewport.Marks[:0]
	for _, g := range c.ghosts {
		g.Color = ghostInk(g.born, c.tick)
		c.viewport.Marks = append(c.viewport.Marks, g.Mark)
	}
	subject := view.Subject{World: c.world, Blend3D: c.blend, Art: c.scene}
	c.viewport.Aim(subject, area, false)
	c.viewport.Draw(x, view.Picture{Subject: subject, Pane: area, Overlays: overlay.Named(how.overlays), Status: true})
	return x.Layer(area)
}

func (c *court3D) overHead(player int) render.Point {
	id := c.rules.Movers()[player]
	head := c.blend.Pose(c.world, id).Position
	head.Y += playerHeight(c.world, id)
	at, _ := c.viewport.Projection().ToScreen(head)
	return at
}

// playerHeight returns how far a body reaches above its origin, with a gap.
func playerHeight(w *physics3d.World, id physics3d.BodyID) (height float64) {
	const gap = 0.3 // m
	body := w.Body(id)
	for shape := range body.Shapes() {
		height = max(height, w.Shape(shape).Bounds().Max.Y-body.Position().Y)
	}
	return height + gap
}

func (c *court3D) placeOf(e rollback.Effect) (at render.Point, meter float32) {
	camera := c.viewport.Projection()
	at, ahead := camera.ToScreen(e.Position3D)
	if !ahead {
		return at, 0
	}
	return at, float32(camera.PixelsPerMeter(camera.Depth(e.Position3D)))
}
