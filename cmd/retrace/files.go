package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime"

	"github.com/retrace/retrace/cmd/internal/cli"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
)

// engines are those whose files the commands read.
var engines = []physics.Engine{physics.Engine2D(), physics3d.Engine()}

// opened is a command's console, with its files open.
type opened struct {
	console
	ctx   context.Context
	runs  []*recording.Run
	meter *meter
}

// reading declares the flags of a command that reads files, and opens those for it.
func reading(flags *flag.FlagSet, do func(opened) error) func(console) error {
	options := recording.ReadOptions{Workers: min(runtime.GOMAXPROCS(0)/2, 4), Engines: engines}
	cli.MaxMemory(flags, &options.MaxMemory)
	return func(c console) error {
		ctx, stop := interruptible()
		defer stop()
		o := opened{console: c, ctx: ctx, meter: c.meter("")}
		options.Progress = o.meter.tell
		for _, path := range c.files {
			o.meter.doing = "reading " + path
			run, err := recording.OpenFile(ctx, path, options)
			if err != nil {
				return interrupted(err)
			}
			defer func() { _ = run.Close() }() // It was only read.
			o.runs = append(o.runs, run)
		}
		o.meter.doing = flags.Name()
		return interrupted(do(o))
	}
}

// interrupted puts the error of a canceled context in the user's words.
func interrupted(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("it was interrupted")
	}
	return err
}

// warnIfCut says if the first file has lost its end.
func (o opened) warnIfCut() {
	if problem := ending(o.runs[0]); problem != "" {
		fmt.Fprintf(o.progress, "%s: %s\n", o.files[0], problem)
	}
}

// ending says why a run stops short of its end, or returns "".
func ending(run *recording.Run) string {
	switch info := run.Info(); {
	case info.Damage != nil:
		return info.Damage.Error()
	case info.Truncated:
		return fmt.Sprintf("the recording is cut after step %d: its recorder was not closed", run.Last())
	}
	return ""
}

// cursorAt returns a cursor at a step, and reports progress on the way.
func (o opened) cursorAt(run *recording.Run, step uint64) (*recording.Cursor, error) {
	c, err := run.Cursor()
	for arrived := false; err == nil && !arrived; {
		arrived, err = c.Approach(step, 16)
		if err == nil {
			o.meter.tell(int64(c.Step()-run.First()), int64(step-run.First()))
			err = o.ctx.Err()
		}
		if err != nil {
			c.Close()
		}
	}
	return c, err
}

// sceneOf returns the scene that a run says it is of, or nil. A game may give its own scene
// the name of one of ours, so the engines must agree too.
func sceneOf(run *recording.Run) *kit.Scene {
	scene, _ := scenes.Find(run.Info().Facts["scene"])
	if scene == nil || scene.Form.Engine() != run.Engine() {
		return nil
	}
	return scene
}
