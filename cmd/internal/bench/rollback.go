package bench

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/benchmarks"
)

// rollbackDepth is how many frames a rollback goes back.
const rollbackDepth = 8

// costs is the mean time of each thing that a rollback does.
type costs struct{ step, snapshot, hash, restore time.Duration }

func (c costs) rollback() time.Duration { return c.restore + rollbackDepth*(c.step+c.snapshot+c.hash) }

// rollBack times rollbacks as a game makes them: a restore, and then frames that
// each step, snapshot into a ring and hash. So nothing is timed on a warmer cache
// than it would have. Each figure is the best of the runs.
func rollBack(w *physics.World, runs, rounds int) (costs, error) {
	var ring [rollbackDepth + 1][]byte
	var hashes [rollbackDepth + 1]uint64
	var sum costs
	var failed error
	timed := func(total *time.Duration, do func() error) {
		start := time.Now()
		failed = errors.Join(failed, do())
		*total += time.Since(start)
	}
	frame := func(i int) {
		timed(&sum.step, func() error { return step(w) })
		if size := w.SnapshotSize(); size > cap(ring[i]) {
			ring[i] = make([]byte, 2*size)
		}
		timed(&sum.snapshot, func() error {
			n, err := w.Snapshot(ring[i][:cap(ring[i])])
			ring[i] = ring[i][:n]
			return err
		})
		timed(&sum.hash, func() error {
			hashes[i] = w.Hash()
			return nil
		})
	}
	for i := range ring {
		frame(i)
	}

	want := hashes
	best := costs{math.MaxInt64, math.MaxInt64, math.MaxInt64, math.MaxInt64}
	for range runs {
		sum = costs{}
		for range rounds {
			timed(&sum.restore, func() error { return w.Restore(ring[0]) })
			for i := 1; i <= rollbackDepth; i++ {
				frame(i)
			}
			if hashes != want {
				return best, errors.Join(failed, fmt.Errorf("%w: a rollback gave other hashes", ErrWrongEnd))
			}
		}
		n := time.Duration(rounds)
		best = costs{
			min(best.step, sum.step/(n*rollbackDepth)), min(best.snapshot, sum.snapshot/(n*rollbackDepth)),
			min(best.hash, sum.hash/(n*rollbackDepth)), min(best.restore, sum.restore/n),
		}
	}
	return best, failed
}

// settledPyramid returns the large pyramid after its first hundred steps.
func settledPyramid(workers int) (*physics.World, error) {
	scene, err := scenes.Find("large_pyramid")
	if err != nil {
		return nil, err
	}
	return warmUp(scene, workers, 100)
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

// measureState times saving and checking the large pyramid, against its step.
func measureState(o Options) ([]Result, error) {
	w, err := settledPyramid(o.Workers)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	c, err := rollBack(w, o.Runs, 25)
	line := func(name string, took time.Duration, more string) Result {
		ratio := ms(took) / ms(c.step)
		return Result{
			Scene: name, Steps: 1, Ms: ms(took), Ratio: &ratio, Hash: hex(w.Hash()),
			Note: fmt.Sprintf("%.1f%% of large_pyramid's step of %.3f ms%s", 100*ratio, ms(c.step), more),
		}
	}
	return []Result{
		line("snapshot", c.snapshot, fmt.Sprintf("; %d bytes a body", w.SnapshotSize()/w.Counters().Bodies)),
		line("hash", c.hash, ""),
		line("restore", c.restore, ", checked, from eight steps back"),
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
		c, err := rollBack(w, o.Runs, 4)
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
