package testbed

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
	"github.com/retrace/retrace/testbed/view/forms"
)

// tour3D is one visit to the real window, on the 3D pyramid. It is paused wherever it can be, as
// the window then rests.
type tour3D struct {
	tour
	scene  *kit.Scene
	lens   render3d.Camera
	played *recording.Run
}

var topCube = geom3d.Pos{Y: 9.5}

func TestATourOfThe3DWindowFromAnOrbitToAComparison(t *testing.T) {
	d := newDesktop(t, app.MinSize)
	program := buildTestbed(t)
	scene, err := scenes.Find("pyramid3d")
	check(t, err)
	v := &tour3D{tour: tour{desktop: d, layout: app.NewLayout(d.size, 1, app.Arrangement{})}, scene: scene}
	v.lens = kit3d.FormOf(scene).Camera(v.layout.World)

	d.open(program, "-scene", "pyramid3d", "-size", "1024x640", "-step", "5")
	v.awaitStep("paused$", 5, 5)
	v.pick("ctrl+s", "Save the run", "a.rtr")
	v.played = v.load("a.rtr")
	v.orbit()
	v.pickAndDrag()
	v.scrubBack()
	v.openSnapshotAndTape()
	v.compare()
}

func (v *tour3D) pixel(at geom3d.Pos) image.Point {
	p, _ := v.lens.ToScreen(at)
	return image.Pt(int(p.X), int(p.Y))
}

func (v *tour3D) worldAt(step uint64) *physics3d.World {
	v.t.Helper()
	cursor, err := v.played.Cursor()
	check(v.t, err)
	v.t.Cleanup(cursor.Close)
	check(v.t, cursor.Seek(step))
	return cursor.AnyWorld().(*physics3d.World)
}

// pictureOf draws a step of the saved run in software, with a scene's camera or else as a file of no scene opens.
func (v *tour3D) pictureOf(step uint64, art *kit.Scene, framedAt uint64) *image.RGBA {
	var x ui.Context
	x.Begin(ui.Input{Size: v.size}.Idle(), 1)
	subject := view.Subject{World: v.worldAt(framedAt), Art: art}
	viewport := forms.For(subject.World)
	viewport.Aim(subject, v.layout.World, false)
	subject.World = v.worldAt(step)
	viewport.Draw(&x, view.Picture{Subject: subject, Pane: v.layout.World, Status: true})
	img := image.NewRGBA(image.Rectangle{Max: v.size})
	render.Rasterize(img, x.Lists()...)
	return img
}

// unlikeness counts the pixels of the world, above any message, in which the window differs from a picture.
func (v *tour3D) unlikeness(want image.Image) int {
	area := v.layout.World
	area.Max.Y -= 80
	return unlike(v.screen(), want, area)
}

func (v *tour3D) awaitPicture(what string, want image.Image) {
	v.t.Helper()
	v.await(what, func() bool { return v.unlikeness(want) < 40 })
}

func (v *tour3D) orbit() {
	front := v.pictureOf(5, v.scene, 5)
	v.awaitPicture("the pyramid", front)
	sky := v.layout.World.Min.Add(image.Pt(40, 30))
	v.point(sky)
	v.do("mousedown", "1")
	nudge := 0
	v.await("the camera to turn", func() bool {
		nudge = (nudge + 20) % 100
		v.point(sky.Add(image.Pt(100+nudge, 0)))
		return v.unlikeness(front) > 10_000
	})
	v.do("mouseup", "1")
	v.do("key", "f")
	v.awaitPicture("the first view again", front)
}

