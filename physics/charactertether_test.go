package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestACharacterSwingsOnARope(t *testing.T) {
	inEachArena(t, func(a arena) {
		hook := a.bareBody(physics.BodyDef{Position: a.at(0, 5)})
		c := a.spawn(-3, 0, physics.CharacterDef{Mass: physics.Some(2)})
		rope := a.joint(physics.DistanceDef{A: hook, B: c.Body(), Limit: true, Upper: 6})
		var farthest, longest float64
		for range 180 {
			a.run(1)
			longest = max(longest, float64(c.Position().Sub(a.at(0, 5)).Len()))
			farthest = max(farthest, c.Position().X)
		}
		near(a.T, "length of the taut rope", longest, 6, 1e-3)
		near(a.T, "far end of the swing, which would be 3.33 with no loss at the jerk", farthest, 3.1, 0.2)

		c.SetPosition(a.at(0, -1))
		c.SetVelocity(geom.Vec{})
		a.run(30)
		near(a.T, "speed while it hangs", c.Velocity().Len(), 0, 1e-3)
		near(a.T, "load", rope.ReactionForce().Dot(a.Up()), 20, 0.01)
		rope.SetSpring(physics.Spring{Hertz: 1, DampingRatio: 1})
		rope.SetLength(2)
		a.run(180)
		near(a.T, "height on a spring", a.feet(c), 3-0.253, 0.02)
		rope.SetBreakLimits(15, 0)
		a.run(2)
		equal(a.T, "the rope holds", rope.Valid(), false)
	})
}

func TestACharacterHangsFromAZipLineAndKeepsItsSpeed(t *testing.T) {
	inEachArena(t, func(a arena) {
		handle := a.bareBody(physics.BodyDef{Type: physics.Kinematic, Position: a.at(0, 2), Velocity: a.vec(5, -1)})
		c := a.spawn(0, 0, physics.CharacterDef{})
		grip := a.joint(physics.RevoluteDef{A: c.Body(), B: handle, AnchorA: a.vec(0, 2)})
		a.run(60)
		near(a.T, "distance from its place", c.Position().Sub(a.at(5, -1)).Len(), 0, 1e-3)
		grip.Destroy()
		a.run(1)
		near(a.T, "speed", c.Velocity().X, 5, 1e-3)
	})
}

func TestAHeldBodyKeepsUpAndGivesNoMoreForce(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.wall(-5, -1, 20, 0)
		heavy := a.block(physics.Dynamic, 8, 0, 9, 1, ofDensity(200))
		c := a.spawn(0, 0, physics.CharacterDef{})
		held := a.block(physics.Dynamic, 0, 1.3, 0.6, 1.7, physics.ShapeDef{})
		a.joint(physics.WeldDef{A: c.Body(), B: a.Shape(nth(held.Shapes(), 0)).Body(), AnchorA: a.vec(0.3, 1.5)})
		a.walk(c, 6, 60)
		near(a.T, "x", c.Position().X, 6, 0.01)
		near(a.T, "lag", held.Position().Sub(c.Position()).Sub(a.vec(0.3, 1.5)).Len(), 0, 0.01)
		near(a.T, "speed of the held body", held.Velocity().X, 6, 0.05)
		a.walk(c, 6, 120)
		near(a.T, "heavy crate", heavy.Position().X, 8.5, 0.02)
	})
}

func TestACharacterCarriesThoseThatItHoldsWhateverTheirSlots(t *testing.T) {
	for _, order := range [][3]int{{0, 1, 2}, {2, 1, 0}} {
		for _, solid := range []bool{false, true} {
			inEachArena(t, func(a arena) {
				a.wall(-5, -1, 30, 0)
				var row [3]physics.Character
				for _, i := range order {
					row[i] = a.spawn(float64(i), 0, physics.CharacterDef{Solid: solid, Mass: physics.Some(2)})
				}
				hand := a.vec(0.7, 0.5)
				grip := a.joint(physics.WeldDef{A: row[0].Body(), B: row[1].Body(), AnchorA: hand})
				a.joint(physics.RevoluteDef{A: row[1].Body(), B: row[2].Body(), AnchorA: hand})
				for step := range 90 {
					if step == 10 {
						row[0].SetVelocity(a.vec(0, 5))
					}
					row[1].SetVelocity(a.vec(-9, 0)) // It struggles.
					a.walk(row[0], 6, 1)
					for i := range 2 {
						near(a.T, "lag", row[i+1].Position().Sub(row[i].Position()).Sub(hand).Len(), 0, 1e-3)
					}
				}
				near(a.T, "x of the holder", row[0].Position().X, 9, 0.01)
				a.walk(row[0], 6, 1)
				near(a.T, "load", grip.ReactionForce().Dot(a.Up()), 20, 0.01)
				grip.Destroy()
				a.run(1)
				near(a.T, "speed once it is let go", row[1].Velocity().X, 6, 1e-3)
			})
		}
	}
}

// This is the manual's way to swing on a rope of dynamic links.
func TestACharacterFollowsAWeightOnARopeOfLinks(t *testing.T) {
	inEachArena(t, func(a arena) {
		const dt = 1.0 / 60
		c := a.spawn(4, -1.5, physics.CharacterDef{})
		last := a.bareBody(physics.BodyDef{})
		for i := range 4 {
			link := a.add(physics.BodyDef{Type: physics.Dynamic, Position: a.at(float64(i+1), 0)}, geom.Circle{Radius: 0.1}, physics.ShapeDef{
				Density: physics.Some(5), Owner: a.CharacterOf(c.Body()),
			})
			a.joint(physics.DistanceDef{A: last, B: link})
			last = link
		}
		weight := a.Body(last)
		weight.SetMassData(physics.MassData{Mass: c.Settings().Mass, Inertia: 0.1})
		var farthest float64
		for range 150 {
			hands := c.Position().Add(a.vec(0, 1.5))
			c.SetVelocity(weight.Velocity().Add(weight.Position().Sub(hands).Scale(1 / dt)))
			a.run(1)
			near(a.T, "distance from the weight", weight.Position().Sub(c.Position().Add(a.vec(0, 1.5))).Len(), 0, 0.02)
			farthest = min(farthest, c.Position().X)
		}
		near(a.T, "far end of the swing", farthest, -4, 0.15)
	})
}
