package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// extremeBuilder adds objects whose numbers it draws from the ends of their ranges.
type extremeBuilder struct {
	testWorld
	*rand.Rand
}

func oneOf[T float32 | float64 | int](c extremeBuilder, values ...T) T {
	return values[c.IntN(len(values))]
}

func (c extremeBuilder) signed(most float32) float32 { return oneOf(c, -most, 0, 1, most) }
func (c extremeBuilder) vec(most float32) geom.Vec {
	return geom.Vec{X: c.signed(most), Y: c.signed(most)}
}
func (c extremeBuilder) position() geom.Pos {
	return geom.Pos{X: oneOf(c, 0, 0, 0, 0.004, 1e5, 1e7, math.MaxFloat64, -math.MaxFloat64), Y: oneOf(c, 0, 0, 0.009, -1e5)}
}

func (c extremeBuilder) addBody() physics.BodyID {
	const far = physics.MaxLocalLength
	shapes := []geom.Shape{
		geom.Circle{Radius: physics.MinRadius}, geom.Circle{Center: c.vec(far), Radius: oneOf[float32](c, physics.MinRadius, far)},
		geom.Box(far, far).Rounded(oneOf[float32](c, 0, far)), geom.Box(0.0005, 0.0005), geom.Box(far, 0.01),
		geom.Segment{A: geom.Vec{X: -far}, B: geom.Vec{X: far}}, geom.Capsule{B: geom.Vec{Y: 0.001}, Radius: 1e-6},
	}
	return c.add(physics.BodyDef{
		Type: physics.BodyType(oneOf(c, 0, 1, 2, 2, 2, 2)), Position: c.position(), Angle: c.signed(1e30),
		Velocity: c.vec(physics.MaxSpeed), Spin: c.signed(physics.MaxSpeed), Bullet: c.IntN(4) == 0, FixedRotation: c.IntN(6) == 0,
		LockX: c.IntN(8) == 0, Dominance: uint8(c.IntN(5) / 4),
		LinearDamping: oneOf[float32](c, 0, physics.MaxRate), GravityScale: physics.Some(c.signed(physics.MaxGravityScale)),
	}, shapes[c.IntN(len(shapes))], physics.ShapeDef{
		Density:  physics.Some(oneOf[float32](c, 0, 1e-30, 1, physics.MaxDensity)),
		Friction: physics.Some(oneOf[float32](c, 0, physics.MaxCoefficient)), Restitution: oneOf[float32](c, 0, 1),
		RollingResistance: oneOf[float32](c, 0, 0, physics.MaxCoefficient), ConveyorSpeed: c.signed(physics.MaxSpeed), OneWay: c.IntN(8) == 0,
	})
}

func (c extremeBuilder) addJoint(a, b physics.BodyID) {
	anchorA := c.vec(physics.MaxLocalLength)
	anchorB := c.vec(physics.MaxLocalLength)
	lower := c.signed(physics.MaxAngle)
	spring := physics.Spring{Hertz: oneOf[float32](c, 0, 1e-30, physics.MaxRate), DampingRatio: oneOf[float32](c, 0, physics.MaxCoefficient)}
	limit := c.IntN(2) == 0
	motor := c.IntN(2) == 0
	speed := c.signed(physics.MaxSpeed)
	translation := c.signed(physics.MaxReach)
	ratio := oneOf[float32](c, physics.MinRatio, physics.MaxRatio)
	defs := []physics.JointDef{
		physics.PrismaticDef{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Axis: c.vec(1), Spring: spring,
			Limit: limit, Lower: translation, Upper: physics.MaxReach, Motor: motor, MotorSpeed: speed, MaxForce: physics.MaxForce,
		},
		physics.WheelDef{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Spring: spring,
			Limit: limit, Lower: -physics.MaxReach, Upper: translation, Motor: motor, MotorSpeed: speed, MaxTorque: physics.MaxForce,
		},
		physics.WeldDef{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, AngularSpring: spring, BreakForce: physics.MaxForce},
		physics.MotorDef{A: a, B: b, Offset: anchorA, Angle: lower, Spring: spring, MaxForce: physics.MaxForce, MaxTorque: physics.MaxForce},
		physics.GearDef{A: a, B: b, Ratio: ratio * oneOf[float32](c, -1, 1)},
		physics.PulleyDef{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, GroundA: c.position(), GroundB: c.position(), Ratio: ratio, Length: 1},
		physics.RatchetDef{A: a, B: b, Pitch: oneOf[float32](c, physics.MinPitch, -physics.MaxAngle), Phase: lower},
		physics.RevoluteDef{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, CollideConnected: true, ReferenceAngle: c.signed(physics.MaxAngle),
			Limit: limit, Spring: spring, Lower: lower, Upper: oneOf(c, lower, physics.MaxAngle),
			Motor: motor, MotorSpeed: speed, MaxTorque: physics.MaxForce,
		},
		physics.DistanceDef{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Length: oneOf[float32](c, 0, 1e-30, physics.MaxReach)},
		physics.MouseDef{
			Body: b, Anchor: anchorB, Target: c.position(), Spring: spring, MaxForce: physics.Some(physics.MaxForce),
		},
	}
	c.joint(defs[c.IntN(len(defs))])
}

