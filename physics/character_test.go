package physics_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// level is a game's level that is built and read in heights, so that one test serves worlds
// in which up is +y and worlds in which it is −y.
type level struct {
	testWorld
	*testing.T
	up float64 // 1 or −1
}

// withEachUp runs a test with up as +y, and mirrored.
func withEachUp(t *testing.T, test func(level)) {
	for _, up := range []float64{1, -1} {
		t.Run(fmt.Sprintf("up is %+vy", up), func(t *testing.T) {
			test(level{newTestWorld(t, physics.WorldDef{Gravity: geom.Vec{Y: float32(-10 * up)}, YDown: up < 0}), t, up})
		})
	}
}

func (l level) at(x, height float64) geom.Pos  { return geom.Pos{X: x, Y: height * l.up} }
func (l level) vec(x, height float32) geom.Vec { return geom.Vec{X: x, Y: height * float32(l.up)} }
func (l level) height(p geom.Pos) float64      { return p.Y * l.up }

// slab adds a box from x0 to x1 that is 0.2 m thick below a height.
func (l level) slab(kind physics.BodyType, x0, x1, top float64, def physics.ShapeDef) physics.Body {
	return l.Body(l.add(physics.BodyDef{Type: kind, Position: l.at((x0+x1)/2, top-0.1)}, geom.Box(float32(x1-x0)/2, 0.1), def))
}

// terrain adds a chain through pairs of x and height.
func (l level) terrain(oneWay bool, xs ...float32) {
	def := physics.ChainDef{OneWay: oneWay}
	for pair := range slices.Chunk(xs, 2) {
		def.Points = append(def.Points, l.vec(pair[0], pair[1]))
	}
	l.chain(def)
}

// settledCharacter adds a character, and gives it time to find the ground.
func (l level) settledCharacter(x, height float64) physics.Character {
	c := l.character(physics.CharacterDef{Position: l.at(x, height)})
	l.run(10)
	return c
}

// walk holds a speed for some steps, and returns in how many the character was in the air.
func (l level) walk(c physics.Character, speed float32, steps int) (airborne float64) {
	for range steps {
		c.SetVelocity(geom.Vec{X: speed, Y: c.Velocity().Y})
		l.run(1)
		if !c.Grounded() {
			airborne++
		}
	}
	return airborne
}

func TestACharacterWalksOverTilesAndStopsAtAWall(t *testing.T) {
	withEachUp(t, func(l level) {
		for x := -2.0; x < 12; x++ {
			l.slab(physics.Static, x, x+1, 0, physics.ShapeDef{})
		}
		l.add(physics.BodyDef{Position: l.at(11, 5)}, geom.Box(1, 5), physics.ShapeDef{})
		c := l.settledCharacter(0, 0)
		near(l.T, "steps in the air", l.walk(c, 4, 120), 0, 0)
		near(l.T, "x", c.Position().X, 8, 0.01)
		near(l.T, "height", l.height(c.Position()), 0.01, 0.002)
		l.walk(c, 4, 60)
		near(l.T, "x at the wall", c.Position().X, 9.69, 0.002)
		near(l.T, "speed at the wall", c.Velocity().Len(), 0, 0)

		c.SetVelocity(l.vec(0, 6))
		l.walk(c, 4, 36)
		near(l.T, "height of a jump along the wall", l.height(c.Position()), 1.81, 0.005)
		near(l.T, "steps until it lands", l.walk(c, 4, 60), 35.5, 1)
	})
}

