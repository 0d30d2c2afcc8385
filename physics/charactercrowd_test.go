package physics_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

var solid = physics.CharacterDef{Solid: true}

// steer sets the speeds of some characters along x, for some steps.
func (l level) steer(steps int, crowd []physics.Character, speeds ...float32) {
	for range steps {
		for i, c := range crowd {
			c.SetVelocity(geom.Vec{X: speeds[i%len(speeds)], Y: c.Velocity().Y})
		}
		l.run(1)
	}
}

func TestSolidCharactersShareTheGapBetweenThem(t *testing.T) {
	for _, speeds := range [][2]float32{{3, 3}, {6, 2}, {5, 0}, {90, 60}} {
		inEachArena(t, func(a arena) {
			a.wall(-20, -1, 20, 0)
			pair := []physics.Character{a.spawn(-2, 0, solid), a.spawn(2, 0, solid)}
			ghost := a.spawn(0, 0, physics.CharacterDef{})
			a.steer(90, pair, speeds[0], -speeds[1])
			share := float64(speeds[0] / (speeds[0] + speeds[1]))
			near(a.T, "left", pair[0].Position().X, -2+3.39*share, 2e-3)
			near(a.T, "right", pair[1].Position().X, 2-3.39*(1-share), 2e-3)
			for i, c := range pair {
				wall, _ := c.Touching(physics.WallSide)
				equal(a.T, "what it touches", a.Character(wall.Other), pair[1-i])
			}
			near(a.T, "one that is not solid", ghost.Position().X, 0, 0)
		})
	}
}

func TestAQueueKeepsPaceWithItsLeaderAndStopsWithIt(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.wall(-20, -1, 20, 0)
		a.wall(4.31, 0, 5, 3)
		var queue []physics.Character
		for i := range 8 {
			queue = append(queue, a.spawn(-0.61*float64(i), 0, solid))
		}
		a.steer(60, queue, 2, 5, 5, 5, 5, 5, 5, 5)
		near(a.T, "the last", queue[7].Position().X, 2-7*0.61, 0.01)
		near(a.T, "its speed", queue[7].Velocity().X, 2, 0.07)
		a.steer(60, queue, 5)
		near(a.T, "the last at the wall", queue[7].Position().X, 4-7*0.61, 0.01)
	})
}

func TestAStackOfCharactersRidesItsCarrier(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.wall(-20, -1, 20, 0)
		a.wall(2, 0, 20, 0.25)
		a.wall(6, 6, 20, 7)
		top := a.spawn(0, 5, solid)
		carrier := a.spawn(0, 0, solid)
		middle := a.spawn(0.2, 2.26, solid)
		var stomps []string
		for range 60 {
			a.run(1)
			for e := range a.CharacterTouchBegins() {
				if a.Character(e.Character) == carrier && a.Character(e.Other) == middle || a.Character(e.Other) == carrier {
					stomps = append(stomps, fmt.Sprintf("%v at %.0f", e.Side, e.Speed))
				}
			}
		}
		equal(a.T, "the landing, as each saw it", fmt.Sprint(stomps), "[ceiling at 3 ground at 3]")
		isStacked := func() {
			near(a.T, "middle", middle.Position().Sub(carrier.Position()).Sub(a.vec(0.2, 1.81)).Len(), 0, 2e-3)
			near(a.T, "top", top.Position().Sub(carrier.Position()).Sub(a.vec(0, 3.62)).Len(), 0, 3e-3)
			equal(a.T, "riders are grounded", middle.Grounded() && top.Grounded(), true)
		}
		for range 60 {
			a.walk(carrier, 4, 1)
			isStacked()
		}
		carrier.SetVelocity(geom.Vec{})
		near(a.T, "jump", a.jump(carrier, 5), 1.25, 0.01)
		isStacked()
		a.walk(carrier, 4, 60)
		near(a.T, "jump under a ceiling", a.jump(carrier, 5), 6-0.26-3*1.81, 3e-3)
		isStacked()

		carrier.SetHeight(1)
		a.run(60)
		near(a.T, "rider of one that crouches", a.feet(middle), 1.27, 2e-3)
		equal(a.T, "stands up under a rider", carrier.SetHeight(1.8), false)
	})
}

