package testbed

import (
	"fmt"
	"image"
	"io"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/disk"
	"github.com/retrace/retrace/testbed/session"
)

// demonstrate runs the app's scene twice with the smallest possible difference, reports
// where and why they part, and saves the comparison as the window would show it.
func demonstrate(a *app.App, size image.Point, out io.Writer) error {
	scene := a.Session().Scene()
	a.Plant(scene, "bodies")
	if err := a.Wait(0); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out, "Ran %s twice, for %d steps each, the second time with one velocity changed by one ulp.\n\n%s\n",
		scene.Name, session.PlantSteps, a.Session().Diff().Comparison)
	if err != nil {
		return err
	}
	picture := disk.Unused(".", "divergence", ".png")
	if err := render.SavePNG(picture, a.Picture(size)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Wrote %s: the window at that step.\n", picture)
	return err
}