func (v *tour3D) pickAndDrag() {
	v.point(v.pixel(topCube))
	v.do("click", "1")
	v.awaitText("body 385", ui.Strong)
	v.awaitText("yaw", ui.Data.In(ui.Faint))

	v.do("key", "p")
	v.awaitStep("60 Hz$", 6, 1<<63)
	v.do("mousedown", "1")
	v.await("the drag's calls", func() bool { return count(v.screen(), v.layout.Calls, render.Mix(ui.Well, ui.Accent, 0.55)) > 12 })
	goal := v.pixel(topCube).Add(image.Pt(150, 0))
	v.point(goal)
	v.awaitStep("60 Hz$", v.awaitTitle("60 Hz$")+40, 1<<63)
	v.do("key", "p")
	v.last = v.awaitTitle("paused$")
	v.do("mouseup", "1")
	// In a slow frame, Escape would count as part of the next shortcut.
	v.await("nothing to be selected", func() bool {
		v.do("key", "Escape")
		_, found := locate(v.screen(), "pyramid3d", ui.Strong)
		return found
	})
	v.pick("ctrl+s", "Save the run", "b.rtr")

	v.played = v.load("b.rtr")
	start, end := v.worldAt(0), v.worldAt(v.last)
	hit, _ := kit3d.Draggable(start, kit.RayThrough(v.lens.Eye(), topCube))
	if at := v.pixel(end.Body(hit.Body).Position()); !at.In(image.Rectangle{Min: goal, Max: goal}.Inset(-30)) {
		v.t.Fatalf("at step %d the cube is at %v, and the pointer at %v", v.last, at, goal)
	}
}

func (v *tour3D) scrubBack() {
	v.awaitPicture("the dragged cube", v.pictureOf(v.last, v.scene, 0))
	track := v.layout.Bar
	v.point(image.Pt(track.Min.X+track.Dx()/60, track.Max.Y-5))
	v.do("mousedown", "1")
	step := v.awaitStep("paused$", 1, v.last-30)
	v.do("mouseup", "1")
	v.awaitPicture("an earlier step", v.pictureOf(step, v.scene, 0))
}

// export writes some steps of the saved run to a file.
func (v *tour3D) export(name string, kind recording.Kind, first, last uint64) {
	v.t.Helper()
	part, err := v.played.Range(first, last)
	check(v.t, err)
	file, err := os.Create(filepath.Join(v.dir, name))
	check(v.t, err)
	check(v.t, part.Write(v.t.Context(), file, kind))
	check(v.t, file.Close())
}

func (v *tour3D) openSnapshotAndTape() {
	v.export("end.snap", recording.Snapshot, v.last, v.last)
	v.pick("ctrl+o", "Open a recording", "end.snap")
	v.awaitStep("· end.snap ·", v.last, v.last)
	v.awaitPicture("the snapshot", v.pictureOf(v.last, nil, v.last))

	first := v.last - 40
	v.export("drag.tape", recording.Tape, first, v.last)
	v.pick("ctrl+o", "Open a recording", "drag.tape")
	v.awaitStep("· drag.tape ·", first, first)
	v.do("key", "period")
	step := v.awaitStep("paused$", first+1, v.last)
	v.awaitPicture("the tape's next step", v.pictureOf(step, nil, first))
	v.do("key", "End")
	v.awaitStep("paused$", v.last, v.last)
	v.awaitPicture("the tape's last step", v.pictureOf(v.last, nil, first))
}

// compare opens the run with the drag beside one that was left alone.
func (v *tour3D) compare() {
	play, err := v.scene.New(1)
	check(v.t, err)
	defer play.World.Close()
	rec, err := recording.CreateAny(filepath.Join(v.dir, "calm.rtr"), play.World, recording.Options{Facts: map[string]string{"scene": v.scene.Name}})
	check(v.t, err)
	for range v.last {
		check(v.t, play.Step(kit.Input{}, kit.Dt))
	}
	check(v.t, rec.Close())

	v.pick("ctrl+o", "Open a recording", "calm.rtr")
	v.awaitTitle("· calm.rtr ·")
	v.pick("ctrl+d", "Compare with", "b.rtr")
	v.awaitStep("calm.rtr vs b.rtr .*paused$", 6, v.last-30)
	v.do("key", "End")
	v.awaitStep("paused$", v.last, v.last)
	// The dragged cube is in the sky, where nothing else is orange.
	world := app.NewLayout(v.size, 1, comparingPyramids).World
	sky := image.Rect(world.Min.X+world.Dx()*3/5, world.Min.Y, world.Max.X-80, world.Min.Y+world.Dy()/4)
	v.await("run B's edges", func() bool { return count(v.screen(), sky, render.Ghost) > 15 })
}
