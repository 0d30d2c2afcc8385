package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/retrace/retrace/cmd/internal/bench"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func setupBench(flags *flag.FlagSet) func(console) error {
	names := flags.String("scene", "", "run only these `benchmarks`, with commas between: "+strings.Join(bench.Names(), ", "))
	workers := countFlag(flags, "workers", 1, 1, "step on `N` goroutines")
	runs := countFlag(flags, "runs", 3, 1, "take the best of `N` runs")
	box2d := flags.String("box2d", "", "alternate with this build of Box2D's benchmark `program`, and give ratios")
	box3d := flags.String("box3d", "", "the same for Box3D's benchmark `program`, and the 3D scenes")
	profile := declareOutput(flags, "cpuprofile", aProfile, "write a CPU profile to this `file`")
	stages := flags.Bool("stages", false, "show how long each stage of the step took")
	quality := flags.Bool("quality", true, "measure the overlaps and joint gaps of the 3D scenes, unless a profile is written")
	return func(c console) (err error) {
		plan, err := bench.Plan(*names, bench.Options{
			Workers: *workers, Runs: *runs, Box2D: *box2d, Box3D: *box3d, Quality: *quality && *profile == "", Progress: c.progress,
		})
		if err != nil {
			return err
		}
		if *profile != "" {
			stop, startErr := startProfile(*profile)
			if startErr != nil {
				return startErr
			}
			defer func() { err = errors.Join(err, stop()) }()
		}
		// What was measured before a failure is still shown.
		results, err := plan.Run()
		if c.json {
			return errors.Join(err, printJSON(c, results))
		}
		fmt.Fprintf(c.out, "retrace %s, %s/%s, %s kernels, workers: %d, best of %d\n",
			physics.Version, runtime.GOOS, runtime.GOARCH, physics.Kernel(), *workers, *runs)
		printScenes(c.out, results, 2, *stages)
		printScenes(c.out, results, 3, *stages)
		bench.PrintQuality(c.out, results)
		printMeasures(c.out, results)
		return err
	}
}

// startProfile starts a CPU profile, which stop saves. It is gathered in memory, since
// package pprof reports no failure to write.
func startProfile(path string) (stop func() error, err error) {
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return nil, err
	}
	return func() error {
		pprof.StopCPUProfile()
		return recording.ReplaceFile(path, func(out io.Writer) error {
			_, err := profile.WriteTo(out)
			return err
		})
	}, nil
}

// printScenes prints the table of the scenes that have some dimensions, if any was run.
func printScenes(out io.Writer, results []bench.Result, dimensions int, stages bool) {
	results = slices.DeleteFunc(slices.Clone(results), func(r bench.Result) bool { return r.Dimensions != dimensions })
	logSum := 0.0 // of the ratios, for their geometric mean
	ratios := 0
	for i, r := range results {
		if i == 0 {
			fmt.Fprintf(out, "\n%-15s %5s %9s %9s %6s  %-16s  %s\n", "scene", "steps", "ms", bench.PeerName(dimensions)+" ms",
				"ratio", "hash", "ends with")
		}
		peer := "-"
		ratio := "-"
		if r.Ratio != nil {
			peer = fmt.Sprintf("%.1f", cmp.Or(r.Box2DMs, r.Box3DMs))
			ratio = fmt.Sprintf("%.2f", *r.Ratio)
			logSum += math.Log(*r.Ratio)
			ratios++
		}
		fmt.Fprintf(out, "%-15s %5d %9.1f %9s %6s  %-16s  %s\n", r.Scene, r.Steps, r.Ms, peer, ratio, r.Hash, r.Note)
		if stages {
			s := r.Stages
			fmt.Fprintf(out, "%21s pairs %.1f, collide %.1f, solve %.1f, move %.1f, sleep %.1f\n", "", s.Pairs,
				s.Collide, s.Solve, s.Move, s.Sleep)
		}
	}
	if ratios > 1 {
		fmt.Fprintf(out, "%-41s %6.2f\n", "geometric mean", math.Exp(logSum/float64(ratios)))
	}
}

func printMeasures(out io.Writer, results []bench.Result) {
	for i, r := range results {
		if r.Stages != nil {
			continue
		}
		if i == 0 || results[i-1].Stages != nil {
			fmt.Fprintf(out, "\n%-14s %15s\n", "measure", "ms")
		}
		fmt.Fprintf(out, "%-14s %15.4f  %s\n", r.Scene, r.Ms, r.Note)
	}
}
