package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestADisabledBodyIsOutOfTheWorldUntilItIsEnabled(t *testing.T) {
	w := onEarth(t)
	w.floor()
	anchor, hanging := w.crate(0, 3), w.crate(0, 1.5)
	w.joint(physics.DistanceDef{A: anchor, B: hanging})
	w.Body(anchor).SetType(physics.Static)
	w.Body(anchor).SetEnabled(false)
	w.run(60)
	near(t, "what hung from it", w.Body(hanging).Position().Y, 0.5, 0.005)
	if found := w.OverlapPoint(geom.Pos{Y: 3}, physics.Filter{}, nil); len(found) != 0 || w.Body(anchor).Enabled() {
		t.Errorf("a query finds %v", found)
	}
	w.Body(anchor).SetEnabled(true)
	w.run(60)
	near(t, "what hangs from it again", w.Body(hanging).Position().Y, 1.5, 0.005)
	w.Body(anchor).SetType(physics.Dynamic)
	near(t, "its mass as a dynamic body", w.Body(anchor).Mass(), 1, 1e-6)
}

func TestALockedAxisHoldsUnderLoadAndLeavesTheOtherFree(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{Gravity: gravity, NoSleep: true})
	def := dynamicAt(0, 0)
	def.LockY = true
	def.FixedRotation = true
	tray := w.Body(w.add(def, geom.Box(2, 0.5), physics.ShapeDef{}))
	load := w.Body(w.crate(0, 1))
	tray.ApplyImpulse(geom.Vec{X: 5, Y: 5})
	w.run(120)
	near(t, "tray's height", tray.Position().Y, 0, 0)
	near(t, "load's height", load.Position().Y, 1, 0.005)
	near(t, "their speed", load.Velocity().X, 1, 0.001)
}

func TestADominantBodyIsNotPushedByAnother(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{})
	dominant := w.Body(w.crate(0, 0))
	anvil := w.Body(w.add(dynamicAt(3, 0), geom.Box(0.5, 0.5), physics.ShapeDef{Density: physics.Some(100)}))
	dominant.SetDominance(1)
	dominant.SetVelocity(geom.Vec{X: 1})
	anvil.SetVelocity(geom.Vec{X: -5})
	w.run(60)
	near(t, "the dominant body", dominant.Velocity().X, 1, 0)
	above(t, "the other, driven ahead of it", anvil.Velocity().X, 0.999)
}

func TestAKinematicBodyReachesItsTargetPose(t *testing.T) {
	w := onEarth(t)
	b := w.Body(w.add(physics.BodyDef{Type: physics.Kinematic, Angle: 3}, geom.Box(1, 1), physics.ShapeDef{}))
	b.SetTargetPose(geom.Pos{X: 2, Y: -1}, -3, 0.5)
	near(t, "spin, the short way", b.Spin(), 2*(2*math.Pi-6), 1e-4)
	w.run(30)
	near(t, "distance", b.Position().Sub(geom.Pos{X: 2, Y: -1}).Len(), 0, 1e-4)
	near(t, "angle", b.Angle(), -3, 1e-4)
}

func TestALockedBodyIsAsHardAsAWall(t *testing.T) {
	for _, density := range []float32{1, 100} {
		w := newTestWorld(t, physics.WorldDef{})
		def := dynamicAt(-2, 0)
		w.add(physics.BodyDef{Type: physics.Dynamic, LockX: true, FixedRotation: true}, geom.Box(0.5, 0.5), physics.ShapeDef{})
		def.Velocity.X = 5
		ball := w.Body(w.add(def, geom.Circle{Radius: 0.5}, physics.ShapeDef{Restitution: 1, Density: physics.Some(density)}))
		w.run(60)
		near(t, "rebound", ball.Velocity().X, -5, 0.01)
	}
}
