package scenes

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// paintRoad fills in the ground under the chain.
func paintRoad(c *canvas) {
	c.list.Backdrop(c.Camera)
	ink := render.Mix(render.Background, render.Static, 0.225)
	for id := range c.world.Shapes() {
		if link := c.world.Shape(id); link.Chain() != (physics.ChainID{}) {
			ends := link.Geometry().Points
			c.column(c.Camera.ToScreen(geom.Pos{}.Add(ends[0])), c.Camera.ToScreen(geom.Pos{}.Add(ends[1])), 0, ink, ink)
		}
	}
}

// paintCar gives the chassis windows and a lamp.
func paintCar(c *canvas) {
	g, _ := gameIn[drive](c.world)
	at := func(x, y float32) geom.Pos { return c.pose(g.Chassis).ToWorld(geom.Vec{X: x, Y: y}) }
	glass := render.Paint{Fill: render.Mix(render.Dynamic, inkBright, 0.5)}
	c.hull(0.02, glass, at(-1.03, 0.32), at(-0.38, 0.32), at(-0.38, 0.63), at(-0.8, 0.63))
	c.hull(0.02, glass, at(-0.24, 0.32), at(0.54, 0.32), at(0.22, 0.63), at(-0.24, 0.63))
	c.hull(0.08, render.Paint{Fill: gold}, at(1.62, -0.02))
}
