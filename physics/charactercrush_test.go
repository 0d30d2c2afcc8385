package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestACharacterStandsWhereItIsWedged(t *testing.T) {
	for name, build := range map[string]func(level){
		"steep slopes": func(l level) { l.terrain(false, -2, 3.464, 0, 0, 2, 3.464) },
		"slope and wall": func(l level) {
			l.terrain(false, -2, 3.464, 1, -1.732)
			l.wall(0.6, -3, 1, 9)
		},
		"boulders": func(l level) {
			for _, x := range []float64{-2.1, 2.1} {
				l.add(physics.BodyDef{Position: l.at(x, 0)}, geom.Circle{Radius: 2}, physics.ShapeDef{})
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			inEachArena(t, func(a arena) {
				build(a.level)
				c := a.spawn(0.1, 4, physics.CharacterDef{})
				a.run(120)
				rest := c.Position()
				near(a.T, "steps in the air", a.walk(c, 0, 60), 0, 0)
				near(a.T, "creep", c.Position().Sub(rest).Len(), 0, 1e-3)
				near(a.T, "speed", c.Velocity().Len(), 0, 0)
				near(a.T, "steps in the air while it walks at the sides", a.walk(c, 3, 20)+a.walk(c, -3, 20), 0, 0)
				near(a.T, "jump", a.jump(c, 5), 1.25, 0.01)
			})
		})
	}
}

func TestAPressCrushesACharacterWhereItStands(t *testing.T) {
	for _, speed := range []float32{0.5, 3, 24} {
		for _, halfWidth := range []float64{0.35, 3} {
			inEachArena(t, func(a arena) {
				a.tiles(-4, 4)
				c := a.spawn(0, 0, physics.CharacterDef{})
				press := a.block(physics.Kinematic, -halfWidth, 2, halfWidth, 2.5, physics.ShapeDef{UserData: 7})
				steps := int(2 * 60 / speed)
				press.SetVelocity(a.vec(0, -speed))
				crushes := a.crushesIn(steps - 1)
				if len(crushes) != 1 {
					a.Fatalf("at %v m/s there were %d crushes", speed, len(crushes))
				}
				equal(a.T, "crusher", crushes[0].ShapeData, 7)
				equal(a.T, "type of what it is pressed against", a.Body(a.Shape(crushes[0].Against).Body()).Type(), physics.Static)
				near(a.T, "normal", crushes[0].Normal.Dot(a.Up()), -1, 1e-3)
				press.SetVelocity(geom.Vec{})
				near(a.T, "a jump into the press", a.jump(c, 7), 0, 1e-3)
				equal(a.T, "crushed", c.Crushed(), true)
				near(a.T, "distance moved", c.Position().Sub(a.at(0, 0.01)).Len(), 0, 1e-3)

				press.SetVelocity(a.vec(0, speed))
				equal(a.T, "crushes as it lifts", len(a.crushesIn(steps)), 0)
				equal(a.T, "crushed afterwards", c.Crushed(), false)
				near(a.T, "distance moved afterwards", c.Position().Sub(a.at(0, 0.01)).Len(), 0, 1e-3)
			})
		}
	}
}

func TestARamPushesACharacterOverACurbAndCrushesItAtAThinWall(t *testing.T) {
	for _, speed := range []float32{1, 6, 20} {
		inEachArena(t, func(a arena) {
			a.tiles(-4, 6)
			a.wall(1, 0, 3, 0.1)
			a.wall(3, 0, 3.2, 4)
			c := a.spawn(0, 0, physics.CharacterDef{})
			ram := a.block(physics.Kinematic, -4, 0.2, -1, 3, physics.ShapeDef{})
			ram.SetVelocity(geom.Vec{X: speed})
			equal(a.T, "crushes", len(a.crushesIn(int(4*60/speed))), 1)
			near(a.T, "x", c.Position().X, 2.69, 2e-3)
			near(a.T, "height", a.feet(c), 0.11, 2e-3)
		})
	}
}

func TestALiftCrushesACharacterAtACeilingAndTakesItDownAgain(t *testing.T) {
	for _, speed := range []float32{1, 10} {
		inEachArena(t, func(a arena) {
			a.wall(-5, 3, 5, 3.2)
			lift := a.slab(physics.Kinematic, -1, 1, 0, physics.ShapeDef{})
			c := a.spawn(0, 0, physics.CharacterDef{})
			a.run(2)
			steps := int(2.5 * 60 / speed)
			lift.SetVelocity(a.vec(0, speed))
			equal(a.T, "crushes", len(a.crushesIn(steps)), 1)
			near(a.T, "height at the ceiling", a.feet(c), 1.19, 2e-3)
			lift.SetVelocity(a.vec(0, -speed))
			a.run(steps)
			lift.SetVelocity(geom.Vec{})
			a.run(60)
			near(a.T, "height afterwards", a.feet(c), 0.01, 5e-3)
		})
	}
}

func TestASlantedPressSqueezesACharacterOut(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.tiles(-8, 8)
		c := a.spawn(0.5, 0, physics.CharacterDef{})
		def := physics.BodyDef{Type: physics.Kinematic, Position: a.at(0, 4), Angle: 0.785, Velocity: a.vec(0, -2)}
		a.add(def, geom.Box(1, 1), physics.ShapeDef{})
		equal(a.T, "crushes", len(a.crushesIn(120)), 0)
		above(a.T, "x", c.Position().X, 1.6)
	})
}
