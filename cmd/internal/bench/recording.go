package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// inFolder measures something that needs a folder for its files.
func inFolder(measure func(dir string) ([]Result, error)) ([]Result, error) {
	dir, err := os.MkdirTemp("", "retrace-bench-")
	if err != nil {
		return nil, err
	}
	results, err := measure(dir)
	return results, errors.Join(err, os.RemoveAll(dir))
}

// measureRecording times the large pyramid's steps with a recorder and without. Starting
// and closing the file count. The difference is small beside a machine's changes of pace,
// so two worlds take turns of a few steps, and all the runs are summed.
func measureRecording(o Options) ([]Result, error) {
	return inFolder(func(dir string) ([]Result, error) {
		var took [2]time.Duration
		var hash uint64
		for range o.Runs {
			var err error
			hash, err = recordBeside(filepath.Join(dir, "pyramid.rtr"), o.Workers, &took)
			if err != nil {
				return nil, err
			}
		}
		plain, added := ms(took[0])/float64(o.Runs*recordedSteps), ms(took[1]-took[0])/float64(o.Runs*recordedSteps)
		return []Result{{
			Scene: "recording", Steps: recordedSteps, Ms: added, Ratio: new(added / plain), Hash: hex(hash),
			Note: fmt.Sprintf("%.1f%% added to large_pyramid's step of %.3f ms, to a file with call sites", 100*added/plain, plain),
		}}, nil
	})
}

const recordedSteps = 500

// recordBeside adds the time of a plain world to took[0], and that of a recorded one to took[1].
func recordBeside(path string, workers int, took *[2]time.Duration) (hash uint64, err error) {
	const turn = 20 // steps
	var worlds [2]*physics.World
	for i := range worlds {
		worlds[i], err = settledPyramid(workers)
		if err != nil {
			return 0, err
		}
		defer worlds[i].Close()
	}
	timed := func(i int, do func() error) {
		start := time.Now()
		err = errors.Join(err, do())
		took[i] += time.Since(start)
	}
	var rec *recording.Recorder
	timed(1, func() (err error) {
		rec, err = recording.Create(path, worlds[1], recording.Options{CallSites: true})
		return err
	})
	for i := range 2 * recordedSteps / turn {
		timed(i%2, func() error {
			_, err := stepTime(worlds[i%2], 1, turn)
			return err
		})
	}
	timed(1, rec.Close)
	if err == nil && worlds[0].Hash() != worlds[1].Hash() {
		err = fmt.Errorf("%w: recording changed the run", ErrWrongEnd)
	}
	return worlds[1].Hash(), err
}

// measureArchive records an hour of a rollback game, and times reading it.
func measureArchive(o Options) ([]Result, error) {
	const minute = 60 * 60
	return inFolder(func(dir string) ([]Result, error) { return archive(o, dir, 10*minute, 60*minute) })
}

// archive measures the size of the first frames of a match, and then reads all of them.
func archive(o Options, dir string, sized, frames int) ([]Result, error) {
	paths := [2]string{filepath.Join(dir, "a.rtr"), filepath.Join(dir, "b.rtr")}
	size, parted, err := recordMatch(o, paths, sized, frames)
	if err != nil {
		return nil, err
	}
	var runs [2]*recording.Run
	ctx, opening, comparing := context.Background(), math.Inf(1), math.Inf(1)
	closeRuns := func() {
		for _, run := range runs {
			if run != nil {
				_ = run.Close() // it was only read
			}
		}
	}
	defer closeRuns()
	for range o.Runs {
		closeRuns()
		start := time.Now()
		for i, path := range paths {
			runs[i], err = recording.OpenFile(ctx, path, recording.ReadOptions{})
			if err != nil {
				return nil, err
			}
		}
		opening = min(opening, ms(time.Since(start))/2)
		start = time.Now()
		found, err := recording.Compare(ctx, runs[0], runs[1])
		comparing = min(comparing, ms(time.Since(start)))
		if err != nil {
			return nil, err
		}
		if found.Step != parted || found.CallB == nil {
			return nil, fmt.Errorf("%w: the runs part at step %d, and the comparison says\n%v", ErrWrongEnd, parted, found)
		}
	}
	steps, seeking, err := longestSeek(runs[0])
	last, _ := runs[0].HashParts(runs[0].Last())
	line := func(name string, steps int, took float64, format string, args ...any) Result {
		return Result{Scene: name, Steps: steps, Ms: took, Hash: hex(last.Sum()), Note: fmt.Sprintf(format, args...)}
	}
	return []Result{
		line("archive open", frames, opening, "%d minutes of %d bodies, with a rollback every third frame; the first %d take %.2f MB",
			frames/3600, matchBodies, sized/3600, float64(size)/1e6),
		line("archive diff", frames, comparing, "two such runs that part at step %d", parted),
		line("archive seek", steps, seeking, "the longest seek, which simulates %d steps", steps),
	}, err
}

// longestSeek times a seek to the step that is farthest from a keyframe.
func longestSeek(run *recording.Run) (steps int, took float64, err error) {
	var target, since, longest uint64
	for step := run.First(); step <= run.Last(); step++ {
		since++
		if run.Marks(step)&recording.MarkKeyframe != 0 {
			since = 0
		}
		if since >= longest {
			target, longest = step, since
		}
	}
	c, err := run.Cursor()
	if err != nil {
		return 0, 0, err
	}
	defer c.Close()
	start := time.Now()
	arrived, err := c.Approach(target, int(longest))
	took = ms(time.Since(start))
	if parts, _ := run.HashParts(target); err == nil && (!arrived || c.World().HashParts() != parts) {
		err = fmt.Errorf("%w: a seek does not reach the recorded state of step %d", ErrWrongEnd, target)
	}
	return int(longest), took, err
}

func snapshotOf(w *physics.World, buf []byte) ([]byte, error) {
	if size := w.SnapshotSize(); cap(buf) < size {
		buf = make([]byte, 2*size)
	}
	n, err := w.Snapshot(buf[:cap(buf)])
	return buf[:n], err
}
