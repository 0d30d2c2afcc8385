package draw3d_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWorld(t *testing.T, gravity float32) *physics3d.World {
	w, err := physics3d.NewWorld(physics3d.WorldDef{Gravity: geom3d.Vec{Y: gravity}, Capacity: physics3d.Capacity{Bodies: 16}})
	check(t, err)
	t.Cleanup(w.Close)
	return w
}

func add(t *testing.T, w *physics3d.World, def physics3d.BodyDef, shape geom3d.Shape) physics3d.BodyID {
	id, err := w.CreateBody(def)
	check(t, err)
	_, err = w.CreateShape(id, shape, physics3d.ShapeDef{UserData: uint64(id.Index())})
	check(t, err)
	return id
}

func dynamic(x, y float64) physics3d.BodyDef {
	return physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{X: x, Y: y}}
}

var (
	cube   = geom3d.Box(0.5, 0.5, 0.5)
	camera = render3d.Camera{Target: geom3d.Pos{Y: 1}, Distance: 10, Pitch: 0.3, View: image.Rect(0, 0, 240, 160)}
)

// yard has a resting cube, a sleeping one, a flying ball and a door on a limited hinge.
func yard(t *testing.T) *physics3d.World {
	w := newWorld(t, -10)
	ground := add(t, w, physics3d.BodyDef{}, geom3d.Plane{})
	add(t, w, dynamic(0, 0.5), cube)
	asleep := dynamic(-2, 0.5)
	asleep.Asleep = true
	add(t, w, asleep, cube)
	flying := dynamic(1, 3)
	flying.Velocity.X = 5
	add(t, w, flying, geom3d.Sphere{Radius: 0.3})
	door := add(t, w, dynamic(3, 1), geom3d.Box(0.5, 0.5, 0.1))
	hinge, err := w.CreateJoint(physics3d.RevoluteDef{A: ground, B: door, AnchorA: geom3d.Vec{X: 2.5, Y: 1}, AnchorB: geom3d.Vec{X: -0.5}, Axis: geom3d.Vec{Y: 1}})
	check(t, err)
	w.Joint(hinge).SetLimit(true, -1, 1)
	for range 3 {
		check(t, w.Step(1.0/60, 4))
	}
	return w
}

func paint(r *render3d.Renderer, fill func(*render3d.List)) *image.RGBA {
	var list render3d.List
	fill(&list)
	img := image.NewRGBA(camera.View)
	r.Draw(img, &list, camera)
	return img
}

func TestEachOverlayAddsAPictureOfItsOwnAndLeavesTheWorldAlone(t *testing.T) {
	w := yard(t)
	hash := w.Hash()
	var renderer render3d.Renderer
	seen := map[string]render.Overlay{}
	for _, set := range append([]render.Overlay{0}, render.AllOverlays()...) {
		img := paint(&renderer, func(l *render3d.List) {
			draw3d.World(l, w, draw3d.Style{})
			draw3d.Overlays(l, w, camera, draw3d.Style{}, set)
		})
		if other, same := seen[string(img.Pix)]; same {
			t.Errorf("%v looks like %v", set, other)
		}
		seen[string(img.Pix)] = set
	}
	if w.Hash() != hash || w.LastMisuse() != nil {
		t.Errorf("drawing has changed the world, or misused it: %v", w.LastMisuse())
	}
}

func TestAShapeIsPickedUnlessItIsHiddenOrAGhost(t *testing.T) {
	w := yard(t)
	at, _ := camera.ToScreen(geom3d.Pos{Y: 0.5})
	hideCube := func(data uint64) (color.NRGBA, bool) { return color.NRGBA{}, data == 1 }
	var renderer render3d.Renderer
	for _, c := range []struct {
		style draw3d.Style
		index int
	}{{draw3d.Style{}, 1}, {draw3d.Style{Tint: hideCube}, 0}, {draw3d.Style{Ghost: true}, -1}} {
		paint(&renderer, func(l *render3d.List) { draw3d.World(l, w, c.style) })
		hit, _ := renderer.Pick(at)
		if got := draw3d.PickedShape(w, hit).Index(); got != c.index {
			t.Errorf("in the style %+v the shape at the cube is %d, want %d", c.style, got, c.index)
		}
	}
}

func TestABlendTurnsABodyAboutItsCenterOfMassAndDoesNotSmearAJump(t *testing.T) {
	const dt = 1.0 / 30
	w := newWorld(t, 0)
	center := geom3d.Vec{X: 3}
	id := add(t, w, dynamic(0, 0), geom3d.Sphere{Center: center, Radius: 1})
	w.Body(id).SetSpin(geom3d.Vec{Y: 15})
	w.Body(id).SetVelocity(geom3d.Vec{Y: 6})
	var poses draw3d.Poses
	poses.Capture(w, dt)
	check(t, w.Step(dt, 4))
	blend := draw3d.Blend{From: &poses, Alpha: 0.5}
	pose := blend.Pose(w, id)
	if pose.ToWorld(center).Sub(geom3d.Pos{X: 3, Y: 0.1}).Len() > 1e-4 || math.Abs(float64(pose.Rotation.Angle())-0.25) > 0.01 {
		t.Errorf("halfway, the center is at %v, and the angle is %v", pose.ToWorld(center), pose.Rotation.Angle())
	}
	w.Body(id).SetPose(geom3d.Pos{X: 50}, geom3d.NoRot())
	if got := blend.Pose(w, id); got != w.Body(id).Pose() {
		t.Errorf("after a jump it is drawn at %v", got)
	}
}

func TestTheExtentLeavesOutPlanesAndStrays(t *testing.T) {
	w := yard(t)
	add(t, w, dynamic(0, -5000), cube)
	extent := draw3d.Extent(w)
	if !extent.ContainsPoint(geom3d.Pos{X: -2.5}) || !extent.ContainsPoint(geom3d.Pos{X: 3.5, Y: 3}) || extent.Max.Sub(extent.Min).Len() > 12 {
		t.Errorf("the extent is %v", extent)
	}
	small := draw3d.Picture{Width: 64, Height: 48}
	if bytes.Equal(draw3d.Image(w, small).Pix, draw3d.Image(newWorld(t, 0), small).Pix) {
		t.Error("the yard looks like an empty world")
	}
}

func TestFiguresAreDrawnAtTheirDepth(t *testing.T) {
	red := color.NRGBA{255, 0, 0, 255}
	figure := recording.Figure{A3D: geom3d.Pos{X: -2, Z: 4}, B3D: geom3d.Pos{X: 2, Y: 2, Z: 4}, Radius: 0.01, Color: red}
	at, _ := camera.ToScreen(geom3d.Pos{X: -2, Z: 4})
	var renderer render3d.Renderer
	for _, figure.Shape = range []recording.FigureShape{recording.Line, recording.Arrow, recording.Box, recording.Circle} {
		img := paint(&renderer, func(l *render3d.List) { draw3d.Figures(l, camera, figure) })
		if c := img.RGBAAt(int(at.X), int(at.Y)); c.R < 2*c.B {
			t.Errorf("a figure of shape %d leaves its first place %v", figure.Shape, c)
		}
	}
}
