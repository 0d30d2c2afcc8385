package main

import (
	"errors"
	"flag"
	"fmt"
	"time"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
)

type runResult struct {
	Scene     string `json:"scene"`
	Steps     uint64 `json:"steps"`
	Hash      string `json:"hash"`
	Bodies    int    `json:"bodies"`
	Particles int    `json:"particles"` // no scene has any
}

func setupRun(flags *flag.FlagSet) func(console) error {
	name := flags.String("scene", "", "the scene's `name`; retrace scenes lists them")
	steps := countFlag(flags, "steps", 600, 0, "take `N` steps of 1/60 s")
	seed := flags.Uint64("seed", 1, "the `seed` of the scripted input")
	workers := countFlag(flags, "workers", 1, 0, "step on `N` goroutines; the hash does not depend on it")
	png := flags.String("png", "", "draw the last step to this `file`")
	return func(c console) error {
		if *name == "" {
			return errors.New("say which scene with -scene; retrace scenes lists them")
		}
		scene, err := scenes.Find(*name)
		if err != nil {
			return err
		}
		play, err := scene.New(*workers)
		if err != nil {
			return err
		}
		w := play.World
		defer w.Close()
		for step, told := 0, time.Now(); step < *steps; step++ {
			if err := play.Run(*seed, 1); err != nil {
				return fmt.Errorf("%w: %w", errStep, err)
			}
			if time.Since(told) > 2*time.Second {
				fmt.Fprintf(c.progress, "step %d of %d\n", step+1, *steps)
				told = time.Now()
			}
		}

		result := runResult{Scene: scene.Name, Steps: w.StepCount(), Hash: fmt.Sprintf("%016x", w.Hash()), Bodies: w.Counters().Bodies}
		if c.json {
			err = printJSON(c, result)
		} else {
			fmt.Fprintf(c.out, "%s: step %d, %d bodies, hash %s\n", result.Scene, result.Steps, result.Bodies, result.Hash)
		}
		if err != nil || *png == "" {
			return err
		}
		return render.SavePNG(*png, render.Image(w, render.Picture{Style: render.Style{Tint: scenes.Tint}}))
	}
}
