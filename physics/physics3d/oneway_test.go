package physics3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// jumper is a character or a body. Its height is that of its feet.
type jumper struct {
	feet        func() float64
	setVelocity func(geom3d.Vec)
	place       func(x, height float64)
	drop        func()
}

func (c course) bodyJumper(shape geom3d.Shape) jumper {
	body := c.Body(c.add(physics3d.BodyDef{Type: physics3d.Dynamic, FixedRotation: true}, shape, slippery))
	return jumper{
		feet:        func() float64 { return heightOf(body) - 0.4 },
		setVelocity: body.SetVelocity,
		place:       func(x, height float64) { body.SetPose(c.at(x, height+0.4), c.turn) },
		drop:        body.DropThrough,
	}
}

func (c course) characterJumper() jumper {
	hero := c.spawn(0, 0, physics3d.CharacterDef{})
	return jumper{
		feet:        func() float64 { return heightOf(hero) },
		setVelocity: hero.SetVelocity,
		place:       func(x, height float64) { hero.SetPosition(c.at(x, height)) },
		drop:        hero.DropThrough,
	}
}

// onEachLedge runs a test with a character and with a body, on one-way ledges from x = 0 to 4 at height 2.
func onEachLedge(t *testing.T, test func(course, jumper)) {
	oneWay := physics3d.ShapeDef{OneWay: true}
	ledges := map[string]func(course){
		"slab": func(c course) { c.block(physics3d.Static, 0, 1.8, 4, 2, oneWay) },
		"tiles": func(c course) {
			for x := range 4 {
				c.block(physics3d.Static, float64(x), 1, float64(x+1), 2, oneWay)
			}
		},
	}
	for name, build := range ledges {
		for _, who := range []string{"character", "body"} {
			t.Run(who+" on "+name, func(t *testing.T) {
				onEachCourse(t, func(c course) {
					if c.fabric == ofFields {
						c.add(physics3d.BodyDef{Position: c.at(2, 2), Rotation: c.turn}, gridMesh(4, 1, level), oneWay)
					} else {
						build(c)
					}
					switch {
					case who == "character":
						test(c, c.characterJumper())
					case c.box:
						test(c, c.bodyJumper(geom3d.Box(0.3, 0.4, 0.3)))
					default:
						test(c, c.bodyJumper(geom3d.Sphere{Radius: 0.4}))
					}
				})
			})
		}
	}
}

func TestAOneWayShapeHoldsOnlyWhatLandsOnIt(t *testing.T) {
	onEachLedge(t, func(c course, j jumper) {
		c.wall(-20, -1, 20, 0)
		launch := func(x, height float64, vx, vy float32) (peak float64) {
			j.place(x, height)
			j.setVelocity(c.vec(vx, vy))
			for range 130 {
				c.run(1)
				peak = max(peak, j.feet())
			}
			return peak
		}
		c.wantNear("peak of a jump that falls short", launch(2, 0.01, 0, 6), 1.81, 0.03)
		c.wantNear("height after it", j.feet(), 0, 0.012)
		c.wantNear("peak of a jump through", launch(2, 0.01, 0, 8), 3.21, 0.03)
		c.wantNear("height after it", j.feet(), 2, 0.012)
		j.drop()
		c.run(60)
		c.wantNear("height after dropping", j.feet(), 0, 0.012)
		c.wantNear("peak when coming from the side", launch(-0.6, 1.7, 3, 1), 1.75, 0.02)
		c.wantNear("height after it", j.feet(), 0, 0.012)
		launch(1, 12, 0, -90)
		c.wantNear("height after a fast fall", j.feet(), 2, 0.012)
		launch(0.5, 2.005, 1.4, 0)
		c.wantNear("height after going along it", j.feet(), 2, 0.012)
	})
}

func TestPassingGoesOnAcrossTheSeamsOfALedge(t *testing.T) {
	onEachLedge(t, func(c course, j jumper) {
		for start := 0.4; start < 1.5; start += 0.05 {
			j.place(start, 2.005)
			j.setVelocity(c.vec(4, 0))
			c.run(8)
			j.drop()
			c.run(20)
			c.wantNear("height after dropping on the run", j.feet(), 1.4, 0.06)

			j.place(start-0.4, 0.5)
			j.setVelocity(c.vec(4, 4.9))
			c.run(29)
			c.wantNear("peak of a jump that falls short", j.feet(), 1.7, 0.02)
		}
	})
}

func TestABodyOfTwoShapesDropsThroughWhole(t *testing.T) {
	onEachCourse(t, func(c course) {
		c.block(physics3d.Static, -5, -0.2, 5, 0, physics3d.ShapeDef{OneWay: true})
		id := c.add(physics3d.BodyDef{Type: physics3d.Dynamic, Position: c.at(0, 0.4), FixedRotation: true}, geom3d.Sphere{Radius: 0.4}, physics3d.ShapeDef{})
		must(c.CreateShape(id, geom3d.Box(0.4, 0.5, 0.4).At(geom3d.Vec{Y: 0.6}, geom3d.Quat{}), physics3d.ShapeDef{}))
		c.run(60)
		c.Body(id).DropThrough()
		c.run(60)
		c.wantNear("height", heightOf(c.Body(id)), 0.4-5, 0.05)
	})
}

func TestACharacterDropsThroughLiftsAndRamps(t *testing.T) {
	for _, test := range []struct{ lift, tilt, pace float32 }{{-1, 0, 0}, {-6, 0, 0}, {4, 0, 0}, {0, 0.5, 6}, {0, 0.5, -6}} {
		onEachCourse(t, func(c course) {
			def := physics3d.BodyDef{Type: physics3d.Kinematic, Rotation: c.turn.Mul(geom3d.AxisAngle(zAxis, test.tilt))}
			ground := c.Body(c.add(def, c.fabric.cuboid(geom3d.Vec{X: 30, Y: 0.1, Z: 2}), physics3d.ShapeDef{OneWay: true}))
			hero := c.settled(0, 0.3)
			c.run(10)
			ground.SetVelocity(c.vec(0, test.lift))
			c.wantNear("steps in the air before", c.walk(hero, test.pace, 10), 0, 0)
			hero.DropThrough()
			c.wantNear("steps in the air after", c.walk(hero, test.pace, 60), 60, 0)
		})
	}
}

func TestAOneWayLiftThatRisesOutOfTheFloorPicksUpACharacter(t *testing.T) {
	for _, speed := range []float32{0.3, 3, 12} {
		onEachCourse(t, func(c course) {
			c.wall(-5, -1, 5, 0)
			hero := c.spawn(0, 0, physics3d.CharacterDef{})
			lift := c.block(physics3d.Kinematic, -1, -0.43, 1, -0.23, physics3d.ShapeDef{OneWay: true})
			c.run(2)
			lift.SetVelocity(c.vec(0, speed))
			c.wantNear("steps in the air", c.walk(hero, 0, 60), 0, 0)
			c.wantNear("height", heightOf(hero), float64(speed)-0.22, 0.01)

			lift.SetVelocity(c.vec(0, -speed))
			c.run(70)
			c.wantNear("height once the lift is back in the floor", heightOf(hero), 0.01, 1e-3)
		})
	}
}
