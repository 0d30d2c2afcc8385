package physics_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestABoxCrossesSeamsClimbsAndStandsOnTheVeryEdge(t *testing.T) {
	withEachUp(t, func(l level) {
		l.tiles(-2, 6)
		l.terrain(false, 6, 0, 8, 1, 10, 1, 12, 0, 14, 0)
		l.wall(13, 0, 15, 0.25)
		for y := -20.0; y < 3; y++ {
			l.wall(17, y, 18, y+1)
		}
		c := arena{l, true}.spawn(0, 0, physics.CharacterDef{})
		for range 228 {
			if l.walk(c, 4, 1) > 0 {
				l.Fatalf("at %v it is in the air", c.Position())
			}
			if c.Position().X < 5 && touches(c, physics.WallSide) {
				l.Fatalf("at %v a seam is a wall", c.Position())
			}
		}
		near(l.T, "x", c.Position().X, 15.2, 0.08)
		near(l.T, "height with its center past the edge", l.feet(c), 0.26, 2e-3)
		near(l.T, "steps in the air down a tiled wall", l.walk(c, 4, 90), 89, 1)
		near(l.T, "x at that wall", c.Position().X, 16.69, 2e-3)
		near(l.T, "speed of the fall", c.Velocity().Len(), 14.67, 0.2)
	})
}

func TestACharacterChangesItsHeightOnlyWhereItFits(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.tiles(-3, 12)
		for y := 0.0; y < 3; y += 0.25 {
			a.wall(-2, y, -1, y+0.25)
		}
		a.wall(2, 1, 4, 1.1)
		a.slab(physics.Static, 5, 7, 1.4, physics.ShapeDef{OneWay: true})
		c := a.spawn(0, 0, physics.CharacterDef{})
		equal(a.T, "crouches", c.SetHeight(0.9), true)
		a.walk(c, -3, 30)
		equal(a.T, "fits beside a wall", c.Fits(1.8), true)
		a.walk(c, 3, 74)
		hash := a.Hash()
		equal(a.T, "fits under a beam", c.Fits(1.8), false)
		equal(a.T, "stands up under it", c.SetHeight(1.8), false)
		equal(a.T, "hash", a.Hash(), hash)
		equal(a.T, "grows a little", c.SetHeight(0.97), true)
		a.walk(c, 3, 60)
		feet := c.Position()
		equal(a.T, "stands up in a one-way shelf", c.SetHeight(1.8), true)
		equal(a.T, "feet", c.Position(), feet)
		equal(a.T, "height", c.Height(), 1.8)
		bounds := a.Shape(c.Shape()).Bounds()
		near(a.T, "height of its shape", bounds.Max.Y-bounds.Min.Y, 1.8, 1e-5)
		a.check(a.LastMisuse())
		equal(a.T, "has no height", c.SetHeight(0), false)
		mentions(a.T, a.LastMisuse(), "Character.SetHeight", "height 0")
	})
}

func TestADisabledCharacterIsOutOfTheWorld(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.tiles(-2, 2)
		c := a.spawn(0, 0, physics.CharacterDef{Solid: true})
		rider := a.spawn(0, 1.81, physics.CharacterDef{Solid: true})
		a.run(5)
		c.SetEnabled(false)
		c.SetVelocity(geom.Vec{X: 1})
		a.run(60)
		near(a.T, "x", c.Position().X, 0, 0)
		near(a.T, "height of its rider", a.feet(rider), 0.01, 2e-3)
		equal(a.T, "shapes there", len(a.OverlapPoint(a.at(0, 1), physics.Filter{}, nil)), 1)
		equal(a.T, "touches the ground", c.Grounded() || touches(c, physics.GroundSide), false)
		a.checkStepsLikeACopy(2)
		c.SetEnabled(true)
		a.run(60)
		above(a.T, "x once enabled", c.Position().X, 0.9)
	})
}

