package enginetest

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/recording"
)

// The clauses on the assets of recordings.

// checkHoldsOnce checks that a file has each of some assets once, and no other.
func (s suite) checkHoldsOnce(what string, file []byte, want map[asset.Digest]bool) {
	s.Helper()
	var got []asset.Digest
	for _, c := range s.chunksOf(file) {
		if c.kind == "GEOM" {
			got = append(got, asset.DigestOf(c.data))
		}
	}
	slices.SortFunc(got, asset.Digest.Compare)
	if sorted := slices.SortedFunc(maps.Keys(want), asset.Digest.Compare); !slices.Equal(got, sorted) {
		s.Errorf("%s holds the assets %v, want %v", what, got, sorted)
	}
}

func (s suite) part(run *recording.Run, from, to uint64) *recording.Run {
	s.Helper()
	part, err := run.Range(from, to)
	s.check(err)
	return part
}

func (s suite) recordingHoldsEachAssetOnce() {
	w := s.walk(0)
	w.frames(assetWalkFrames / 2) // so that some were first used before the recorder started
	watcher := w.watchAssets()
	file := w.streamed(func() {
		w.walkBackAndForth()
		w.frames(500) // past a keyframe
	})
	s.checkHoldsOnce("the file", file, watcher.named)
	var lastKeyframe []byte
	for _, c := range s.chunksOf(file) {
		if c.kind == "KEYF" {
			lastKeyframe = c.data
		}
	}
	if !bytes.Equal(lastKeyframe, tablesOf(w.AnyWorld)) {
		s.Error("the last keyframe is not just the tables of the last state")
	}

	// A file's cursors share what they read, whichever way they seek.
	reads := 0
	options := recording.ReadOptions{Engines: []physics.Engine{w.countingSpec(&reads)}}
	run, err := recording.Open(s.Context(), bytes.NewReader(file), int64(len(file)), options)
	s.check(err)
	s.check(run.Verify(s.Context()))
	for back := range run.Rollbacks() {
		guess, err := run.Guess(back)
		s.check(err)
		s.check(guess.Verify(s.Context()))
	}
	if reads != len(watcher.named) {
		s.Errorf("%d assets were read %d times", len(watcher.named), reads)
	}
	s.checkHoldsOnce("the file, saved again,", s.written(run, recording.Recording), watcher.named)
}

func (s suite) savedPartHoldsWhatItNames() {
	const from, to = assetWalkFrames / 2, assetWalkFrames * 3 / 4
	w := s.walk(0)
	inMemory := recording.RecordAny(w.AnyWorld, recording.Options{})
	first := w.StepCount()
	onFile := w.record(func() { w.frames(assetWalkFrames) })

	twin := s.walk(0)
	twin.frames(from)
	watcher := twin.watchAssets()
	wantTape := twin.taped(func() { twin.frames(to - from) })
	for _, run := range []*recording.Run{inMemory.Run(), onFile} {
		part := s.part(run, first+from, first+to)
		file := s.written(part, recording.Recording)
		s.checkHoldsOnce("a part", file, watcher.named)
		s.check(w.open(file).Verify(s.Context()))
		if !bytes.Equal(s.written(part, recording.Tape), wantTape) || !bytes.Equal(s.written(part, recording.Snapshot), twin.snapshot()) {
			s.Error("the tape or the snapshot of a part is not the one that its world wrote")
		}
	}
}

func (s suite) restoreInARunIsWrittenAsAJournalWould() {
	const frames = assetWalkFrames / 2
	other := s.walk(0)
	other.seed++
	other.frames(frames)
	w := s.walk(0)
	var wantTape []byte
	run := w.record(func() {
		wantTape = w.taped(func() {
			w.frames(frames)
			w.restore(other.snapshot()) // It has the same step count, and assets that no call of the run names.
			w.frames(10)
		})
	})
	s.check(run.Verify(s.Context()))
	if !bytes.Equal(s.written(run, recording.Tape), wantTape) {
		s.Error("the run's tape is not the journal's")
	}

	// This is what retrace wrap does.
	wrapped := w.open(s.written(w.open(wantTape), recording.Recording))
	if !bytes.Equal(s.written(wrapped, recording.Snapshot), w.snapshot()) {
		s.Error("the tape, made into a recording, ends in another state")
	}
}

