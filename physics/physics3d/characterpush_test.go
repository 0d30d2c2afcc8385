package physics3d_test

import (
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestACharacterPushesAndWeighsOnBodiesAndTripsSensors(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.wall(-20, -1, 20, 0)
		light := c.block(physics3d.Dynamic, 1.5, 0, 2.5, 1, weighing(1))
		heavy := c.block(physics3d.Dynamic, -2.5, 0, -1.5, 1, weighing(50))
		c.add(physics3d.BodyDef{Position: c.at(3, 1.5)}, geom3d.Sphere{Radius: 0.1}, physics3d.ShapeDef{Sensor: true})
		hero := c.settled(0, 0)
		tripped := 0
		for range 180 {
			c.walk(hero, 2, 1)
			for e := range c.SensorBegins() {
				if e.BodyB == hero.Body() {
					tripped++
				}
			}
		}
		c.wantAbove("light crate", c.x(light), 6)
		wantEqual(c, "times the sensor was tripped", tripped, 1)
		c.walk(hero, -6, 120)
		c.wantNear("heavy crate", c.x(heavy), -2, 0.05)

		scale := c.crate(50, -0.5, 0)
		spring := c.tie(physics3d.PrismaticDef{
			A: must(c.CreateBody(staticAt(50, -0.5, 0))), B: scale, Axis: yAxis, Spring: physics3d.Spring{Hertz: 2, DampingRatio: 1},
		})
		hero.SetPosition(geom3d.Pos{X: 50})
		c.walk(hero, 0, 180)
		c.wantNear("load on a scale", float64(spring.ReactionForce().Y), 20, 0.05)
	})
}

func TestACharacterTurnsARevolvingDoor(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.wall(-5, -1, 20, 0)
		hinge := physics3d.BodyDef{Position: c.at(2, 1.1).Add(c.turn.Apply(zAxis)), Rotation: c.turn}
		post := must(c.CreateBody(hinge))
		hinge.Type = physics3d.Dynamic
		door := c.add(hinge, geom3d.Box(0.05, 1, 1.5), physics3d.ShapeDef{})
		c.tie(physics3d.RevoluteDef{A: post, B: door, Axis: yAxis})
		hero := c.settled(0, 0)
		c.walk(hero, 2, 150)
		c.wantAbove("x", c.x(hero), 4)
	})
}

func TestACharacterOnAMovingDeckJumpsAndPushesAsOnAStillOne(t *testing.T) {
	for _, v := range []geom3d.Vec{{}, {X: 5, Z: 2}, {X: -3, Y: 4}} {
		onEachCourse(t, func(c course) {
			deck := c.lift(-30, 30, 0, physics3d.ShapeDef{})
			behind := c.block(physics3d.Dynamic, -1.33, 0, -0.33, 1, physics3d.ShapeDef{})
			ahead := c.block(physics3d.Dynamic, 1.5, 0, 2.5, 1, physics3d.ShapeDef{})
			hero := c.settled(0, 0)
			for i := range 121 {
				deck.SetVelocity(c.turn.Apply(v).Scale(float32(i) / 120))
				c.run(1)
			}
			c.wantNear("crate behind", c.x(behind)-c.x(deck), -0.83, 0.02)
			hero.SetVelocity(c.vec(0, 5))
			c.walk(hero, 0, 30)
			c.wantNear("height of a jump", heightOf(hero)-heightOf(deck), 0.11+1.25, 0.01)
			c.walk(hero, 0, 40)
			c.wantShort("miss of its landing", hero.Position().Sub(deck.Position()).Sub(c.vec(0, 0.11)), 0.01)
			c.walk(hero, 2, 180)
			c.wantNear("crate ahead", c.x(ahead)-c.x(deck), 6.5, 0.5)
		})
	}
}

func TestNeitherABodyNorATeleportedFloorMovesACharacter(t *testing.T) {
	onEachCourse(t, func(c course) {
		floor := c.block(physics3d.Static, -50, -2, 50, 0, physics3d.ShapeDef{})
		crate := c.block(physics3d.Dynamic, -1.5, 0, -0.5, 1, physics3d.ShapeDef{})
		crate.SetFixedRotation(true)
		hero := c.spawn(0, 0, physics3d.CharacterDef{})
		for range 200 {
			crate.ApplyForce(c.vec(10, 0))
			c.run(1)
		}
		c.wantNear("crate", c.x(crate), -0.8, 0.01)
		floor.SetPose(c.at(12, -1), c.turn)
		c.run(5)
		c.wantNear("character", c.x(hero), 0, 1e-6)
	})
}

func TestAHeavyCharacterOnTheEdgeOfALightCrateDoesNotFlingIt(t *testing.T) {
	c := newCourse(t, ofBoxes, false, 0)
	c.tiles(-2, 2)
	crate := c.Body(c.crate(0, 0.5, 0))
	c.spawn(0.6, 1.1, physics3d.CharacterDef{Mass: physics.Some(70)})
	c.run(120)
	c.wantShort("how far it moved", crate.Position().Sub(geom3d.Pos{Y: 0.5}), 0.02)
}

