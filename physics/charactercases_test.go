package physics_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// arena is a level whose characters are all capsules, or all boxes.
type arena struct {
	level
	box bool
}

// inEachArena runs a test both ways up, with each shape of character.
func inEachArena(t *testing.T, test func(arena)) {
	for _, box := range []bool{false, true} {
		t.Run(fmt.Sprint("box is ", box), func(t *testing.T) {
			withEachUp(t, func(l level) { test(arena{l, box}) })
		})
	}
}

// spawn adds a character just above a height.
func (a arena) spawn(x, height float64, def physics.CharacterDef) physics.Character {
	def.Position = a.at(x, height+0.01)
	def.Box = a.box
	return a.character(def)
}

// block adds a box between two corners.
func (l level) block(kind physics.BodyType, x0, bottom, x1, top float64, def physics.ShapeDef) physics.Body {
	body := physics.BodyDef{Type: kind, Position: l.at((x0+x1)/2, (bottom+top)/2)}
	return l.Body(l.add(body, geom.Box(float32(x1-x0)/2, float32(top-bottom)/2), def))
}

func (l level) wall(x0, bottom, x1, top float64) {
	l.block(physics.Static, x0, bottom, x1, top, physics.ShapeDef{})
}

// tiles adds a floor of 1 m tiles at height 0.
func (l level) tiles(x0, x1 float64) {
	for x := x0; x < x1; x++ {
		l.wall(x, -1, x+1, 0)
	}
}

func (l level) feet(c physics.Character) float64 { return l.height(c.Position()) }

// jump returns how high a character rises in two seconds.
func (l level) jump(c physics.Character, speed float32) (rise float64) {
	start := l.feet(c)
	c.SetVelocity(l.vec(0, speed))
	for range 120 {
		l.run(1)
		rise = max(rise, l.feet(c)-start)
	}
	return rise
}

// crushesIn takes some steps, and returns their crushes.
func (l level) crushesIn(steps int) (crushes []physics.CrushEvent) {
	for range steps {
		l.run(1)
		crushes = slices.AppendSeq(crushes, l.CharacterCrushes())
	}
	return crushes
}

func touches(c physics.Character, side physics.Side) bool {
	_, found := c.Touching(side)
	return found
}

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
