package app

import (
	"image"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view/view3d"
)

var (
	topCube     = geom3d.Pos{Y: 9.5}
	topCubeBody = recording.Object{Kind: "body", Index: 385}
)

// new3DUser has played the 3D pyramid for 30 steps.
func new3DUser(t *testing.T) *user { return userOf(t, Config{Scene: scene(t, "pyramid3d")}) }

func (u *user) camera3D() render3d.Camera { return u.work.viewport.(*view3d.Viewport).Projection() }

func (u *user) at3D(place geom3d.Pos) render.Point {
	at, _ := u.camera3D().ToScreen(place)
	return at
}

func (u *user) body3D(o recording.Object) physics3d.Body {
	u.t.Helper()
	w := u.work.subject(0).World.(*physics3d.World)
	for id := range w.Bodies() {
		if recording.ObjectOf(id) == o {
			return w.Body(id)
		}
	}
	u.t.Fatalf("there is no %v", o)
	return physics3d.Body{}
}

func (u *user) sky() render.Point { return ui.Pt(u.Layout().World.Min.X+30, u.Layout().World.Min.Y+20) }

// paint has the world painted as a window would, and returns the picture and its version.
func (u *user) paint() (*image.RGBA, uint64) {
	u.t.Helper()
	for _, list := range u.Lists() {
		if list.Bitmap != nil {
			return list.Bitmap.Pixels()
		}
	}
	u.t.Fatal("no layer has a bitmap")
	return nil, 0
}

// hiddenBall records a ball behind a wall, and gives it a velocity before the third of 20 steps.
func hiddenBall(t *testing.T, push float32) string {
	t.Helper()
	w, err := physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 4}})
	check(t, err)
	defer w.Close()
	add := func(z float64, shape geom3d.Shape) physics3d.BodyID {
		id, err := w.CreateBody(physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{Z: z}})
		check(t, err)
		_, err = w.CreateShape(id, shape, physics3d.ShapeDef{})
		check(t, err)
		return id
	}
	add(0, geom3d.Box(4, 3, 0.2))
	ball := add(-1.5, geom3d.Sphere{Radius: 0.7})
	path := filepath.Join(t.TempDir(), "ball.rtr")
	rec, err := recording.CreateAny(path, w, recording.Options{})
	check(t, err)
	rec.Label(ball, "the ball")
	for step := 1; step <= 20; step++ {
		if step == 3 {
			w.Body(ball).SetVelocity(geom3d.Vec{X: push})
		}
		check(t, w.Step(1.0/60, 4))
		rec.Draw(recording.Figure{Shape: recording.Text, A3D: geom3d.Pos{Z: 2}, Text: "in front"})
	}
	check(t, rec.Close())
	return path
}

func TestADragOnTheSkyOrbitsAndKeepsTheSelection(t *testing.T) {
	u := new3DUser(t)
	u.clickAt(u.at3D(topCube))
	before := u.camera3D()
	u.drag(u.sky(), shifted(u.sky(), 100, 30))
	after := u.camera3D()
	if u.selected() != topCubeBody || after.Yaw > before.Yaw-0.5 || after.Pitch < before.Pitch+0.1 || after.Target != before.Target || u.Session().Tracks()[0].Played {
		t.Errorf("%v is selected, and the camera went from %+v to %+v", u.selected(), before, after)
	}
	u.press("F")
	u.idle(1)
	if u.camera3D() != before {
		t.Errorf("fitting gives %+v, want %+v", u.camera3D(), before)
	}
	u.slowClick(u.sky())
	if !u.work.selection.Empty() {
		t.Errorf("a click on the sky leaves %v selected", u.selected())
	}
}

func TestThe3DCameraKeepsWhatIsUnderThePointerThere(t *testing.T) {
	u := new3DUser(t)
	u.press("P")
	face := geom3d.Pos{Y: 9.5, Z: 0.5}
	expectAt := func(gesture string, want render.Point) {
		t.Helper()
		if got := u.at3D(face); max(got.X-want.X, want.X-got.X, got.Y-want.Y, want.Y-got.Y) > 1.5 {
			t.Errorf("after %s the face is at %v, want %v", gesture, got, want)
		}
	}
	at := u.at3D(face)
	before := u.camera3D()
	u.frames(2, ui.Input{Pointer: at, Wheel: 2})
	expectAt("a zoom", at)
	u.drag(at, shifted(at, 60, 0)) // During a pause a drag orbits, even from a body.
	expectAt("an orbit", at)
	u.frames(1, ui.Input{Pointer: at, Right: ui.Button{Pressed: true, Held: true}})
	u.frames(1, ui.Input{Pointer: shifted(at, 50, 80), Right: ui.Button{Held: true}})
	expectAt("a pan", shifted(at, 50, 80))
	if after := u.camera3D(); after.Distance > 0.6*before.Distance || after.Yaw == before.Yaw {
		t.Errorf("the camera went from %+v to %+v", before, after)
	}
}