func TestACharacterClimbsSlopesUpToItsLimitAndStaysOnThemGoingDown(t *testing.T) {
	withEachUp(t, func(l level) {
		l.terrain(false, -5, 0, 0, 0, 3, 3, 5, 3, 8, 0, 12, 0, 13, 2) // 45° up and down, then 63°
		c := l.settledCharacter(-2, 0)
		near(l.T, "steps in the air", l.walk(c, 6, 60), 0, 0)
		near(l.T, "x on the hill", c.Position().X, 4, 0.02)
		near(l.T, "height there", l.height(c.Position()), 3.01, 0.002)
		l.walk(c, 6, 25)
		held := c.Position()
		l.walk(c, 0, 60)
		near(l.T, "creep on a slope", c.Position().Sub(held).Len(), 0, 1e-3)
		near(l.T, "steps in the air", l.walk(c, 6, 120), 0, 0)
		near(l.T, "height at the steep face", l.height(c.Position()), 0.01, 0.002)

		c.SetPosition(l.at(12.55, 2))
		l.walk(c, 0, 90)
		near(l.T, "height after sliding down it", l.height(c.Position()), 0.01, 0.002)
	})
}

func TestACharacterTakesStepsUpToItsLimit(t *testing.T) {
	for _, speed := range []float32{0.5, 3, 12} {
		withEachUp(t, func(l level) {
			for i, top := range []float64{0, 0.28, 0.56, 0.28, 0.65} {
				bevel := float32(i%2) / 20
				l.add(physics.BodyDef{Position: l.at(float64(2*i), top-1)}, geom.Box(1-bevel, 1-bevel).Rounded(bevel), physics.ShapeDef{})
			}
			c := l.settledCharacter(0, 0)
			near(l.T, "steps in the air", l.walk(c, speed, int(600/speed)), 0, 0)
			near(l.T, "x at the step that is too high", c.Position().X, 6.69, 0.005)
			near(l.T, "height", l.height(c.Position()), 0.29, 0.002)
		})
	}
}

func TestACharacterRidesLiftsAndConveyorsAndStaysGrounded(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		withEachUp(t, func(l level) {
			lift := l.slab(physics.Kinematic, -1, 1, 0, physics.ShapeDef{OneWay: oneWay})
			lift.SetVelocity(l.vec(0, 4))
			c := l.settledCharacter(0.5, 0.3)
			for _, v := range []geom.Vec{{Y: 5}, {Y: -25}, {X: 9}, {X: -4, Y: 12}, {}} {
				lift.SetVelocity(l.vec(v.X, v.Y))
				near(l.T, "steps in the air", l.walk(c, 0, 40), 0, 0)
				near(l.T, "slip", c.Position().Sub(lift.Position()).Sub(l.vec(0.5, 0.11)).Len(), 0, 0.003)
			}
			l.Shape(nth(lift.Shapes(), 0)).SetConveyorSpeed(-1)
			l.walk(c, 0, 60)
			near(l.T, "x on the conveyor", c.Position().Sub(lift.Position()).X, -0.5, 0.003)
		})
	}
}

func TestACharacterPushesAndWeighsOnBodiesAndTripsSensors(t *testing.T) {
	withEachUp(t, func(l level) {
		l.slab(physics.Static, -20, 20, 0, physics.ShapeDef{})
		crate := func(x float64, density float32) physics.Body {
			return l.Body(l.add(physics.BodyDef{Type: physics.Dynamic, Position: l.at(x, 0.5)}, geom.Box(0.5, 0.5), physics.ShapeDef{Density: physics.Some(density)}))
		}
		light, heavy := crate(2, 1), crate(-2, 50)
		l.add(physics.BodyDef{Position: l.at(3, 1.5)}, geom.Circle{Radius: 0.1}, physics.ShapeDef{Sensor: true})
		c := l.settledCharacter(0, 0)
		tripped := 0.0
		for range 180 {
			l.walk(c, 2, 1)
			for e := range l.SensorBegins() {
				if e.BodyB == c.Body() {
					tripped++
				}
			}
		}
		above(l.T, "light crate", light.Position().X, 6)
		near(l.T, "times the sensor was tripped", tripped, 1, 0)
		l.walk(c, -6, 120)
		near(l.T, "heavy crate", heavy.Position().X, -2, 0.05)

		scale := l.add(physics.BodyDef{Type: physics.Dynamic, Position: l.at(50, -0.5)}, geom.Box(0.5, 0.5), physics.ShapeDef{})
		spring := l.joint(physics.PrismaticDef{
			A: l.bareBody(physics.BodyDef{Position: l.at(50, -0.5)}), B: scale, Axis: l.Up(), Spring: physics.Spring{Hertz: 2, DampingRatio: 1},
		})
		c.SetPosition(l.at(50, 0))
		l.walk(c, 0, 180)
		near(l.T, "load on a scale", l.Up().Dot(spring.ReactionForce()), float64(10*(1+c.Settings().Mass)), 0.05)
	})
}

