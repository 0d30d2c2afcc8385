package bench

import (
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/benchmarks"
	"github.com/retrace/retrace/scenes/benchmarks3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
)

// stepTime returns the milliseconds of a step, in the best of some runs of steps.
func stepTime(w physics.AnyWorld, runs, steps int) (float64, error) {
	best := math.Inf(1)
	for range runs {
		start := time.Now()
		for range steps {
			if err := step(w); err != nil {
				return 0, err
			}
		}
		best = min(best, ms(time.Since(start))/float64(steps))
	}
	return best, nil
}

// besidePyramid3D times a job and the step of large_pyramid3d in turn, and gives the ratio of the best run of each.
func besidePyramid3D(o Options, job func(workers int) (Result, error)) ([]Result, error) {
	play, err := startPlay(&benchmarks3d.LargePyramid, o.Workers, settlingSteps)
	if err != nil {
		return nil, err
	}
	defer play.World.Close()
	best := Result{Ms: math.Inf(1)}
	pyramid := math.Inf(1)
	for range o.Runs {
		took, err := stepTime(play.World, 1, 50)
		if err != nil {
			return nil, err
		}
		pyramid = min(pyramid, took)
		r, err := job(o.Workers)
		if err != nil {
			return nil, err
		}
		if r.Ms < best.Ms {
			best = r
		}
	}
	best.Ratio = new(best.Ms / pyramid)
	best.Note += fmt.Sprintf(": %.2f× large_pyramid3d's step of %.3f ms", *best.Ratio, pyramid)
	return []Result{best}, nil
}

// measureAsleep times many_pyramids asleep, against itself awake.
func measureAsleep(o Options) ([]Result, error) {
	const steps = 1000
	w, err := warmUp(benchmarks.Pyramids(20, 20), o.Workers, 30)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	awake, err := stepTime(w, o.Runs, 20)
	if err != nil {
		return nil, err
	}
	w.SetNoSleep(false)
	if _, err := stepTime(w, 1, 120); err != nil {
		return nil, err
	}
	if n := w.Counters().AwakeBodies; n > 0 {
		return nil, fmt.Errorf("%w: %d bodies are awake after two seconds", ErrWrongEnd, n)
	}
	asleep, err := stepTime(w, o.Runs, steps)
	return []Result{{
		Scene: "asleep", Steps: steps, Ms: asleep, Ratio: new(asleep / awake), Hash: hex(w.Hash()),
		Note: fmt.Sprintf("%.3f%% of the step of the same 22,000 bodies awake, %.2f ms", 100*asleep/awake, awake),
	}}, err
}

// perBody is what each body of a world costs.
type perBody struct {
	ms, bytes float64
	bodies    int
	hash      uint64
}

const scaleSteps = 20

func measurePerBody(o Options, scene *kit.Scene) (perBody, error) {
	before := heapSize()
	play, err := startPlay(scene, o.Workers, 30)
	if err != nil {
		return perBody{}, err
	}
	w := play.World
	defer w.Close()
	bytes := heapSize() - before
	_, bodies := bodyCounts(w)
	took, err := stepTime(w, o.Runs, scaleSteps)
	return perBody{ms: took / float64(bodies), bytes: bytes / float64(bodies), bodies: bodies, hash: w.Hash()}, err
}

func heapSize() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // What is pooled, or has a cleanup, outlives one cycle.
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func measureScale(o Options) ([]Result, error) {
	return measureScaleOf(o, "scale", benchmarks.Pyramids(20, 20), benchmarks.Pyramids(50, 80))
}

func measureScale3D(o Options) ([]Result, error) {
	return measureScaleOf(o, "scale 3D", pyramids3D(14, 14), pyramids3D(35, 56))
}

// pyramids3D returns many_pyramids3d at another size.
func pyramids3D(rows, columns int) *kit.Scene {
	const cubesInPyramid = 55
	form := *kit3d.FormOf(&benchmarks3d.ManyPyramids)
	form.Def.Capacity.Bodies = 1 + rows*columns*cubesInPyramid
	form.Def.Capacity.Shapes = form.Def.Capacity.Bodies
	form.Build = func(b *kit3d.Builder) { benchmarks3d.AddPyramids(b, rows, columns) }
	scene := benchmarks3d.ManyPyramids
	scene.Form = &form
	return &scene
}

// measureScaleOf compares a scene with ten times as much of it.
func measureScaleOf(o Options, name string, scene, tenfold *kit.Scene) ([]Result, error) {
	small, err := measurePerBody(o, scene)
	if err != nil {
		return nil, err
	}
	large, err := measurePerBody(o, tenfold)
	return []Result{{
		Scene: name,
		Steps: scaleSteps,
		Ms:    large.ms * float64(large.bodies),
		Ratio: new(large.ms / small.ms),
		Hash:  hex(large.hash),
		Note: fmt.Sprintf("a step of %d bodies: %.2f× the time and %.2f× the memory (%.0f bytes) for each that %d take",
			large.bodies, large.ms/small.ms, large.bytes/small.bytes, large.bytes, small.bodies),
	}}, err
}
