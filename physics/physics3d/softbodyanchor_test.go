package physics3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestARopeTowsAHeavyBodyAndPullsBackOnTheOneThatTows(t *testing.T) {
	w := softWorld(t, geom3d.Vec{})
	ball := geom3d.Sphere{Radius: 0.25}
	tug, barge := w.weighing(100, dynamicAt(5.25, 0, 0), ball), w.weighing(299, dynamicAt(-0.25, 0, 0), ball)
	id, rope := w.soft(must(geom3d.NewRope(geom3d.Vec{}, xAxis.Scale(5), 50)), physics3d.SoftBodyDef{})
	w.anchor(id, 0, barge)
	w.anchor(id, 49, tug)
	for range 60 {
		w.Body(tug).ApplyForce(xAxis.Scale(800))
		w.run(1)
	}
	near(t, "the tug's speed", w.Body(tug).Velocity().X, 2, 0.02)
	near(t, "the barge's speed", w.Body(barge).Velocity().X, 2, 0.02)
	near(t, "the rope's length", lengthOf(rope), 5, 0.05)
}

func TestARopeDoesNotDragACrateThatFrictionHolds(t *testing.T) {
	w := softWorld(t, gravity)
	w.floor(physics3d.ShapeDef{})
	crate := w.weighing(10, dynamicAt(0, 0.2, 0), geom3d.Box(0.5, 0.2, 0.5))
	w.Body(crate).SetNoSleep(true)
	id, _ := w.soft(must(geom3d.NewRope(geom3d.Vec{X: 0.5, Y: 0.2}, geom3d.Vec{X: 1.5, Y: 0.2}, 11)), physics3d.SoftBodyDef{Stiffness: 400})
	w.anchor(id, 0, crate)
	hand := w.anchor(id, 10, physics3d.BodyID{})
	for step := range 60 {
		hand.SetTarget(geom3d.Pos{X: 1.5 + float64(step+1)/600, Y: 0.2})
		w.run(1)
	}
	w.run(60)
	start := w.Body(crate).Position().X
	w.run(180)
	near(t, "the pull", -hand.Force().X, 40, 5)
	near(t, "the crate's creep", w.Body(crate).Position().X-start, 0, 0.001)
}

func TestACapeStaysOnACharacterThatRuns(t *testing.T) {
	w := softWorld(t, gravity)
	w.floor(physics3d.ShapeDef{})
	hero := w.Character(must(w.CreateCharacter(physics3d.CharacterDef{})))
	mesh := must(geom3d.NewCloth(geom3d.Vec{X: -0.33, Y: 1.5, Z: -0.2}, zAxis.Scale(0.4), yAxis.Neg(), 5, 9))
	id, cape := w.soft(mesh, physics3d.SoftBodyDef{LinearDamping: 2})
	collar := w.anchor(id, 0, hero.Body())
	w.anchor(id, 4, hero.Body())
	w.settleSoftBodies(6)
	for _, speed := range []float32{5, -5} {
		for range 40 {
			hero.SetVelocity(xAxis.Scale(speed))
			w.run(1)
		}
		near(t, "the gap at the collar", cape.Particle(0).Position().Sub(collar.Target()).Len(), 0, 0.005)
		if middle := cape.Particle(12).Position().X - hero.Position().X; middle > -0.3 {
			t.Errorf("at %v m/s, the cape is %v m from the character's middle", speed, middle)
		}
	}
}

func TestClothFollowsTheKinematicBodyThatItIsAnchoredTo(t *testing.T) {
	w := softWorld(t, gravity)
	runner := w.add(physics3d.BodyDef{Type: physics3d.Kinematic}, geom3d.Sphere{Radius: 0.3}, physics3d.ShapeDef{})
	id, cape := w.soft(must(geom3d.NewCloth(geom3d.Vec{X: -0.25, Z: -0.1}, zAxis.Scale(0.2), yAxis.Neg(), 3, 8)), physics3d.SoftBodyDef{LinearDamping: 3})
	anchor := w.anchor(id, 0, runner)
	w.anchor(id, 2, runner)
	w.settle(6)
	w.Body(runner).SetVelocity(xAxis.Scale(8))
	w.Body(runner).SetSpin(yAxis)
	w.run(60)
	near(t, "the gap at the anchor", cape.Particle(0).Position().Sub(anchor.Target()).Len(), 0, 0.002)
	near(t, "how far the cape has come", cape.Center().X, 7.5, 0.5)
	w.Body(runner).Destroy()
	if anchor.Valid() || w.Counters().Anchors != 0 {
		t.Error("the anchors outlive their body")
	}
}

func TestAnAnchorGivesWayAtItsMaxForce(t *testing.T) {
	w := softWorld(t, gravity)
	id, jelly := w.soft(jellyCube, physics3d.SoftBodyDef{})
	anchor := w.anchor(id, 62, physics3d.BodyID{})
	anchor.SetMaxForce(4)
	w.run(60)
	near(t, "the speed of its fall", jelly.Velocity().Y, -6, 0.05)
	near(t, "the force", anchor.Force().Y, -4, 0.01)
}
