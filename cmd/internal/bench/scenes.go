package bench

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/retrace/retrace/cmd/internal/bench/quality"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
)

// sceneBenchmark is a scene that does the same work as its peer's of the same name: see [nameAtPeer].
type sceneBenchmark[W physics.AnyWorld] struct {
	scene string
	steps int
	// end describes how the world has ended, and reports whether that is right.
	end func(W) (string, bool)
}

var sceneBenchmarks = []sceneBenchmark[*physics.World]{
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

var sceneBenchmarks3D = []sceneBenchmark[*physics3d.World]{
	{"large_pyramid3d", 200, pyramidStands3D},
	{"many_pyramids3d", 100, pyramidsStand3D},
	{"joint_grid3d", 100, gridHolds3D},
	{"trees50_3d", 500, treesLieAsleep},
	{"rain3d", 400, heap{mean: 6.1, tolerance: 0.1, floor: 0}.check},
	{"junkyard3d", 500, heap{mean: 8.59, tolerance: 0.1, floor: 0.8}.check},
	{"washer3d", 1000, heap{mean: 12, tolerance: 0.15, floor: 0.15}.check},
	{"convex_pile3d", 500, heap{mean: 7.46, tolerance: 0.15, floor: 1.2}.check},
}

// run returns the best of the runs. It alternates with the peer, so that both meet the same load.
func (r sceneBenchmark[W]) run(o Options) ([]Result, error) {
	best := Result{Ms: math.Inf(1)}
	peerMs := math.Inf(1)
	var meter *quality.Meter
	if o.Quality {
		meter = new(quality.Meter)
	}
	for run := range o.Runs {
		sampler := meter
		if run > 0 {
			sampler = nil // Every run has the same poses.
		}
		result, err := r.once(o.Workers, sampler)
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
		if peer := o.peer(result.Dimensions); peer.program != "" {
			took, err := peer.time(nameAtPeer(r.scene), o.Workers)
			if err != nil {
				return nil, err
			}
			peerMs = min(peerMs, took)
			line = fmt.Sprintf("%s, %s %.1f ms", line, peer.name, took)
		}
		fmt.Fprintln(o.Progress, line)
	}
	if o.peer(best.Dimensions).program != "" {
		best.compareWith(peerMs)
	}
	best.addQuality(meter)
	return []Result{best}, nil
}

func (r *Result) compareWith(peerMs float64) {
	r.Ratio = new(r.Ms / peerMs)
	if r.Dimensions == 3 {
		r.Box3DMs = peerMs
	} else {
		r.Box2DMs = peerMs
	}
}

// once times one run. The clock stands while the meter takes its samples, unless that is nil.
func (r sceneBenchmark[W]) once(workers int, meter *quality.Meter) (Result, error) {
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
	var sampling time.Duration
	start := time.Now()
	for range r.steps - 1 {
		if err := play.Run(0, 1); err != nil {
			return Result{}, fmt.Errorf("%w: %w", ErrWrongEnd, err)
		}
		stages.add(w)
		sampling += sampleQuality(meter, w)
	}
	took := time.Since(start) - sampling
	note, right := r.end(w.(W))
	if !right {
		return Result{}, fmt.Errorf("%w: %s", ErrWrongEnd, note)
	}
	return Result{
		Scene: r.scene, Steps: r.steps, Ms: ms(took), Hash: hex(w.Hash()), Note: note, Stages: &stages,
		Dimensions: scene.Form.Dimensions(),
	}, nil
}

// warmUp is [startPlay] for a 2D scene that has no rule.
func warmUp(scene *kit.Scene, workers, steps int) (*physics.World, error) {
	play, err := startPlay(scene, workers, steps)
	if err != nil {
		return nil, err
	}
	return play.World.(*physics.World), nil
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

// bodyCounts returns how many bodies a world has, and how many of them are awake.
func bodyCounts(w physics.AnyWorld) (all, awake int) {
	if w, is3D := w.(*physics3d.World); is3D {
		return w.Counters().Bodies, w.Counters().AwakeBodies
	}
	counters := w.(*physics.World).Counters()
	return counters.Bodies, counters.AwakeBodies
}

func step(w physics.AnyWorld) error {
	if err := w.Step(kit.Dt, 4); err != nil {
		return fmt.Errorf("%w: %w", ErrWrongEnd, err)
	}
	return nil
}

// nameAtPeer returns a scene's name without its "3d", or the "_3d" that follows a digit.
func nameAtPeer(scene string) string {
	return strings.TrimSuffix(strings.TrimSuffix(scene, "3d"), "_")
}