func TestACharacterFallsPastTheSeamsOfAWall(t *testing.T) {
	withEachUp(t, func(l level) {
		for y := range 12 {
			l.add(physics.BodyDef{Position: l.at(1.5, float64(y))}, geom.Box(0.5, 0.5), physics.ShapeDef{})
		}
		c := l.settledCharacter(0, 20)
		for start := 8.0; start < 9; start += 0.025 {
			c.SetPosition(l.at(0.5, start))
			c.SetVelocity(geom.Vec{})
			near(l.T, "steps in the air", l.walk(c, 3, 70), 70, 0)
		}
	})
}

func TestACharacterOnAMovingDeckJumpsAndPushesAsOnAStillOne(t *testing.T) {
	for _, v := range []geom.Vec{{}, {X: 5}, {X: -3, Y: 4}} {
		withEachUp(t, func(l level) {
			deck := l.slab(physics.Kinematic, -30, 30, 0, physics.ShapeDef{})
			crate := func(x float64) physics.Body {
				return l.Body(l.add(physics.BodyDef{Type: physics.Dynamic, Position: l.at(x, 0.5)}, geom.Box(0.5, 0.5), physics.ShapeDef{}))
			}
			behind := crate(-0.83)
			ahead := crate(2)
			c := l.settledCharacter(0, 0)
			for i := range 121 {
				deck.SetVelocity(l.vec(v.X, v.Y).Scale(float32(i) / 120))
				l.run(1)
			}
			onDeck := func(p geom.Pos) geom.Vec { return p.Sub(deck.Position()) }
			near(l.T, "crate behind", onDeck(behind.Position()).X, -0.83, 0.02)
			c.SetVelocity(l.vec(0, 5))
			l.walk(c, 0, 30)
			near(l.T, "height of a jump", onDeck(c.Position()).Dot(l.Up()), 0.11+1.25, 0.01)
			l.walk(c, 0, 40)
			near(l.T, "where it lands", onDeck(c.Position()).X, 0, 0.01)
			l.walk(c, 2, 180)
			near(l.T, "crate ahead", onDeck(ahead.Position()).X, 6.5, 0.5)
		})
	}
}

func TestNeitherABodyNorATeleportedFloorMovesACharacter(t *testing.T) {
	w := onEarth(t)
	floor := w.Body(w.floor())
	crate := w.Body(w.crate(-1, 0.5))
	c := w.character(physics.CharacterDef{})
	for range 200 {
		crate.ApplyForce(geom.Vec{X: 10})
		w.run(1)
	}
	near(t, "crate", crate.Position().X, -0.8, 0.01)
	floor.SetPose(geom.Pos{X: 12, Y: -1}, 0)
	w.run(5)
	near(t, "character", c.Position().X, 0, 0)
}

func TestAHeavyCharacterOnTheEdgeOfALightCrateDoesNotFlingIt(t *testing.T) {
	w := onEarth(t)
	w.floor()
	crate := w.Body(w.crate(0, 0.5))
	w.character(physics.CharacterDef{Position: geom.Pos{X: 0.6, Y: 1.1}, Mass: physics.Some(70)})
	w.run(120)
	near(t, "how far it moved", crate.Position().Sub(geom.Pos{Y: 0.5}).Len(), 0, 0.02)
}