func TestACharacterReportsWhatItTouches(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.block(physics.Static, -5, -1, 5, 0, physics.ShapeDef{UserData: 1})
		a.block(physics.Static, 1, 0, 2, 5, physics.ShapeDef{UserData: 2})
		a.block(physics.Static, -5, 2.5, 1, 3, physics.ShapeDef{UserData: 3})
		c := a.spawn(0, 0.45, physics.CharacterDef{UserData: 9})
		var log []string
		play := func(speed float32, steps int) {
			for range steps {
				a.walk(c, speed, 1)
				for e := range a.CharacterTouchBegins() {
					log = append(log, fmt.Sprintf("%d meets %v %d at %.0f", e.CharacterData, e.Side, e.ShapeData, e.Speed))
				}
				for e := range a.CharacterTouchEnds() {
					log = append(log, fmt.Sprintf("leaves %v", e.Side))
				}
			}
		}
		play(0, 30)
		play(4, 30)
		play(0, 5)
		wall, _ := c.Touching(physics.WallSide)
		near(a.T, "normal of a wall that it rests against", wall.Normal.X, -1, 1e-4)
		near(a.T, "point on it", wall.Point.X, 1, 1e-3)
		copied := a.clone().Character(nth(a.Characters(), 0))
		equal(a.T, "the same touches in a copy", slices.Equal(slices.Collect(copied.Touches()), slices.Collect(c.Touches())), true)
		c.SetVelocity(a.vec(0, 7))
		play(0, 10)
		c.Destroy()
		play(0, 1)
		want := "[9 meets ground 1 at 3 9 meets wall 2 at 4 leaves ground 9 meets ceiling 3 at 6 leaves ceiling leaves wall]"
		equal(a.T, "events", fmt.Sprint(log), want)
	})
}

func TestASensorFollowsItsCharacterAndSeesOthers(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.block(physics.Static, -5, -1, 20, 0, physics.ShapeDef{})
		c := a.spawn(0, 0, physics.CharacterDef{})
		other := a.spawn(6, 0, physics.CharacterDef{})
		sword, err := a.CreateShape(c.Body(), geom.Circle{Center: a.vec(1, 1), Radius: 0.2}, physics.ShapeDef{Sensor: true})
		a.check(err)
		var seenAt []float64
		for range 120 {
			a.walk(c, 4, 1)
			for e := range a.SensorBegins() {
				equal(a.T, "sensor", e.ShapeA, sword)
				equal(a.T, "seen", a.Character(a.CharacterOf(e.BodyB)), other)
				seenAt = append(seenAt, c.Position().X)
			}
		}
		equal(a.T, "times seen", len(seenAt), 1)
		near(a.T, "where", slices.Max(append(seenAt, 0)), 4.6, 0.1)
		a.checkStepsLikeACopy(3)

		mentions(a.T, errorOf(a.CreateShape(c.Body(), geom.Circle{Radius: 1}, physics.ShapeDef{})), "must be a sensor")
		a.Shape(sword).SetSensor(false)
		equal(a.T, "still a sensor", a.Shape(sword).Sensor(), true)
		a.Shape(sword).Destroy()
		equal(a.T, "shapes left", len(slices.Collect(a.Body(c.Body()).Shapes())), 1)
	})
}

func TestAOneWayLiftThatRisesOutOfTheFloorPicksUpACharacter(t *testing.T) {
	for _, speed := range []float32{0.3, 3, 12} {
		inEachArena(t, func(a arena) {
			a.wall(-5, -1, 5, 0)
			c := a.spawn(0, 0, physics.CharacterDef{})
			lift := a.block(physics.Kinematic, -1, -0.43, 1, -0.23, physics.ShapeDef{OneWay: true})
			a.run(2)
			lift.SetVelocity(a.vec(0, speed))
			near(a.T, "steps in the air", a.walk(c, 0, 60), 0, 0)
			near(a.T, "height", a.feet(c), float64(speed)-0.22, 0.01)

			lift.SetVelocity(a.vec(0, -speed))
			a.run(70)
			near(a.T, "height once the lift is back in the floor", a.feet(c), 0.01, 1e-3)
		})
	}
}
