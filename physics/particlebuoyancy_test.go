package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// pond returns a tank 4 m wide that is filled with particles of water to a depth.
func pond(t testing.TB, depth float32, settings physics.ParticleSettings) lab {
	l := newLab(t, physics.WorldDef{Gravity: gravity, Particles: settings, Capacity: physics.Capacity{Bodies: 4, Particles: 2500}})
	l.tank(geom.Pos{}, 2)
	l.fill(geom.Box(2, depth/2), physics.ParticleDef{Position: geom.Pos{Y: float64(depth / 2)}})
	return l
}

// submerge holds a new ball under water until that is still, and then lets it go.
func (l lab) submerge(at geom.Pos, radius, density float32) physics.Body {
	for id := range l.Particles() {
		if p := l.Particle(id); p.Position().Sub(at).Len() < radius+0.03 {
			p.Destroy()
		}
	}
	ball := l.Body(l.add(physics.BodyDef{Type: physics.Kinematic, Position: at}, geom.Circle{Radius: radius}, ofDensity(density)))
	l.run(180)
	ball.SetType(physics.Dynamic)
	return ball
}

// freeboard returns how far a ball's top is above the highest particle that is clear of it.
// Some may lie on the ball itself.
func (l lab) freeboard(ball physics.Body, radius float64) float64 {
	at, level := ball.Position(), 0.0
	for _, p := range l.ParticlePositions(nil) {
		if math.Abs(p.X-at.X) > radius {
			level = max(level, p.Y)
		}
	}
	return at.Y + radius - level
}

// rmsSpeed returns the root mean square of the particles' speeds.
func (l lab) rmsSpeed() float64 {
	squares := 0.0
	for id := range l.Particles() {
		v := l.Particle(id).Velocity()
		squares += float64(v.Dot(v))
	}
	return math.Sqrt(squares / float64(l.Counters().Particles))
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
			l := pond(t, 2, physics.ParticleSettings{})
			body := l.Body(l.add(dynamicAt(0, 2+c.halfHeight), c.shape, ofDensity(1.1)))
			l.run(900)
			near(t, "its height over the floor", body.Position().Y-c.halfHeight, 0, oneLayer)
		})
	}
}

// With no fall to carry it, only its buoyancy can move the ball.
func TestABallAtRestUnderParticleWaterSinksOrRisesByItsDensity(t *testing.T) {
	l := pond(t, 2, physics.ParticleSettings{})
	heavy := l.submerge(geom.Pos{Y: 1.3}, 0.4, 1.1)
	l.run(900)
	near(t, "the heavy ball's height over the floor", heavy.Position().Y-0.4, 0, oneLayer)

	l = pond(t, 2, physics.ParticleSettings{})
	light := l.submerge(geom.Pos{Y: 0.9}, 0.4, 0.9)
	l.run(900)
	near(t, "the light ball's freeboard", l.freeboard(light, 0.4), 0.31*0.4, oneLayer)
}

// The largest ball plunges to the floor first, and must not stick there.
func TestABallALittleLighterThanParticleWaterFloats(t *testing.T) {
	for _, radius := range []float64{0.2, 0.4, 0.7} {
		l := pond(t, 2, physics.ParticleSettings{})
		ball := l.Body(l.add(dynamicAt(0, 2+radius), geom.Circle{Radius: float32(radius)}, ofDensity(0.9)))
		l.run(900)
		// A tenth of a disc's area lies above a chord that is 0.31 radii from its top.
		near(t, "its freeboard", l.freeboard(ball, radius), 0.31*radius, oneLayer)
	}
}

func TestABrokenDamComesToRestUnderFloatingCrates(t *testing.T) {
	l := wetLab(t, gravity)
	l.tank(geom.Pos{}, 5)
	l.fill(geom.Box(1.5, 2.5), physics.ParticleDef{Position: geom.Pos{X: -3.5, Y: 2.5}})
	for _, x := range []float64{-1, 1, 3} {
		l.add(dynamicAt(x, 3), geom.Box(0.3, 0.3), ofDensity(0.5))
	}
	l.run(3600)
	near(t, "the root mean square speed", l.rmsSpeed(), 0, 0.05)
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
			l := pond(t, c.depth, c.settings)
			l.add(dynamicAt(-1, float64(c.depth)+0.4), geom.Circle{Radius: 0.4}, ofDensity(3))
			l.add(dynamicAt(1, float64(c.depth)+0.2), geom.Box(0.4, 0.2), ofDensity(0.5))
			l.run(1200)
			near(t, "the root mean square speed", l.rmsSpeed(), 0, 0.08)
		})
	}
}
