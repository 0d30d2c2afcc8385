package testbed

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view/forms"
)

// tour is one visit to the real window, on the pyramid.
type tour struct {
	*desktop
	layout app.Layout
	camera render.Camera

	last     uint64 // of the first run, saved as a.rtr
	branched uint64 // the step from which the second goes another way
}

var (
	pyramidTop = geom.Pos{Y: 19.45}
	openAir    = geom.Pos{X: 14, Y: 18}
)

func TestATourOfTheWindowFromADragToAComparison(t *testing.T) {
	d := newDesktop(t, app.MinSize)
	program := buildTestbed(t)
	scene, err := scenes.Find("pyramid")
	check(t, err)
	v := &tour{desktop: d, layout: app.NewLayout(d.size, 1, app.Arrangement{})}
	v.camera = render.Fit(kit2d.FormOf(scene).View, v.layout.World)

	d.open(program, "-scene", "pyramid", "-size", "1024x640")
	v.dragABox()
	v.cycleRates()
	v.pauseAndSave()
	v.scrubBack()
	v.selectAndRead()
	v.playOnAndBranch()
	v.reopenAndCompare()
	v.openDamagedFiles()

	// The command line, with flags after the files, shows the same comparison.
	args := []string{"a.rtr", "b.rtr", "-size", "1024x640", "-step", strconv.FormatUint(v.branched+1, 10), "-screenshot", "two.png"}
	if out, err := d.command(program, args...).CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("testbed %v: %v\n%s", args, err, out)
	}
	if !v.showsComparison(readPNG(t, filepath.Join(d.dir, "two.png"))) {
		t.Error("the screenshot does not show the comparison")
	}
}

func (v *tour) pixel(at geom.Pos) image.Point {
	p := v.camera.ToScreen(at)
	return image.Pt(int(p.X), int(p.Y))
}

func (v *tour) around(at geom.Pos) image.Rectangle {
	return image.Rectangle{Min: v.pixel(at), Max: v.pixel(at)}.Inset(-4)
}

// awaitBox waits until a box covers a place, or until nothing does.
func (v *tour) awaitBox(at geom.Pos, there bool) {
	v.t.Helper()
	v.await("a box to come or go", func() bool {
		empty := count(v.screen(), v.around(at), render.Background)
		return there && empty == 0 || !there && empty == 64
	})
}

func (v *tour) dragABox() {
	v.awaitStep(`pyramid · step \d+ · 60 Hz$`, 90, 1<<63)
	v.awaitBox(pyramidTop, true)
	v.awaitBox(openAir, false)
	v.point(v.pixel(pyramidTop))
	v.do("mousedown", "1")
	v.await("the drag's calls", func() bool { return count(v.screen(), v.layout.Calls, render.Mix(ui.Well, ui.Accent, 0.55)) > 40 })
	v.point(v.pixel(openAir))
	v.awaitBox(openAir, true)
	v.awaitBox(pyramidTop, false)
	v.awaitStep("60 Hz$", v.awaitTitle("60 Hz$")+60, 1<<63)
	v.do("mouseup", "1")
	v.awaitBox(openAir, false)
}

func (v *tour) cycleRates() {
	for _, rate := range []string{"30 Hz snapped$", "30 Hz blended$", "60 Hz$"} {
		v.do("key", "i")
		v.awaitStep(rate, v.awaitTitle(rate)+10, 1<<63)
	}
}

// pick answers the file dialog.
func (v *tour) pick(shortcut, dialog, name string) {
	v.t.Helper()
	v.do("key", shortcut)
	v.awaitTitle(dialog)
	v.do("type", name)
	v.do("key", "Return")
	v.awaitTitle("paused$")
}

func (v *tour) load(name string) *recording.Run {
	v.t.Helper()
	run, err := recording.OpenFile(v.t.Context(), filepath.Join(v.dir, name), recording.ReadOptions{Engines: forms.Engines()})
	check(v.t, err)
	v.t.Cleanup(func() { check(v.t, run.Close()) })
	return run
}

func (v *tour) cursor(name string) *recording.Cursor {
	v.t.Helper()
	cursor, err := v.load(name).Cursor()
	check(v.t, err)
	v.t.Cleanup(cursor.Close)
	return cursor
}

// pauseAndSave reads from the file what the drag and the rates did to the world.
func (v *tour) pauseAndSave() {
	v.do("key", "p", "Escape")
	v.last = v.awaitTitle("paused$")
	v.pick("ctrl+s", "Save the run", "a.rtr")

	run := v.load("a.rtr")
	cursor := v.cursor("a.rtr")
	w := cursor.World()
	box, _ := kit2d.Draggable(w, pyramidTop)
	var slow, held int
	for cursor.Next() {
		w = cursor.World()
		if run.Dt(cursor.Step()) == 1.0/30 {
			slow++
		}
		if w.Counters().Joints == 1 && w.Body(box).Position().Sub(openAir).Len() < 0.5 {
			held++
		}
	}
	if run.Last() != v.last || slow < 20 || held < 20 || w.Counters().Joints != 0 {
		v.t.Fatalf("paused at step %d, the file has %d steps, %d at 30 Hz, %d holding the box, and ends with %d joints",
			v.last, run.Last(), slow, held, w.Counters().Joints)
	}
}