func TestAJumpLiftsWhatTheCharactersForceCan(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-2, 30)
		hero := c.spawn(0, 0, physics3d.CharacterDef{})
		light := c.block(physics3d.Dynamic, -0.1, 1.9, 0.1, 2.1, physics3d.ShapeDef{})
		light.SetGravityScale(0)
		c.wantNear("jump into a floating 40 g box", c.jump(hero, 7), 2.4, 0.06)
		c.wantAbove("height of that box", heightOf(light), 10)

		underCrate := func(x float64, density float32) (rise float64) {
			hero.SetPosition(c.at(x, 0.01))
			c.block(physics3d.Dynamic, x-0.3, 1.82, x+0.3, 2.42, weighing(density))
			c.run(20)
			return c.jump(hero, 7)
		}
		c.wantNear("jump under a 360 g crate", underCrate(5, 1), 1.5, 0.15)
		c.wantNear("jump under an 18 kg crate", underCrate(10, 50), 0, 0.02)

		hero.SetPosition(c.at(20, 0.01))
		c.wall(19, 2.3, 21, 3)
		c.block(physics3d.Dynamic, 19.9, 2, 20.1, 2.2, physics3d.ShapeDef{}).SetGravityScale(0)
		hero.SetVelocity(c.vec(0, 7))
		c.run(30)
		wantEqual(c, "back down from a box that met a ceiling", hero.Grounded(), true)
	})
}

func TestCratesThatACharacterRunsIntoAWallComeOutOfIt(t *testing.T) {
	for _, speed := range []float32{6, 7, 8, 12} {
		for crates := range 2 {
			onEachCourse(t, func(c course) {
				c.wall(-5, -1, 9, 0)
				c.wall(6, 0, 7, 3)
				last := c.block(physics3d.Dynamic, 2, 0, 2.6, 0.6, physics3d.ShapeDef{})
				if crates > 0 {
					c.block(physics3d.Dynamic, 1.3, 0, 1.9, 0.6, physics3d.ShapeDef{})
				}
				hero := c.spawn(0, 0, physics3d.CharacterDef{})
				c.walk(hero, speed, 90)
				c.walk(hero, 0, 120)
				c.wantNear(fmt.Sprint("the crate's far side, at ", speed), c.x(last)+0.3, 5.995, 0.011)
			})
		}
	}
}

func TestKnockbackOutlastsSteeringAndStopsAtAWall(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-5, 5)
		c.wall(3, 0, 4, 3)
		hero := c.spawn(0, 0, physics3d.CharacterDef{Mass: physics.Some(2)})
		hero.ApplyImpulse(c.vec(16, 6))
		c.wantNear("steps in the air", c.walk(hero, 0, 150), 35.5, 1)
		c.wantNear("x", c.x(hero), 2.13, 0.02)
		wantEqual(c, "knockback at the end", hero.Knockback(), geom3d.Vec{})
		hero.ApplyImpulse(c.vec(40, 0))
		c.walk(hero, 0, 3)
		wantEqual(c, "knockback at the wall", hero.Knockback(), geom3d.Vec{})
	})
}

func TestOnlyAPushableCharacterIsThrownByAnExplosion(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-9, 9)
		firm := c.spawn(-1, 0, physics3d.CharacterDef{})
		loose := c.spawn(1, 0, physics3d.CharacterDef{Pushable: true, Mass: physics.Some(1)})
		c.Explode(physics3d.ExplosionDef{Position: c.at(0, 0.9), Radius: 2, Impulse: 3})
		c.wantNear("knockback", c.along(loose.Knockback()), 3*map[bool]float64{false: 1.003, true: 1.08}[c.box], 0.01)
		c.run(90)
		c.wantNear("the firm one", c.x(firm), -1, 1e-6)
		c.wantAbove("the pushable one", c.x(loose), 1.7)
	})
}

func TestAPushableCharacterSharesTheMomentumOfWhatStrikesIt(t *testing.T) {
	for _, mass := range []float32{0.05, 1, 40} {
		onEachCourse(t, func(c course) {
			c.wall(-9, -1, 30, 0)
			c.wall(9, 0, 10, 3)
			hero := c.spawn(0, 0, physics3d.CharacterDef{Pushable: true, Mass: physics.Some(1), KnockbackDamping: physics.Some(0)})
			stone := c.block(physics3d.Dynamic, -2, 0.4, -1, 1.4, weighing(mass))
			stone.SetGravityScale(0)
			stone.SetFixedRotation(true)
			stone.SetVelocity(c.vec(6, 0))
			c.walk(hero, 0, 30)
			shared := float64(6 * mass / (mass + 1))
			// The gap that a character keeps can swallow a heavy stone's small share, which is 2.5%.
			c.wantNear("its speed", c.along(hero.Knockback()), shared, 0.03*shared)
			c.wantNear("the stone's", c.along(stone.Velocity()), shared, 0.03*shared)
			lead := 1.0
			for range 200 {
				c.walk(hero, -3, 1)
				lead = min(lead, c.x(hero)-c.x(stone))
			}
			c.wantAbove("its least lead on the stone, as it walks against that", lead, 0.65)
		})
	}
}
