package physics_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestAShotPassesThroughItsOwnerAlone(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.tiles(-2, 8)
		owner := a.spawn(0, 0, physics.CharacterDef{})
		target := a.spawn(5, 0, physics.CharacterDef{})
		def := physics.BodyDef{Type: physics.Dynamic, Bullet: true, Position: a.at(-1, 1), Velocity: geom.Vec{X: 50}, GravityScale: physics.Some(0)}
		shot := a.add(def, geom.Circle{Radius: 0.05}, physics.ShapeDef{Owner: a.CharacterOf(owner.Body()), Restitution: 1})
		var struck []physics.BodyID
		for range 18 {
			a.run(1)
			for hit := range a.ContactHits() {
				body, _ := hit.Other(shot)
				struck = append(struck, body)
				a.shapeOf(shot).SetOwner(physics.CharacterID{})
			}
		}
		equal(a.T, "struck the target, and then its former owner", slices.Equal(struck, []physics.BodyID{target.Body(), owner.Body()}), true)

		a.shapeOf(shot).SetOwner(a.CharacterOf(owner.Body()))
		owner.Destroy()
		equal(a.T, "owner once that is gone", a.shapeOf(shot).Owner(), physics.CharacterID{})
		a.check(a.Validate())
	})
}

func TestAShotAtTheFeetHitsAndIsNoGround(t *testing.T) {
	for name, shot := range map[string]struct{ x, height, speedX, speedUp float32 }{
		"from below":         {0, 2, 0, 24},
		"from below, aslant": {-2, 2.7, 17, 17},
		"fallen onto":        {-0.4, 4.6, 2, 0},
	} {
		t.Run(name, func(t *testing.T) {
			inEachArena(t, func(a arena) {
				c := a.spawn(0, 5, physics.CharacterDef{})
				c.SetVelocity(a.vec(0, -3))
				def := physics.BodyDef{
					Type: physics.Dynamic, Bullet: true, GravityScale: physics.Some(0),
					Position: a.at(float64(shot.x), float64(shot.height)), Velocity: a.vec(shot.speedX, shot.speedUp),
				}
				a.add(def, geom.Circle{Radius: 0.08}, physics.ShapeDef{})
				begins := 0
				for range 30 {
					a.run(1)
					begins += len(slices.Collect(a.ContactBegins()))
					equal(a.T, "grounded", c.Grounded(), false)
				}
				equal(a.T, "the hit is reported", begins > 0, true)
				near(a.T, "speed of its fall", c.Velocity().Y, float64(a.vec(0, -3).Y+a.Gravity().Y/2), 1e-3)
			})
		})
	}
}

func TestAShotFromBelowCrushesNobodyAtACeiling(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.wall(-2, 6.82, 2, 8)
		a.spawn(0, 5, physics.CharacterDef{GravityScale: physics.Some(0)})
		def := physics.BodyDef{Type: physics.Dynamic, Bullet: true, Position: a.at(0, 3), Velocity: a.vec(0, 40)}
		a.add(def, geom.Circle{Radius: 0.08}, physics.ShapeDef{})
		equal(a.T, "crushes", len(a.crushesIn(20)), 0)
	})
}

func TestALightBulletThatLiesOnTheFloorIsGround(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.tiles(-2, 2)
		plank := a.add(physics.BodyDef{Type: physics.Dynamic, Bullet: true, Position: a.at(0, 0.1)}, geom.Box(1, 0.1), physics.ShapeDef{})
		c := a.spawn(0, 1, physics.CharacterDef{})
		a.run(60)
		ground, _ := c.Ground()
		equal(a.T, "ground", a.Shape(ground).Body(), plank)
		near(a.T, "height of its feet", a.feet(c), 0.21, 0.01)
	})
}
