package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
)

var pictureSize = image.Pt(1280, 720)

type runResult struct {
	Scene     string `json:"scene"`
	Steps     uint64 `json:"steps"`
	Hash      string `json:"hash"`
	Bodies    int    `json:"bodies"`
	Particles int    `json:"particles"`
	File      string `json:"file,omitempty"`
}

// script is a run of a scene on its scripted input.
type script struct {
	scene, png     *string
	steps, workers *int
	seed           *uint64

	file  string // to record to, or ""
	fault fault.Fault
}

func scriptFlags(flags *flag.FlagSet) *script {
	return &script{
		scene:   flags.String("scene", "", "the scene's `name`; retrace scenes lists them"),
		steps:   countFlag(flags, "steps", 600, 0, "take `N` steps of 1/60 s"),
		seed:    flags.Uint64("seed", 1, "the `seed` of the scripted input"),
		workers: countFlag(flags, "workers", 1, 0, "step on `N` goroutines; the hash does not depend on it"),
		png:     declareOutput(flags, "png", aPicture, "draw the last step to this `file`"),
	}
}

func setupRun(flags *flag.FlagSet) func(console) error { return scriptFlags(flags).run }

func setupRecord(flags *flag.FlagSet) func(console) error {
	s := scriptFlags(flags)
	file := declareOutput(flags, "o", aRun, "write the recording to this `file`")
	flags.Var(&s.fault, "fault",
		"plant the smallest difference of a kind, as `KIND@STEP`; the kinds are "+strings.Join(fault.Kinds, ", "))
	return func(c console) error {
		s.file = *file
		switch {
		case s.file == "":
			return errors.New("say which file to write with -o")
		case s.fault.Step > uint64(*s.steps):
			return fmt.Errorf("the fault is at step %d, and the run has only %d steps: raise -steps", s.fault.Step, *s.steps)
		}
		return s.run(c)
	}
}

func (s *script) run(c console) error {
	if *s.scene == "" {
		return errors.New("say which scene with -scene; retrace scenes lists them")
	}
	scene, err := scenes.Find(*s.scene)
	if err != nil {
		return err
	}
	if err := s.fault.Suits(scene); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	// A fault that cannot be planted is found out before the file is replaced.
	if s.fault.Step > 0 {
		if _, err := s.play(ctx, c, scene, s.fault.Step, ""); err != nil {
			return err
		}
	}
	play, err := s.play(ctx, c, scene, uint64(*s.steps), s.file)
	if err != nil {
		return err
	}
	w := play.World
	result := runResult{
		Scene:     scene.Name,
		Steps:     w.StepCount(),
		Hash:      hexHash(w.Hash()),
		Bodies:    countOf(w, "body"),
		Particles: countOf(w, "particle"),
		File:      s.file,
	}
	if c.json {
		err = printJSON(c, result)
	} else {
		fmt.Fprintf(c.out, "%s: step %d, %d bodies, hash %s\n", result.Scene, result.Steps, result.Bodies, result.Hash)
	}
	if err != nil || *s.png == "" {
		return err
	}
	return drawWorld(w, scene, *s.png)
}

// countOf returns how many objects of a kind a world holds, which is 0 if its engine has no such kind.
func countOf(w physics.AnyWorld, kind string) (count int) {
	for range recording.InspectAny(w).Objects(kind) {
		count++
	}
	return count
}

// play builds the scene and takes some steps, which it records if it is given a file.
func (s *script) play(ctx context.Context, c console, scene *kit.Scene, steps uint64, file string) (play *kit.Play, err error) {
	play, err = scene.New(*s.workers)
	if err != nil {
		return nil, err
	}
	w := play.World
	defer w.Close()
	var rec *recording.Recorder
	if file != "" {
		facts := map[string]string{"scene": scene.Name, "seed": strconv.FormatUint(*s.seed, 10)}
		rec, err = recording.CreateAny(file, w, recording.Options{CallSites: true, Facts: facts})
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, rec.Close()) }()
		if err := scene.NameInputs(rec); err != nil {
			return nil, err
		}
	}
	m := c.meter("")
	for w.StepCount() < steps && rec.Err() == nil {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("it was interrupted after step %d", w.StepCount())
		}
		in, err := s.fault.Plant(play, play.Script(*s.seed), kit.Dt)
		if err != nil {
			return nil, err
		}
		if err := play.NoteInput(rec, in); err != nil {
			return nil, err
		}
		if err := play.Step(in, kit.Dt); err != nil {
			return nil, fmt.Errorf("%w: scene %s, step %d: %w", errFailed, scene.Name, w.StepCount(), err)
		}
		if m.due() {
			fmt.Fprintf(c.progress, "step %d of %d\n", w.StepCount(), steps)
		}
	}
	return play, nil
}
