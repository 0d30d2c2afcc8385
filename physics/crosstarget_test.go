package physics_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics/internal/enginetest/goldentest"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit2d"
)

var (
	writeRuns = flag.String("write-runs", "", "write this machine's runs to a `folder`")
	readRuns  = flag.String("read-runs", "", "repeat the runs that another machine wrote to a `folder`")
)

// script returns a run whose frames depend on the state alone.
func script(name string, steps int, start func(*testing.T) testWorld, frame func(testWorld)) goldentest.Script {
	return goldentest.Script{
		Name: name, Steps: steps,
		Start: func(t *testing.T) physics.AnyWorld { return start(t).World },
		Frame: func(t *testing.T, w physics.AnyWorld) { frame(testWorld{w.(*physics.World), t}) },
	}
}

// engineScripts make every call, reach the ends of the ranges, and have workers share every stage of a step.
func engineScripts() (all []goldentest.Script) {
	for i, steps := range []int{280, 90, 90} { // the first is long enough to sleep and wake
		seed := uint64(i)
		all = append(all, script(fmt.Sprint("walk-", seed), steps,
			func(t *testing.T) testWorld { return startWalk(t, seed).testWorld },
			func(w testWorld) { walker{testWorld: w, seed: seed}.frame() }))
	}
	for seed := range uint64(8) {
		all = append(all, script(fmt.Sprint("corners-", seed), 8,
			func(t *testing.T) testWorld { return extremeWorld(t, seed) },
			func(w testWorld) { extremeFrame(w, seed) }))
	}
	return append(all, script("crowd", 6, func(t *testing.T) testWorld {
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: 2, Capacity: physics.Capacity{Bodies: 2500}})
		buildCrowd(w)
		return w
	}, func(w testWorld) { w.run(1) }))
}

func sceneScripts() (all []goldentest.Script) {
	for _, scene := range scenes.OfDimensions(2) {
		all = append(all, script("scene-"+scene.Name, 0, func(t *testing.T) testWorld {
			play, err := kit2d.New(scene, 1)
			if err != nil {
				t.Fatal(err)
			}
			return testWorld{play.World, t}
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
