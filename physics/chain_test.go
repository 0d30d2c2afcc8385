package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestAChainStopsOnlyWhatComesFromItsLeft(t *testing.T) {
	for _, shape := range slidingShapes {
		w := onEarth(t)
		def := dynamicAt(0.1, -2)
		w.chain(physics.ChainDef{Points: []geom.Vec{{X: -3}, {}, {X: 3}}})
		def.Velocity.Y = 10
		body := w.Body(w.add(def, shape, physics.ShapeDef{}))
		w.run(200)
		near(t, "height after jumping up through it", body.Position().Y, 0.5, 0.005)
	}
}

func TestAChainHoldsBodiesOnItsPeaksAndInItsValleys(t *testing.T) {
	for _, c := range []struct {
		rise   float32
		shape  geom.Shape
		height float64
	}{
		{-2, slidingShapes[0], 0.5}, {-2, slidingShapes[2], 0.5}, {-9, slidingShapes[3], 0.5},
		{2, slidingShapes[0], 1}, {2, slidingShapes[2], math.Sqrt2 / 2},
	} {
		w := onEarth(t)
		def := dynamicAt(0, 2)
		w.chain(physics.ChainDef{Points: []geom.Vec{{X: -2, Y: c.rise}, {}, {X: 2, Y: c.rise}}})
		def.FixedRotation = true
		body := w.Body(w.add(def, c.shape, physics.ShapeDef{}))
		w.run(90)
		near(t, "height", body.Position().Y, c.height, 0.01)
	}
}

func TestABallRunsRoundTheInsideOfALoop(t *testing.T) {
	var ring []geom.Vec
	for i := range 360 {
		ring = append(ring, geom.RotOf(float32(i)*math.Pi/180).Apply(geom.Vec{X: 10}))
	}
	w := newTestWorld(t, physics.WorldDef{})
	def := dynamicAt(0, -9.5)
	w.chain(physics.ChainDef{Points: ring, Loop: true, Friction: physics.Some(0)})
	def.Velocity.X = 6
	ball := w.Body(w.add(def, geom.Circle{Radius: 0.5}, physics.ShapeDef{}))
	w.run(600)
	near(t, "distance from the center", ball.Position().Sub(geom.Pos{}).Len(), 9.5, 0.01)
	// Each of the 360 turns of 1° keeps cos 1° of the speed.
	near(t, "speed after a lap", ball.Velocity().Len(), 6*math.Pow(math.Cos(math.Pi/180), 360), 0.15)
}