func TestADragMovesA3DBodyAndNotTheCamera(t *testing.T) {
	u := new3DUser(t)
	before := u.camera3D()
	from := u.at3D(topCube)
	to := shifted(from, 120, 0)
	u.hold(from)
	u.pull(from, to)
	u.frames(30, ui.Input{Pointer: to, Left: ui.Button{Held: true}})
	if at := u.at3D(u.body3D(topCubeBody).Position()); at.X < to.X-25 || u.camera3D() != before || u.selected() != topCubeBody {
		t.Errorf("the cube is at %v and the pointer at %v; %v is selected", at, to, u.selected())
	}
}

func TestA3DToolWaitsAtItsRingAndActsAlongTheRay(t *testing.T) {
	u := new3DUser(t)
	u.press("P")
	u.frames(1, ui.Input{Pointer: u.at3D(topCube), Pressed: []ui.Key{"Digit4"}})
	u.idle(1)
	u.find("delete")
	u.press(".")
	u.idle(1)
	if u.Session().State(0).Has(topCubeBody) {
		t.Error("the top cube is still there")
	}
}

func TestTheInspectorReadsAndSetsRotationsVectorsAndSizes(t *testing.T) {
	u := new3DUser(t)
	u.size = image.Pt(1280, 1000)
	u.press("P")
	u.selectObject("body 385")
	u.setField("yaw", "90, 0, 0")
	u.setField("pitch", "30")
	u.setField("position.y", "1, 12, -3")
	body := u.body3D(topCubeBody)
	forward := body.Rotation().Apply(geom3d.Vec{Z: 1})
	if forward.Sub(geom3d.Vec{X: 0.866, Y: -0.5}).Len() > 1e-3 || body.Position() != (geom3d.Pos{X: 1, Y: 12, Z: -3}) {
		t.Errorf("the cube is at %v, and faces %v; the message is %q", body.Position(), forward, u.Message().Text)
	}
	if yaw, pitch := u.beside("yaw")[0].Text, u.beside("pitch")[0].Text; yaw != "90" || pitch != "30" {
		t.Errorf("the yaw reads %s, and the pitch %s", yaw, pitch)
	}
	u.setField("velocity.x", "1, fast, 3")
	u.expectMessage(`velocity.y cannot be "fast"`, true)

	u.selectObject("shape 385")
	if kind, size := u.beside("kind")[0].Text, u.beside("size")[0].Text; kind != "box" || size != "1 × 1 × 1" {
		t.Errorf("the shape reads as a %s of %s", kind, size)
	}
}

func TestThe3DPictureIsPaintedOnlyWhenItChanges(t *testing.T) {
	u := new3DUser(t)
	u.press("P")
	u.idle(10)
	_, version := u.paint()
	expect := func(action string, painted bool) {
		t.Helper()
		u.idle(10)
		img, now := u.paint()
		if (now != version) != painted || img.Rect.Size() != u.Layout().World.Size() {
			t.Errorf("after %s the version went from %d to %d, at a size of %v", action, version, now, img.Rect.Size())
		}
		version = now
	}
	u.wander(5)
	expect("moving the pointer", false)
	u.slowClick(u.at3D(topCube))
	expect("selecting", true)
	u.press("Home")
	expect("a seek", true)
	u.click("Overlays", "Bounding boxes")
	expect("an overlay", true)
	u.press("Escape", "F1")
	u.paint()
	_, version = u.paint()
	u.press("F1")
	expect("closing the help", false)
}

func TestTheCameraFollowsA3DBodyBetweenSteps(t *testing.T) {
	u := newUser(t)
	u.drop(hiddenBall(t, 6))
	u.selectObject("the ball")
	u.press("T", "P")
	u.idle(10)
	blended := u.work.subject(0).Blend3D
	want := u.body3D(u.selected()).Position().X - float64(1-blended.Alpha)*6/60
	if got := u.camera3D().Target.X; blended.From == nil || want < 0.3 || got < want-1e-3 || got > want+1e-3 {
		t.Errorf("at an alpha of %v the camera looks at x = %v, want %v", blended.Alpha, got, want)
	}
}

