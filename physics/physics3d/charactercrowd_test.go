package physics3d_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

var solidCharacter = physics3d.CharacterDef{Solid: true}

// steer sets the speeds of some characters along the course, for some steps.
func (c course) steer(steps int, crowd []physics3d.Character, speeds ...float32) {
	for range steps {
		for i, hero := range crowd {
			hero.SetVelocity(c.vec(speeds[i%len(speeds)], hero.Velocity().Y))
		}
		c.run(1)
	}
}

func TestSolidCharactersShareTheGapBetweenThem(t *testing.T) {
	for _, speeds := range [][2]float32{{3, 3}, {6, 2}, {5, 0}, {90, 60}} {
		inEachCrowd(t, func(c course) {
			c.wall(-20, -1, 20, 0)
			pair := []physics3d.Character{c.spawn(-2, 0, solidCharacter), c.spawn(2, 0, solidCharacter)}
			ghost := c.spawn(0, 0, physics3d.CharacterDef{})
			c.steer(90, pair, speeds[0], -speeds[1])
			share := float64(speeds[0] / (speeds[0] + speeds[1]))
			c.wantNear("left", c.x(pair[0]), -2+3.39*share, 2e-3)
			c.wantNear("right", c.x(pair[1]), 2-3.39*(1-share), 2e-3)
			for i, hero := range pair {
				wall, _ := hero.Touching(physics3d.WallSide)
				wantEqual(c, "what it touches", c.Character(wall.Other), pair[1-i])
			}
			c.wantNear("one that is not solid", c.x(ghost), 0, 1e-9)
		})
	}
}

func TestAQueueKeepsPaceWithItsLeaderAndStopsWithIt(t *testing.T) {
	inEachCrowd(t, func(c course) {
		c.wall(-20, -1, 20, 0)
		c.wall(4.31, 0, 5, 3)
		var queue []physics3d.Character
		for i := range 8 {
			queue = append(queue, c.spawn(-0.61*float64(i), 0, solidCharacter))
		}
		c.steer(60, queue, 2, 5, 5, 5, 5, 5, 5, 5)
		c.wantNear("the last", c.x(queue[7]), 2-7*0.61, 0.01)
		c.wantNear("its speed", c.along(queue[7].Velocity()), 2, 0.07)
		c.steer(60, queue, 5)
		c.wantNear("the last at the wall", c.x(queue[7]), 4-7*0.61, 0.01)
	})
}

func TestAStackOfCharactersRidesItsCarrier(t *testing.T) {
	inEachCrowd(t, func(c course) {
		c.wall(-20, -1, 20, 0)
		c.wall(2, 0, 20, 0.25)
		c.wall(6, 6, 20, 7)
		top := c.spawn(0, 5, solidCharacter)
		carrier := c.spawn(0, 0, solidCharacter)
		middle := c.spawn(0.2, 2.26, solidCharacter)
		var stomps []string
		for range 60 {
			c.run(1)
			for e := range c.CharacterTouchBegins() {
				if c.Character(e.Character) == carrier && c.Character(e.Other) == middle || c.Character(e.Other) == carrier {
					stomps = append(stomps, fmt.Sprintf("%v at %.0f", e.Side, e.Speed))
				}
			}
		}
		wantEqual(c, "the landing, as each saw it", fmt.Sprint(stomps), "[ceiling at 3 ground at 3]")
		isStacked := func() {
			c.wantShort("middle", middle.Position().Sub(carrier.Position()).Sub(c.vec(0.2, 1.81)), 2e-3)
			c.wantShort("top", top.Position().Sub(carrier.Position()).Sub(c.vec(0, 3.62)), 3e-3)
			wantEqual(c, "riders are grounded", middle.Grounded() && top.Grounded(), true)
		}
		for range 60 {
			c.walk(carrier, 4, 1)
			isStacked()
		}
		carrier.SetVelocity(geom3d.Vec{})
		c.wantNear("jump", c.jump(carrier, 5), 1.25, 0.01)
		isStacked()
		c.walk(carrier, 4, 60)
		c.wantNear("jump under a ceiling", c.jump(carrier, 5), 6-0.26-3*1.81, 3e-3)
		isStacked()

		carrier.SetHeight(1)
		c.run(60)
		c.wantNear("rider of one that crouches", heightOf(middle), 1.27, 2e-3)
		wantEqual(c, "stands up under a rider", carrier.SetHeight(1.8), false)
	})
}

func TestARamPushesARowOfCharactersAndCrushesThemAtAWall(t *testing.T) {
	inEachCrowd(t, func(c course) {
		c.wall(-20, -1, 20, 0)
		c.wall(5, 0, 5.2, 3)
		row := []physics3d.Character{c.spawn(0, 0, solidCharacter), c.spawn(1, 0, solidCharacter), c.spawn(2, 0, solidCharacter)}
		ram := c.block(physics3d.Kinematic, -4, 0.1, -1, 3, physics3d.ShapeDef{})
		ram.SetVelocity(c.vec(2, 0))
		wantEqual(c, "crushes on the way", len(c.crushesIn(120)), 0)
		c.wantNear("the farthest", c.x(row[2]), 3.31+2*0.61, 0.01)
		c.wantAbove("crushes at the wall", float64(len(c.crushesIn(25))), 1)
		c.wantNear("the farthest at the wall", c.x(row[2]), 4.69, 2e-3)
	})
}

