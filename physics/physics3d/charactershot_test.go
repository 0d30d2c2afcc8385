package physics3d_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestASensorFollowsItsCharacterAndSeesOthers(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.block(physics3d.Static, -5, -1, 20, 0, physics3d.ShapeDef{})
		hero := c.spawn(0, 0, physics3d.CharacterDef{})
		other := c.spawn(6, 0, physics3d.CharacterDef{})
		sword, err := c.CreateShape(hero.Body(), geom3d.Sphere{Center: c.vec(1, 1), Radius: 0.2}, physics3d.ShapeDef{Sensor: true})
		c.check(err)
		var seenAt []float64
		for range 120 {
			c.walk(hero, 4, 1)
			for e := range c.SensorBegins() {
				wantEqual(c, "sensor", e.ShapeA, sword)
				wantEqual(c, "seen", c.Character(c.CharacterOf(e.BodyB)), other)
				seenAt = append(seenAt, c.x(hero))
			}
		}
		wantEqual(c, "times seen", len(seenAt), 1)
		c.wantNear("where", slices.Max(append(seenAt, 0)), 4.6, 0.1)
		c.checkStepsLikeACopy(3)

		_, err = c.CreateShape(hero.Body(), geom3d.Sphere{Radius: 1}, physics3d.ShapeDef{})
		wantEqual(c, "a solid shape is refused", strings.Contains(fmt.Sprint(err), "must be a sensor"), true)
		c.Shape(sword).SetSensor(false)
		wantEqual(c, "still a sensor", c.Shape(sword).Sensor(), true)
		c.Shape(sword).Destroy()
		wantEqual(c, "shapes left", len(slices.Collect(c.Body(hero.Body()).Shapes())), 1)
	})
}

func TestAShotPassesThroughItsOwnerAlone(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-2, 8)
		owner := c.spawn(0, 0, physics3d.CharacterDef{})
		target := c.spawn(5, 0, physics3d.CharacterDef{})
		def := physics3d.BodyDef{Type: physics3d.Dynamic, Bullet: true, Position: c.at(-1, 1), Velocity: c.vec(50, 0), GravityScale: physics.Some(0)}
		shot := c.add(def, geom3d.Sphere{Radius: 0.05}, physics3d.ShapeDef{Owner: c.CharacterOf(owner.Body()), Restitution: 1})
		var struck []physics3d.BodyID
		for range 18 {
			c.run(1)
			for hit := range c.ContactHits() {
				body, _ := hit.Other(shot)
				struck = append(struck, body)
				c.firstShapeOf(c.Body(shot)).SetOwner(physics3d.CharacterID{})
			}
		}
		wantEqual(c, "struck the target, and then its former owner", slices.Equal(struck, []physics3d.BodyID{target.Body(), owner.Body()}), true)

		c.firstShapeOf(c.Body(shot)).SetOwner(c.CharacterOf(owner.Body()))
		owner.Destroy()
		wantEqual(c, "owner once that is gone", c.firstShapeOf(c.Body(shot)).Owner(), physics3d.CharacterID{})
		c.check(c.Validate())
	})
}

func TestAShotAtTheFeetHitsAndIsNoGround(t *testing.T) {
	for name, shot := range map[string]struct{ x, height, speedX, speedUp float32 }{
		"from below":         {0, 2, 0, 24},
		"from below, aslant": {-2, 2.7, 17, 17},
		"fallen onto":        {-0.4, 4.6, 2, 0},
	} {
		t.Run(name, func(t *testing.T) {
			onEachCourse(t, func(c course) {
				hero := c.spawn(0, 5, physics3d.CharacterDef{})
				hero.SetVelocity(c.vec(0, -3))
				def := physics3d.BodyDef{
					Type: physics3d.Dynamic, Bullet: true, GravityScale: physics.Some(0),
					Position: c.at(float64(shot.x), float64(shot.height)), Velocity: c.vec(shot.speedX, shot.speedUp),
				}
				c.add(def, geom3d.Sphere{Radius: 0.08}, physics3d.ShapeDef{})
				begins := 0
				for range 30 {
					c.run(1)
					begins += len(slices.Collect(c.ContactBegins()))
					wantEqual(c, "grounded", hero.Grounded(), false)
				}
				wantEqual(c, "the hit is reported", begins > 0, true)
				c.wantNear("speed of its fall", float64(hero.Velocity().Y), -8, 1e-3)
			})
		})
	}
}

func TestAShotFromBelowCrushesNobodyAtACeiling(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.wall(-2, 6.82, 2, 8)
		c.spawn(0, 5, physics3d.CharacterDef{GravityScale: physics.Some(0)})
		def := physics3d.BodyDef{Type: physics3d.Dynamic, Bullet: true, Position: c.at(0, 3), Velocity: c.vec(0, 40)}
		c.add(def, geom3d.Sphere{Radius: 0.08}, physics3d.ShapeDef{})
		wantEqual(c, "crushes", len(c.crushesIn(20)), 0)
	})
}

func TestALightBulletThatLiesOnTheFloorIsGround(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.tiles(-2, 2)
		plank := c.add(physics3d.BodyDef{Type: physics3d.Dynamic, Bullet: true, Position: c.at(0, 0.1)}, geom3d.Box(1, 0.1, 0.5), physics3d.ShapeDef{})
		hero := c.spawn(0, 1, physics3d.CharacterDef{})
		c.run(60)
		ground, _ := hero.Ground()
		wantEqual(c, "ground", c.Shape(ground).Body(), plank)
		c.wantNear("height of its feet", heightOf(hero), 0.21, 0.01)
	})
}
