package recording_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestARangeThatWasForgottenIsAnErrorAndNotAnEmptyRun(t *testing.T) {
	g := newGame(t).inMemory(recording.Options{Keep: time.Second}).play(50, 0.1)
	clip := must(g.rec.Run().Range(10, 50))
	g.play(600, 0)
	_, calls := clip.Calls(20)
	_, inputs := clip.Inputs(20)
	_, values := clip.Values(20)
	_, compared := recording.Compare(t.Context(), clip, newGame(t).inMemory(recording.Options{}).play(50, 0.2).run())
	for i, err := range []error{calls, inputs, values, compared} {
		if !errors.Is(err, physics.ErrInvalid) {
			t.Errorf("%d: got %v", i, err)
		} else {
			wantText(t, err.Error(), "no longer keeps")
		}
	}
}

// The recorder of a file forgets half an hour of points at once, within one Step.
func BenchmarkLongestStepWithALabelEveryFrame(b *testing.B) {
	var longest time.Duration
	for b.Loop() {
		g := newGame(b).streamed(recording.Options{})
		for n := range 280_000 {
			g.rec.Label(g.ball, fmt.Sprint("shot ", n))
			start := time.Now()
			check(b, g.Step(dt, 1))
			longest = max(longest, time.Since(start))
		}
		check(b, g.rec.Close())
	}
	b.ReportMetric(longest.Seconds()*1000, "ms/step")
}

func TestKeyframesThinWithAgeInsideTheirBudget(t *testing.T) {
	g := newGame(t).play(100, 0)
	run := g.inMemory(recording.Options{KeyframeBudget: 15 * int64(g.SnapshotSize())}).play(3000, 0).run()
	frames := slices.Collect(run.Keyframes())
	if n := len(frames); n > 15 || n < 6 || frames[0] != 100 || frames[1]-100 < 4*(frames[n-1]-frames[n-2]) {
		t.Errorf("the keyframes are %v", frames)
	}
	g.checkSeeks(run)
}

func TestAFlightRecorderKeepsItsLastSecondsInBoundedMemory(t *testing.T) {
	g := newGame(t).inMemory(recording.Options{Keep: 5 * time.Second})
	whole := newGame(t).inMemory(recording.Options{})
	g.rec.Label(g.ball, "player 1")
	run := g.rec.Run()
	next := g.frames()
	nextOfWhole := whole.frames()
	var early int64 // the most memory that it took at first
	for frame := range 6000 {
		next()
		nextOfWhole()
		if kept := run.Last() - run.First(); frame > 300 && (kept < 300 || kept > 540) {
			t.Fatalf("at frame %d it keeps %d steps", frame, kept)
		}
		if frame < 2000 {
			early = max(early, run.Memory())
		} else if run.Memory() > early*5/4 {
			t.Fatalf("it grew from %d to %d bytes", early, run.Memory())
		}
	}
	saved := must(open(written(run, recording.Recording)))
	check(t, saved.Verify(t.Context()))
	wantText(t, callTexts(saved, 6000), `"player 1"`)
	if found := compare(saved, whole.run()); !found.Same || found.First != run.First() || found.Last != 5993 {
		t.Error(found)
	}

	g.rec.KeepFrom(5900)
	for range 1000 {
		next()
	}
	if run.First() > 5900 || run.First() < 5780 {
		t.Errorf("asked to keep step 5900, it starts at %d", run.First())
	}
}

func TestAFlightRecorderIsBoundedInAGameThatKeepsRestarting(t *testing.T) {
	g := newGame(t).inMemory(recording.Options{Keep: time.Second})
	start := g.snapshot()
	var early int64 // the most memory that it took at first
	for attempt := range 600 {
		check(t, g.play(50, float32(attempt)/1000).Restore(start))
		if memory := g.rec.Run().Memory(); attempt < 200 {
			early = max(early, memory)
		} else if memory > early*5/4 {
			t.Fatalf("it grew from %d to %d bytes", early, memory)
		}
	}
	g.play(10, 1).checkSeeks(g.run())
}