func TestARamPushesARowOfCharactersAndCrushesThemAtAWall(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.wall(-20, -1, 20, 0)
		a.wall(5, 0, 5.2, 3)
		row := []physics.Character{a.spawn(0, 0, solid), a.spawn(1, 0, solid), a.spawn(2, 0, solid)}
		ram := a.block(physics.Kinematic, -4, 0.1, -1, 3, physics.ShapeDef{})
		ram.SetVelocity(geom.Vec{X: 2})
		equal(a.T, "crushes on the way", len(a.crushesIn(120)), 0)
		near(a.T, "the farthest", row[2].Position().X, 3.31+2*0.61, 0.01)
		above(a.T, "crushes at the wall", float64(len(a.crushesIn(25))), 1)
		near(a.T, "the farthest at the wall", row[2].Position().X, 4.69, 2e-3)
	})
}

func TestCharactersThatArePutInEachOtherStepApart(t *testing.T) {
	inEachArena(t, func(a arena) {
		a.wall(-20, -1, 20, 0)
		crowd := []physics.Character{a.spawn(-0.15, 0, solid), a.spawn(-0.05, 0, solid), a.spawn(0.05, 0, solid), a.spawn(0.15, 0, solid)}
		equal(a.T, "crushes", len(a.crushesIn(90)), 0)
		for i := range 3 {
			near(a.T, "spacing", crowd[i+1].Position().X-crowd[i].Position().X, 0.635, 0.036)
		}
	})
}

// brawl plays a seeded fight of four, who are created in some order, and returns where each was at each step.
// With a flip of −1, all is mirrored, and so is the result.
func brawl(t *testing.T, seed uint64, up float64, order []int, flip float64) (trail []geom.Pos) {
	l := level{newTestWorld(t, physics.WorldDef{Gravity: geom.Vec{Y: float32(-10 * up)}, YDown: up < 0}), t, up}
	l.wall(-5, -1, 5, 0)
	l.wall(-3, 0, -2, 9)
	l.wall(2, 0, 3, 9)
	l.wall(-2, 3.5, 2, 4)
	crowd := make([]physics.Character, len(order))
	for _, i := range order {
		crowd[i] = arena{l, i%2 == 0}.spawn(flip*(float64(i)-1.5), 0, physics.CharacterDef{Solid: true, Height: 1})
	}
	dice := rand.New(rand.NewPCG(seed, 1))
	speeds := make([]float32, len(crowd))
	for range 400 {
		for i, c := range crowd {
			if dice.IntN(20) == 0 {
				speeds[i] = float32(flip) * (12*dice.Float32() - 6)
			}
			v := geom.Vec{X: speeds[i], Y: c.Velocity().Y}
			if jump := dice.IntN(40) == 0; jump && c.Grounded() {
				v.Y = float32(6 * up)
			}
			c.SetVelocity(v)
		}
		l.run(1)
		for i, c := range crowd {
			trail = append(trail, geom.Pos{X: flip * c.Position().X, Y: l.feet(c)})
			for _, other := range crowd[:i] {
				apart := c.Position().Sub(other.Position())
				if geom.Abs(apart.X) < 0.6 && geom.Abs(apart.Y) < 1 {
					t.Fatalf("seed %d, step %d: two characters are only %v apart", seed, l.StepCount(), apart)
				}
			}
		}
	}
	return trail
}

func TestACrowdFavorsNoSlotAndNoDirection(t *testing.T) {
	for seed := range uint64(8) {
		want := brawl(t, seed, 1, []int{0, 1, 2, 3}, 1)
		if !slices.ContainsFunc(want, func(p geom.Pos) bool { return math.Abs(p.Y-1.02) < 1e-4 }) {
			t.Errorf("seed %d: no one stood on another", seed)
		}
		for _, order := range [][]int{{3, 2, 1, 0}, {2, 0, 3, 1}} {
			if !slices.Equal(brawl(t, seed, 1, order, 1), want) {
				t.Errorf("seed %d: the slots %v give another fight", seed, order)
			}
		}
		// The vertices of a mirrored box come in another order, which rounds differently.
		for name, got := range map[string][]geom.Pos{
			"mirrored":    brawl(t, seed, 1, []int{0, 1, 2, 3}, -1),
			"upside down": brawl(t, seed, -1, []int{0, 1, 2, 3}, 1),
		} {
			var worst float32
			for i := range want {
				worst = max(worst, got[i].Sub(want[i]).Len())
			}
			near(t, fmt.Sprintf("seed %d: difference when %s", seed, name), worst, 0, 1e-3)
		}
	}
}

