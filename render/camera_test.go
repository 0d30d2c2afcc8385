package render

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics/geom"
)

func TestCameraZoomsAboutThePointerAndPansWithIt(t *testing.T) {
	c := Fit(geom.Bounds{Min: geom.Pos{X: 1e7}, Max: geom.Pos{X: 1e7 + 20, Y: 5}}, image.Rect(100, 50, 500, 350))
	if got := c.ToScreen(geom.Pos{X: 1e7, Y: 5}); got != (Point{100, 150}) {
		t.Errorf("the top left corner is drawn at %v, want (100, 150)", got)
	}
	pointer := Point{130, 300}
	under := c.ToWorld(pointer)
	c.ZoomAt(pointer, 3)
	c.Pan(7, -9)
	if got := c.ToScreen(under); c.Zoom != 60 || got.distance(Point{137, 291}) > 0.01 {
		t.Errorf("zoom %v, with the place at %v; want 60 and (137, 291)", c.Zoom, got)
	}
}

func TestACameraWithYDownPicksAndPansTrue(t *testing.T) {
	c := Camera{Zoom: 10, View: image.Rect(0, 0, 100, 100), YDown: true}
	at := geom.Pos{X: 1, Y: 2}
	c.Pan(3, 4)
	p := c.ToScreen(at)
	if p != (Point{X: 63, Y: 74}) || c.ToWorld(p).Sub(at).Len() > 1e-6 || !c.Visible().Contains(geom.Bounds{Max: at}) {
		t.Errorf("%v is drawn at %v, which picks %v, in a view of %v", at, p, c.ToWorld(p), c.Visible())
	}
}
