package recording_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// toFile starts recording to a path.
func (g *game) toFile(path string) *game {
	g.rec = must(recording.Create(path, g.World, recording.Options{}))
	g.t.Cleanup(func() { check(g.t, g.rec.Close()) })
	return g
}

func openPath(t *testing.T, path string) *recording.Run {
	t.Helper()
	run, err := recording.OpenFile(t.Context(), path, recording.ReadOptions{})
	check(t, err)
	t.Cleanup(func() { check(t, run.Close()) })
	return run
}

func expectGrowth(t *testing.T, run *recording.Run, want recording.Growth, last uint64) {
	t.Helper()
	got, err := run.Grow(t.Context())
	if err != nil || got != want || run.Last() != last {
		t.Fatalf("it gives %+v and %v, and ends at step %d; want %+v and step %d", got, err, run.Last(), want, last)
	}
}

func TestARunGrowsWithItsFileAndDropsWhatARollbackTookBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.rtr")
	g := newGame(t).toFile(path)
	run := openPath(t, path)
	cursor := must(run.Cursor())
	defer cursor.Close()
	expectGrowth(t, run, recording.Growth{From: 1}, 0)

	before := g.play(20, 1).snapshot()
	check(t, g.play(10, 1).rec.Flush())
	expectGrowth(t, run, recording.Growth{Grew: true, From: 1}, 30)
	check(t, cursor.Seek(30))
	guesses := must(run.Range(0, 30))
	guessed := g.hashes[30]

	check(t, g.Restore(before))
	check(t, g.play(5, -1).rec.Flush())
	expectGrowth(t, run, recording.Growth{Grew: true, From: 21}, 25)
	g.rec.Note("late")
	check(t, g.rec.Flush())
	expectGrowth(t, run, recording.Growth{Grew: true, From: 26}, 25)

	check(t, g.play(500, 0).rec.Close())
	expectGrowth(t, run, recording.Growth{Grew: true, From: 26}, 525)
	expectGrowth(t, run, recording.Growth{From: 526}, 525)
	check(t, cursor.Seek(30))
	kept, _ := guesses.HashParts(30)
	if cursor.World().Hash() != g.hashes[30] || kept.Sum() != guessed || guessed == g.hashes[30] {
		t.Error("the cursor lacks the correction, or the range has lost the guess")
	}
	if keyframes := slices.Collect(run.Keyframes()); run.Info().Truncated || !slices.Equal(keyframes, []uint64{0, 480, 525}) {
		t.Errorf("it has the keyframes %v, and is %+v", keyframes, run.Info())
	}
	g.checkSeeks(run)
}

func TestAFileMayGrowByAnyNumberOfBytesAtATime(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	check(t, g.Restore(newGame(t).play(1, 3).snapshot())) // A state's keyframe comes before its point.
	whole := g.play(100, 1).run()
	file := must(os.Create(filepath.Join(t.TempDir(), "slow.rtr")))
	defer func() { check(t, file.Close()) }()

	var run *recording.Run
	for piece := range slices.Chunk(append([]byte(nil), g.file.Bytes()...), 7) {
		var err error
		if run == nil {
			run, err = recording.OpenFile(t.Context(), file.Name(), recording.ReadOptions{})
		}
		if err != nil && (!errors.Is(err, io.ErrUnexpectedEOF) || !errors.Is(err, physics.ErrFormat)) {
			t.Fatalf("a file that is too short gives %v", err)
		}
		must(file.Write(piece))
		if run != nil && must(run.Grow(t.Context())).Replaced {
			t.Fatal("it is taken for another file")
		}
	}
	defer func() { check(t, run.Close()) }()
	if run.First() != whole.First() || run.Last() != whole.Last() || run.Info().Truncated {
		t.Fatalf("it has steps %d to %d, and is %+v", run.First(), run.Last(), run.Info())
	}
	check(t, run.Verify(t.Context()))
}

func TestGrowTellsOfAGameThatStartsAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.rtr")
	first := newGame(t).toFile(path)
	run := openPath(t, path)
	check(t, first.play(40, 1).rec.Close())
	second := newGame(t).toFile(path)
	expectGrowth(t, run, recording.Growth{Grew: true, From: 1, Replaced: true}, 40)
	first.checkSeeks(run)

	// A game that streams to a file empties the same one, and may have outgrown it by the next look.
	check(t, second.play(40, 1).rec.Flush())
	run = openPath(t, path)
	third := newGame(t).streamed(recording.Options{})
	third.play(200, 2).run()
	check(t, os.WriteFile(path, third.file.Bytes(), 0o666))
	expectGrowth(t, run, recording.Growth{From: 41, Replaced: true}, 40)
	wantText(t, run.Info().Damage.Error(), "overwritten")
}

func TestGrowStopsAtDamageAndGoesOnAfterACancel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.rtr")
	g := newGame(t).toFile(path)
	run := openPath(t, path)
	check(t, g.play(40, 1).rec.Flush())
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := run.Grow(canceled); !errors.Is(err, context.Canceled) {
		t.Fatalf("it gives %v", err)
	}
	expectGrowth(t, run, recording.Growth{Grew: true, From: 1}, 40)

	file := must(os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0))
	must(file.Write(make([]byte, 100)))
	check(t, file.Close())
	check(t, g.play(40, 1).rec.Flush())
	expectGrowth(t, run, recording.Growth{From: 41}, 40)
	wantText(t, run.Info().Damage.Error(), "damaged after step 40")

	inMemory := newGame(t).inMemory(recording.Options{}).run()
	check(t, run.Close())
	for _, other := range []*recording.Run{run, inMemory} {
		if _, err := other.Grow(t.Context()); !errors.Is(err, physics.ErrInvalid) {
			t.Errorf("a run with no open file gives %v", err)
		}
	}
}
