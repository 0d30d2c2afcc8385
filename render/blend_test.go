package render_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

func TestBlendSmoothsMotionButNotTeleportsOrNewBodies(t *testing.T) {
	w := newWorld(t)
	mover := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Velocity: geom.Vec{X: 100}, Spin: 2})
	jumper := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 10}})
	destroyed := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 20}})
	var poses render.Poses
	poses.Capture(w, 0.1)
	w.Body(jumper).SetPose(geom.Pos{Y: 13}, 0)
	w.Body(destroyed).Destroy()
	born := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 20.25}})
	if err := w.Step(0.1, 4); err != nil {
		t.Fatal(err)
	}

	blend := render.Blend{From: &poses, Alpha: 0.25}
	if p := blend.Pose(w, mover); math.Abs(p.Position.X-2.5) > 1e-3 || geom.Abs(p.Rotation.Angle()-0.05) > 1e-3 {
		t.Errorf("a quarter of the way is %+v, want x 2.5 and angle 0.05", p)
	}
	nose := blend.Point(w, mover, w.Body(mover).Pose().ToWorld(geom.Vec{X: 1}))
	if want := (geom.Pos{X: 2.5 + math.Cos(0.05), Y: math.Sin(0.05)}); nose.Sub(want).Len() > 2e-3 {
		t.Errorf("its nose is drawn at %v, want %v", nose, want)
	}
	for _, id := range []physics.BodyID{jumper, born} {
		if got, want := blend.Pose(w, id), w.Body(id).Pose(); got != want {
			t.Errorf("body %d is smeared to %v from %v", id.Index(), got, want)
		}
	}
}

func TestAFastCharacterIsBlendedUnlessItIsTeleported(t *testing.T) {
	for name, test := range map[string]struct {
		move  func(physics.Character)
		wantX float64
	}{
		"dash":      {func(c physics.Character) { c.SetVelocity(geom.Vec{X: 120}) }, 1},
		"knockback": {func(c physics.Character) { c.ApplyImpulse(geom.Vec{X: 120}) }, 1},
		"teleport":  {func(c physics.Character) { c.SetPosition(geom.Pos{X: 2}) }, 2},
	} {
		w, err := physics.NewWorld(physics.WorldDef{})
		must(t, err)
		id, err := w.CreateCharacter(physics.CharacterDef{Mass: physics.Some(1)})
		must(t, err)
		var poses render.Poses
		var smoother render.Smoother
		poses.Capture(w, frameTime)
		smoother.Capture(w, 1, frameTime)
		test.move(w.Character(id))
		must(t, w.Step(frameTime, 4))
		smoother.Tick(w)
		for _, blend := range []render.Blend{{From: &poses, Alpha: 0.5}, smoother.Blend(0.5)} {
			if x := blend.Pose(w, w.Character(id).Body()).Position.X; math.Abs(x-test.wantX) > 1e-3 {
				t.Errorf("halfway through a %s it is drawn at %v, want %v", name, x, test.wantX)
			}
		}
		w.Close()
	}
}

func TestParticlesBlendUnlessTheyAreNew(t *testing.T) {
	w := wetWorld(t, false)
	old, err := w.CreateParticle(physics.ParticleDef{Velocity: geom.Vec{X: 6}})
	must(t, err)
	var poses render.Poses
	poses.Capture(w, 1.0/60)
	born, err := w.CreateParticle(physics.ParticleDef{Position: geom.Pos{Y: 1}, Velocity: geom.Vec{X: 6}})
	must(t, err)
	must(t, w.Step(1.0/60, 4))
	blend := render.Blend{From: &poses, Alpha: 0.5}
	a, b := blend.Particle(w, old), blend.Particle(w, born)
	if a.Sub(geom.Pos{X: 0.05}).Len() > 1e-3 || b != w.Particle(born).Position() {
		t.Errorf("they are drawn at %v and %v", a, b)
	}
}
