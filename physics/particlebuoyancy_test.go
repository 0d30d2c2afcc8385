package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// pond returns a tank 4 m wide that is filled with particles of water to a depth.
func pond(t testing.TB, depth float32, settings physics.ParticleSettings) testWorld {
	w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Particles: settings, Capacity: physics.Capacity{Bodies: 4, Particles: 2500}})
	w.tank(geom.Pos{}, 2)
	w.fill(geom.Box(2, depth/2), physics.ParticleDef{Position: geom.Pos{Y: float64(depth / 2)}})
	return w
}

// submerge holds a new ball under water until that is still, and then lets it go.
func (w testWorld) submerge(at geom.Pos, radius, density float32) physics.Body {
	for id := range w.Particles() {
		if p := w.Particle(id); p.Position().Sub(at).Len() < radius+0.03 {
			p.Destroy()
		}
	}
	ball := w.Body(w.add(physics.BodyDef{Type: physics.Kinematic, Position: at}, geom.Circle{Radius: radius}, ofDensity(density)))
	w.run(180)
	ball.SetType(physics.Dynamic)
	return ball
}

// freeboard returns how far a ball's top is above the highest particle that is clear of it.
// Some may lie on the ball itself.
func (w testWorld) freeboard(ball physics.Body, radius float64) float64 {
	at := ball.Position()
	level := 0.0
	for _, p := range w.ParticlePositions(nil) {
		if math.Abs(p.X-at.X) > radius {
			level = max(level, p.Y)
		}
	}
	return at.Y + radius - level
}

// rmsSpeed returns the root mean square of the particles' speeds.
func (w testWorld) rmsSpeed() float64 {
	squares := 0.0
	for id := range w.Particles() {
		v := w.Particle(id).Velocity()
		squares += float64(v.Dot(v))
	}
	return math.Sqrt(squares / float64(w.Counters().Particles))
}

// oneLayer is the width of a particle. A body that has sunk may rest on one layer of them.
const oneLayer = 0.1 // m

func TestABodyALittleDenserThanParticleWaterSinksToTheBottom(t *testing.T) {
	for name, c := range map[string]struct {
		shape      geom.Shape
		halfHeight float64
	}{
		"small ball": {geom.Circle{Radius: 0.2}, 0.2},
		"ball":       {geom.Circle{Radius: 0.4}, 0.4},
		"large ball": {geom.Circle{Radius: 0.7}, 0.7},
		"box":        {geom.Box(0.4, 0.4), 0.4},
	} {
		t.Run(name, func(t *testing.T) {
			w := pond(t, 2, physics.ParticleSettings{})
			body := w.Body(w.add(dynamicAt(0, 2+c.halfHeight), c.shape, ofDensity(1.1)))
			w.run(900)
			near(t, "its height over the floor", body.Position().Y-c.halfHeight, 0, oneLayer)
		})
	}
}

// With no fall to carry it, only its buoyancy can move the ball.
func TestABallAtRestUnderParticleWaterSinksOrRisesByItsDensity(t *testing.T) {
	w := pond(t, 2, physics.ParticleSettings{})
	heavy := w.submerge(geom.Pos{Y: 1.3}, 0.4, 1.1)
	w.run(900)
	near(t, "the heavy ball's height over the floor", heavy.Position().Y-0.4, 0, oneLayer)

	w = pond(t, 2, physics.ParticleSettings{})
	light := w.submerge(geom.Pos{Y: 0.9}, 0.4, 0.9)
	w.run(900)
	near(t, "the light ball's freeboard", w.freeboard(light, 0.4), 0.31*0.4, oneLayer)
}

// The largest ball plunges to the floor first, and must not stick there.
func TestABallALittleLighterThanParticleWaterFloats(t *testing.T) {
	for _, radius := range []float64{0.2, 0.4, 0.7} {
		w := pond(t, 2, physics.ParticleSettings{})
		ball := w.Body(w.add(dynamicAt(0, 2+radius), geom.Circle{Radius: float32(radius)}, ofDensity(0.9)))
		w.run(900)
		// A tenth of a disc's area lies above a chord that is 0.31 radii from its top.
		near(t, "its freeboard", w.freeboard(ball, radius), 0.31*radius, oneLayer)
	}
}

func TestABrokenDamComesToRestUnderFloatingCrates(t *testing.T) {
	w := particleWorld(t, gravity)
	w.tank(geom.Pos{}, 5)
	w.fill(geom.Box(1.5, 2.5), physics.ParticleDef{Position: geom.Pos{X: -3.5, Y: 2.5}})
	for _, x := range []float64{-1, 1, 3} {
		w.add(dynamicAt(x, 3), geom.Box(0.3, 0.3), ofDensity(0.5))
	}
	w.run(3600)
	near(t, "the root mean square speed", w.rmsSpeed(), 0, 0.05)
}

func TestParticleWaterComesToRestAroundAStoneAndARaft(t *testing.T) {
	for name, c := range map[string]struct {
		depth    float32
		settings physics.ParticleSettings
	}{
		"shallow":       {depth: 1},
		"2 m deep":      {depth: 2},
		"4 m deep":      {depth: 4},
		"6 m deep":      {depth: 6},
		"soft":          {4, physics.ParticleSettings{Pressure: physics.Some(0.3)}},
		"stiff":         {4, physics.ParticleSettings{Pressure: physics.Some(2), Damping: physics.Some(3)}},
		"little damped": {4, physics.ParticleSettings{Damping: physics.Some(0.3)}},
		"undamped":      {2, physics.ParticleSettings{Damping: physics.Some(0)}},
	} {
		t.Run(name, func(t *testing.T) {
			w := pond(t, c.depth, c.settings)
			w.add(dynamicAt(-1, float64(c.depth)+0.4), geom.Circle{Radius: 0.4}, ofDensity(3))
			w.add(dynamicAt(1, float64(c.depth)+0.2), geom.Box(0.4, 0.2), ofDensity(0.5))
			w.run(1200)
			near(t, "the root mean square speed", w.rmsSpeed(), 0, 0.08)
		})
	}
}
