package bench

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"time"

	"github.com/retrace/retrace/physics/recording"
)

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
	ctx := context.Background()
	opening := math.Inf(1)
	comparing := math.Inf(1)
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
		line("archive open", frames, opening,
			"%d minutes of %d bodies, with a rollback every third frame; the first %d take %.2f MB",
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
			target = step
			longest = since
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
