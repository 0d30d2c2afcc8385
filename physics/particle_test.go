package physics_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestAFillPacksItsShapeOrAddsNothing(t *testing.T) {
	for _, shape := range []geom.Shape{
		geom.Box(2, 1).At(geom.Vec{X: 3}, 0.4), geom.Circle{Radius: 1.6}, geom.Capsule{B: geom.Vec{X: 2, Y: 3}, Radius: 0.8},
	} {
		w := particleWorld(t, geom.Vec{})
		solid := w.add(dynamicAt(50, 50), shape, physics.ShapeDef{})
		count := w.fill(shape, physics.ParticleDef{Position: geom.Pos{X: 50, Y: 50}, Kind: physics.SpringParticle})
		near(t, "the particles' mass over the shape's", float32(count)*w.ParticleMass()/w.Body(solid).Mass(), 0.94, 0.06)
		for _, p := range w.ParticlePositions(nil) {
			if len(w.OverlapPoint(p, physics.Filter{}, nil)) == 0 {
				t.Fatalf("%v is outside %v", p, shape)
			}
		}
		w.check(w.Validate())
	}
	w := particleWorld(t, geom.Vec{})
	for _, shape := range []geom.Shape{geom.Box(4, 4), geom.Circle{Radius: 1e5}, geom.Segment{B: geom.Vec{Y: 1e5}}} {
		err := w.refuses("a large fill", physics.ErrCapacity, 0, func() error {
			_, err := w.FillParticles(shape, physics.ParticleDef{})
			return err
		})
		mentions(t, err, "FillParticles", "Capacity.Particles")
	}
}

func TestAFullPoolOfParticlesIsReported(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{Capacity: physics.Capacity{Particles: 1}})
	first := w.particle(physics.ParticleDef{Lifetime: 0.04, UserData: 7})
	if _, err := w.CreateParticle(physics.ParticleDef{}); !errors.Is(err, physics.ErrCapacity) {
		t.Fatalf("a second particle gives %v", err)
	}
	w.run(2)
	if first.UserData() != 7 {
		t.Fatal("the particle is gone before its time")
	}
	w.run(1)
	second := w.particle(physics.ParticleDef{})
	if first.Valid() || !second.Valid() {
		t.Fatal("the id of a particle whose time is up names its successor")
	}
}

func TestParticlesObeyFiltersSensorsAndOneWayShapes(t *testing.T) {
	for name, c := range map[string]struct {
		ledge  physics.ShapeDef
		filter physics.Filter
		speed  float32
		want   float64
	}{
		"solid":              {want: 3.15},
		"masked":             {filter: physics.Filter{Mask: 1}, ledge: physics.ShapeDef{Filter: physics.Filter{Category: 2}}, want: 0.05},
		"group":              {filter: physics.Filter{Group: -1}, ledge: physics.ShapeDef{Filter: physics.Filter{Group: -1}}, want: 0.05},
		"sensor":             {ledge: physics.ShapeDef{Sensor: true}, want: 0.05},
		"one-way from above": {ledge: physics.ShapeDef{OneWay: true}, want: 3.15},
		"one-way from below": {ledge: physics.ShapeDef{OneWay: true}, speed: 9, want: 3.15},
		"solid from below":   {speed: 9, want: 0.05},
	} {
		w := particleWorld(t, gravity)
		w.floor()
		w.add(staticAt(0, 3), geom.Box(1, 0.1), c.ledge)
		p := w.particle(physics.ParticleDef{Position: geom.Pos{Y: float64(5 - c.speed/2)}, Velocity: geom.Vec{Y: c.speed}, Filter: c.filter})
		w.run(180)
		near(t, "the height, "+name, p.Position().Y, c.want, 0.002)
	}
}

func TestWaterSlidesOverTheSeamsOfAFloor(t *testing.T) {
	w := particleWorld(t, gravity)
	for x := range 20 {
		w.add(staticAt(float64(x)/2, -0.25), geom.Box(0.25, 0.25), physics.ShapeDef{})
	}
	p := w.particle(physics.ParticleDef{Position: geom.Pos{Y: 0.05}, Velocity: geom.Vec{X: 9}})
	for range 60 {
		w.run(1)
		if p.Position().Y > 0.051 {
			t.Fatalf("it hops to %v", p.Position())
		}
	}
	above(t, "its travel", p.Position().X, 5)
}

func TestAConveyorCarriesPowder(t *testing.T) {
	w := particleWorld(t, gravity)
	w.add(staticAt(0, -1), geom.Box(9, 1), physics.ShapeDef{ConveyorSpeed: 2})
	grain := w.particle(physics.ParticleDef{Kind: physics.PowderParticle, Position: geom.Pos{Y: 0.05}})
	w.run(60)
	near(t, "its speed", grain.Velocity().X, 2, 0.001)
}

