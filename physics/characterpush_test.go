package physics_test

import (
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestAJumpLiftsWhatTheCharactersForceCan(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.tiles(-2, 30)
		c := a.spawn(0, 0, physics.CharacterDef{})
		light := a.block(physics.Dynamic, -0.1, 1.9, 0.1, 2.1, physics.ShapeDef{})
		light.SetGravityScale(0)
		near(a.T, "jump into a floating 40 g box", a.jump(c, 7), 2.4, 0.06)
		above(a.T, "height of that box", a.height(light.Position()), 10)

		underCrate := func(x float64, density float32) (rise float64) {
			c.SetPosition(a.at(x, 0.01))
			a.block(physics.Dynamic, x-0.3, 1.82, x+0.3, 2.42, ofDensity(density))
			a.run(20)
			return a.jump(c, 7)
		}
		near(a.T, "jump under a 360 g crate", underCrate(5, 1), 1.5, 0.15)
		near(a.T, "jump under an 18 kg crate", underCrate(10, 50), 0, 0.02)

		c.SetPosition(a.at(20, 0.01))
		a.wall(19, 2.3, 21, 3)
		a.block(physics.Dynamic, 19.9, 2, 20.1, 2.2, physics.ShapeDef{}).SetGravityScale(0)
		c.SetVelocity(a.vec(0, 7))
		a.run(30)
		equal(a.T, "back down from a box that met a ceiling", c.Grounded(), true)
	})
}

func TestCratesThatACharacterRunsIntoAWallComeOutOfIt(t *testing.T) {
	for _, speed := range []float32{6, 7, 8, 12} {
		for crates := range 2 {
			inEachArena(t, func(a arena) {
				a.wall(-5, -1, 9, 0)
				a.wall(6, 0, 7, 3)
				last := a.block(physics.Dynamic, 2, 0, 2.6, 0.6, physics.ShapeDef{})
				if crates > 0 {
					a.block(physics.Dynamic, 1.3, 0, 1.9, 0.6, physics.ShapeDef{})
				}
				c := a.spawn(0, 0, physics.CharacterDef{})
				a.walk(c, speed, 90)
				a.walk(c, 0, 120)
				near(a.T, fmt.Sprint("the crate's far side, at ", speed), last.Position().X+0.3, 5.995, 0.011)
			})
		}
	}
}

func TestKnockbackOutlastsSteeringAndStopsAtAWall(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.tiles(-5, 5)
		a.wall(3, 0, 4, 3)
		c := a.spawn(0, 0, physics.CharacterDef{Mass: physics.Some(2)})
		c.ApplyImpulse(a.vec(16, 6))
		near(a.T, "steps in the air", a.walk(c, 0, 150), 35.5, 1)
		near(a.T, "x", c.Position().X, 2.13, 0.02)
		equal(a.T, "knockback at the end", c.Knockback(), geom.Vec{})
		c.ApplyImpulse(geom.Vec{X: 40})
		a.walk(c, 0, 3)
		equal(a.T, "knockback at the wall", c.Knockback(), geom.Vec{})
	})
}

func TestOnlyAPushableCharacterIsThrownByAnExplosion(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.tiles(-9, 9)
		firm := a.spawn(-1, 0, physics.CharacterDef{})
		loose := a.spawn(1, 0, physics.CharacterDef{Pushable: true, Mass: physics.Some(1)})
		a.Explode(physics.ExplosionDef{Position: a.at(0, 0.9), Radius: 2, Impulse: 3})
		near(a.T, "knockback", loose.Knockback().X, 3*1.8, 0.01)
		a.run(90)
		near(a.T, "the firm one", firm.Position().X, -1, 0)
		above(a.T, "the pushable one", loose.Position().X, 2.3)
	})
}

func TestAPushableCharacterSharesTheMomentumOfWhatStrikesIt(t *testing.T) {
	for _, mass := range []float32{0.05, 1, 40} {
		inEachArena(t, func(a arena) {
			a.wall(-9, -1, 30, 0)
			a.wall(9, 0, 10, 3)
			c := a.spawn(0, 0, physics.CharacterDef{Pushable: true, Mass: physics.Some(1), KnockbackDamping: physics.Some(0)})
			stone := a.block(physics.Dynamic, -2, 0.4, -1, 1.4, ofDensity(mass))
			stone.SetGravityScale(0)
			stone.SetFixedRotation(true)
			stone.SetVelocity(geom.Vec{X: 6})
			a.walk(c, 0, 30)
			shared := float64(6 * mass / (mass + 1))
			// The gap that a character keeps can swallow a heavy stone's small share, which is 2.5%.
			near(a.T, "its speed", c.Knockback().X, shared, 0.03*shared)
			near(a.T, "the stone's", stone.Velocity().X, shared, 0.03*shared)
			lead := 1.0
			for range 200 {
				a.walk(c, -3, 1)
				lead = min(lead, c.Position().X-stone.Position().X)
			}
			above(a.T, "its least lead on the stone, as it walks against that", lead, 0.65)
		})
	}
}
