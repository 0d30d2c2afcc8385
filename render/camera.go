package render

import (
	"image"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// The range of [Camera.Zoom], in pixels per meter, that Fit and ZoomAt keep to.
const (
	MinZoom = 0.01
	MaxZoom = 20000
)

// Point is a place on the screen in pixels, from the top left corner.
type Point struct{ X, Y float32 }

// Camera maps the world to a rectangle of the screen.
type Camera struct {
	Center geom.Pos        // the place shown in the middle of View
	Zoom   float64         // pixels per meter; must be above zero
	View   image.Rectangle // pixels
	YDown  bool            // +y is drawn downward; see [Camera.Upright]
}

// Fit returns the camera that shows all of b, as large as fits in view. It draws +y
// upward: for a world made with YDown, follow it with [Camera.Upright].
func Fit(b geom.Bounds, view image.Rectangle) Camera {
	const least = 1e-6 // meters, so that a point has a size to divide by
	w, h := max(b.Max.X-b.Min.X, least), max(b.Max.Y-b.Min.Y, least)
	return Camera{
		Center: middle(b),
		Zoom:   clampZoom(min(float64(view.Dx())/w, float64(view.Dy())/h)),
		View:   view,
	}
}

// Upright returns the camera that shows the same part of w with its up at the top.
func (c Camera) Upright(w *physics.World) Camera {
	c.YDown = w.Up().Y < 0
	return c
}

// zoomY is the pixels down the screen for a meter along +y.
func (c Camera) zoomY() float64 {
	if c.YDown {
		return c.Zoom
	}
	return -c.Zoom
}

// direction returns which way a vector of the world points on the screen.
func (c Camera) direction(v geom.Vec) geom.Vec {
	if !c.YDown {
		v.Y = -v.Y
	}
	return v
}

// ToScreen returns where a place in the world is drawn.
func (c Camera) ToScreen(p geom.Pos) Point {
	x, y := c.viewCenter()
	return Point{float32(x + float64((p.X-c.Center.X)*c.Zoom)), float32(y + float64((p.Y-c.Center.Y)*c.zoomY()))}
}

// ToWorld returns the place that is drawn at a point.
func (c Camera) ToWorld(p Point) geom.Pos {
	x, y := c.viewCenter()
	return geom.Pos{X: c.Center.X + (float64(p.X)-x)/c.Zoom, Y: c.Center.Y + (float64(p.Y)-y)/c.zoomY()}
}

// Visible returns the part of the world that is in view.
func (c Camera) Visible() geom.Bounds {
	topLeft := c.ToWorld(Point{float32(c.View.Min.X), float32(c.View.Min.Y)})
	bottomRight := c.ToWorld(Point{float32(c.View.Max.X), float32(c.View.Max.Y)})
	return around(topLeft, bottomRight)
}

// Pan moves the picture right by dx and down by dy pixels.
func (c *Camera) Pan(dx, dy float32) {
	c.Center.X -= float64(dx) / c.Zoom
	c.Center.Y -= float64(dy) / c.zoomY()
}

// ZoomAt magnifies the picture by a factor, keeping what is drawn at p there.
func (c *Camera) ZoomAt(p Point, factor float64) {
	before := c.ToWorld(p)
	c.Zoom = clampZoom(c.Zoom * factor)
	after := c.ToWorld(p)
	c.Center.X += before.X - after.X
	c.Center.Y += before.Y - after.Y
}

func (c Camera) viewCenter() (x, y float64) {
	return float64(float64(c.View.Min.X+c.View.Max.X) / 2), float64(float64(c.View.Min.Y+c.View.Max.Y) / 2)
}

func clampZoom(zoom float64) float64 { return min(max(zoom, MinZoom), MaxZoom) }

// around returns the smallest box that holds two places.
func around(a, b geom.Pos) geom.Bounds {
	return geom.Bounds{Min: a, Max: a}.Union(geom.Bounds{Min: b, Max: b})
}

// middle adds halves, so that it cannot overflow.
func middle(b geom.Bounds) geom.Pos {
	return geom.Pos{X: b.Min.X/2 + b.Max.X/2, Y: b.Min.Y/2 + b.Max.Y/2}
}
