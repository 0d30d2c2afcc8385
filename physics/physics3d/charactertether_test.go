package physics3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestACharacterSwingsOnARope(t *testing.T) {
	onEachCourse(t, func(c course) {
		hook := must(c.CreateBody(physics3d.BodyDef{Position: c.at(0, 5)}))
		hero := c.spawn(-3, 0, physics3d.CharacterDef{Mass: physics.Some(2)})
		rope := c.tie(physics3d.DistanceDef{A: hook, B: hero.Body(), Limit: true, Upper: 6})
		var farthest, longest float64
		for range 180 {
			c.run(1)
			longest = max(longest, float64(hero.Position().Sub(c.at(0, 5)).Len()))
			farthest = max(farthest, c.x(hero))
		}
		c.wantNear("length of the taut rope", longest, 6, 1e-3)
		c.wantNear("far end of the swing, which would be 3.33 with no loss at the jerk", farthest, 3.1, 0.2)

		hero.SetPosition(c.at(0, -1))
		hero.SetVelocity(geom3d.Vec{})
		c.run(30)
		c.wantShort("speed while it hangs", hero.Velocity(), 1e-3)
		c.wantNear("load", float64(rope.ReactionForce().Y), 20, 0.01)
		rope.SetSpring(physics3d.Spring{Hertz: 1, DampingRatio: 1})
		rope.SetLength(2)
		c.run(180)
		c.wantNear("height on a spring", heightOf(hero), 3-0.253, 0.02)
		rope.SetBreakLimits(15, 0)
		c.run(2)
		wantEqual(c, "the rope holds", rope.Valid(), false)
	})
}

func TestACharacterHangsFromAZipLineAndKeepsItsSpeed(t *testing.T) {
	onEachCourse(t, func(c course) {
		handle := must(c.CreateBody(physics3d.BodyDef{Type: physics3d.Kinematic, Position: c.at(0, 2), Velocity: c.vec(5, -1)}))
		hero := c.spawn(0, 0, physics3d.CharacterDef{})
		grip := c.tie(physics3d.SphericalDef{A: hero.Body(), B: handle, AnchorA: c.vec(0, 2)})
		c.run(60)
		c.wantShort("distance from its place", hero.Position().Sub(c.at(5, -1)), 1e-3)
		grip.Destroy()
		c.run(1)
		c.wantNear("speed", c.along(hero.Velocity()), 5, 1e-3)
	})
}

func TestAHeldBodyKeepsUpAndGivesNoMoreForce(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.wall(-5, -1, 20, 0)
		heavy := c.block(physics3d.Dynamic, 8, 0, 9, 1, weighing(200))
		hero := c.spawn(0, 0, physics3d.CharacterDef{})
		held := c.block(physics3d.Dynamic, 0, 1.3, 0.6, 1.7, physics3d.ShapeDef{})
		c.tie(physics3d.WeldDef{A: hero.Body(), B: c.firstShapeOf(held).Body(), AnchorA: c.vec(0.3, 1.5)})
		c.walk(hero, 6, 60)
		c.wantNear("x", c.x(hero), 6, 0.01)
		c.wantShort("lag", held.Position().Sub(hero.Position()).Sub(c.vec(0.3, 1.5)), 0.01)
		c.wantNear("speed of the held body", c.along(held.Velocity()), 6, 0.05)
		c.walk(hero, 6, 120)
		c.wantNear("heavy crate", c.x(heavy), 8.5, 0.02)
	})
}

func TestACharacterCarriesThoseThatItHoldsWhateverTheirSlots(t *testing.T) {
	for _, order := range [][3]int{{0, 1, 2}, {2, 1, 0}} {
		for _, solid := range []bool{false, true} {
			onEachCourse(t, func(c course) {
				c.wall(-5, -1, 30, 0)
				var row [3]physics3d.Character
				for _, i := range order {
					row[i] = c.spawn(float64(i), 0, physics3d.CharacterDef{Solid: solid, Mass: physics.Some(2)})
				}
				hand := c.vec(0.7, 0.5)
				grip := c.tie(physics3d.WeldDef{A: row[0].Body(), B: row[1].Body(), AnchorA: hand})
				c.tie(physics3d.RevoluteDef{A: row[1].Body(), B: row[2].Body(), AnchorA: hand})
				for step := range 90 {
					if step == 10 {
						row[0].SetVelocity(c.vec(0, 5))
					}
					row[1].SetVelocity(c.vec(-9, 0)) // It struggles.
					c.walk(row[0], 6, 1)
					for i := range 2 {
						c.wantShort("lag", row[i+1].Position().Sub(row[i].Position()).Sub(hand), 1e-3)
					}
				}
				c.wantNear("x of the holder", c.x(row[0]), 9, 0.01)
				c.walk(row[0], 6, 1)
				c.wantNear("load", float64(grip.ReactionForce().Y), 20, 0.01)
				grip.Destroy()
				c.run(1)
				c.wantNear("speed once it is let go", c.along(row[1].Velocity()), 6, 1e-3)
			})
		}
	}
}

// This is the manual's way to swing on a rope of dynamic links.
func TestACharacterFollowsAWeightOnARopeOfLinks(t *testing.T) {
	onEachCourse(t, func(c course) {
		hero := c.spawn(4, -1.5, physics3d.CharacterDef{})
		last := must(c.CreateBody(physics3d.BodyDef{}))
		for i := range 4 {
			link := c.add(physics3d.BodyDef{Type: physics3d.Dynamic, Position: c.at(float64(i+1), 0)}, geom3d.Sphere{Radius: 0.1}, physics3d.ShapeDef{
				Density: physics.Some(37), Owner: c.CharacterOf(hero.Body()),
			})
			c.tie(physics3d.DistanceDef{A: last, B: link})
			last = link
		}
		weight := c.Body(last)
		weight.SetMassData(physics3d.MassData{Mass: hero.Settings().Mass, Inertia: geom3d.Diagonal(geom3d.Vec{X: 0.1, Y: 0.1, Z: 0.1})})
		var farthest float64
		for range 150 {
			hands := hero.Position().Add(c.vec(0, 1.5))
			hero.SetVelocity(weight.Velocity().Add(weight.Position().Sub(hands).Scale(1 / dt)))
			c.run(1)
			c.wantShort("distance from the weight", weight.Position().Sub(hero.Position().Add(c.vec(0, 1.5))), 0.02)
			farthest = min(farthest, c.x(hero))
		}
		c.wantNear("far end of the swing", farthest, -4, 0.15)
	})
}
