package physics3d_test

import (
	"flag"
	"fmt"
	"reflect"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/enginetest/goldentest"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes"
)

var (
	update    = flag.Bool("update", false, "rewrite the golden runs")
	writeRuns = flag.String("write-runs", "", "write this machine's runs to a `folder`")
	readRuns  = flag.String("read-runs", "", "repeat the runs that another machine wrote to a `folder`")
)

func published() *goldentest.Engine {
	return &goldentest.Engine{
		Spec: engine.SpecOf(physics3d.Engine()), State: reflect.TypeFor[state.State](), Capacity: reflect.TypeFor[state.Capacity](),
		Scripts: engineScripts(), Update: *update,
	}
}

// script returns a run whose frames depend on the state alone.
func script(name string, steps int, start func(*testing.T) testWorld, frame func(testWorld)) goldentest.Script {
	return goldentest.Script{
		Name: name, Steps: steps,
		Start: func(t *testing.T) physics.AnyWorld { return start(t).World },
		Frame: func(t *testing.T, w physics.AnyWorld) { frame(testWorld{w.(*physics3d.World), t}) },
	}
}

// engineScripts make every call, reach the ends of the ranges, and have workers share every stage of a step.
// They are short, since emulators repeat them.
func engineScripts() (all []goldentest.Script) {
	for i, steps := range []int{220, 70, 70} { // the first is long enough to sleep and wake
		seed := uint64(i)
		all = append(all, script(fmt.Sprint("walk-", seed), steps,
			func(t *testing.T) testWorld { return startWalk(t, seed).testWorld },
			func(w testWorld) { walker{testWorld: w, seed: seed}.frames(1) }))
	}
	for seed := range uint64(8) {
		all = append(all, script(fmt.Sprint("corners-", seed), 6,
			func(t *testing.T) testWorld { return extremeWorld(t, seed) },
			func(w testWorld) { extremeFrame(w, seed) }))
	}
	all = append(all, script("siege", 45, func(t *testing.T) testWorld { return besiegedWorld(t, 2) }, siegeFrame))
	return append(all, script("crowd", 4, func(t *testing.T) testWorld { return crowdWorld(t, 2) }, func(w testWorld) { w.run(1) }))
}

func TestGolden(t *testing.T) { published().CheckGolden(t) }

func sceneScripts() (all []goldentest.Script) {
	for _, scene := range scenes.OfDimensions(3) {
		all = append(all, script("scene-"+scene.Name, 0, func(t *testing.T) testWorld {
			play, err := scene.New(1)
			if err != nil {
				t.Fatal(err)
			}
			return testWorld{play.World.(*physics3d.World), t}
		}, func(w testWorld) {
			play, err := scene.Attach(w.World)
			w.check(err)
			w.check(play.Run(1, 1))
		}))
	}
	return all
}

func TestTheRunsOfAnotherMachineRepeatHere(t *testing.T) {
	published().CheckAnotherMachine(t, sceneScripts(), *readRuns, *writeRuns)
}
