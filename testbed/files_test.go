package testbed

import (
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/ui"
)

// recordThrow records the pyramid, with its top box thrown up at a speed in step 25.
func recordThrow(t *testing.T, path string, speed float32) physics.BodyID {
	t.Helper()
	play, err := kit2d.New(scenes.All()[0], 1)
	check(t, err)
	rec, err := recording.Create(path, play.World, recording.Options{CallSites: true})
	check(t, err)
	check(t, play.Run(0, 24))
	box, _ := kit2d.Draggable(play.World, pyramidTop)
	play.World.Body(box).SetVelocity(geom.Vec{X: speed, Y: 5})
	check(t, play.Run(0, 36))
	check(t, rec.Close())
	return box
}

func TestWindowLandsOnThePlantedBodyAndField(t *testing.T) {
	d := newDesktop(t, app.MinSize)
	speeds := []float32{1.55, math.Nextafter32(1.55, 2)}
	box := recordThrow(t, filepath.Join(d.dir, "host.rtr"), speeds[0])
	recordThrow(t, filepath.Join(d.dir, "guest.rtr"), speeds[1])
	d.open(buildTestbed(t), "host.rtr", "guest.rtr", "-size", "1024x640")
	d.awaitStep("host.rtr vs guest.rtr .*paused$", 25, 25)
	d.awaitText(fmt.Sprint("body ", box.Index()), ui.Strong)
	d.awaitText("The games made different calls.", ui.Data)

	d.click("At the call", ui.Small.In(ui.Ink))
	d.awaitStep("paused$", 24, 24)
	name := d.awaitText("velocity.x (m/s)", ui.Data.In(ui.Faint))
	inspector := app.NewLayout(d.size, 1, app.Arrangement{Comparing: true}).Inspector // The banner has the values too.
	a := d.awaitTextIn(inspector, fmt.Sprint(speeds[0]), ui.Data.In(ui.Changed))
	b := d.awaitTextIn(inspector, fmt.Sprint(speeds[1]), ui.Data.In(ui.Differs))
	if a.Y != name.Y || b.Y <= a.Y || b.Y > a.Y+ui.RowHeight {
		t.Errorf("the field's name is at %v, A's value at %v, and B's at %v", name, a, b)
	}
}

func TestWindowOpensAndSavesByTheGTKDialog(t *testing.T) {
	d := newDesktop(t, image.Pt(1400, 1000))
	if exec.Command("pkg-config", "--exists", "gtk+-3.0").Run() != nil {
		t.Skip("GTK 3 is not installed (Debian: pkg-config libgtk-3-dev)")
	}
	recordThrow(t, filepath.Join(d.dir, "host.rtr"), 1)
	d.open(buildTestbed(t, "gtk"), "-size", "1024x640", "-step", "5")
	d.awaitStep("paused$", 5, 5)
	// GTK may drop what is typed while it starts, so the answer is given until it is taken.
	answer := func(shortcut, title, path string) {
		d.do("windowfocus", "--sync", d.window, "key", shortcut)
		dialog := func() string {
			found, _ := d.command("xdotool", "search", "--onlyvisible", "--name", title).Output()
			return strings.TrimSpace(string(found))
		}
		d.await("the dialog", func() bool { return dialog() != "" })
		d.await("the dialog to close", func() bool {
			id := dialog()
			if id != "" { // these fail if it has closed since
				_ = d.command("xdotool", "windowfocus", "--sync", id, "key", "ctrl+l", "ctrl+a", "sleep", "0.3", "type", path).Run()
				_ = d.command("xdotool", "sleep", "0.5", "key", "Return", "sleep", "1").Run()
			}
			return id == ""
		})
	}
	answer("ctrl+o", "^Open File$", filepath.Join(d.dir, "host.rtr"))
	d.awaitStep("· host.rtr · .*paused$", 0, 0)
	answer("ctrl+s", "^Save File$", filepath.Join(d.dir, "copy"))
	d.await("the copy", func() bool {
		run, err := recording.OpenFile(t.Context(), filepath.Join(d.dir, "copy.rtr"), recording.ReadOptions{})
		return err == nil && run.Last() == 60 && run.Close() == nil
	})
}

func TestWindowSetsDamagedSettingsAsideAndRemembersItsSize(t *testing.T) {
	d := newDesktop(t, image.Pt(1400, 1000))
	dir := filepath.Join(d.dir, ".config", "retrace")
	program := buildTestbed(t)
	check(t, os.MkdirAll(dir, 0o777))
	check(t, os.WriteFile(filepath.Join(dir, "testbed.json"), []byte(`{"width": 11`), 0o666))

	first := d.command(program, "-step", "0")
	check(t, first.Start())
	d.awaitWindow()
	d.await("the panels to follow", func() bool {
		d.do("windowsize", d.window, "1100", "700") // Ebiten undoes one that comes as it starts
		return d.awaitText("Help", ui.Body).X < 1100
	})
	check(t, first.Process.Signal(os.Interrupt))
	check(t, first.Wait())
	if _, err := os.Stat(filepath.Join(dir, "testbed-damaged.json")); err != nil {
		t.Error(err)
	}
	if kept, err := settings.Load(dir); err != nil || kept.Width != 1100 {
		t.Errorf("it kept %+v, %v", kept, err)
	}
	d.open(program, "-step", "0")
	if got := d.do("getwindowgeometry", d.window); !strings.Contains(got, "1100x700") {
		t.Errorf("the next window has %s", got)
	}
}
