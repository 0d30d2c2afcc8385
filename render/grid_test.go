package render

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics/geom"
)

func TestGridEndsFarFromTheOrigin(t *testing.T) {
	var l List
	l.Backdrop(Camera{Center: geom.Pos{X: 1e300, Y: -1e18}, Zoom: MaxZoom, View: image.Rect(0, 0, 600, 400)})
	if lines := len(l.Vertices) / 4; lines > 100 {
		t.Errorf("%d lines on a small screen", lines)
	}
}
