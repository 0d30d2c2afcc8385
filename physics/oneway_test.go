package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// platforms are the ways to make a one-way ledge from x = 0 to 4 at height 2.
var platforms = map[string]func(level){
	"box":   func(l level) { l.slab(physics.Static, 0, 4, 2, physics.ShapeDef{OneWay: true}) },
	"chain": func(l level) { l.terrain(true, 0, 2, 2.1, 2, 4, 2) },
	"tiles": func(l level) {
		for x := range 4 {
			l.add(physics.BodyDef{Position: l.at(float64(x)+0.5, 1.5)}, geom.Box(0.5, 0.5), physics.ShapeDef{OneWay: true})
		}
	},
}

// jumper is a character or a body. Its height is that of its feet.
type jumper struct {
	feet        func() float64
	setVelocity func(geom.Vec)
	place       func(x, height float64)
	drop        func()
}

// jumpers returns a function that adds each kind of jumper, by name.
func jumpers(l level) map[string]func() jumper {
	body := func(shape geom.Shape) func() jumper {
		return func() jumper {
			b := l.Body(l.add(physics.BodyDef{Type: physics.Dynamic, FixedRotation: true}, shape, physics.ShapeDef{Friction: physics.Some(0)}))
			return jumper{
				feet:        func() float64 { return l.height(b.Position()) - 0.4 },
				setVelocity: b.SetVelocity,
				place:       func(x, height float64) { b.SetPose(l.at(x, height+0.4), 0) },
				drop:        b.DropThrough,
			}
		}
	}
	character := func() jumper {
		c := l.character(physics.CharacterDef{})
		return jumper{
			feet:        func() float64 { return l.height(c.Position()) },
			setVelocity: c.SetVelocity,
			place:       func(x, height float64) { c.SetPosition(l.at(x, height)) },
			drop:        c.DropThrough,
		}
	}
	return map[string]func() jumper{"box": body(geom.Box(0.3, 0.4)), "ball": body(geom.Circle{Radius: 0.4}), "character": character}
}

func TestAOneWayShapeHoldsOnlyWhatLandsOnIt(t *testing.T) {
	for name, platform := range platforms {
		for who := range jumpers(level{}) {
			t.Run(who+" on "+name, func(t *testing.T) {
				withEachUp(t, func(l level) {
					l.slab(physics.Static, -20, 20, 0, physics.ShapeDef{})
					platform(l)
					j := jumpers(l)[who]()
					launch := func(x, height float64, vx, vy float32) (peak float64) {
						j.place(x, height)
						j.setVelocity(l.vec(vx, vy))
						for range 130 {
							l.run(1)
							peak = max(peak, j.feet())
						}
						return peak
					}
					near(l.T, "peak of a jump that falls short", launch(2, 0.01, 0, 6), 1.81, 0.03)
					near(l.T, "height after it", j.feet(), 0, 0.012)
					near(l.T, "peak of a jump through", launch(2, 0.01, 0, 8), 3.21, 0.03)
					near(l.T, "height after it", j.feet(), 2, 0.012)
					j.drop()
					l.run(60)
					near(l.T, "height after dropping", j.feet(), 0, 0.012)
					near(l.T, "peak when coming from the side", launch(-0.6, 1.7, 3, 1), 1.75, 0.02)
					near(l.T, "height after it", j.feet(), 0, 0.012)
					launch(1, 12, 0, -90)
					near(l.T, "height after a fast fall", j.feet(), 2, 0.012)
					launch(0.5, 2.005, 1.4, 0)
					near(l.T, "height after going along it", j.feet(), 2, 0.012)
				})
			})
		}
	}
}

func TestPassingGoesOnAcrossTheSeamsOfALedge(t *testing.T) {
	for name, platform := range platforms {
		for who := range jumpers(level{}) {
			t.Run(who+" on "+name, func(t *testing.T) {
				withEachUp(t, func(l level) {
					platform(l)
					j := jumpers(l)[who]()
					for start := 0.4; start < 1.5; start += 0.05 {
						j.place(start, 2.005)
						j.setVelocity(l.vec(4, 0))
						l.run(8)
						j.drop()
						l.run(20)
						near(l.T, "height after dropping on the run", j.feet(), 1.4, 0.06)

						j.place(start-0.4, 0.5)
						j.setVelocity(l.vec(4, 4.9))
						l.run(29)
						near(l.T, "peak of a jump that falls short", j.feet(), 1.7, 0.02)
					}
				})
			})
		}
	}
}

func TestABodyOfTwoShapesDropsThroughWhole(t *testing.T) {
	withEachUp(t, func(l level) {
		l.slab(physics.Static, -5, 5, 0, physics.ShapeDef{OneWay: true})
		id := l.add(physics.BodyDef{Type: physics.Dynamic, Position: l.at(0, 0.4), FixedRotation: true}, geom.Circle{Radius: 0.4}, physics.ShapeDef{})
		l.check(errorOf(l.CreateShape(id, geom.Box(0.4, 0.5).At(l.vec(0, 0.6), 0), physics.ShapeDef{})))
		l.run(60)
		l.Body(id).DropThrough()
		l.run(60)
		near(l.T, "height", l.height(l.Body(id).Position()), 0.4-5, 0.05)
	})
}

func TestACharacterDropsThroughLiftsAndRamps(t *testing.T) {
	for _, c := range []struct{ lift, tilt, pace float32 }{{-1, 0, 0}, {-6, 0, 0}, {4, 0, 0}, {0, 0.5, 6}, {0, 0.5, -6}} {
		withEachUp(t, func(l level) {
			def := physics.BodyDef{Type: physics.Kinematic, Angle: c.tilt}
			ground := l.Body(l.add(def, geom.Box(30, 0.1), physics.ShapeDef{OneWay: true}))
			character := l.settledCharacter(0, 0.2)
			ground.SetVelocity(l.vec(0, c.lift))
			near(l.T, "steps in the air before", l.walk(character, c.pace, 10), 0, 0)
			character.DropThrough()
			near(l.T, "steps in the air after", l.walk(character, c.pace, 60), 60, 0)
		})
	}
}