func (s suite) flightRecorderKeepsWhatItNames() {
	w := s.walk(0)
	var file bytes.Buffer
	recorder, err := recording.StreamAny(&file, w.AnyWorld, recording.Options{Keep: time.Second})
	s.check(err)
	for range 3 {
		w.walkBackAndForth()
		s.check(recorder.Run().Verify(s.Context()))
		s.check(w.open(s.written(recorder.Run(), recording.Recording)).Verify(s.Context()))
	}
	s.check(recorder.Close())
	whole := w.open(file.Bytes())
	s.check(whole.Verify(s.Context()))
	if kept := recorder.Run().First(); kept < whole.First()+assetWalkFrames {
		s.Errorf("the recorder has kept the steps from %d on", kept)
	}
}

func (s suite) runOfAnotherRevisionHasItsAssets() {
	w := s.walk(0)
	file := w.streamed(func() { w.frames(500) })
	revision := func(n int) []byte { return fmt.Appendf(nil, `"revision":%d,`, n) }
	ours := w.core.Spec.Version.Revision
	theirs := w.open(s.rewritten(file, func(c *fileChunk) {
		if c.kind == "DESC" {
			c.data = bytes.Replace(c.data, revision(ours), revision(ours+1), 1)
		}
	}))
	part := w.open(s.written(s.part(theirs, 490, 495), recording.Recording))
	if theirs.Info().Native || part.Info().Native || part.First() != 480 {
		s.Fatalf("the run is native, or a part of it starts at step %d", part.First())
	}
	// This solver is in fact the same, so its approximation is too.
	want := s.written(s.part(w.open(file), 490, 495), recording.Snapshot)
	if !bytes.Equal(s.written(part, recording.Snapshot), want) || !bytes.Equal(s.written(theirs, recording.Snapshot), w.snapshot()) {
		s.Error("the run, or a part of it, ends in another state")
	}
}

func (s suite) fileWithWrongAssetsIsRefused() {
	w := s.walk(0)
	file := w.streamed(func() { w.frames(assetWalkFrames) })
	play := func(file []byte, maxMemory int64) error {
		options := recording.ReadOptions{Engines: []physics.Engine{w.Engine()}, MaxMemory: maxMemory}
		run, err := recording.Open(s.Context(), bytes.NewReader(file), int64(len(file)), options)
		if err != nil {
			return err
		}
		return errors.Join(run.Info().Damage, run.Verify(s.Context()))
	}
	var first []byte
	forgeries := map[string]func(*fileChunk){
		"a changed byte":  func(c *fileChunk) { c.data[len(c.data)-1] ^= 1 },
		"no bytes":        func(c *fileChunk) { c.data = nil },
		"no chunk":        func(c *fileChunk) { c.kind = "NEWS" },
		"another's place": func(c *fileChunk) { c.about++ },
		"another's bytes": func(c *fileChunk) {
			if first == nil {
				first = c.data
			}
			c.data = first
		},
	}
	for what, forge := range forgeries {
		forged := s.rewritten(file, func(c *fileChunk) {
			if c.kind == "GEOM" {
				forge(c)
			}
		})
		if err := play(forged, 0); !errors.Is(err, physics.ErrFormat) {
			s.Errorf("with %s for an asset, the error is %v", what, err)
		}
	}

	err := play(file, w.core.Spec.Memory(w.core.Capacities())+1)
	s.mentions(err, "geometry", "ReadOptions.MaxMemory")
	if !errors.Is(err, physics.ErrCapacity) {
		s.Errorf("with no memory for assets, the error is %v", err)
	}
}

func (s suite) digestIsOneShortName() {
	w := s.sample()
	view := recording.InspectAny(w.AnyWorld)
	named := map[string]int{}
	for _, kind := range view.Kinds() {
		for object := range view.Objects(kind) {
			for _, f := range view.Fields(object) {
				if alone, _ := view.Field(object, f.Name); f.Unit == "SHA-256" || alone != f {
					s.Fatalf("%v lists the field %+v, and gives %+v for its name", object, f, alone)
				}
				named[f.Text()]++
			}
		}
	}
	for _, canonical := range AssetsOf(w.AnyWorld) {
		if name := fmt.Sprintf("%x", storedDigestOf(canonical)[:6]); named[name] < 2 {
			s.Errorf("%d fields read %s, want its row's and its users'", named[name], name)
		}
	}

	for _, e := range s.examplesWithAssets() {
		run := e.world.open(e.forged(e.record.Body))
		calls, err := run.Calls(run.Last() + 1)
		s.check(err)
		if name := asset.DigestOf(e.record.Asset).String(); !strings.Contains(fmt.Sprint(calls), name) {
			s.Errorf("%v does not name geometry %s", calls, name)
		}
	}
}
