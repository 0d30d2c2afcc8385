package scenes2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
)

// paintRoad fills in the ground under the chain.
func paintRoad(c *art.Canvas) {
	c.List.Backdrop(c.Camera)
	ink := render.Mix(render.Background, render.Static, 0.225)
	for id := range c.World.Shapes() {
		if segment := c.World.Shape(id); segment.Chain() != (physics.ChainID{}) {
			ends := segment.Geometry().Points
			c.FillBelow(c.Camera.ToScreen(geom.Pos{}.Add(ends[0])), c.Camera.ToScreen(geom.Pos{}.Add(ends[1])), 0, ink, ink)
		}
	}
}

// paintCar gives the chassis windows and a lamp.
func paintCar(c *art.Canvas) {
	g, _ := kit.GameIn[carGame](c.World)
	at := func(x, y float32) geom.Pos { return c.Pose(g.Chassis).ToWorld(geom.Vec{X: x, Y: y}) }
	glass := render.Paint{Fill: render.Mix(render.Dynamic, art.InkBright, 0.5)}
	c.Convex(0.02, glass, at(-1.03, 0.32), at(-0.38, 0.32), at(-0.38, 0.63), at(-0.8, 0.63))
	c.Convex(0.02, glass, at(-0.24, 0.32), at(0.54, 0.32), at(0.22, 0.63), at(-0.24, 0.63))
	c.Convex(0.08, render.Paint{Fill: art.Gold}, at(1.62, -0.02))
}
