package physics_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit2d"
)

var (
	writeRuns = flag.String("write-runs", "", "write this machine's runs to a `folder`")
	readRuns  = flag.String("read-runs", "", "repeat the runs that another machine wrote to a `folder`")
)

// script is a run whose frames depend on the state alone, so any snapshot can go on.
type script struct {
	name  string
	steps int // 0 for as many as an emulator has time for
	start func(*testing.T) testWorld
	frame func(testWorld)
}

// engineScripts make every call, reach the ends of the ranges, and have workers share every stage of a step.
func engineScripts() (all []script) {
	for i, steps := range []int{280, 90, 90} { // the first is long enough to sleep and wake
		seed := uint64(i)
		all = append(all, script{fmt.Sprint("walk-", seed), steps,
			func(t *testing.T) testWorld { return startWalk(t, seed).testWorld },
			func(w testWorld) { walker{testWorld: w, seed: seed}.frame() }})
	}
	for seed := range uint64(8) {
		all = append(all, script{fmt.Sprint("corners-", seed), 8,
			func(t *testing.T) testWorld { return extremeWorld(t, seed) },
			func(w testWorld) { extremeFrame(w, seed) }})
	}
	return append(all, script{"crowd", 6, func(t *testing.T) testWorld {
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: 2, Capacity: physics.Capacity{Bodies: 2500}})
		buildCrowd(w)
		return w
	}, func(w testWorld) { w.run(1) }})
}

func sceneScripts() (all []script) {
	for _, scene := range scenes.OfDimensions(2) {
		all = append(all, script{name: "scene-" + scene.Name, start: func(t *testing.T) testWorld {
			play, err := kit2d.New(scene, 1)
			if err != nil {
				t.Fatal(err)
			}
			return testWorld{play.World, t}
		}, frame: func(w testWorld) {
			play, err := scene.Attach(w.World)
			w.check(err)
			w.check(play.Run(1, 1))
		}})
	}
	return all
}

// transcript is all that one machine can show another of a run.
type transcript struct {
	Hashes            []uint64 // after each step
	Middle, End, Tape []byte
}

func (s script) play(w testWorld, steps int) (r transcript) {
	r.Tape = w.tapeOf(func() {
		for step := range steps {
			if step == steps/2 {
				r.Middle = w.snapshot()
			}
			s.frame(w)
			r.Hashes = append(r.Hashes, w.Hash())
		}
	})
	r.End = w.snapshot()
	return r
}

func writeTranscripts(t *testing.T, dir string, scripts []script) {
	// Emulators are slow, so a scene gets fewer steps the larger it is, and the largest get none.
	const (
		budget  = 8 << 20 // bytes of state times substeps, in one run
		largest = 1 << 20 // bytes of state
	)
	for _, s := range scripts {
		w := s.start(t)
		steps := s.steps
		if steps == 0 {
			if w.SnapshotSize() > largest {
				continue
			}
			steps = min(max(budget/w.SnapshotSize()/4, 4), 150)
		}
		data, err := json.Marshal(s.play(w, steps))
		w.check(err)
		w.check(os.WriteFile(filepath.Join(dir, s.name), data, 0o644))
	}
}

// Without flags, the other machine is this one.
func TestTheRunsOfAnotherMachineRepeatHere(t *testing.T) {
	scripts := append(engineScripts(), sceneScripts()...)
	dir := *readRuns
	if dir == "" {
		dir = *writeRuns
		if dir == "" {
			dir = t.TempDir()
		}
		writeTranscripts(t, dir, scripts)
		if *writeRuns != "" {
			return
		}
	}
	files, err := os.ReadDir(dir)
	if err != nil || len(files) <= len(engineScripts()) {
		t.Fatalf("%s has %d runs: %v", dir, len(files), err)
	}
	for _, file := range files {
		s := scripts[slices.IndexFunc(scripts, func(s script) bool { return s.name == file.Name() })]
		t.Run(s.name, func(t *testing.T) {
			var theirs transcript
			w := s.start(t)
			data, err := os.ReadFile(filepath.Join(dir, s.name))
			w.check(err)
			w.check(json.Unmarshal(data, &theirs))
			s.repeat(w, theirs)
		})
	}
}

// repeat checks that this machine makes the same run as another did, and can go on from its bytes.
func (s script) repeat(w testWorld, theirs transcript) {
	steps := len(theirs.Hashes)
	ours := s.play(w, steps)
	for step, hash := range ours.Hashes {
		if hash != theirs.Hashes[step] {
			w.t.Fatalf("step %d has another hash", step+1)
		}
	}
	if !bytes.Equal(ours.Middle, theirs.Middle) || !bytes.Equal(ours.End, theirs.End) || !bytes.Equal(ours.Tape, theirs.Tape) {
		w.t.Fatalf("the hashes agree, and the bytes of a snapshot or of the tape do not")
	}

	resumed := openSnapshot(w.t, theirs.Middle)
	for step := steps / 2; step < steps; step++ {
		s.frame(resumed)
		if resumed.Hash() != theirs.Hashes[step] {
			w.t.Fatalf("going on from their snapshot, step %d has another hash", step+1)
		}
	}
	w.check(w.Restore(theirs.Middle))
	w.check(w.ReplayJournal(theirs.Tape))
	if !bytes.Equal(w.snapshot(), theirs.End) {
		w.t.Fatalf("their tape replays to another state")
	}
}
