package kit3d_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
)

var (
	view  = kit3d.View{Bounds: kit3d.Bounds(-10, 0, -10, 10, 10, 10), Yaw: 0.5, Pitch: 0.4}
	crate = geom3d.Pos{Y: 0.5}
)

// start plays a scene of one crate on the ground, and returns the crate.
func start(t *testing.T) (*kit.Play, *physics3d.World, physics3d.Body) {
	t.Helper()
	var id physics3d.BodyID
	p, w := scenetest.Start3D(t, &kit.Scene{Form: &kit3d.Form{
		View: view,
		Def:  physics3d.WorldDef{Gravity: geom3d.Vec{Y: -10}, Capacity: physics3d.Capacity{Bodies: 2}},
		Build: func(b *kit3d.Builder) {
			b.Ground(50)
			id = b.Dynamic(crate, role.Crate, geom3d.Box(0.5, 0.5, 0.5))
		},
	}})
	return p, w, w.Body(id)
}

func repeat(t *testing.T, p *kit.Play, steps int, in kit.Input) {
	t.Helper()
	for range steps {
		scenetest.Check(t, p.Step(in, kit.Dt))
	}
}

func TestADragPullsAPointOntoTheRayAtItsDistanceFromTheEye(t *testing.T) {
	p, w, body := start(t)
	grab := kit.Input{Drag: kit.DragStart, Ray: view.RayTo(crate)}
	if !p.Scene.Form.Grabs(w, grab) || p.Scene.Form.Grabs(w, kit.Input{Ray: view.RayTo(geom3d.Pos{X: 5})}) {
		t.Fatal("a drag must take the crate, and not the ground")
	}
	hit, _ := kit3d.Draggable(w, grab.Ray)
	anchor := body.Pose().ToLocal(hit.Point)
	ray := view.RayTo(geom3d.Pos{X: 4, Y: 6})
	repeat(t, p, 1, grab)
	repeat(t, p, 180, kit.Input{Drag: kit.DragMove, Ray: ray})
	want := ray.Origin.Add(ray.Direction.Scale(hit.Point.Sub(ray.Origin).Len()))
	if at := body.Pose().ToWorld(anchor); at.Sub(want).Len() > 0.2 {
		t.Errorf("the point is at %v, want %v", at, want)
	}
	repeat(t, p, 1, kit.Input{Drag: kit.DragEnd})
	if p.Scene.Form.Dragging(w) || w.Counters().Joints != 0 {
		t.Error("the drag has not let go")
	}
}

func TestABallAndABlastEachMoveWhatThePointerIsOn(t *testing.T) {
	for _, tool := range []kit.Buttons{kit.Shoot, kit.Explode} {
		p, _, body := start(t)
		repeat(t, p, 1, view.Press(tool, crate))
		repeat(t, p, 60, kit.Input{})
		if body.Position().Sub(crate).Len() < 1 {
			t.Errorf("%v leaves the crate at %v", tool, body.Position())
		}
	}
}

func TestAFullPoolSaysSoUntilABodyIsDeleted(t *testing.T) {
	p, w, body := start(t)
	body.SetUserData(role.Protected)
	repeat(t, p, 1, view.Press(kit.Delete, crate))
	if notice := p.TakeNotice(); notice != kit.NoticeProtected || !body.Valid() {
		t.Errorf("deleting a protected body says %q", notice)
	}
	for i := range kit.MaxDropped + 1 {
		repeat(t, p, 1, view.Press(kit.Drop, kit3d.Pos(float32(3*(i%8)-24), 0, float32(3*(i/8)-30))))
		if notice := p.TakeNotice(); (notice == kit.NoticePoolFull) != (i == kit.MaxDropped) {
			t.Fatalf("drop %d says %q", i+1, notice)
		}
	}
	last := slices.Collect(w.Bodies())[kit.MaxDropped+1]
	repeat(t, p, 1, view.Press(kit.Delete, w.Body(last).Position()))
	repeat(t, p, 1, view.Press(kit.Drop, crate))
	if notice := p.TakeNotice(); notice != "" || w.Counters().Bodies != kit.MaxDropped+2 {
		t.Errorf("after a delete and a drop: %q, with %d bodies", notice, w.Counters().Bodies)
	}
}

func TestToolsIgnoreARayThatPointsAtNothing(t *testing.T) {
	down := geom3d.Vec{Y: -1}
	for _, ray := range []kit.Ray{
		{},
		{Origin: geom3d.Pos{Y: math.NaN()}, Direction: down},
		{Origin: geom3d.Pos{Y: 1e300}, Direction: down},
		{Direction: geom3d.Vec{Z: float32(math.Inf(1))}},
	} {
		p, w, _ := start(t)
		repeat(t, p, 1, kit.Input{Drag: kit.DragStart, Ray: view.RayTo(crate)})
		repeat(t, p, 1, kit.Input{Drag: kit.DragMove, Pressed: kit.Tools, Ray: ray})
		if w.Counters().Bodies != 2 || w.LastMisuse() != nil {
			t.Errorf("%v: %d bodies, and the misuse %v", ray, w.Counters().Bodies, w.LastMisuse())
		}
	}
}

func TestAScriptLooksFromTheSideThatTheCameraDoes(t *testing.T) {
	camera := (&kit3d.Form{View: view}).Camera(image.Rect(0, 0, 800, 600))
	sight := camera.Target.Sub(camera.Eye()).Unit()
	if ray := view.RayTo(view.Center()); ray.Direction.Dot(sight) < 0.9999 {
		t.Errorf("a script looks along %v, and the camera along %v", ray.Direction, sight)
	}
}
