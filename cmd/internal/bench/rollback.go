package bench

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/benchmarks"
	"github.com/retrace/retrace/scenes/benchmarks3d"
	"github.com/retrace/retrace/scenes/kit"
)

// rollbackDepth is how many frames a rollback goes back.
const rollbackDepth = 8

// costs is the mean time of each thing that a rollback does.
type costs struct{ step, save, hash, restore time.Duration }

func (c costs) rollback() time.Duration { return c.restore + rollbackDepth*(c.step+c.save+c.hash) }

// rollBack times rollbacks as a game makes them: a restore, and then frames that
// each step, save into a ring and hash. So nothing is timed on a warmer cache
// than it would have. Each figure is the best of the runs.
func rollBack(w physics.AnyWorld, newRing func(physics.AnyWorld) (ring, error), runs, rounds int) (costs, error) {
	ring, failed := newRing(w)
	if failed != nil {
		return costs{}, failed
	}
	defer ring.Clear()
	var hashes [ringSize]uint64
	var sum costs
	timed := func(total *time.Duration, do func() error) {
		start := time.Now()
		failed = errors.Join(failed, do())
		*total += time.Since(start)
	}
	frame := func(i int) {
		timed(&sum.step, func() error { return step(w) })
		timed(&sum.save, func() error { return ring.save(i) })
		timed(&sum.hash, func() error {
			hashes[i] = ring.hash(i)
			return nil
		})
	}
	for i := range ringSize {
		frame(i)
	}

	want := hashes
	best := costs{math.MaxInt64, math.MaxInt64, math.MaxInt64, math.MaxInt64}
	for range runs {
		sum = costs{}
		for range rounds {
			timed(&sum.restore, func() error { return ring.restore(0) })
			for i := 1; i <= rollbackDepth; i++ {
				frame(i)
			}
			if hashes != want {
				return best, errors.Join(failed, fmt.Errorf("%w: a rollback gave other hashes", ErrWrongEnd))
			}
		}
		n := time.Duration(rounds)
		best = costs{
			min(best.step, sum.step/(n*rollbackDepth)), min(best.save, sum.save/(n*rollbackDepth)),
			min(best.hash, sum.hash/(n*rollbackDepth)), min(best.restore, sum.restore/n),
		}
	}
	return best, failed
}

// settlingSteps is how many steps a pyramid takes before it is timed.
const settlingSteps = 100

// settledPyramid returns the large pyramid of 2D, once it has settled.
func settledPyramid(workers int) (*physics.World, error) {
	return warmUp(&benchmarks.LargePyramid, workers, settlingSteps)
}

// pyramidStep returns the milliseconds of its step, which other measures are held against.
func pyramidStep(o Options) (float64, error) {
	w, err := settledPyramid(o.Workers)
	if err != nil {
		return 0, err
	}
	defer w.Close()
	return stepTime(w, o.Runs, 100)
}

func measureState(o Options) ([]Result, error) {
	return measureStateOf(o, &benchmarks.LargePyramid, "")
}
func measureState3D(o Options) ([]Result, error) {
	return measureStateOf(o, &benchmarks3d.LargePyramid, " 3D")
}

// measureStateOf times saving and checking a pyramid, against its step. The suffix ends the name of each line.
func measureStateOf(o Options, pyramid *kit.Scene, suffix string) ([]Result, error) {
	play, err := startPlay(pyramid, o.Workers, settlingSteps)
	if err != nil {
		return nil, err
	}
	w := play.World
	defer w.Close()
	// Snapshots come first, since a world marks its writes from its first checkpoint on.
	flat, err := rollBack(w, newSnapshotRing, o.Runs, 25)
	if err != nil {
		return nil, err
	}
	paged, err := rollBack(w, newCheckpointRing, o.Runs, 25)
	line := func(name string, took, step time.Duration, more string) Result {
		ratio := ms(took) / ms(step)
		return Result{
			Scene: name + suffix, Steps: 1, Ms: ms(took), Ratio: &ratio, Hash: hex(w.Hash()),
			Note: fmt.Sprintf("%.1f%% of %s's step of %.3f ms%s", 100*ratio, pyramid.Name, ms(step), more),
		}
	}
	bodies, _ := bodyCounts(w)
	return []Result{
		line("snapshot", flat.save, flat.step, fmt.Sprintf("; %d bytes a body", w.SnapshotSize()/bodies)),
		line("hash", flat.hash, flat.step, ""),
		line("restore", flat.restore, flat.step, ", checked, from eight steps back"),
		line("checkpoint", paged.save+paged.hash, paged.step, ", with its hash"),
		line("going back", paged.restore, paged.step, ", to the checkpoint of eight steps before"),
	}, err
}

// measureRollback finds by bisection the most pyramids that can be rolled back
// within one frame at 60 Hz.
func measureRollback(o Options) ([]Result, error) {
	const frame = time.Second / 60
	result := Result{Scene: "rollback", Steps: rollbackDepth, Note: "not even one pyramid rolls back within a frame"}
	fits := 0
	tooMany := 512
	for tooMany-fits > 1 {
		pyramids := (fits + tooMany) / 2
		w, err := warmUp(benchmarks.Pyramids(1, pyramids), o.Workers, 30)
		if err != nil {
			return nil, err
		}
		c, err := rollBack(w, newCheckpointRing, o.Runs, 4)
		w.Close()
		if err != nil {
			return nil, err
		}
		if c.rollback() > frame {
			tooMany = pyramids
			continue
		}
		fits = pyramids
		result.Ms = ms(c.rollback())
		result.Ratio = new(ms(c.rollback()) / ms(frame))
		result.Hash = hex(w.Hash())
		result.Note = fmt.Sprintf("%d awake, stacked bodies roll back eight frames within one at 60 Hz", w.Counters().AwakeBodies)
	}
	return []Result{result}, nil
}
