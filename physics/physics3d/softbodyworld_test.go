package physics3d_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// This file tries soft bodies with the world's other features.

func TestTheBlastOfACarvingStrikesASoftBodyAsAnExplosionDoes(t *testing.T) {
	velocityAfter := func(blast func(testWorld)) geom3d.Vec {
		w := softWorld(t, gravity)
		_, cloth := w.soft(sheet(1, 6), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 1}})
		blast(w)
		return cloth.Velocity()
	}
	carved := velocityAfter(func(w testWorld) { w.Carve(physics3d.CarveDef{Radius: 2, Impulse: 3}) })
	exploded := velocityAfter(func(w testWorld) { w.Explode(physics3d.ExplosionDef{Radius: 2, Falloff: 2, Impulse: 3}) })
	if carved != exploded || carved.Y < 1 {
		t.Errorf("a carving gives it %v, and an explosion %v", carved, exploded)
	}
}

func TestClothGoesUpThroughAOneWayShapeAndLandsOnIt(t *testing.T) {
	platforms := map[string]geom3d.Shape{
		"box":  geom3d.Box(3, 0.1, 3).At(geom3d.Vec{Y: -0.1}, geom3d.Quat{}),
		"mesh": gridMesh(12, 0.5, level),
	}
	for name, platform := range platforms {
		w := softWorld(t, gravity)
		w.add(staticAt(0, 0, 0), platform, physics3d.ShapeDef{OneWay: true})
		_, cloth := w.soft(sheet(1, 6), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: -0.5}, Velocity: yAxis.Scale(5)})
		w.run(30)
		near(t, "the top of its flight through a "+name, cloth.Center().Y, 0.75, 0.02)
		w.settle(2)
		near(t, "its underside on a "+name, cloth.Bounds().Min.Y, 0, 0.002)
	}
}

func TestARopeIsDrawnUpThroughAOneWayShape(t *testing.T) {
	w := softWorld(t, gravity)
	w.add(staticAt(0, 0, 0), geom3d.Box(3, 0.05, 3), physics3d.ShapeDef{OneWay: true})
	id, rope := w.soft(must(geom3d.NewRope(geom3d.Vec{Y: -0.5}, geom3d.Vec{Y: -1.5}, 8)), physics3d.SoftBodyDef{})
	hand := w.anchor(id, 0, physics3d.BodyID{})
	for range 60 {
		hand.SetTarget(hand.Target().Add(yAxis.Scale(0.04)))
		w.run(1)
		if length := lengthOf(rope); length > 1.02 {
			t.Fatalf("it snags, and is stretched to %v m", length)
		}
	}
	near(t, "the height of its end", rope.Particle(7).Position().Y, 0.9, 0.02)
}

func TestClothThatFloatsComesToRest(t *testing.T) {
	for _, mass := range []float32{0.2, 1, 5, 45} {
		w := softWorld(t, gravity)
		must(w.CreateVolume(physics3d.VolumeDef{Bounds: geom3d.Bounds{}.Grow(3), Density: physics.Some(1000)}))
		_, cloth := w.soft(sheet(1.5, 8), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 4}, Mass: physics.Some(mass)})
		w.settle(6)
		near(t, fmt.Sprintf("the height of %v kg", mass), cloth.Center().Y, 3.04, 0.045)
	}
}

// hangLoad hangs a sleeping plank from a static hook, by a rope that is tied to its middle.
func (w testWorld) hangLoad(def physics3d.SoftBodyDef) (rope physics3d.SoftBody, top physics3d.Anchor, load physics3d.Body) {
	id, rope := w.soft(must(geom3d.NewRope(geom3d.Vec{}, yAxis.Neg(), 8)), def)
	top = w.anchor(id, 0, must(w.CreateBody(physics3d.BodyDef{})))
	plank := w.weighing(10, dynamicAt(0, -1.15, 0), geom3d.Box(2, 0.1, 0.3))
	w.anchor(id, 7, plank)
	w.settle(3)
	return rope, top, w.Body(plank)
}

func TestALoadFallsAndItsAnchorBearsNothingOnceItsHookIsDisabled(t *testing.T) {
	w := softWorld(t, gravity)
	// A rope with no weight does not move first, and so wake the load.
	_, top, load := w.hangLoad(physics3d.SoftBodyDef{GravityScale: physics.Some(0)})
	near(t, "the force on the hook", top.Force().Y, -100, 2)
	w.Body(top.Body()).SetEnabled(false)
	w.run(30)
	near(t, "the force on the disabled hook", top.Force().Len(), 0, 0)
	near(t, "the load's speed", load.Velocity().Y, -4.6, 0.4)
}

func TestARopeWakesInTheStepInWhichItsLoadIsStruck(t *testing.T) {
	w := softWorld(t, gravity)
	rope, _, load := w.hangLoad(physics3d.SoftBodyDef{})
	w.weighing(10, dynamicAt(1.8, -0.5, 0), geom3d.Sphere{Radius: 0.2})
	for step := 0; step < 30 && !load.Awake(); step++ {
		w.run(1)
	}
	if !load.Awake() || !rope.Awake() {
		t.Errorf("the load is awake: %v; the rope is: %v", load.Awake(), rope.Awake())
	}
}

func TestAPressurisedBallWithNoStiffnessDoesNotRollAway(t *testing.T) {
	for _, c := range []struct {
		pressure float32
		substeps int
	}{{1, 4}, {1.1, 4}, {1.5, 4}, {1.1, 12}} {
		w := softWorld(t, gravity)
		w.SetSoftSubsteps(c.substeps)
		w.floor(physics3d.ShapeDef{})
		mesh := must(geom3d.NewSoftBall(0.4, 3))
		_, ball := w.soft(mesh, physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.7}, Pressure: c.pressure})
		w.run(600)
		near(t, fmt.Sprintf("%+v: how far it has rolled", c), math.Hypot(ball.Center().X, ball.Center().Z), 0, 1.5)
		near(t, fmt.Sprintf("%+v: its volume", c), ball.Volume()/mesh.Volume(), float64(c.pressure), 0.02)
	}
}
