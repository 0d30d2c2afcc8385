package main

import (
	"errors"
	"flag"
	"fmt"

	"github.com/retrace/retrace/physics/recording"
)

func setupWrap(flags *flag.FlagSet) func(console) error {
	file := declareOutput(flags, "o", aRun, "write the recording to this `file`")
	from := declareStep(flags, "from", "keep the steps from `N` on (default the first)")
	to := declareStep(flags, "to", "keep the steps up to `N` (default the last)")
	wrap := reading(flags, func(o opened) error {
		o.warnIfCut()
		run, err := o.runs[0].Range(from.or(o.runs[0].First()), to.or(o.runs[0].Last()))
		if err == nil {
			err = run.Save(o.ctx, *file, recording.Recording)
		}
		if err != nil {
			return err
		}
		first := savedStart(o.runs[0], run.First())
		if first != run.First() {
			fmt.Fprintf(o.progress,
				"this release does not repeat the bits of %s, so the file starts at the keyframe before step %d\n", o.files[0], run.First())
		}
		if o.json {
			return printJSON(o.console, struct {
				File  string `json:"file"`
				Steps uint64 `json:"steps"`
			}{*file, run.Last() - first})
		}
		fmt.Fprintf(o.out, "%s: a recording of steps %d to %d\n", *file, first, run.Last())
		return nil
	})
	return func(c console) error {
		if *file == "" {
			return errors.New("say which file to write with -o")
		}
		return wrap(c)
	}
}

// savedStart returns the step at which a part of a run starts once it is saved. Only a run
// whose bits this release repeats can be given a new keyframe to start from.
func savedStart(run *recording.Run, from uint64) uint64 {
	if run.Info().Native {
		return from
	}
	start := run.First()
	for step := range run.Keyframes() {
		if step <= from {
			start = max(start, step)
		}
	}
	return start
}
