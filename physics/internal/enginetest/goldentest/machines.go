package goldentest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
)

// Script is a run whose frames depend on the state alone, so any snapshot can go on.
type Script struct {
	Name  string
	Steps int // 0 for as many as an emulator has time for
	Start func(*testing.T) physics.AnyWorld
	Frame func(*testing.T, physics.AnyWorld)
}

// transcript is all that one machine can show another of a run.
type transcript struct {
	Hashes            []uint64 // after each step
	Middle, End, Tape []byte
}

func (s Script) play(t *testing.T, w physics.AnyWorld, steps int) (r transcript) {
	r.Tape = tapeOf(t, w, func() {
		for step := range steps {
			if step == steps/2 {
				r.Middle = snapshotOf(w)
			}
			s.Frame(t, w)
			r.Hashes = append(r.Hashes, w.Hash())
		}
	})
	r.End = snapshotOf(w)
	return r
}

func writeTranscripts(t *testing.T, dir string, scripts []Script) {
	// Emulators are slow, so a scene gets fewer steps the larger it is, and the largest get none.
	const (
		budget  = 8 << 20 // bytes of state times substeps, in one run
		largest = 1 << 20 // bytes of state
	)
	for _, s := range scripts {
		w := s.Start(t)
		steps := s.Steps
		if steps == 0 {
			if w.SnapshotSize() > largest {
				continue
			}
			steps = min(max(budget/w.SnapshotSize()/4, 4), 150)
		}
		data, err := json.Marshal(s.play(t, w, steps))
		check(t, err)
		check(t, os.WriteFile(filepath.Join(dir, s.Name), data, 0o644))
	}
}

// CheckAnotherMachine repeats the runs that another machine wrote to one folder, or else writes this machine's
// to another. With neither, the other machine is this one. The runs are the golden ones, and some more.
func (e *Engine) CheckAnotherMachine(t *testing.T, more []Script, readFrom, writeTo string) {
	scripts := slices.Concat(e.Scripts, more)
	dir := readFrom
	if dir == "" {
		dir = writeTo
		if dir == "" {
			dir = t.TempDir()
		}
		writeTranscripts(t, dir, scripts)
		if writeTo != "" {
			return
		}
	}
	files, err := os.ReadDir(dir)
	if err != nil || len(files) < len(e.Scripts)+min(len(more), 1) {
		t.Fatalf("%s has %d runs: %v", dir, len(files), err)
	}
	for _, file := range files {
		s := scripts[slices.IndexFunc(scripts, func(s Script) bool { return s.Name == file.Name() })]
		t.Run(s.Name, func(t *testing.T) {
			var theirs transcript
			w := s.Start(t)
			data, err := os.ReadFile(filepath.Join(dir, s.Name))
			check(t, err)
			check(t, json.Unmarshal(data, &theirs))
			s.repeat(t, w, theirs)
		})
	}
}

// repeat checks that this machine makes the same run as another did, and can go on from its bytes.
func (s Script) repeat(t *testing.T, w physics.AnyWorld, theirs transcript) {
	steps := len(theirs.Hashes)
	ours := s.play(t, w, steps)
	for step, hash := range ours.Hashes {
		if hash != theirs.Hashes[step] {
			t.Fatalf("step %d has another hash", step+1)
		}
	}
	if !bytes.Equal(ours.Middle, theirs.Middle) || !bytes.Equal(ours.End, theirs.End) || !bytes.Equal(ours.Tape, theirs.Tape) {
		t.Fatalf("the hashes agree, and the bytes of a snapshot or of the tape do not")
	}

	opened, err := engine.CoreOf(w).Spec.OpenSnapshot(theirs.Middle, 3, 0)
	check(t, err)
	resumed := opened.(physics.AnyWorld)
	defer resumed.Close()
	for step := steps / 2; step < steps; step++ {
		s.Frame(t, resumed)
		if resumed.Hash() != theirs.Hashes[step] {
			t.Fatalf("going on from their snapshot, step %d has another hash", step+1)
		}
	}
	check(t, w.Restore(theirs.Middle))
	check(t, w.ReplayJournal(theirs.Tape))
	if !bytes.Equal(snapshotOf(w), theirs.End) {
		t.Fatalf("their tape replays to another state")
	}
}

func snapshotOf(w physics.AnyWorld) []byte { return engine.CoreOf(w).SnapshotInto(nil) }

// tapeOf returns the tape of some calls.
func tapeOf(t *testing.T, w physics.AnyWorld, calls func()) []byte {
	buf := make([]byte, w.JournalBaseSize()+4<<20)
	check(t, w.StartJournal(buf))
	calls()
	size, err := w.StopJournal()
	check(t, err)
	return buf[:size]
}
