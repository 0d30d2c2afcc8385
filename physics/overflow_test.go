package physics_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/enginetest"
)

// extreme draws an end of a range, or a value that is very small, or an everyday one.
func extreme(random *rand.Rand, n floatArg, r validRange) float64 {
	values := []float64{n.rounded(r.lo), n.rounded(r.hi), r.minMagnitude, 1e-30, 1e-45, 1, -1}
	x := n.rounded(values[random.IntN(len(values))])
	if x >= n.rounded(r.lo) && x <= n.rounded(r.hi) {
		return x
	}
	return n.rounded(r.hi)
}

// extremeArgs returns arguments in which some numbers are extreme, and some switches on.
func extremeArgs(random *rand.Rand, c apiCall, numbers []floatArg, bodies []physics.BodyID) []reflect.Value {
	values := map[string]float64{}
	thirds := 1 + random.IntN(3) // the share of the numbers that are extreme
	for _, n := range numbers {
		if random.IntN(3) >= thirds {
			continue
		}
		// A float64 is a position. Most of those stay, so that objects can still meet.
		if n.isFloat64 && random.IntN(6) != 0 {
			continue
		}
		r, _ := rangeOf(n.path)
		values[n.path] = extreme(random, n, r)
	}
	args := c.with(values)
	visitArgs(c, args, func(path string, v reflect.Value) {
		switch p := v.Addr().Interface().(type) {
		case *bool:
			*p = random.IntN(4) == 0
			if strings.HasSuffix(c.name, "SetEnabled") {
				*p = !*p // most bodies stay enabled
			}
		case *physics.BodyType:
			*p = physics.BodyType(min(random.IntN(7), 2))
		case *physics.ParticleKind:
			*p = physics.ParticleKind(random.IntN(32))
		case *physics.BodyID:
			*p = bodies[random.IntN(len(bodies))]
		case *int:
			if strings.Contains(path, "Step") {
				*p = []int{1, 1, 4, 64}[random.IntN(4)]
			}
		}
	})
	return args
}

func TestNoCallOverflowsWithAnyOfItsNumbersAtTheirEnds(t *testing.T) {
	for world := range walkCount() {
		random := rand.New(rand.NewPCG(world, 0))
		c := newWorldCall()
		def := extremeArgs(random, c, c.floatArgs(), nil)[0].Interface().(physics.WorldDef)
		t.Run(fmt.Sprint(world), func(t *testing.T) { callToExtremes(t, apiWorldOf(t, def), world) })
	}
}

// callToExtremes makes random calls with extreme arguments, and checks the processor's flags after each.
func callToExtremes(t *testing.T, w *apiWorld, world uint64) {
	calls := slices.DeleteFunc(w.acceptedWrites(), func(c apiCall) bool { return strings.HasSuffix(c.name, ".Destroy") })
	step := calls[slices.IndexFunc(calls, func(c apiCall) bool { return c.name == "World.Step" })]
	readers := w.reads()
	numbers := map[string][]floatArg{}
	for _, c := range calls {
		numbers[c.name] = c.floatArgs()
		if strings.HasPrefix(c.name, "World.") || strings.HasPrefix(c.name, "Body.") && len(numbers[c.name]) > 0 {
			calls = append(calls, c, c) // or the many settings of joints would crowd them out
		}
	}
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(world, 1+seed))
		w.check(w.Restore(w.start))
		// With all the joints on the same two bodies, none would act alone.
		for id := range w.Joints() {
			if random.IntN(6) > 0 {
				w.Joint(id).Destroy()
			}
		}
		var log []string
		for i := range 120 {
			c := calls[random.IntN(len(calls))]
			if i%12 == 11 {
				c = step
			}
			args := extremeArgs(random, c, numbers[c.name], slices.Collect(w.Bodies()))
			var err error
			raised := fpflags.During(func() { err = w.invoke(c, args) })
			if err != nil && !errors.Is(err, physics.ErrCapacity) {
				continue
			}
			log = append(log, c.name)
			if err := w.Validate(); raised != "" || err != nil {
				t.Fatalf("seed %d: after %v, the arguments %s raise %q, and leave %v", seed, log, describe(args), raised, err)
			}
		}
		for _, c := range readers {
			w.checkFiniteResults(c, c.args(), fmt.Sprint("seed ", seed))
		}
		w.check(w.Restore(w.snapshot()))
	}
}

func describe(args []reflect.Value) (text string) {
	for _, arg := range args {
		text += fmt.Sprintf("%+v ", arg)
	}
	return text
}

func TestNoStepOverflowsFromASnapshotWithItsFieldsAtTheirEnds(t *testing.T) {
	s := newAPIWorld(t)
	s.run(1)
	enginetest.CheckFieldsAtTheirEnds(t, subject(), append(walkedSamples(t), s.World), 25*walkCount())
}

// sink keeps a computation from being done at compile time.
var sink float32

func TestNoStepOverflowsAtTheCornersOfTheRanges(t *testing.T) {
	if raised := fpflags.During(func() { sink = geom.Vec{X: 1e30 + sink}.Len() }); fpflags.Supported && raised != "overflow" {
		t.Fatalf("an overflow on purpose raised %q", raised)
	}
	sink = 0
	for seed := range 60 * walkCount() {
		w := extremeWorld(t, seed)
		for step := range 12 {
			raised := fpflags.During(func() { extremeFrame(w, seed) })
			if err := w.Restore(w.snapshot()); raised != "" || err != nil {
				t.Fatalf("world %d, step %d raised %q, and restoring it gives %v", seed, step+1, raised, err)
			}
		}
		w.check(w.LastMisuse())
	}
}