// awaitPictureOf waits until the window shows what the software back end draws
// for a step of the first run.
func (v *tour) awaitPictureOf(step uint64) {
	v.t.Helper()
	cursor := v.cursor("a.rtr")
	check(v.t, cursor.Seek(step))
	list := render.List{Clip: v.camera.View}
	new(sceneview.Renderer).Draw(&list, cursor.World(), sceneview.View{Camera: v.camera})
	want := image.NewRGBA(image.Rectangle{Max: v.size})
	render.Rasterize(want, &list)
	middle := v.camera.View
	middle.Min.Y += 44 // leaves out the scale bar
	middle.Max.Y -= 80 // and messages
	v.await("the picture of the step", func() bool { return unlike(v.screen(), want, middle) < 40 })
}

func (v *tour) scrubBack() {
	v.awaitPictureOf(v.last)
	track := v.layout.Bar
	v.point(image.Pt(track.Min.X+track.Dx()/5, track.Max.Y-5))
	v.do("mousedown", "1")
	span := max(v.last, 600)
	v.awaitPictureOf(v.awaitStep("paused$", span/5-span/200, span/5+span/200))
	v.point(image.Pt(0, 100)) // a drag may leave the timeline
	v.awaitStep("paused$", 0, 0)
	v.do("mouseup", "1")
	v.awaitPictureOf(0)
	v.awaitBox(pyramidTop, true)
}

// selectAndRead finds on the screen the value that the file has for the box under the pointer.
func (v *tour) selectAndRead() {
	v.do("key", "shift+period")
	step := v.awaitStep("paused$", 10, 1<<63)
	cursor := v.cursor("a.rtr")
	check(v.t, cursor.Seek(step))
	box, _ := kit2d.Draggable(cursor.World(), pyramidTop)
	v.point(v.pixel(pyramidTop))
	v.do("click", "1")
	v.awaitText(fmt.Sprint("body ", box.Index()), ui.Strong)
	y := cursor.World().Body(box).Position().Y
	name := v.awaitText("position.y", ui.Data.In(ui.Faint))
	value := v.awaitText(fmt.Sprint(y), ui.Data.In(ui.Changed))
	if _, found := locate(v.screen(), fmt.Sprint(y+1), ui.Data.In(ui.Changed)); found || name.Y != value.Y {
		v.t.Fatalf("position.y is at %v, and its value at %v; a wrong value is found too: %v", name, value, found)
	}
}

func (v *tour) openDamagedFiles() {
	data, err := os.ReadFile(filepath.Join(v.dir, "a.rtr"))
	check(v.t, err)
	check(v.t, os.WriteFile(filepath.Join(v.dir, "stump.rtr"), data[:20], 0o666))
	data[len(data)-200] ^= 0xff
	check(v.t, os.WriteFile(filepath.Join(v.dir, "harmed.rtr"), data, 0o666))

	message := func() bool { return count(v.screen(), image.Rectangle{Max: v.size}, ui.Alarm) > 300 }
	if message() {
		v.t.Fatal("an error shows already")
	}
	v.pick("ctrl+o", "Open a recording", "stump.rtr")
	v.await("the message", message)
	v.awaitTitle("a.rtr vs b.rtr")
	v.pick("ctrl+o", "Open a recording", "harmed.rtr")
	v.awaitTitle("· harmed.rtr · step 0")
	v.await("the message", message)
}

func (v *tour) playOnAndBranch() {
	v.do("key", "p")
	v.awaitStep("replaying$", 1, v.last)
	v.awaitStep("60 Hz$", v.last+1, 1<<63)
	v.awaitBox(pyramidTop, false) // so the drag was replayed

	v.do("key", "p")
	v.awaitTitle("paused$")
	v.do("key", "Home")
	v.awaitStep("paused$", 0, 0)
	v.do("key", "shift+period")
	v.branched = v.awaitStep("paused$", 10, 1<<63)
	v.point(v.pixel(geom.Pos{Y: 10}))
	v.do("key", "b", "p")
	v.awaitStep("60 Hz$", v.branched+60, 1<<63)
	v.do("key", "p")
	v.awaitTitle("paused$")
	v.pick("ctrl+s", "Save the run", "b.rtr")
}

func (v *tour) reopenAndCompare() {
	v.pick("ctrl+o", "Open a recording", "b.rtr")
	v.awaitStep("· b.rtr · .*paused$", 0, 0)
	v.do("key", "End")
	v.awaitText(fmt.Sprintf("/ %d", v.awaitStep("paused$", v.branched+60, 1<<63)), ui.Dim)

	// This time by the pointer.
	v.click("Open", ui.Body)
	v.awaitTitle("Open a recording")
	v.click("a.rtr", ui.Body)
	v.do("key", "Return")
	v.awaitStep("· a.rtr · .*paused$", 0, 0)
	v.pick("ctrl+d", "Compare with", "b.rtr")
	v.awaitStep("a.rtr vs b.rtr .*paused$", v.branched+1, v.branched+1)
	v.await("lanes and outlines", func() bool { return v.showsComparison(v.screen()) })
}

// showsComparison looks for B's outlines, and for lanes that are marked from the
// branch on, in the parts that a new ball changes and no others.
func (v *tour) showsComparison(img image.Image) bool {
	l := app.NewLayout(v.size, 1, comparingPyramids)
	marked := func(part physics.Part, from, to uint64) bool {
		lane := l.Lanes[part]
		x := func(step uint64) int { return lane.Min.X + int(step)*lane.Dx()/int(v.last) }
		return count(img, image.Rect(x(from), lane.Min.Y, x(to), lane.Max.Y), render.Ghost) > 0
	}
	return count(img, l.World, render.Ghost) > 10 &&
		!marked(physics.PartBodies, 0, v.branched) && marked(physics.PartBodies, v.branched, v.branched+20) &&
		marked(physics.PartGame, v.branched, v.branched+20) && !marked(physics.PartWorld, 0, v.branched)
}
