package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// distanceDownSlope returns how far a box goes down a slope in two seconds.
func distanceDownSlope(t *testing.T, degrees float64, half float32) float32 {
	w := onEarth(t)
	angle := float32(degrees * math.Pi / 180)
	slope := w.add(physics.BodyDef{Angle: angle}, geom.Box(50, 1), physics.ShapeDef{})
	start := w.Body(slope).Pose().ToWorld(geom.Vec{Y: 1 + half})
	box := w.add(physics.BodyDef{Type: physics.Dynamic, Position: start, Angle: angle}, geom.Box(half, half), physics.ShapeDef{})
	w.run(120)
	return w.Body(box).Position().Sub(start).Len()
}

func TestABoxSlidesOnlyPastTheAngleOfFriction(t *testing.T) {
	for _, half := range []float32{0.5, 0.1, 3} {
		for _, sign := range []float64{1, -1} {
			near(t, "creep at 25°", distanceDownSlope(t, 25*sign, half), 0, 0.01)
			// s = g·(sin a − 0.6·cos a)·t²/2
			near(t, "slide at 35°", distanceDownSlope(t, 35*sign, half), 1.642, 0.03*1.642)
		}
	}
}

func TestASlidingDiscEndsRollingAtTwoThirdsOfItsSpeed(t *testing.T) {
	for _, radius := range []float32{0.5, 0.1, 2} {
		for _, speed := range []float32{6, -0.3} {
			w := onEarth(t)
			w.floor()
			def := dynamicAt(0, float64(radius))
			def.Velocity.X = speed
			disc := w.Body(w.add(def, geom.Circle{Radius: radius}, physics.ShapeDef{}))
			w.run(300)
			want := float64(speed) * 2 / 3
			near(t, "speed", disc.Velocity().X, want, 0.01*math.Abs(want))
			near(t, "speed of its rim", -disc.Spin()*radius, want, 0.01*math.Abs(want))
		}
	}
}

func TestRollingResistanceBrakesADisc(t *testing.T) {
	w := onEarth(t)
	def := dynamicAt(0, 0.5)
	w.floor()
	def.Velocity.X = 3
	def.Spin = -6
	disc := w.Body(w.add(def, geom.Circle{Radius: 0.5}, physics.ShapeDef{RollingResistance: 0.15}))
	w.run(120)
	near(t, "speed", disc.Velocity().X, 1, 0.02) // a torque of 0.15·r·mg on 1.5·m·r² takes 1 m/s each second
	w.run(120)
	near(t, "speed once it has stopped", disc.Velocity().X, 0, 1e-4)
}

func TestAConveyorCarriesItsLoadTowardPlusX(t *testing.T) {
	withEachUp(t, func(l level) {
		l.slab(physics.Static, -20, 20, 0, physics.ShapeDef{ConveyorSpeed: 2})
		box := l.Body(l.add(physics.BodyDef{Type: physics.Dynamic, Position: l.at(0, 0.5)}, geom.Box(0.5, 0.5), physics.ShapeDef{}))
		l.run(60)
		near(l.T, "speed", box.Velocity().X, 2, 0.001)
		near(l.T, "distance", box.Position().X, 2-2.0*2/(2*6), 0.02) // less what it lost catching up at 6 m/s²
	})
}