func (c extremeBuilder) particleSettings() physics.ParticleSettings {
	strength := func() physics.Optional { return physics.Some(oneOf[float32](c, 0, 1, physics.MaxCoefficient)) }
	return physics.ParticleSettings{
		Radius:  oneOf[float32](c, physics.MinRadius, 1, physics.MaxLocalLength/3, physics.MaxLocalLength),
		Density: physics.Some(oneOf[float32](c, 0, 1, physics.MaxDensity)), GravityScale: physics.Some(c.signed(physics.MaxGravityScale)),
		Pressure: strength(), Damping: strength(), Viscosity: strength(), Tension: strength(), Powder: strength(), Spring: strength(), Elastic: strength(),
	}
}

func (c extremeBuilder) addWater() {
	for range 2 {
		def := physics.ParticleDef{Kind: physics.ParticleKind(c.IntN(32)), Position: c.position(), Velocity: c.vec(physics.MaxSpeed)}
		c.fill(geom.Circle{Radius: min(3*c.ParticleRadius(), physics.MaxLocalLength)}, def)
		c.particle(def)
		c.particle(def)

		drag := func() physics.Optional { return physics.Some(oneOf[float32](c, 0, physics.MaxRate)) }
		size := oneOf(c, 0.001, 1e5, math.MaxFloat64)
		c.volume(physics.VolumeDef{
			Bounds: boundsOf(-size, -size, size, size), Flow: c.vec(physics.MaxSpeed),
			Density: physics.Some(oneOf[float32](c, 0, physics.MaxDensity)), LinearDrag: drag(), AngularDrag: drag(),
		}).SetSurface(oneOf(c, 0, size, -size))
	}
}

// extremeWorld builds a world of extremes.
func extremeWorld(t testing.TB, seed uint64) testWorld {
	c := extremeBuilder{Rand: rand.New(rand.NewPCG(seed, 0))}
	c.testWorld = newTestWorld(t, physics.WorldDef{
		Gravity: c.vec(physics.MaxAcceleration), YDown: seed%4 == 3, Particles: c.particleSettings(),
		Capacity: physics.Capacity{Bodies: 9, Shapes: 9, Particles: 32},
	})
	c.addWater()
	c.SetWind(physics.Wind{Velocity: c.vec(physics.MaxSpeed), Drag: oneOf[float32](c, 0, physics.MaxRate), Gust: 1, GustHertz: physics.MaxRate})
	bodies := []physics.BodyID{c.addBody()}
	for i := 1; i < 8; i++ {
		bodies = append(bodies, c.addBody())
		if c.IntN(2) == 0 {
			c.addJoint(bodies[c.IntN(i)], bodies[i])
		}
	}
	c.character(physics.CharacterDef{
		Position: c.position(), Height: physics.MaxLocalLength, Radius: oneOf[float32](c, physics.MinRadius, physics.MaxLocalLength/2),
		Mass: physics.Some(physics.MaxMass), PushForce: physics.Some(physics.MaxForce), GravityScale: physics.Some(c.signed(physics.MaxGravityScale)),
	})
	return c.testWorld
}

// extremeFrame strikes an [extremeWorld] as hard as calls can, and steps it.
func extremeFrame(w testWorld, seed uint64) {
	c := extremeBuilder{w, rand.New(rand.NewPCG(seed, 1+w.StepCount()))}
	body := c.Body(slices.Collect(c.Bodies())[c.IntN(8)])
	body.ApplyImpulseAt(c.vec(physics.MaxImpulse), c.position())
	body.ApplyForceAt(c.vec(physics.MaxForce), c.position())
	for id := range c.Characters() {
		c.Character(id).SetVelocity(c.vec(physics.MaxSpeed))
	}
	c.Explode(physics.ExplosionDef{Position: c.position(), Radius: 1, Falloff: physics.MaxLocalLength, Impulse: c.signed(physics.MaxImpulse)})
	c.check(c.Step(oneOf[float32](c, physics.MinTimeStep, dt, physics.MaxTimeStep), oneOf(c, 1, 4, physics.MaxSubsteps)))
}
