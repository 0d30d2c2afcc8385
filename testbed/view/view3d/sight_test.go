package view3d

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

var (
	testPane = image.Rect(0, 0, 240, 200)
	ballAt   = geom3d.Pos{Y: 1}
)

// stage is a red ball, which is the hero, and some gray scenery.
type stage struct {
	Viewport
	subject view.Subject
	ball    physics3d.BodyID
}

func newStage(t *testing.T, scenery ...geom3d.Shape) *stage {
	const red = 1
	s := new(stage)
	scene := &kit.Scene{Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-4, -1, -4, 4, 3, 4), Pitch: 0.2},
		Def:  physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 4, Shapes: 8}},
		Build: func(b *kit3d.Builder) {
			b.Static(geom3d.Pos{}, 0, scenery...)
			s.ball = b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: ballAt}, physics3d.ShapeDef{UserData: red}, geom3d.Sphere{Radius: 1})
		},
		Tint: func(userData uint64) (color.NRGBA, bool) { return color.NRGBA{R: 255, A: 255}, userData == red },
	}}
	_, w := scenetest.Start3D(t, scene)
	s.subject = view.Subject{World: w, Art: scene}
	s.Aim(s.subject, testPane, false)
	return s
}

func (s *stage) makeBallTheHero() {
	kit3d.FormOf(s.subject.Art).Hero = func(*physics3d.World) physics3d.BodyID { return s.ball }
}

func (s *stage) draw() []*render.List {
	var x ui.Context
	x.Begin(ui.Input{Size: testPane.Max}.Idle(), 1)
	s.canvases[0] = canvas{}
	s.Draw(&x, view.Picture{Subject: s.subject, Pane: testPane, Status: true})
	return x.Lists()
}

// colorOfBall returns the pixel at the ball's center.
func (s *stage) colorOfBall() color.RGBA {
	img := image.NewRGBA(testPane)
	render.Rasterize(img, s.draw()...)
	at, _ := s.projection.ToScreen(ballAt)
	return img.RGBAAt(int(at.X), int(at.Y))
}

func (s *stage) showsBall() bool {
	c := s.colorOfBall()
	return int(c.R) > int(c.B)+20
}

// field returns a height field of 40 m a side about the origin, with a ridge of some height at z = 4.
func field(t *testing.T, ridge float32) geom3d.Shape {
	const side = 21
	heights := make([]float32, side*side)
	for column := range side {
		heights[12*side+column] = ridge
	}
	land, err := geom3d.NewHeightField(heights, side, 2)
	scenetest.Check(t, err)
	return land.At(geom3d.Vec{X: -20, Z: -20}, geom3d.NoRot())
}

func slabAt(y float32) geom3d.Shape {
	return geom3d.Box(30, 0.5, 30).At(geom3d.Vec{Y: y}, geom3d.NoRot())
}

func TestWhatStandsOnTheGroundIsSeenAndPickedFromUnderIt(t *testing.T) {
	for name, ground := range map[string]geom3d.Shape{"a slab": slabAt(-0.5), "a height field": field(t, 0), "a plane": geom3d.Plane{}} {
		for _, pitch := range []float64{-0.3, -0.8, -1.5} {
			s := newStage(t, ground)
			s.projection.Pitch = pitch
			at, _ := s.Locate(s.subject, recording.ObjectOf(s.ball))
			if picked := s.Pick(s.subject, at, 0); !s.showsBall() || picked[0] != recording.ObjectOf(s.ball) {
				t.Errorf("under %s at a pitch of %v, the ball's pixel is %v, and a click picks %v", name, pitch, s.colorOfBall(), picked)
			}
		}
	}
}

func TestACeilingAndAHillStaySolid(t *testing.T) {
	for name, scenery := range map[string][]geom3d.Shape{"a ceiling": {slabAt(-0.5), slabAt(6)}, "a hill": {field(t, 9)}} {
		s := newStage(t, scenery...)
		for _, distance := range []float64{12, 25} { // over the ground, and beyond the hill's edge
			s.projection.Distance = distance
			s.projection.Pitch = 0.05
			if ground := (sight{worldOf(s.subject), s.projection}).groundOverhead(); len(ground) > 0 {
				t.Errorf("%s is see-through from %v m", name, distance)
			}
		}
	}
}

func TestNoSceneOpensWithSeeThroughGroundOrAnEmptyView(t *testing.T) {
	for _, scene := range scenes.OfDimensions(3) {
		if scenes.IsBenchmark(scene) {
			continue
		}
		_, w := scenetest.Start3D(t, scene)
		var v Viewport
		v.Aim(view.Subject{World: w, Art: scene}, testPane, false)
		if s := (sight{w, v.projection}); len(s.groundOverhead()) > 0 || s.isEmpty() {
			t.Errorf("%s: the ground overhead is %v, and the view is empty: %v", scene.Name, s.groundOverhead(), s.isEmpty())
		}
	}
}

func TestAHeroIsSeenAndPickedThroughAWall(t *testing.T) {
	s := newStage(t, slabAt(-0.5), geom3d.Box(3, 4, 0.5).At(geom3d.Vec{Z: 4}, geom3d.NoRot()))
	if s.showsBall() {
		t.Fatal("the wall does not hide an ordinary body")
	}
	s.makeBallTheHero()
	if !s.showsBall() {
		t.Errorf("the hero's pixel is %v", s.colorOfBall())
	}
	at, _ := s.Locate(s.subject, recording.ObjectOf(s.ball))
	if picked := s.Pick(s.subject, at, 0); picked[0] != recording.ObjectOf(s.ball) {
		t.Errorf("a click on the hero picks %v", picked)
	}
}

func TestAHeroBehindAHillHasASilhouette(t *testing.T) {
	s := newStage(t, field(t, 5))
	hill := s.colorOfBall()
	s.makeBallTheHero()
	if got := s.colorOfBall(); int(got.G) < int(hill.G)+20 {
		t.Errorf("the hero's pixel is %v, and the hill's %v", got, hill)
	}
}

func TestAViewOfNothingSaysHowToGetBack(t *testing.T) {
	s := newStage(t, slabAt(-0.5))
	s.Moved = true
	advises := func() bool {
		return slices.ContainsFunc(s.draw()[0].Labels, func(l render.Label) bool { return l.Text == nothingInView })
	}
	if advises() {
		t.Error("it does so with the ball in view")
	}
	s.projection.Target.Y = -40
	if !advises() {
		t.Error("it does not from far below the ground")
	}
	s.projection.Target = geom3d.Pos{X: 20}
	s.projection.Pitch = -1
	if !advises() {
		t.Error("it does not with only the underside of the ground in view")
	}
	if _, solid := s.pivotAt(s.subject, ui.Center(testPane)); solid {
		t.Error("a drag there would swing the scene about the ground that it sees through")
	}
}
