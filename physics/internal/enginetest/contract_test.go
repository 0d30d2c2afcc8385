package enginetest_test

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/enginetest"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWorld(t testing.TB, spheres, landings int32, workers int) *world {
	const gameBytes = 16
	c := capacity{Spheres: spheres, Landings: landings, Geometries: 6, GameBytes: gameBytes, GameNames: gameblock.NamesCapacity(gameBytes)}
	w := spheresSpec.NewWorld(spheresSpec, schema.CapacitiesOf(c), workers).(*world)
	t.Cleanup(w.Close)
	check(t, setGravity.Do(w.sim, gravityArgs{Gravity: -10}))
	return w
}

// dropRow drops spheres of both materials from rising heights.
func dropRow(t testing.TB, w *world, count int) {
	for i := range count {
		err := w.drop(vector{X: float32(i), Y: 0.5 + float32(i%50)/8}, material(i%2), someDents(i%4))
		check(t, err)
	}
}

// someDents returns none for 0, and else dents whose lengths need all kinds of padding.
func someDents(kind int) asset.Asset {
	if kind == 0 {
		return nil
	}
	return newDents(kind, 17+kind%11)
}

type score struct {
	Points int32
	Recent physics.List[uint8, [3]uint8]
	Lives  int32
}

func addPoint(t testing.TB, w *world) {
	game, err := physics.GameOfAny[score](w)
	check(t, err)
	s := game.Get()
	s.Points++
	s.Lives = 3
	if !s.Recent.Append(uint8(s.Points)) {
		s.Recent.Clear()
	}
	game.Set(s)
}

func sample(t testing.TB) physics.AnyWorld {
	w := newWorld(t, 24, 8, 1)
	dropRow(t, w, 20)
	check(t, destroySphere.Do(w.sim, onSphere{pool.IDAt(w.sim.Spheres.Rows, 3)}))
	check(t, w.SetGameData([]byte("data")))
	addPoint(t, w)
	for w.sim.Landings.Len() == 0 {
		check(t, w.Step(1.0/60, 1))
	}
	return w
}

// randomCalls makes some that are refused, too: the table fills up, and slots are dead.
func randomCalls(t testing.TB, anyWorld physics.AnyWorld, seed uint64) {
	w := anyWorld.(*world)
	source := rand.New(rand.NewPCG(seed, w.StepCount()))
	number := func() float32 { return float32(source.IntN(128)-64) / 8 }
	var on onSphere
	if count := w.sim.Spheres.Len(); count > 0 {
		on.Sphere = pool.IDAt(w.sim.Spheres.Rows, int32(source.IntN(count)))
	}
	switch source.IntN(11) {
	case 6, 7:
		_ = w.dent(on, someDents(source.IntN(2)*source.IntN(40)))
	case 0, 8:
		_ = destroySphere.Do(w.sim, on)
	case 1:
		check(t, setGravity.Do(w.sim, gravityArgs{Gravity: w.sim.World.Row.Gravity + float32(number()/8)}))
	case 2:
		addPoint(t, w)
	case 3:
		check(t, w.SetGameData([]byte{byte(source.Uint32())}))
	case 4, 5:
		_ = setVelocity.Do(w.sim, velocityArgs{on, vector{number(), number(), number()}})
	default:
		_ = w.drop(vector{number(), 9 + number(), number()}, material(source.IntN(2)), someDents(source.IntN(2)*source.IntN(40)))
	}
}

func nudge(w physics.AnyWorld) { _ = setGravity.Do(w.(*world).sim, gravityArgs{Gravity: -33}) }

func TestAToyEngineKeepsTheContract(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Samples: []func(testing.TB) physics.AnyWorld{sample},
		Crowd: func(t testing.TB, workers int) physics.AnyWorld {
			w := newWorld(t, 5000, 5000, workers)
			dropRow(t, w, 4000)
			return w
		},
		Walk:  func(t testing.TB, seed uint64) physics.AnyWorld { return newWorld(t, 30, int32(seed%3*4), 1) },
		Calls: randomCalls,
		Walks: 3,
		Nudge: nudge,
		Read:  func(w physics.AnyWorld) int { return len(w.(*world).sim.Landings.Rows) },
	})
}
