package bench

import (
	"errors"
	"fmt"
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
		var took [2]time.Duration // of the plain world, and of the recorded one
		var hash uint64
		for range o.Runs {
			var err error
			hash, err = recordBeside(filepath.Join(dir, "pyramid.rtr"), o.Workers, &took)
			if err != nil {
				return nil, err
			}
		}
		plain := ms(took[0]) / float64(o.Runs*recordedSteps)
		added := ms(took[1]-took[0]) / float64(o.Runs*recordedSteps)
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