func TestAnExplosionThrowsParticles(t *testing.T) {
	w := particleWorld(t, geom.Vec{})
	nearby := w.particle(physics.ParticleDef{Position: geom.Pos{Y: 1}})
	far := w.particle(physics.ParticleDef{Position: geom.Pos{Y: 4}})
	spared := w.particle(physics.ParticleDef{Position: geom.Pos{X: 1}, Filter: physics.Filter{Category: 2}})
	w.Explode(physics.ExplosionDef{Radius: 2, Falloff: 1, Impulse: 0.5, Mask: 1})
	near(t, "the speed of one within reach", nearby.Velocity().Y, 0.5*0.1/0.01, 1e-4)
	near(t, "the speed of the others", far.Velocity().Len()+spared.Velocity().Len(), 0, 0)
}

func TestACharacterWadesThroughParticles(t *testing.T) {
	w := particleWorld(t, gravity)
	w.tank(geom.Pos{}, 3)
	w.fill(geom.Box(2, 0.4), physics.ParticleDef{Position: geom.Pos{X: 1, Y: 0.4}})
	wader := w.character(physics.CharacterDef{Position: geom.Pos{X: -2.5}})
	for range 70 {
		wader.SetVelocity(geom.Vec{X: 4, Y: wader.Velocity().Y})
		w.run(1)
		x := wader.Position().X
		inside := slices.Collect(w.ParticlesIn(boundsOf(x-0.25, 0.3, x+0.25, 1.5)))
		lowest := w.particleStats().box.Min.Y
		if len(inside) > 0 || lowest < 0 {
			t.Fatalf("at step %d, %d particles are in the character, and the lowest is at %v", w.StepCount(), len(inside), lowest)
		}
	}
	above(t, "where it has got to", wader.Position().X, 2)
}

func TestParticlesThatCoincideComeApart(t *testing.T) {
	w := particleWorld(t, geom.Vec{})
	for range 3000 {
		w.particle(physics.ParticleDef{})
	}
	w.run(60)
	w.check(w.Validate())
	above(t, "their width", w.particleStats().width(), 5)
	above(t, "their height", w.particleStats().height(), 5)
}

func TestAParticleMovesASleepingBodyThatItStrikesLateInAStep(t *testing.T) {
	for _, substeps := range []int{1, 4, 8, 16} {
		w := particleWorld(t, geom.Vec{})
		target := w.Body(w.add(physics.BodyDef{Type: physics.Dynamic, Asleep: true}, geom.Box(0.5, 0.5), ofDensity(0.01)))
		w.particle(physics.ParticleDef{Position: geom.Pos{X: -0.95}, Velocity: geom.Vec{X: 30}})
		w.check(w.Step(dt, substeps))
		w.run(1)
		near(t, "its speed", target.Velocity().X, 15, 0.01)
	}
}

func TestABodySleepsBesideADropThatDoesNotTouchIt(t *testing.T) {
	w := particleWorld(t, gravity)
	w.floor()
	crate := w.Body(w.crate(0, 0.5))
	w.particle(physics.ParticleDef{Position: geom.Pos{X: 0.553, Y: 0.05}})
	w.run(40)
	for range 5 {
		if crate.Awake() {
			t.Fatalf("it is awake at step %d", w.StepCount())
		}
		w.run(1)
	}
}

func TestAPinchedParticleDoesNotPassAThinFloor(t *testing.T) {
	for name, c := range map[string]struct {
		floor physics.BodyType
		press func(testWorld)
	}{
		"a kinematic piston": {physics.Kinematic, func(w testWorld) {
			w.add(physics.BodyDef{Type: physics.Kinematic, Position: geom.Pos{Y: 1.5}, Velocity: geom.Vec{Y: -3}}, geom.Box(3, 1), physics.ShapeDef{})
		}},
		"a character": {physics.Dynamic, func(w testWorld) {
			w.character(physics.CharacterDef{Position: geom.Pos{Y: 0.5}, Radius: 2, Height: 4}).SetVelocity(geom.Vec{Y: -20})
		}},
	} {
		w := newTestWorld(t, physics.WorldDef{Particles: physics.ParticleSettings{Radius: 0.1}, Capacity: physics.Capacity{Particles: 16}})
		c.press(w)
		def := physics.BodyDef{Type: c.floor, LockX: true, LockY: true, FixedRotation: true}
		w.add(def, geom.Segment{A: geom.Vec{X: -99}, B: geom.Vec{X: 99}}, physics.ShapeDef{})
		w.fill(geom.Box(0.5, 0.2), physics.ParticleDef{Position: geom.Pos{Y: 0.2}})
		w.run(15)
		above(t, "the lowest particle under "+name, w.particleStats().box.Min.Y, 0)
	}
}

func TestPowderLiesStillAtAnyStrength(t *testing.T) {
	most := physics.Some(physics.MaxCoefficient)
	for _, settings := range []physics.ParticleSettings{{Damping: most}, {Powder: most}, {Damping: most, Powder: most, Pressure: most}} {
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Particles: settings, Capacity: physics.Capacity{Particles: 400}})
		w.tank(geom.Pos{}, 0.4)
		w.fill(geom.Box(0.4, 1.6), physics.ParticleDef{Kind: physics.PowderParticle, Position: geom.Pos{Y: 1.6}})
		w.run(300)
		near(t, "the greatest speed", w.particleStats().fastest, 0, 0.1)
	}
}