func TestCharactersThatArePutInEachOtherStepApart(t *testing.T) {
	inEachCrowd(t, func(c course) {
		c.wall(-20, -1, 20, 0)
		crowd := []physics3d.Character{c.spawn(-0.15, 0, solidCharacter), c.spawn(-0.05, 0, solidCharacter), c.spawn(0.05, 0, solidCharacter), c.spawn(0.15, 0, solidCharacter)}
		wantEqual(c, "crushes", len(c.crushesIn(90)), 0)
		for i := range 3 {
			c.wantNear("spacing", c.x(crowd[i+1])-c.x(crowd[i]), 0.635, 0.036)
		}
	})
}

// inEachCrowd runs a test with each shape of character, on courses along an axis. Capsules that are pressed together
// in a row are in an unstable balance, which rounding would upset at any other heading.
func inEachCrowd(t *testing.T, test func(course)) {
	for _, box := range []bool{false, true} {
		for name, turn := range map[string]geom3d.Quat{"x": geom3d.NoRot(), "−x": {Y: 1}} {
			t.Run(fmt.Sprintf("along %s, box is %v", name, box), func(t *testing.T) {
				c := newCourse(t, ofBoxes, box, 0)
				c.turn = turn
				test(c)
			})
		}
	}
}

func TestACapsuleSlipsRoundAnotherAndNoOneIsStoppedInPassing(t *testing.T) {
	for _, test := range []struct {
		box            bool
		aside, reaches float64
	}{{false, 0.2, 3}, {false, 0.62, 5.99}, {true, 0.62, 5.99}, {true, 0.2, -0.62}} {
		c := newCourse(t, ofBoxes, test.box, 0)
		c.wall(-20, -1, 20, 0)
		still := c.spawn(0, 0, solidCharacter)
		runner := c.spawn(0, 0, solidCharacter)
		runner.SetPosition(geom3d.Pos{X: -2, Y: 0.01, Z: test.aside})
		c.walk(runner, 8, 60)
		c.wantAbove(fmt.Sprintf("%+v: x", test), c.x(runner), test.reaches)
		wantEqual(c, "is past", c.x(runner) > 0, test.reaches > 0)
		c.wantShort("how far the other was moved", still.Position().Sub(c.at(0, 0.01)), 1e-3)
	}
}

// brawl plays a seeded fight of six in a pen, who are created in some order. It returns where each was at each step.
func brawl(t *testing.T, seed uint64, order []int) (trail []geom3d.Pos) {
	c := newCourse(t, ofBoxes, false, 0)
	for _, normal := range []geom3d.Vec{xAxis, xAxis.Neg(), zAxis, zAxis.Neg()} {
		c.add(physics3d.BodyDef{}, geom3d.Plane{Normal: normal, Point: normal.Scale(-1.3)}, physics3d.ShapeDef{})
	}
	c.wall(-5, -1, 5, 0)
	c.wall(-2, 3.5, 2, 4)
	crowd := make([]physics3d.Character, len(order))
	for _, i := range order {
		def := physics3d.CharacterDef{Solid: true, Height: 1, Box: i%3 == 0, Position: geom3d.Pos{X: 0.8 * float64(i%3-1), Y: 0.01, Z: float64(i/3) - 0.5}}
		crowd[i] = c.Character(must(c.CreateCharacter(def)))
	}
	dice := walker{rand: rand.New(rand.NewPCG(seed, 1))}
	wishes := make([]geom3d.Vec, len(crowd))
	for range 400 {
		for i, hero := range crowd {
			if dice.oneIn(20) {
				wishes[i] = dice.vec(6)
			}
			wishes[i].Y = hero.Velocity().Y
			if jump := dice.oneIn(40); jump && hero.Grounded() {
				wishes[i].Y = 6
			}
			hero.SetVelocity(wishes[i])
		}
		c.run(1)
		for i, hero := range crowd {
			trail = append(trail, hero.Position())
			for _, other := range crowd[:i] {
				apart := hero.Position().Sub(other.Position())
				if math.Hypot(float64(apart.X), float64(apart.Z)) < 0.6 && math.Abs(float64(apart.Y)) < 1 {
					t.Fatalf("seed %d, step %d: two characters are only %v apart", seed, c.StepCount(), apart)
				}
			}
		}
	}
	return trail
}

func TestACrowdFavorsNoSlot(t *testing.T) {
	for seed := range uint64(8) {
		want := brawl(t, seed, []int{0, 1, 2, 3, 4, 5})
		if !slices.ContainsFunc(want, func(p geom3d.Pos) bool { return math.Abs(p.Y-1.02) < 1e-3 }) {
			t.Errorf("seed %d: no one stood on another", seed)
		}
		for _, order := range [][]int{{5, 4, 3, 2, 1, 0}, {2, 5, 0, 3, 1, 4}} {
			if !slices.Equal(brawl(t, seed, order), want) {
				t.Errorf("seed %d: the slots %v give another fight", seed, order)
			}
		}
	}
}

func TestARingOfCharactersThatRunInwardFavorsNoDirection(t *testing.T) {
	const count = 6
	c := newCourse(t, ofBoxes, false, 0)
	c.wall(-20, -1, 20, 0)
	inward := func(i int) geom3d.Vec { return geom3d.AxisAngle(yAxis, 0.2+2*math.Pi*float32(i)/count).Apply(xAxis) }
	var ring []physics3d.Character
	for i := range count {
		ring = append(ring, c.spawn(0, 0, solidCharacter))
		ring[i].SetPosition(c.at(0, 0.01).Add(inward(i).Scale(-2)))
	}
	for range 24 {
		for i, hero := range ring {
			hero.SetVelocity(inward(i).Scale(4))
		}
		c.run(1)
	}
	for i, hero := range ring {
		c.wantShort("miss", hero.Position().Sub(c.at(0, 0.01)).AddScaled(inward(i), 0.61), 0.003)
	}
}