func TestAClickGoesOnToThe3DBodyBehind(t *testing.T) {
	u := newUser(t)
	u.drop(hiddenBall(t, 0))
	var picked []string
	for range 4 {
		u.slowClick(u.at3D(geom3d.Pos{Z: -1.5}))
		picked = append(picked, u.selected().String())
	}
	if got := strings.Join(picked, ", "); got != "body 0, shape 0, body 1, shape 1" {
		t.Errorf("four clicks pick %s", got)
	}
}

func TestA3DBodyThatDiffersShowsThroughWhatHidesIt(t *testing.T) {
	u := newUser(t)
	orange := func() (n int) {
		u.press("Escape")
		u.idle(10)
		img, _ := u.paint()
		at := u.at3D(geom3d.Pos{Z: -1.5}).X - float32(u.Layout().World.Min.X)
		for y := img.Rect.Dy() / 4; y < img.Rect.Dy()*3/4; y++ {
			if c := img.RGBAAt(int(at), y); c.R > c.B {
				n++
			}
		}
		return n
	}
	u.drop(hiddenBall(t, 1), hiddenBall(t, 1.0000001))
	differing := orange()
	u.press("Home")
	if same := orange(); differing <= same || u.Session().Diff().Step != 3 {
		t.Errorf("%d pixels of the wall are orange where the runs differ, and %d where they do not", differing, same)
	}
}

func TestA2DRunAndA3DRunAreNotCompared(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 5, 0), hiddenBall(t, 0))
	u.expectMessage("game.rtr is a 2D run and ball.rtr is a 3D run, so they cannot be compared", true)
	u.expectTracks("pyramid")
}

func TestA3DRunIsExportedWithItsOverlays(t *testing.T) {
	u := userOf(t, Config{Settings: kept(t)})
	u.drop(hiddenBall(t, 6))
	for _, o := range overlay.All {
		u.Settings.Overlays = append(u.Settings.Overlays, o.Name)
	}
	u.goTo("10")
	u.find("the ball")
	want := u.at3D(geom3d.Pos{Z: 2})
	if at := u.find("in front").At; at.X > want.X || at.X < want.X-40 || at.Y > want.Y || at.Y < want.Y-20 {
		t.Errorf("the game's text is at %v, and its place at %v", at, want)
	}
	open := func(path string) *os.File {
		file, err := os.Open(path)
		check(t, err)
		t.Cleanup(func() { check(t, file.Close()) })
		return file
	}
	still, err := png.Decode(open(u.export("Export a PNG", "ball.png")))
	check(t, err)
	size := still.Bounds().Size()
	if r, _, b, _ := still.At(size.X/3, size.Y/3).RGBA(); size != u.Layout().World.Size() || r+b < 0x10000 {
		t.Errorf("the PNG is %v, and shows no wall", size)
	}
	film, err := gif.DecodeAll(open(u.export("Export a GIF", "ball.gif")))
	check(t, err)
	if len(film.Image) < 9 {
		t.Errorf("the GIF has %d frames", len(film.Image))
	}
}

func TestTheInspectorEditsA3DCharacterVehicleSoftBodyAndVolume(t *testing.T) {
	for _, c := range []struct{ scene, object, field, text string }{
		{"platformer3d", "character 0", "height", "2"},
		{"rally3d", "vehicle 0", "maxTorque", "400"},
		{"rally3d", "wheel 0", "radius", "0.5"},
		{"cloth3d", "softBody 0", "gravityScale", "-1"},
		{"harbour3d", "volume 0", "userData", "7"},
	} {
		u := userOf(t, Config{Scene: scene(t, c.scene)})
		u.size = image.Pt(1280, 1600)
		u.press("P")
		u.selectObject(c.object)
		u.setField(c.field, "1e30")
		u.expectMessage("", true)
		u.setField(c.field, c.text)
		u.press(".")
		if got := u.beside(c.field)[0].Text; got != c.text || u.Message().Error {
			t.Errorf("a step later, the %s of %s is %s, and the message %q", c.field, c.object, got, u.Message().Text)
		}
	}
}