var mills = flag.Uint64("mills", 24, "how many seeded rooms of presses and lifts to try")

// The room is 8 m by 5 m. Its sides are thin, and are tiles for some seeds and a chain for others.
func TestNothingPutsACharacterInsideOrBeyondStaticGround(t *testing.T) {
	crushes := 0
	for seed := range *mills {
		up := float64(1 - 2*int(seed%2))
		l := level{newTestWorld(t, physics.WorldDef{Gravity: geom.Vec{Y: float32(-10 * up)}, YDown: up < 0}), t, up}
		w := walker{testWorld: l.testWorld, rand: rand.New(rand.NewPCG(seed, 2))}
		buildMill(l, seed%4 < 2)
		var machines []physics.Body
		for range 4 {
			def := physics.BodyDef{Type: physics.Kinematic, Position: l.at(float64(w.between(-4, 4)), -3)}
			machines = append(machines, l.Body(l.add(def, geom.Box(w.between(0.1, 2), w.between(0.1, 1)), physics.ShapeDef{OneWay: w.oneIn(6)})))
			l.add(physics.BodyDef{Type: physics.Dynamic, Position: l.at(float64(w.between(-3, 3)), 4.3)}, w.shape(), ofDensity(w.between(0.1, 30)))
		}
		var crowd []physics.Character
		for i := range 8 {
			def := physics.CharacterDef{Height: 1.2, Solid: !w.oneIn(5), Pushable: w.oneIn(2)}
			crowd = append(crowd, arena{l, w.oneIn(2)}.spawn(0.9*float64(i)-3.2, 1.05, def))
		}
		for range 500 {
			stirMill(l, w, machines, crowd)
			crushes += len(l.crushesIn(1))
			for i, c := range crowd {
				if problem := problemInMill(l, c); problem != "" {
					t.Fatalf("seed %d, step %d: character %d, at %v, is %s", seed, l.StepCount(), i, c.Position(), problem)
				}
			}
		}
		l.checkStepsLikeACopy(5)
	}
	above(t, "crushes", float64(crushes), float64(*mills))
}

func buildMill(l level, tiled bool) {
	l.wall(-1, 2.6, 1, 2.7)
	l.add(physics.BodyDef{Position: l.at(2, 0), Angle: 0.6}, geom.Box(0.7, 0.5), physics.ShapeDef{})
	if !tiled {
		l.terrain(false, -4, 0, 4, 0)
		l.terrain(false, -4, 6, -4, -1)
		l.terrain(false, 4, -1, 4, 6)
		l.terrain(false, 4, 5, -4, 5)
		return
	}
	for i := -5.0; i < 5; i++ {
		l.wall(i, -0.2, i+1, 0)
		l.wall(i, 5, i+1, 5.2)
		l.wall(-4.2, i, -4, i+1)
		l.wall(4, i, 4.2, i+1)
	}
}

// stirMill now and then sends a machine across the room, and has a character run, jump, crouch or be struck.
func stirMill(l level, w walker, machines []physics.Body, crowd []physics.Character) {
	for _, machine := range machines {
		if w.oneIn(40) {
			to := l.at(float64(w.between(-5, 5)), float64(w.between(-1, 6)))
			machine.SetTargetPose(to, max(w.between(-3, 1), 0), w.between(0.15, 2))
		}
	}
	for _, c := range crowd {
		switch w.rand.Uint32() % 60 {
		case 0, 1, 2:
			c.SetVelocity(l.vec(w.between(-12, 12), w.between(-9, 9)))
		case 3:
			c.SetHeight(w.between(0.6, 2.2))
		case 4:
			c.ApplyImpulse(w.vec(30))
		case 5:
			c.DropThrough()
		}
	}
}

func problemInMill(l level, c physics.Character) string {
	shape := l.Shape(c.Shape())
	if bounds := shape.Bounds(); !boundsOf(-4, min(0, 5*l.up), 4, max(0, 5*l.up)).Contains(bounds) {
		return "not within the room"
	}
	for _, other := range l.OverlapShape(shape.Geometry(), l.Body(c.Body()).Pose(), physics.Filter{}, nil) {
		if l.Body(l.Shape(other).Body()).Type() == physics.Static {
			return fmt.Sprint("in shape ", other.Index())
		}
	}
	return ""
}
