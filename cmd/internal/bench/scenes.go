package bench

import (
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
)

// sceneBenchmark is a scene that does the same work as Box2D's of that name.
type sceneBenchmark struct {
	scene string
	steps int
	// end describes how the world has ended, and reports whether that is right.
	end func(*physics.World) (string, bool)
}

var sceneBenchmarks = []sceneBenchmark{
	{"large_pyramid", 500, pyramidStands},
	{"many_pyramids", 200, pyramidsStand},
	{"joint_grid", 500, gridHolds},
	{"tumbler", 750, drumHolds},
	{"smash", 300, momentumIsKept},
	{"spinner", 500, ringHolds},
	{"rain", 1000, heapLikeBox2Ds(104.44)},
	{"junkyard", 800, heapLikeBox2Ds(5.63)},
	{"washer", 500, washerHolds},
	{"compounds", 500, heapLikeBox2Ds(45.06)},
}

// run returns the best of the runs. It alternates with Box2D, so that both meet the same load.
func (r sceneBenchmark) run(o Options) ([]Result, error) {
	best := Result{Ms: math.Inf(1)}
	box2DMs := math.Inf(1)
	for run := range o.Runs {
		result, err := r.once(o.Workers)
		if err != nil {
			return nil, err
		}
		if run > 0 && result.Hash != best.Hash {
			return nil, fmt.Errorf("%w: one run has hash %s, and another %s", ErrWrongEnd, best.Hash, result.Hash)
		}
		if result.Ms < best.Ms {
			best = result
		}
		line := fmt.Sprintf("  run %d: %.1f ms", run+1, result.Ms)
		if o.Box2D != "" {
			took, err := runBox2D(o, r.scene)
			if err != nil {
				return nil, err
			}
			box2DMs = min(box2DMs, took)
			line = fmt.Sprintf("%s, Box2D %.1f ms", line, took)
		}
		fmt.Fprintln(o.Progress, line)
	}
	if o.Box2D != "" {
		best.Box2DMs = box2DMs
		best.Ratio = new(best.Ms / box2DMs)
	}
	return []Result{best}, nil
}

func (r sceneBenchmark) once(workers int) (Result, error) {
	scene, err := scenes.Find(r.scene)
	if err != nil {
		return Result{}, err
	}
	play, err := startPlay(scene, workers, 1)
	if err != nil {
		return Result{}, err
	}
	w := play.World
	defer w.Close()
	var stages Stages
	start := time.Now()
	for range r.steps - 1 {
		if err := play.Run(0, 1); err != nil {
			return Result{}, fmt.Errorf("%w: %w", ErrWrongEnd, err)
		}
		stages.add(w.Timings())
	}
	took := time.Since(start)
	note, right := r.end(w)
	if !right {
		return Result{}, fmt.Errorf("%w: %s", ErrWrongEnd, note)
	}
	return Result{Scene: r.scene, Steps: r.steps, Ms: ms(took), Hash: hex(w.Hash()), Note: note, Stages: &stages}, nil
}

// warmUp is [startPlay] for a scene that has no rule.
func warmUp(scene *kit.Scene, workers, steps int) (*physics.World, error) {
	play, err := startPlay(scene, workers, steps)
	if err != nil {
		return nil, err
	}
	return play.World, nil
}

// startPlay builds a scene, and takes some steps that are not to be timed.
func startPlay(scene *kit.Scene, workers, steps int) (*kit.Play, error) {
	play, err := scene.New(workers)
	if err != nil {
		return nil, err
	}
	if err := play.Run(0, steps); err != nil {
		play.World.Close()
		return nil, fmt.Errorf("%w: %w", ErrWrongEnd, err)
	}
	runtime.GC()
	return play, nil
}

func step(w *physics.World) error {
	if err := w.Step(kit.Dt, 4); err != nil {
		return fmt.Errorf("%w: %w", ErrWrongEnd, err)
	}
	return nil
}
