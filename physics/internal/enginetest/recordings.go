package enginetest

import (
	"bytes"
	"errors"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// The clauses on recordings, which must work with no code that knows the engine.

// record returns the run that a file holds of what play does to the world.
func (w world) record(play func()) *recording.Run { return w.open(w.streamed(play)) }

// streamed returns the file of what play does to the world.
func (w world) streamed(play func()) []byte {
	var file bytes.Buffer
	recorder, err := recording.StreamAny(&file, w.AnyWorld, recording.Options{CallSites: true})
	w.suite.check(err)
	play()
	w.suite.check(recorder.Close())
	return file.Bytes()
}

func (s suite) written(run *recording.Run, kind recording.Kind) []byte {
	s.Helper()
	var file bytes.Buffer
	s.check(run.Write(s.Context(), &file, kind))
	return file.Bytes()
}

func (w world) open(file []byte) *recording.Run {
	w.suite.Helper()
	options := recording.ReadOptions{Engines: []physics.Engine{w.Engine()}}
	run, err := recording.Open(w.suite.Context(), bytes.NewReader(file), int64(len(file)), options)
	w.suite.check(err)
	return run
}

func (s suite) recordingPlaysBack() {
	w := s.walk(0)
	run := w.record(func() { w.walkWithRollbacks(4) })
	s.check(run.Verify(s.Context()))
	if rollbacks := len(slices.Collect(run.Rollbacks())); rollbacks != 4 || run.Last() != w.StepCount() || run.Engine() != w.Engine() {
		s.Fatalf("the run has %d rollbacks, and ends at step %d", rollbacks, run.Last())
	}

	plain := s.walk(0)
	states := [][]byte{plain.snapshot()}
	for range run.Last() {
		plain.frames(1)
		states = append(states, plain.snapshot())
	}
	cursor, err := run.Cursor()
	s.check(err)
	defer cursor.Close()
	for step, want := range slices.Backward(states) {
		s.check(cursor.Seek(uint64(step)))
		if !bytes.Equal(s.adopt(cursor.AnyWorld(), 0).snapshot(), want) {
			s.Fatalf("step %d is not what was played", step)
		}
	}

	for _, kind := range []recording.Kind{recording.Recording, recording.Tape, recording.Snapshot} {
		if parts, _ := w.open(s.written(run, kind)).HashParts(run.Last()); parts != w.HashParts() {
			s.Errorf("written as a %s, the run ends on another hash", kind)
		}
	}
}

// otherEnginesAreOptIn holds what keeps a program from meeting a world that it does not expect. The first
// release refuses a container above 1, and would play any other file as 2D.
func (s suite) otherEnginesAreOptIn() {
	w := s.sample()
	is2D := w.Engine() == physics.Engine2D()
	run := recording.RecordAny(w.AnyWorld, recording.Options{}).Run()
	description := s.chunksOf(s.written(run, recording.Recording))[0].data
	want := `{"container":2,`
	if is2D {
		want = `{"container":1,`
	}
	if !bytes.HasPrefix(description, []byte(want)) {
		s.Errorf("the file's description starts %.20s, want %s", description, want)
	}
	for _, kind := range []recording.Kind{recording.Recording, recording.Tape, recording.Snapshot} {
		file := s.written(run, kind)
		_, err := recording.Open(s.Context(), bytes.NewReader(file), int64(len(file)), recording.ReadOptions{})
		askedToOptIn := errors.Is(err, physics.ErrVersion) && strings.Contains(err.Error(), "ReadOptions.Engines")
		if is2D && err != nil || !is2D && !askedToOptIn {
			s.Errorf("a program that lists no engine gets %v for the %s", err, kind)
		}
	}
}

func (s suite) compareNamesTheCulprit() {
	const nudgedAfter = 45
	play := func(nudge func(physics.AnyWorld)) *recording.Run {
		w := s.walk(1)
		return w.record(func() {
			w.frames(nudgedAfter)
			nudge(w.AnyWorld)
			w.frames(20)
		})
	}
	leaveAlone := func(physics.AnyWorld) {}
	plain := play(leaveAlone)

	same, err := recording.Compare(s.Context(), plain, play(leaveAlone))
	s.check(err)
	if !same.Same {
		s.Fatalf("two equal runs differ:\n%v", same)
	}

	found, err := recording.Compare(s.Context(), plain, play(s.Nudge))
	s.check(err)
	if found.Same || found.Step != nudgedAfter+1 || found.CallA != nil || found.CallB == nil || len(found.Objects) == 0 {
		s.Fatalf("the nudge was not found in step %d:\n%v", nudgedAfter+1, found)
	}
	file, _ := runtime.FuncForPC(reflect.ValueOf(s.Nudge).Pointer()).FileLine(reflect.ValueOf(s.Nudge).Pointer())
	if site := found.CallB.Site(); !strings.Contains(site, path.Base(file)+":") {
		s.Errorf("the nudge was made in %s, and is blamed on %q", path.Base(file), site)
	}
}
