package testbed

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/retrace/retrace/testbed/app"
)

func TestTheWindowFitsTheScreenAtEveryScale(t *testing.T) {
	for _, screen := range []image.Point{{1920, 1080}, {2560, 1440}, {3840, 2160}} {
		for scale := 1.0; scale <= float64(screen.Y)/540; scale += 0.25 {
			m := monitor{size: image.Pt(int(float64(screen.X)/scale), int(float64(screen.Y)/scale)), scale: scale}
			for _, remembered := range []image.Point{{}, {5000, 3000}, {10, 10}} {
				size := m.openingSize(remembered)
				fits := size == smaller(size, m.size.Sub(desktopMargin)) && size == larger(size, m.smallestWindow())
				holdsPanels := float64(size.X)*scale >= float64(app.MinSize.X) && float64(size.Y)*scale >= float64(app.MinSize.Y)
				if !fits || !holdsPanels {
					t.Errorf("on %v at a scale of %g, %v opens as %v points", screen, scale, remembered, size)
				}
			}
		}
	}
}

func TestASizeThatFitsIsKept(t *testing.T) {
	roomy := monitor{size: image.Pt(1920, 1080), scale: 1}
	scaled := monitor{size: image.Pt(1097, 617), scale: 1.75}
	if got := roomy.openingSize(image.Point{}); got != defaultSize {
		t.Errorf("with room for the default, it opens as %v", got)
	}
	if got := scaled.openingSize(image.Pt(1050, 505)); got != image.Pt(1050, 505) {
		t.Errorf("a remembered size that is low for the sake of the screen becomes %v", got)
	}
}

func TestTheWindowFitsAScaledScreen(t *testing.T) {
	d := newDesktop(t, image.Pt(1920, 1080), "xprop")
	program := buildTestbed(t)
	for _, dpi := range []int{144, 168} {
		d.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprintf("Xft.dpi: %d\n", dpi))
		testbed := d.command(program, "-step", "0")
		check(t, testbed.Start())
		d.awaitWindow()
		_, geometry, _ := strings.Cut(d.do("getwindowgeometry", d.window), "Geometry: ")
		var size image.Point
		_, err := fmt.Sscanf(geometry, "%dx%d", &size.X, &size.Y)
		check(t, err)
		const bars = 120 // pixels of title bar and task bar
		if size.X < 1500 || size.X > d.size.X || size.Y > d.size.Y-bars {
			t.Errorf("at %d dots an inch the window has %v pixels", dpi, size)
		}
		check(t, testbed.Process.Signal(os.Interrupt))
		check(t, testbed.Wait())
	}
}
