package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestAChainStopsOnlyWhatComesFromItsLeft(t *testing.T) {
	for _, shape := range gliders {
		l, def := onEarth(t), dynamicAt(0.1, -2)
		l.chain(physics.ChainDef{Points: []geom.Vec{{X: -3}, {}, {X: 3}}})
		def.Velocity.Y = 10
		body := l.Body(l.add(def, shape, physics.ShapeDef{}))
		l.run(200)
		near(t, "height after jumping up through it", body.Position().Y, 0.5, 0.005)
	}
}

func TestAChainHoldsBodiesOnItsPeaksAndInItsValleys(t *testing.T) {
	for _, c := range []struct {
		rise   float32
		shape  geom.Shape
		height float64
	}{
		{-2, gliders[0], 0.5}, {-2, gliders[2], 0.5}, {-9, gliders[3], 0.5},
		{2, gliders[0], 1}, {2, gliders[2], math.Sqrt2 / 2},
	} {
		l, def := onEarth(t), dynamicAt(0, 2)
		l.chain(physics.ChainDef{Points: []geom.Vec{{X: -2, Y: c.rise}, {}, {X: 2, Y: c.rise}}})
		def.FixedRotation = true
		body := l.Body(l.add(def, c.shape, physics.ShapeDef{}))
		l.run(90)
		near(t, "height", body.Position().Y, c.height, 0.01)
	}
}

func TestABallRunsRoundTheInsideOfALoop(t *testing.T) {
	var ring []geom.Vec
	for i := range 360 {
		ring = append(ring, geom.RotOf(float32(i)*math.Pi/180).Apply(geom.Vec{X: 10}))
	}
	l, def := newLab(t, physics.WorldDef{}), dynamicAt(0, -9.5)
	l.chain(physics.ChainDef{Points: ring, Loop: true, Friction: physics.Some(0)})
	def.Velocity.X = 6
	ball := l.Body(l.add(def, geom.Circle{Radius: 0.5}, physics.ShapeDef{}))
	l.run(600)
	near(t, "distance from the centre", ball.Position().Sub(geom.Pos{}).Len(), 9.5, 0.01)
	// Each of the 360 turns of 1° keeps cos 1° of the speed.
	near(t, "speed after a lap", ball.Velocity().Len(), 6*math.Pow(math.Cos(math.Pi/180), 360), 0.15)
}
