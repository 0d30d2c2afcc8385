package testbed

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/ui"
)

// A shape that is dropped in the open hangs there while the slider for gravity is held at
// zero, and falls once the same drag has moved on.
func TestDraggingASliderChangesTheWorld(t *testing.T) {
	d := newDesktop(t, app.MinSize)
	scene, err := scenes.Find("pyramid")
	check(t, err)
	v := &tour{desktop: d, layout: app.NewLayout(d.size, 1, app.Arrangement{})}
	v.camera = render.Fit(kit2d.FormOf(scene).View, v.layout.World)
	d.open(buildTestbed(t), "-scene", "pyramid", "-size", "1024x640")
	stepsPass := func() { v.awaitStep("60 Hz$", v.awaitTitle("60 Hz$")+45, 1<<63) }

	v.do("key", "p")
	v.awaitTitle("paused$")
	place := geom.Pos{X: 14, Y: 18}
	v.point(v.pixel(place))
	v.do("key", "1")
	v.await("the tool's marker", func() bool { return count(v.screen(), v.around(place).Inset(-8), ui.Changed) > 10 })

	name := v.awaitText("Gravity", ui.Data.In(ui.Faint))
	track := v.layout.Sidebar.Inset(18)
	along := func(share float64) image.Point {
		return image.Pt(track.Min.X+int(share*float64(track.Dx())), name.Y+18)
	}
	v.point(along(0.5))
	v.do("mousedown", "1")
	v.awaitText("15 m/s²", ui.Data)
	v.point(along(-0.05))
	v.await("the knob at the left end", func() bool {
		return count(v.screen(), image.Rectangle{Min: along(0), Max: along(0)}.Inset(-10), ui.Ink) > 60
	})
	v.do("key", "p")
	stepsPass()
	v.awaitBox(place, true)

	v.point(along(1.05))
	v.awaitText("30 m/s²", ui.Data)
	v.awaitBox(place, false)
	v.do("mouseup", "1")
}
