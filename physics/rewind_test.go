package physics_test

import (
	"errors"
	"flag"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

var walks = flag.Uint64("walks", 12, "how many random walks to try")

// walkOf starts a walk. Every third has too few contact slots.
func walkOf(t testing.TB, seed uint64) walker {
	def := walkDef
	if seed%3 == 2 {
		def.Capacity.Contacts = 60
	}
	return newWalk(newLab(t, def), seed)
}

func TestTheWalkMakesEveryCallThatChangesAWorld(t *testing.T) {
	changes := regexp.MustCompile(`^(Create|Destroy|Set|Apply|Wake|Shatter|Fill)`)
	for name, handle := range map[string]reflect.Type{
		"World": reflect.TypeFor[*physics.World](), "Body": reflect.TypeFor[physics.Body](),
		"Shape": reflect.TypeFor[physics.Shape](), "Chain": reflect.TypeFor[physics.Chain](),
		"Particle": reflect.TypeFor[physics.Particle](), "Volume": reflect.TypeFor[physics.Volume](),
		"Character": reflect.TypeFor[physics.Character](),
		"Joint":     reflect.TypeFor[physics.Joint](), "Game": reflect.TypeFor[physics.Game[walkState]](),
	} {
		for method := range handle.Methods() {
			// A method that returns nothing is there for its effect.
			effect := method.Type.NumOut() == 0 && method.Name != "Close" || changes.MatchString(method.Name) && method.Name != "Settings"
			if effect && !slices.ContainsFunc(moves, func(m move) bool { return m.method == name+"."+method.Name }) {
				t.Errorf("the walk never calls %s.%s", name, method.Name)
			}
		}
	}
}

func TestEveryBeginGetsExactlyOneEnd(t *testing.T) {
	for seed := range *walks {
		w, touching, begins := walkOf(t, seed), map[[2]physics.ShapeID]bool{}, 0
		read := func() {
			for _, e := range slices.Concat(slices.Collect(w.ContactEnds()), slices.Collect(w.SensorEnds())) {
				if !touching[[2]physics.ShapeID{e.ShapeA, e.ShapeB}] {
					t.Fatalf("walk %d, step %d: %+v ends and never began", seed, w.StepCount(), e)
				}
				delete(touching, [2]physics.ShapeID{e.ShapeA, e.ShapeB})
			}
			for _, e := range slices.Concat(slices.Collect(w.ContactBegins()), slices.Collect(w.SensorBegins())) {
				if touching[[2]physics.ShapeID{e.ShapeA, e.ShapeB}] {
					t.Fatalf("walk %d, step %d: %+v begins twice", seed, w.StepCount(), e)
				}
				touching[[2]physics.ShapeID{e.ShapeA, e.ShapeB}] = true
				begins++
			}
		}
		for range 450 {
			w.frame()
			read()
		}
		for id := range w.Bodies() {
			w.Body(id).Destroy()
		}
		w.run(1)
		read()
		if len(touching) != 0 || begins < 100 {
			t.Errorf("walk %d: of %d begins, %d never ended", seed, begins, len(touching))
		}
	}
}

func TestNoPairOfOverlappingShapesIsMissed(t *testing.T) {
	l := newLab(t, physics.WorldDef{NoSleep: true})
	var balls []physics.Body
	for i := range 300 {
		// Sensors and ghosts fly through each other, so the tree keeps wearing out.
		def := dynamicAt(float64(i*7%40), float64(i*13%31))
		def.Velocity = geom.Vec{X: float32(i*5%17 - 8), Y: float32(i*3%13 - 6)}
		shape := physics.ShapeDef{Sensor: i%2 == 0, Filter: physics.Filter{Group: int32(-(i % 2))}}
		balls = append(balls, l.Body(l.add(def, geom.Circle{Radius: 0.3 + float32(i%10*i%3)}, shape)))
	}
	for step := range 200 {
		sure, possible := 0, 0
		for i := 0; i < len(balls); i += 2 {
			for j := 1; j < len(balls); j += 2 {
				gap := balls[i].Position().Sub(balls[j].Position()).Len() - 0.6 - float32(i%10*i%3+j%10*j%3)
				if gap < -1e-4 {
					sure++
				}
				if gap < 1e-4 {
					possible++
				}
			}
		}
		l.run(1)
		if l.Counters().Touching < sure || l.Counters().Touching > possible {
			t.Fatalf("step %d: %d pairs touch, want %d to %d", step, l.Counters().Touching, sure, possible)
		}
	}
}

func TestAStepWithTooFewContactSlotsCompletesAndSaysSo(t *testing.T) {
	l := newLab(t, physics.WorldDef{Gravity: gravity, Capacity: physics.Capacity{Contacts: 2}})
	l.floor()
	boxes := []physics.BodyID{l.crate(0, 0.5), l.crate(3, 0.5), l.crate(6, 0.5)}
	err := l.Step(dt, 4)
	if !errors.Is(err, physics.ErrCapacity) || physics.Needed(err) != 3 || l.StepCount() != 1 {
		t.Fatalf("after step %d, the error is %v", l.StepCount(), err)
	}
	mentions(t, err, "Capacity.Contacts")
	l.Body(boxes[0]).Destroy()
	l.run(60)
	near(t, "the box that got its contact late", l.Body(boxes[2]).Position().Y, 0.5, 0.005)
}

// crowd fills a world with enough of everything for each stage to be shared out.
func crowd(l lab) {
	previous := l.floor()
	for i := range 2400 {
		def := dynamicAt(float64(i%120*45)/100, float64(30+i/120*45)/100)
		def.Velocity.X, def.Bullet = float32(i%7*4-12), i%97 == 0
		shapes := []geom.Shape{geom.Box(0.2, 0.2), geom.Circle{Radius: 0.2}, geom.Box(0.1, 0.1).Rounded(0.1)}
		id := l.add(def, shapes[i%3], physics.ShapeDef{Restitution: float32(i%2) / 4})
		if i%4 != 0 && i%120 != 0 {
			l.joint(physics.RevoluteDef{A: previous, B: id, AnchorA: geom.Vec{X: 0.45}, Limit: i%2 == 0, Lower: -1, Upper: 1})
		}
		previous = id
	}
}

func TestSolvingIslandsInGroupsChangesNoBit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	// Each island is a leaning stack with a ball hinged to its top.
	follow := func(islands, workers int) (poses []geom.Pose) {
		l := newLab(t, physics.WorldDef{Gravity: gravity, Workers: workers, Capacity: physics.Capacity{Bodies: 8000}})
		for i := range islands {
			x := float64(30 * i)
			top := l.add(staticAt(x, -1), geom.Box(12, 1), physics.ShapeDef{})
			for row := range 8 {
				top = l.crate(x+float64(row)/8, float64(row)+0.5)
			}
			ball := l.add(dynamicAt(x+3, 7.5), geom.Circle{Radius: 0.3}, physics.ShapeDef{})
			l.joint(physics.RevoluteDef{A: top, B: ball, AnchorB: geom.Vec{X: -2.125}, Limit: true, Upper: 1})
		}
		l.run(40)
		for id := range l.Bodies() {
			poses = append(poses, l.Body(id).Pose())
		}
		return poses
	}
	alone, together := follow(1, 1), follow(500, 1)
	if !slices.Equal(alone, together[:len(alone)]) {
		t.Errorf("an island alone ends at %v, and among many at %v", alone, together[:len(alone)])
	}
	for _, workers := range []int{2, 3, 8} {
		if !slices.Equal(follow(500, workers), together) {
			t.Errorf("%d workers differ from one", workers)
		}
	}
}
